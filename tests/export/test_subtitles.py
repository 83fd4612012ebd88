"""A video's narration, as a browser reads it."""

from clips import AWKWARD, AWKWARD_SHOWN, make_clip, make_frames
from programs import chromium

from perceptron_anim.cli import main
from perceptron_anim.export.saving import save
from perceptron_anim.export.snippet import snippet

CUES = """async track => {
  track.track.mode = "hidden";
  await new Promise(done => (track.onload = done));
  return [...track.track.cues].map(c => [c.startTime, c.endTime, c.getCueAsHTML().textContent]);
}"""


def test_cues_keep_the_videos_time_and_words_stay_words(here):
    stories = {0: f"{AWKWARD}\n\n<b>a</b> --> &amp;", 1: "", 2: "Same", 3: "Same"}
    clip = make_clip(fps=8, frames=make_frames(2), narrate=stories.get, subtitles=True)
    page_text = snippet(save(clip, "a b.mp4"), "", "html")
    (here / "post.html").write_text(page_text)
    with chromium("--allow-file-access-from-files") as browser:
        (page := browser.new_page()).goto((here / "post.html").as_uri())
        assert page.locator("track").evaluate(CUES) == [
            [0, 0.375, f"{AWKWARD_SHOWN}\n<b>a</b> --> &amp;"],
            [0.5, 3.125, "Same"],
        ]
        page.wait_for_function("document.querySelector('video').duration === 3.125")


def test_corrected_subtitles_are_kept(here):
    clip, path = make_clip(subtitles=True), here / "a.vtt"
    assert [save(clip, "a.mp4").remarks for _ in range(2)] == [(), ()]
    path.write_bytes(mine := path.read_bytes().replace(b"turned", b"swung"))
    assert save(clip, "a.mp4").remarks == ("kept what was in the way as a.vtt.bak",)
    assert (here / "a.vtt.bak").read_bytes() == mine != path.read_bytes()


def test_the_command_gives_each_option_to_the_files_that_it_suits(here, capsys):
    line = "li-hang --size 320x180 --tween 0 --subtitles --paused --steps --snippet reveal"
    assert main([*line.split(), "-o", "a.mp4", "-o", "a.html", "-o", "a.beamer.tex"]) == 0
    slides, summary = capsys.readouterr()
    assert 'src="a.vtt"' in slides
    assert slides.count("fragment") == 7
    assert "its subtitles are in a.vtt" in summary
    assert "Converged after 7 updates" in (here / "a.vtt").read_text("utf-8")
    assert 'data-paused="true"' in (here / "a.html").read_text("utf-8")
    assert (here / "a.beamer.tex").read_text().count(r"\only") == 9
    for flag, kind in ("--subtitles", ".mp4"), ("--paused", ".html"):
        assert main(["li-hang", flag, "-o", "b.gif"]) == 2
        assert f"needs a {kind}" in capsys.readouterr().err
