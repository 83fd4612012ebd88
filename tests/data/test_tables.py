"""Text tables: the forms that load alike, the choice of columns, and the refusals."""

import io
import subprocess
import sys

import numpy as np
import pytest

from perceptron_anim.basics import limits
from perceptron_anim.data.tables import load

CLEAN = "test,grades,result\n1.5,20,yes\n-3,1400.25,no\n0.125,7,yes\n9,8.5,no\n"
BODY = CLEAN.partition("\n")[2]
VALUES = [[1.5, 20], [-3, 1400.25], [0.125, 7], [9, 8.5]]
LABELS = ["yes", "no", "yes", "no"]
GERMAN = CLEAN.replace(",", ";").replace(".", ",")


def read(text, encoding="utf-8", **options):
    return load(io.BytesIO(text.encode(encoding)), **options)


def refusal(text, **options):
    with pytest.raises(ValueError) as caught:
        read(text, **options)
    return str(caught.value)


def prefixed(heading, cells, text=CLEAN):
    return "".join(f"{a},{b}\n" for a, b in zip([heading, *cells], text.splitlines()))


def test_a_file_carries_its_names(tmp_path):
    path = tmp_path / "Grades.CSV"
    path.write_text(CLEAN)
    X, y = load(path)
    assert (X.tolist(), X.dtype, y.tolist()) == (VALUES, np.float64, LABELS)
    assert (X.names, y.names) == (("test", "grades"), ("result",))
    assert (X.source, y.positive) == ("Grades", None)
    assert X.note == "The features are 'test' and 'grades'; the label is 'result'."
    assert load(str(path), columns="test,grades", label="result")[0].note == ""


FORMS = {
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "doubled cr": CLEAN.replace("\n", "\r\r\n"),
    "no last line end": CLEAN.strip(),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "spaces": CLEAN.replace(",", "   ").replace("\n", " \n  "),
    "semicolons": GERMAN,
    "decimal commas and tabs": GERMAN.replace(";", "\t"),
    "decimal commas and spaces": GERMAN.replace(";", " "),
    "decimal commas in quotes": '"' + GERMAN.replace(";", '","').replace("\n", '"\n"')[:-1],
    "grouped by commas": CLEAN.replace("1400.25", '"1,400.25"'),
    "grouped by points": GERMAN.replace("1400", "1.400"),
    "grouped by thin spaces": GERMAN.replace("1400", "1\u202f400"),
    "real minus": CLEAN.replace("-", "−"),
    "padded": CLEAN.replace(",", " , "),
    "empty rows": "\n,,\n" + CLEAN.replace("\n", "\n\n , ,\n"),
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "leading separators": "," + CLEAN.replace("\n", "\n,"),
    "title": "Exam results\n" + CLEAN,
    "titles with numbers": "Year,2024\nClass 7, autumn, final\n\n" + CLEAN,
    "title over semicolons": "Year,2024\n" + GERMAN,
    "title over spaces": "Results for the year 2024\n" + CLEAN.replace(",", " "),
    "separator line": "sep=;\n" + GERMAN,
    "numpy header": "# " + CLEAN.replace(",", " "),
    "numpy header with commas": "# " + CLEAN,
    "numpy header with tabs": "# " + CLEAN.replace(",", "\t"),
    "numpy header among comments": "# Our exam results\n# "
    + CLEAN.replace(",", " ").replace("result", "result\n# --- --- ---\n# as of last May"),
    "numpy header under a long preamble": "# 1, 2; 3\n" * 200 + "# " + CLEAN.replace(",", " "),
    "gnuplot header": "#" + CLEAN.replace(",", " "),
    "gnuplot header with tabs": "#\t" + CLEAN.replace(",", "\t"),
    "comments": "# a, b, c\n#\n" + CLEAN.replace("\n", "\n  # seen; 1; 2\n#ok\n"),
    "comments over decimal commas": "# first, second\n" + GERMAN.replace(";", " ") + "#run 2",
    "samples struck out": CLEAN.replace("\n", "\n#7,7,no\n# 8,8,yes\n"),
    "ids under #": prefixed("#", [17, 4, 99, 23]),
    "ids under # with tabs": prefixed("#", [17, 4, 99, 23]).replace(",", "\t"),
    "ids under # with spaces": prefixed("#", "1234").replace(",", " "),
    "ids that start with #": prefixed("#id", ["#1", "#2", "#3", "#4"]) + "# the end",
    "r row names": "test grades result\n" + prefixed(1, "234", BODY).replace(",", " "),
    "pandas index": prefixed("", "0123"),
    "named id": prefixed("StudentID", [17, 4, 99, 23]),
    "running id": prefixed("pupil", "1234"),
    "names": prefixed("who", ["Al", "Bo", "Cy", "Di"]),
    "remarks": CLEAN.replace("result", "result,why").replace("7,yes", '7,yes,"ill,\nlate"'),
}


