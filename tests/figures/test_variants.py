"""Sibling files for dark pages and phones."""

import pytest
from clips import decoded
from matplotlib.figure import Figure

from perceptron_anim import Theme, TrainingRecorder, animate, datasets, still, storyboard
from perceptron_anim.cli import main

RUN = TrainingRecorder().fit(*datasets.li_hang(), order=[0])


def short(**look):
    return animate(RUN, **{"size": (320, 180), "tween": 0, **look})


def test_each_variant_is_the_picture_made_in_that_look(here):
    saved = short().save("a.gif", fps=10, variants=("phone", "dark"))
    looks = {"dark": {"theme": "dark"}, "phone": {"size": "phone"}}
    looks["phone-dark"] = looks["dark"] | looks["phone"]
    assert (list(saved.variants), saved.remarks) == (list(looks), ())
    for name, look in looks.items():
        alone = short(**look).save("alone.gif", fps=10).path
        assert (here / f"a-{name}.gif").read_bytes() == alone.read_bytes()


def test_a_storyboard_has_them_too_and_dpi_scales_all(here):
    board = storyboard(RUN, size=(480, 270))
    saved = board.save("a.png", dpi=board.figure.dpi / 2, variants=["dark", "phone"])
    assert (saved.size, saved.variants["phone"].size) == ((240, 135), (360, 600))
    storyboard(RUN, size=(480, 270), theme="dark").save("b.png", dpi=board.figure.dpi / 2)
    assert (here / "a-dark.png").read_bytes() == (here / "b.png").read_bytes()


def test_a_transparent_picture_stays_so_and_a_note_is_missed_aloud(here):
    picture = still(RUN, theme=Theme(background="none"))
    picture.axes["boundary"].annotate("Here", (1, 1))
    assert "without what you added" in picture.save("a.png", variants="dark").remarks[0]
    assert decoded("a-dark.png", "RGBA")[0][0][0, 0, 3] == 0


def test_the_command_keeps_a_double_suffix_and_prints_one_picture(here, capsys):
    line = "li-hang --max-frames 3 -o a.anim.svg -o a.csv --variants dark --snippet html"
    assert main(line.split()) == 0
    snippet, summary = capsys.readouterr()
    assert sorted(p.name for p in here.iterdir()) == ["a-dark.anim.svg", "a.anim.svg", "a.csv"]
    assert '<picture><source media="(prefers-color-scheme: dark)" srcset="a-dark.anim' in snippet
    assert "Wrote a-dark.anim.svg" in summary
    assert main(["li-hang", "-o", "b.gif", "-o", "b-dark.gif", "--variants", "dark"]) == 2
    assert "both an output and a variant" in capsys.readouterr().err


def test_all_are_written_or_none(here):
    (here / "a.png").write_text("earlier")
    (here / "a-dark.png").mkdir()
    picture = still(RUN, size=(64, 64))
    with pytest.raises(ValueError, match=r"a-dark.png: it is a folder"):
        picture.save("a.png", variants=["dark"])
    with pytest.raises(ValueError, match=r"a-phone.png cannot fit"):
        picture.save("a.png", variants=["phone"], max_bytes=len(picture.encode(".png")) + 1)
    assert sorted(path.name for path in here.iterdir()) == ["a-dark.png", "a.png"]
    assert (here / "a.png").read_text() == "earlier"


@pytest.mark.parametrize(
    ("look", "name", "variant", "words"),
    [
        ({}, "a.pptx", "dark", "is for a web page"),
        ({}, "a.csv", "dark", "is for a web page"),
        ({}, "a.gif", "drak", "did you mean 'dark'"),
        ({"theme": "dark"}, "a.gif", "dark", "dark already"),
        ({"size": "phone"}, "a.gif", "phone", "phone already"),
        ({"ax": Figure().subplots(), "size": "blog"}, "a.gif", "dark", "your own ax"),
    ],
)
def test_refusals(here, look, name, variant, words):
    with pytest.raises(ValueError, match=words):
        short(**look).save(name, variants=[variant])
    assert not list(here.iterdir())
