"""Course data files, from the command line."""

import pytest
from PIL import Image

from perceptron_anim.cli import main, values

TREES = "length,width,kind\n1,1,ash\n2,1,ash\n4,4,elm\n5,4,elm\n8,1,oak\n9,2,oak\n"


@pytest.fixture
def run(here, capsys):
    (here / "trees.csv").write_text(TREES)

    def run(line, status=0):
        code = main([*line.split(), "-o", "t.csv"])
        out, err = capsys.readouterr()
        assert code == status, err
        return err if status else out

    return run


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("trees.csv --keep ash,elm", "4 samples, positive class elm"),
        ("trees.csv --positive ash", "6 samples, positive class ash"),
        ("trees.csv --keep ash,oak --held-out trees.csv", "4 samples, 4 more held out"),
        ("iris --keep setosa,virginica --positive Setosa", "100 samples, positive class setosa"),
        ("iris --positive virginica --held-out 0.2", "30 more held out, positive class virginica"),
        ("blobs --classes 4 --keep 0,3", "50 samples, positive class 3"),
        ("blobs --classes 4 --positive 0 --learner logistic", "100 samples, positive class 0"),
        ("admissions --keep admitted,rejected", "positive class admitted"),
        ("admissions --positive rejected", "positive class rejected"),
    ],
)
def test_choosing_classes(line, said, run):
    assert said in run(line)


def test_one_against_the_rest_is_drawn(run):
    line = "blobs --classes 4 --positive 1 --predict 0,0 --size 320x180 --max-frames 4 -o a.gif"
    assert "Wrote a.gif" in run(line)


def test_a_held_out_file_may_lack_classes(run, here):
    (here / "test.csv").write_text("8,2,oak\n4,5,elm\n5,5,elm\n")
    assert "Held out: 0 of 3" in run("trees.csv --positive ash --held-out test.csv")
    assert "2 more held out" in run("trees.csv --keep ash,elm --held-out test.csv")


def test_a_regression_has_no_class_to_keep(run):
    assert "--keep names a class" in run("regression --keep 1,2", status=2)


def test_incomplete_rows_and_an_encoding(run, here):
    (here / "gap.csv").write_text(TREES.replace("2,1", "NA,1").replace("elm", "вяз"), "cp866")
    assert "--skip-incomplete" in run("gap.csv --encoding cp866", status=2)
    said = run("gap.csv --encoding cp866 --skip-incomplete --keep ash,вяз")
    assert "skipped row 3 as incomplete" in said
    assert "3 samples, positive class вяз" in said


def test_sorted_rows_that_no_line_separates(run, here):
    rows = [f"{x},{kind}\n" for kind in ("ash", "elm") for x in (1.5, 2, 3, 4.5)]
    (here / "sorted.csv").write_text("".join(rows))
    for flags, shuffle, pocket in [("", 1, 1), ("--shuffle", 0, 1), ("--learner pocket", 1, 0)]:
        said = run(f"sorted.csv --epochs 3 {flags}")
        assert (said.count("try --shuffle"), said.count("--learner pocket")) == (shuffle, pocket)
    assert "--" not in run("trees.csv --keep ash,elm")


def test_a_folder_of_images(run, here):
    for name, grey in [("dark", 0), ("light", 255)]:
        (here / "photos" / name).mkdir(parents=True)
        Image.new("L", (3, 2), grey).save(here / "photos" / name / "1.png")
    assert "The features are 3x2 pixels" in run("photos")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("a, b", ["a", "b"]),
        ('"mass, kg" , age', ["mass, kg", "age"]),
        ('"good" apples,bad', ['"good" apples', "bad"]),
        ('"tall,short', ['"tall', "short"]),
        ('"""a""",5"', ['"a"', '5"']),
        (",b", ["", "b"]),
    ],
)
def test_quotes_in_a_list_of_names(text, names):
    assert values.names(text) == names