@pytest.mark.parametrize("text", FORMS.values(), ids=FORMS)
def test_every_form_gives_the_same_table(text):
    X, y = read(text)
    assert (X.tolist(), y.tolist()) == (VALUES, LABELS)
    assert X.names + y.names == ("test", "grades", "result")


@pytest.mark.parametrize("text", [BODY, "Results\n" + BODY, prefixed(1, "234", BODY)])
def test_no_header(text):
    X, y = read(text)
    assert (X.tolist(), y.tolist(), X.names, y.names) == (VALUES, LABELS, (), ())


@pytest.mark.parametrize(
    ("text", "skipped"),
    [
        ("# two kinds\n1 1 0\n2 1 0\n4 4 1\n5 3 1\n", "row 1"),
        ("# leaf data, second try\n1 1 0\n2 1 0\n# the elms\n4 4 1\n5 3 1\n", "rows 1, 4"),
        ("# ash, elm\n1,1,0\n2,1,0\n4,4,1\n5,3,1\n# x,y,kind", "rows 1, 6"),
        ("# 9 9 1\n#8 8 1\n1 1 0\n2 1 0\n4 4 1\n5 3 1\n", "rows 1, 2"),
    ],
)
def test_a_comment_is_neither_a_header_nor_a_sample(text, skipped):
    X, y = read(text)
    assert (X.tolist(), y.tolist()) == ([[1, 1], [2, 1], [4, 4], [5, 3]], [0, 0, 1, 1])
    assert X.names == ()
    assert f"skipped {skipped} as a comment" in X.note


@pytest.mark.parametrize("separator", "\t |;")
def test_a_point_that_may_group_thousands_is_refused(separator):
    text = "Lohn Alter Mieter\n950 21 ja\n1.250 25 ja\n2.400 48 nein\n3.100 52 nein\n"
    text = text.replace(" ", separator)
    assert "row 3, column 'Lohn': '1.250' could mean 1.250 or 1250" in refusal(text)
    assert read(text.replace("1.250", "1.2500"))[0][:, 0].tolist() == [950, 1.25, 2.4, 3.1]
    assert read(text.replace("21", "21,5"))[0][:, 0].tolist() == [950, 1250, 2400, 3100]


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        *((name, "Größe 成績 é sí no") for name in ("utf-8-sig", "utf-16", "utf-32")),
        ("utf-8", "µm b k é e"),
        ("utf-8", "身長 体重 結果 合格 不合格"),
        ("cp1251", "длина ширина дерево ясень берёза"),
        ("cp1252", "Größe Gewicht Klasse groß klein"),
        ("cp1252", "durée âge résultat reçu échec"),
        ("shift_jis", "身長 体重 結果 合格 不合格"),
        ("cp932", "長さ① 重さ② 種類 りんご みかん"),
        ("cp1252", "año tamaño clase sí no"),
        ("cp1250", "długość szerokość gatunek jesion wiąz"),
        ("cp1250", "délka šířka třída jasan bříza"),
        ("koi8-r", "длина ширина дерево ясень берёза"),
        ("cp949", "길이 너비 종류 사과 배"),
        ("gbk", "考试 成绩 录取 是 否"),
    ],
)
def test_encodings(encoding, words):
    *names, yes, no = words.split()
    X, y = read(",".join(names) + "\n" + BODY.replace("no", no).replace("yes", yes), encoding)
    assert (X.tolist(), y.tolist(), [*X.names, *y.names]) == (VALUES, [yes, no] * 2, names)
    assert ("encoding" in X.note) != encoding.startswith("utf")


