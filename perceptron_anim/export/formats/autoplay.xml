<p:seq $namespaces concurrent="1" nextAc="seek">
  <p:cTn id="3" dur="indefinite" nodeType="mainSeq"><p:childTnLst>
    <p:par><p:cTn id="4" fill="hold">
      <p:stCondLst><p:cond delay="indefinite"/>$begin</p:stCondLst>
      <p:childTnLst><p:par><p:cTn id="5" fill="hold">
        <p:stCondLst><p:cond delay="0"/></p:stCondLst>
        <p:childTnLst><p:par>
          <p:cTn id="6" presetID="1" presetClass="mediacall" presetSubtype="0" fill="hold" nodeType="$effect">
            <p:stCondLst><p:cond delay="0"/></p:stCondLst>
            <p:childTnLst><p:cmd type="call" cmd="playFrom(0.0)"><p:cBhvr>
              <p:cTn id="7" dur="$milliseconds" fill="hold"/>
              <p:tgtEl><p:spTgt spid="$shape"/></p:tgtEl>
            </p:cBhvr></p:cmd></p:childTnLst>
          </p:cTn>
        </p:par></p:childTnLst>
      </p:cTn></p:par></p:childTnLst>
    </p:cTn></p:par>
  </p:childTnLst></p:cTn>
  <p:prevCondLst><p:cond evt="onPrev" delay="0"><p:tgtEl><p:sldTgt/></p:tgtEl></p:cond></p:prevCondLst>
  <p:nextCondLst><p:cond evt="onNext" delay="0"><p:tgtEl><p:sldTgt/></p:tgtEl></p:cond></p:nextCondLst>
</p:seq>