def test_german_from_windows_is_not_taken_for_mac_roman():
    X, y = read("Größe,Gewicht,Klasse\n" + "1.5,2,groß\n3,4,klein\n" * 50, "cp1252")
    assert (X.names[0], y[0]) == ("Größe", "groß")


@pytest.mark.parametrize(
    ("text", "values", "note"),
    [
        ("a,c\n1.234,p\n2.345,q", [[1.234], [2.345]], ""),
        ("a\tc\n1.234\tp\n0.345\tq", [[1.234], [0.345]], ""),
        ("a;c\n1,2340;p\n2,345;q", [[1.234], [2.345]], ""),
        ("a;b;c\n1,234;0,5;p\n2,345;2;q", [[1.234, 0.5], [2.345, 2]], ""),
        ("a;b;c\n1.234;0,5;p\n950;2;q", [[1234, 0.5], [950, 2]], "read 1.234 in 'a' as 1234"),
        ('a,b,c\n"1,234",.5,p\n950,2,q', [[1234, 0.5], [950, 2]], "read 1,234 in 'a' as 1234"),
        ("a,b,c\n$5,10%,p\n-$7.5,20 %,q", [[5, 10], [-7.5, 20]], "dropped the % sign in 'b'"),
        ("35,0 -1\n17,6 1", [[35], [17.6]], ""),
        ("a,c\n35,1 star\n17,2 stars", [[35], [17]], ""),
        ("1.5,did not get in\n2,got in at last", [[1.5], [2]], ""),
        ("a,b,c\nTRUE,1e3,p\nfalse,+2.,q", [[1, 1000], [0, 2]], ""),
    ],
)
def test_numerals(text, values, note):
    X, _ = read(text)
    assert X.tolist() == values
    assert note in X.note


@pytest.mark.parametrize(
    ("text", "names", "note"),
    [
        ("kind,a,b\nu,1.5,2\nv,3,4\nu,5,9", "a b kind", ""),
        ("y,a,b\n1,1.5,20\n0,3,41\n1,5,93", "a b y", ""),
        ("a,b,out\n0,0,0\n0,1,0\n1,0,0\n1,1,1", "a b out", ""),
        ("a,b,k\n1.5,5,0\n2,1,1\n7,0,2", "a b k", ""),
        ("a,b,class_id\n1.5,5,0\n2,1,1\n7,0,1", "a b class_id", ""),
        ("a,b,admitted\n1,5,admitted\n2,1,no", "a b admitted", ""),
        ("sex,a,result\nf,1.5,u\nm,3,v\nf,4,v", "a result", "skipped 'sex' as not numeric"),
        ("id,a,k\n7,1.5,u\n3,3,v", "a k", "skipped 'id' as an id"),
        ("index,a,k\n7.5,1.5,u\n3,3,v", "index a k", ""),
        ("x,y,k\n1,5,u\n2,3,v\n3,9,v", "x y k", ""),
        ("year,a,k\n2001,5,u\n2002,3,v\n2003,9,v", "year a k", ""),
        ("hours,a,k\n1,5,u\n2,3,v\n3,9,v", "hours a k", "'hours' counts up like an id"),
        (",0,1,2\n0,1.5,2,1\n1,3,4,0", "0 1 2", "skipped column 1 as an id"),
        ("0,1,label\n1.5,2,1\n3,4,0", "0 1 label", ""),
        ("a,b,c,k\n5,2,1,u\n2,1,7,u\n9,6,4,v", "a b c k", "features are 'a', 'b', 'c';"),
        ("n,a,b,c,k\n1,5,2,1,u\n2,2,1,7,u\n3,9,6,4,v", "a b c k", "skipped 'n' as an id"),
        ("k,a,b\n3,.1,.2\n5,.9,.8\n7,.5,.1\n3,.2,.3\n5,.8,.7\n7,.6,.2", "a b k", ""),
        ("x0,x1,x2,y\n1,1,1,-1\n1,2,1,-1\n1,4,4,1\n1,5,3,1", "x0 x1 x2 y", ""),
        ("a,k,one\n1.5,0,1\n2,0,1\n4,1,1\n5,1,1", "a one k", ""),
        ("a,k,one\n1.5,u,1\n2,u,1\n4,v,1\n5,v,1", "a one k", ""),
        ("ok,student,a\nno,no,1.5\nno,yes,2\nyes,no,6", "a ok", "'student' as not numeric"),
        ("student,a,k\n0,1.5,u\n1,2,u\n0,6,v", "student a k", ""),
        ("Results\n\na,k\n1,u\n5,v", "a k", "skipped row 1 as a title"),
    ],
)
def test_the_evident_choice_is_reported(text, names, note):
    X, y = read(text)
    assert [*X.names, *y.names] == names.split()
    assert note in X.note


def test_choosing_by_name_or_number():
    text = prefixed('"mass, kg"', [5, 9, 6, 8])
    assert read(text, columns=" GRADES , Test", label="Result ")[0][0].tolist() == [20, 1.5]
    assert read(text, columns="mass, kg")[0].tolist() == [[5], [9], [6], [8]]
    assert read(text, columns=[1, 2, 3])[0][0].tolist() == [5, 1.5, 20]
    assert read(BODY, columns="2", label=3)[0].tolist() == [[20], [1400.25], [7], [8.5]]
    X, _ = read("2023,2024,result\n" + BODY, label="result")
    assert (X.names, X.tolist()) == (("2023", "2024"), VALUES)


def test_a_comma_in_a_quoted_heading_is_no_separator():
    X, _ = read('"mass, kg" age kind\n45,26 43 u\n3,95 50 v\n')
    assert X.tolist() == [[45.26, 43], [3.95, 50]]


def test_all_columns_and_ranges():
    text = prefixed("id", [17, 4, 99, 23])
    assert read(text, columns="All")[0].names == ("id", "test", "grades")
    assert read(text, columns="3,1-2")[0].names == ("grades", "id", "test")
    assert read(text.replace("id", "2-3"), columns="2-3")[0].names == ("2-3",)
    assert read(text.replace("id", "all"), columns="all")[0].names == ("all",)
    quoted = read(text.replace("id", '"mass, kg"'), columns='"mass, kg",test')
    assert quoted[0].names == ("mass, kg", "test")
    for columns in ("0-2", "3-2", "2-5", ""):
        assert "there is no column" in refusal(text, columns=columns)


def test_a_digit_before_its_pixels_is_not_passed_over():
    text = "".join(f"{i % 3},{i * 7 % 40},{i * 11 % 50},{i % 2},0\n" for i in range(30))
    assert "could be any of column 1, column 4" in refusal(text)


def test_incomplete_rows_are_skipped_on_request():
    text = CLEAN.replace("-3", "NA,NA,no\n1,,yes\n2,2,?\n-3")
    assert "--skip-incomplete" in refusal(text)
    X, y = read(text, skip_incomplete=True)
    assert (X.tolist(), y.tolist()) == (VALUES, LABELS)
    assert "skipped rows 3, 4, 5 as incomplete" in X.note
    assert len(read(text, columns="test", skip_incomplete=True)[0]) == 5
    assert "row 8, column 'test'" in refusal(text.replace("9,", "x,"), skip_incomplete=True)
    assert "every row" in refusal("a,k\nNA,u\n1,", skip_incomplete=True)


def test_an_encoding_by_name():
    text = CLEAN.replace("yes", "да")
    for encoding in ("cp866", "utf-16-le", "utf-8-sig"):
        X, y = load(io.BytesIO(text.encode(encoding)), encoding=encoding.removesuffix("-sig"))
        assert (X.names[0], y[0], "encoding" in X.note) == ("test", "да", False)
    for encoding, cause in [("klingon", "unknown encoding"), ("ascii", "can't decode")]:
        with pytest.raises(ValueError, match=f"{cause}.*--encoding"):
            load(io.BytesIO(text.encode()), encoding=encoding)


def test_regression():
    X, y = read("id,size,price\n1,50,100\n2,70,150.5\n3,90,210", regression=True)
    assert (X.tolist(), y.tolist(), y.names) == ([[50], [70], [90]], [100, 150.5, 210], ("price",))


@pytest.mark.parametrize(
    ("cells", "positive", "labels", "matched"),
    [
        (("+1", "-1.0"), "-1", [1, -1], -1),
        (("0.5", "2"), 2, [0.5, 2.0], 2.0),
        (("TRUE", "false"), "False", [True, False], False),
        (("Yes", "None"), " yes", ["Yes", "None"], "Yes"),
        (("+", "-"), "+", ["+", "-"], "+"),
        (("1", "1"), "0", [1, 1], 0),
    ],
)
def test_labels_keep_their_type(cells, positive, labels, matched):
    _, y = read("a,k\n3,{}\n5,{}".format(*cells), label=2, positive=positive)
    assert repr((y.tolist(), y.positive)) == repr((labels, matched))


LONG = "".join(f"{i + 1},{i * i % 7}.5,{i % 2}\n" for i in range(300))


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (CLEAN.replace("1.5", ""), {}, "row 2, column 'test': the cell is empty"),
        (CLEAN.replace("8.5", "NaN"), {}, "row 5, column 'grades': 'NaN' marks a missing"),
        (CLEAN.replace("-3", "\n-inf"), {}, "row 4, column 'test': '-inf' is infinite"),
        (CLEAN.replace("-3", "1e999"), {}, "row 3, column 'test': '1e999' is too large"),
        (CLEAN.replace("-3", "1_0"), {}, "row 3, column 'test': '1_0' is not a number"),
        (CLEAN.replace("-3", "3%"), {}, "row 3, column 'test': '3%' is not written like"),
        (CLEAN.replace("1.5,20", "abc,def"), {}, "row 2, column 'test': 'abc' is not"),
        (CLEAN.replace("1.5,20,yes", "a,b,c"), {}, "rows 1 and 2 both look like the header"),
        (BODY.replace("1.5", "abc"), {}, "row 1, column 1: 'abc' is not a number"),
        (BODY.replace("1.5,20", "NA,NA"), {}, "row 1, column 1: 'NA' marks a missing"),
        (BODY.replace("1.5,20,yes", "1.5"), {}, "row 1, column 2: the cell is empty"),
        (BODY.replace("1.5,20,yes", ",,maybe"), {}, "row 1, column 1: the cell is empty"),
        (CLEAN * 9 + "\0", {}, "is damaged"),
        ("\0".join(CLEAN), {}, "UTF-16 with no byte order mark"),
        ("# two kinds\n1 1 0\n2 1 0\n3 4 1", {}, "row 1 could be a comment or a header"),
        (CLEAN.replace("-3", "#N/A"), {}, "row 3, column 'test': '#N/A' is a spreadsheet error"),
        (CLEAN.replace("-3", "#NV"), {}, "row 3, column 'test': '#NV' is not a number"),
        ("a,k\n1,u\n#REF!,v\n5,v", {}, "row 3, column 'a': '#REF!' is a spreadsheet error"),
        ("# nothing yet\n", {}, "no samples"),
        (LONG + "7,x,1", {"columns": "1,2"}, "row 301, column 2: 'x' is not a number"),
        (CLEAN.replace("7,yes", "7"), {}, "row 4, column 'result': the cell is empty"),
        (CLEAN.replace("7,yes", "7,Yes") + "1,1,yes", {}, "'Yes' and 'yes' differ only by case"),
        ("a,k\n1,0\n5,1\n2,O\n9,1", {}, "row 4, column 'k': 'O' is not like the other"),
        ("2023,2024,result\n" + BODY, {}, "row 1, column 3: 'result' is no other row's label"),
        (CLEAN.replace("1400", "1,400"), {}, "row 3 does not fit the table's 3 columns"),
        (CLEAN.replace(",", " ").replace(" 7", ""), {}, "row 4 does not fit"),
        (CLEAN.replace(",", " ").replace("test", "my test"), {}, "has 4 words"),
        (CLEAN.replace("20,", '20,"'), {}, "row 2: a quoted cell runs on"),
        (GERMAN.replace("8,5", "8.5"), {}, "'8.5' is not written like '1400,25' in row 3"),
        ('a,k\n950,u\n"1,234",v', {}, "row 3, column 'a': '1,234' could mean 1.234 or 1234"),
        ("a;k\n1.234;u\n950;v", {}, "row 2, column 'a': '1.234' could mean 1.234 or 1234"),
        ("a,b,k\n1,5 kg,u\n4,7 kg,v\n2,1 kg,v", {}, "row 2, column 'b': '5 kg' is not a number"),
        ("a,b,k\n1,,u\n4,,v", {}, "row 2, column 'b': the cell is empty"),
        ("n,a,k\n" + LONG, {}, "'n' counts the rows"),
        (CLEAN, {"columns": "1-4"}, "--columns (columns= in Python), by name or number"),
        (prefixed("sex", "fmmf", CLEAN.replace("result", "ok")), {}, "any of 'sex', 'ok'"),
        ("a,b\n1.5,22\n2,31\n7,19", {}, "no column looks like a label"),
        (CLEAN, {"columns": "tset"}, "no column 'tset'; did you mean 'test'?"),
        (BODY, {"label": 4}, "from 1 to 3"),
        (CLEAN, {"columns": "test", "label": "TEST"}, "'test' is chosen twice"),
        (CLEAN.replace("grades", "test"), {"columns": "test"}, "columns 1, 2 are all called"),
        (CLEAN, {"positive": "maybe"}, "Choose from: no, yes"),
        (CLEAN, {"positive": "yes", "regression": True}, "a numeric target has none"),
        (CLEAN, {"sheet": 1}, "is for .xlsx workbooks"),
        ("a,k\n" + "".join(f"{i}.5,c{i % 11}\n" for i in range(30)), {}, "11 classes is over"),
        (LONG, {"columns": "2", "label": 1}, "300 classes in column 1 is over"),
        ("a\n1\n2", {}, "one column"),
        ("a,b,k\n", {}, "no samples"),
        ("", {}, "no samples"),
        ("1," * 20_000, {}, "columns is over the limit"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_refusals_name_the_place_and_the_cause(text, options, message):
    assert message in refusal(text, **options)


def test_what_is_not_a_table(tmp_path):
    for source, message in [
        (tmp_path / "absent.csv", "cannot read"),
        (tmp_path, "is a folder"),
        (io.BytesIO(bytes(range(256))), "cannot read this as text"),
        (io.BytesIO(b"\xd0\xcf\x11\xe0"), "old .xls"),
        (io.BytesIO(b"PK\x03\x04 cut short"), "damaged"),
    ]:
        with pytest.raises(ValueError, match=message):
            load(source)


def test_limits(tmp_path, monkeypatch):
    path = tmp_path / "big.csv"
    with path.open("wb") as file:
        file.truncate(limits.TABLE_BYTES + 1)
    with pytest.raises(ValueError, match="100,000,001 or more bytes"):
        load(path)
    assert "1,000,000 samples" in refusal("\n" * 4_000_000)
    monkeypatch.setattr(limits, "SAMPLES", 4)
    assert len(read(CLEAN)[0]) == 4
    assert "5 or more samples" in refusal(CLEAN + "1,1,no")
    monkeypatch.setattr(limits, "TABLE_BYTES", 20)
    assert "bytes of table is over" in refusal(CLEAN)


def test_standard_input_needs_no_heavy_library():
    script = (
        "import sys; from perceptron_anim.data.tables import load; print(load('-')[0].tolist(),"
        "*{'imageio', 'scipy', 'sklearn', 'openpyxl', 'pandas', 'polars'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", script], input=CLEAN.encode(), capture_output=True)
    assert done.stdout.decode().strip() == str(np.array(VALUES).tolist())
