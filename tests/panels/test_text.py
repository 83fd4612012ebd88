"""No text overlaps or leaves the frame, and users' text stays as typed."""

import itertools
import warnings

import numpy as np
import pytest
from matplotlib import font_manager
from matplotlib.figure import Figure
from runs import linear_run, pixels, redrawn, run_of, texts

from perceptron_anim import (
    Adaline,
    DeltaRegressor,
    Network,
    Perceptron,
    Pocket,
    Theme,
    TrainingRecorder,
    animate,
    datasets,
    still,
    storyboard,
)
from perceptron_anim.drawing import fonts, glyphs
from perceptron_anim.drawing.artists import Label
from perceptron_anim.drawing.theme import SIZES, THEMES
from perceptron_anim.learners import LEARNERS
from perceptron_anim.panels import PANELS, suitable

LONG = "A needlessly long name that goes on and on, well past any sensible width for a picture "
WORDY = {"title": LONG * 2, "axis_names": [LONG, LONG]}
CLASSIC = list(PANELS)[:8]  # that one run suits; test_geometry_frames.py has the rest
SHAPES = [*SIZES, (320, 180), (641, 479), (1200, 400)]


def large_numbers():
    X, y = datasets.moons(60)
    learner = Perceptron(1234.5678, fit_bias=False)
    return TrainingRecorder(learner).fit(X * 1e7 - 3e6, y, epochs=250, held_out=0.1)


def collisions(picture):
    redrawn(picture.figure)
    found = [label for label in picture.figure.findobj(Label) if label.text and label.get_visible()]
    for ax in (ax for ax in picture.figure.axes if ax.axison):
        found += [*ax.get_xticklabels(), *ax.get_yticklabels(), ax.xaxis.label, ax.yaxis.label]
    boxes = [(text.get_text(), text.get_window_extent()) for text in found if text.get_text()]
    frame = picture.figure.bbox.padded(0.5)
    outside = [text for text, box in boxes if frame.count_contains(box.corners()) < 4]
    pairs = itertools.combinations(boxes, 2)
    return outside + [(a, b) for (a, one), (b, other) in pairs if one.padded(-0.5).overlaps(other)]


def assert_tidy(animation):
    for k in {0, len(animation) // 2, len(animation) - 1}:
        animation.draw_frame(k)
        assert not collisions(animation)


@pytest.mark.parametrize("size", SHAPES, ids=str)
@pytest.mark.parametrize(
    "panels", [*(["boundary", name] for name in CLASSIC[1:]), None, CLASSIC], ids=str
)
def test_panels_by_sizes_by_themes(panels, size):
    for theme in THEMES if panels is None or len(panels) > 2 else ["light"]:
        options = {"panels": panels, "size": size, "theme": theme, "class_names": [LONG, LONG * 2]}
        assert_tidy(animate(large_numbers(), max_frames=8, **options, **WORDY))


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("runs", [2, 3, 6])
def test_comparisons(runs, size):
    options = {"labels": [LONG] * runs, "size": size, "max_frames": 8}
    assert_tidy(animate(*[large_numbers()] * runs, **options, **WORDY))


@pytest.mark.parametrize(
    "make",
    [
        *(lambda name=name: run_of(name) for name in LEARNERS),
        lambda: TrainingRecorder(Pocket()).fit(
            datasets.blobs(classes=10)[0], [LONG + c for c in "abcdefghij"] * 10, epochs=1
        ),
        lambda: TrainingRecorder(features="cubic").fit(*datasets.moons()),
        lambda: TrainingRecorder(Network(64)).fit(*datasets.moons(), epochs=1),
        lambda: TrainingRecorder(Adaline(9, fit_bias=False)).fit(*datasets.blobs()),
        lambda: TrainingRecorder(DeltaRegressor(99)).fit(*datasets.regression()),
        lambda: TrainingRecorder().fit(np.eye(5), [0, 1, 0, 1, 1]),
    ],
)
def test_every_learner_with_all_that_suits_it(make):
    history = make().history
    assert_tidy(animate(history, max_frames=8))
    assert_tidy(animate(history, panels=suitable(history), max_frames=8))


def test_storyboards_and_crowded_predictions():
    assert not collisions(storyboard(linear_run(), range(12), **WORDY))
    points = [(0, 0), (0.05, 0), (0, 0.05), (0.1, 0.1), (0, 0.1), (3, -3), (-3, 3)]
    assert not collisions(still(linear_run(), predict=points, class_names=[LONG, "b"]))


@pytest.mark.parametrize("text", ["cost $5 to $10", "$a_b_c$", r"50% \alpha {x}", "</text> & <b>"])
def test_text_is_shown_as_typed(text, tmp_path):
    picture = still(linear_run(), title=text, axis_names=[text, "y"], class_names=[text, "b"])
    assert texts(picture.figure).count(text) == 2
    label = picture.axes["boundary"].xaxis.label
    assert (label.get_text(), label.get_parse_math()) == (text, False)
    for suffix in ("png", "svg", "pdf"):
        assert picture.save(tmp_path / f"still.{suffix}").bytes > 1000


def test_cached_glyphs_look_like_matplotlibs_own_text():
    picture = still(linear_run(), title="Update 1,024 of w = −3.5")
    title = picture.figure.findobj(Label)[0]
    ours = title.get_window_extent()
    theirs = picture.figure.text(0, 0, title.text, size=18, weight="bold").get_window_extent()
    assert ours.width == pytest.approx(theirs.width, rel=0.03)


@pytest.mark.parametrize("text", ["f1j", "j", "1.f"])
def test_ink_that_overhangs_a_piece_is_kept(text):
    font = glyphs.Font(("DejaVu Serif",), 60)
    figure = Figure((3, 2), dpi=72)
    figure.text(0.2, 0.5, text, size=60, family="DejaVu Serif")
    theirs = int((255 - redrawn(figure)[..., 0]).sum())
    assert int(glyphs.picture(text, font, "#000000")[0][..., 3].sum()) == pytest.approx(
        theirs, rel=0.03
    )


@pytest.mark.parametrize("title", ["パーセプトロン学習", "感知机", "퍼셉트론"])
def test_cjk_uses_an_installed_font(title):
    if not any("CJK" in file for file in font_manager.findSystemFonts()):
        pytest.skip("no Noto CJK font is installed")
    one, other = (
        still(linear_run(), title=text, axis_names=[title]) for text in (title, title[::-1])
    )
    assert not one.scene.sheet.face.missing
    assert (pixels(one)[:45] != pixels(other)[:45]).any()  # boxes would look alike


def test_without_a_font_one_message_says_what_to_install(monkeypatch, tmp_path):
    monkeypatch.setattr(fonts, "_candidates", lambda *_: iter(()))
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        animate(linear_run(), title="学習", axis_names=["年齢"], max_frames=4).save(
            tmp_path / "a.gif"
        )
    (message,) = caught
    assert "apt install fonts-noto-cjk" in str(message.message)


def test_captions_can_be_replaced():
    captions = {"converged": "{n} 歩 {{ok}}".replace("歩", "pasos"), "errors": "Errores"}
    picture = still(TrainingRecorder().fit(*datasets.blobs()), captions=captions)
    assert {"1 pasos {ok}", "Errores"} <= set(texts(picture.figure))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"captions": {"convergd": "x"}}, "did you mean 'converged'"),
        ({"captions": {"converged": "{n.__class__}"}}, r"must be text with \{n\}"),
        ({"captions": {"errors": "{"}}, "must be text with no"),
        ({"theme": Theme(font="No Such Font")}, "not installed"),
        ({"theme": Theme(accent="purpleish")}, "purpleish"),
        ({"class_names": ["one"]}, "do not match the classes: 0, 1"),
    ],
)
def test_bad_words_and_looks_are_refused(options, message):
    with pytest.raises(ValueError, match=message):
        still(linear_run(), **options)


def smallest_text(picture):
    """In pixels, of all that is printed, once each label has shrunk to fit."""
    redrawn(picture.figure)
    dpi, axes = picture.figure.dpi, [ax for ax in picture.figure.axes if ax.axison]
    sizes = [label.fitted(dpi)[1].size for label in picture.figure.findobj(Label) if label.text]
    own = [t for ax in axes for t in (*ax.get_xticklabels(), *ax.get_yticklabels(), ax.xaxis.label)]
    return min(sizes + [text.get_fontsize() * dpi / 72 for text in own if text.get_text()])


@pytest.mark.parametrize(
    "make",
    [
        *(lambda name=name, **look: still(run_of(name), update=3, **look) for name in LEARNERS),
        lambda **look: still(TrainingRecorder().fit(*datasets.iris(), epochs=1), update=2, **look),
        lambda **look: still(*[linear_run()] * 6, **look),
        lambda **look: still(*[linear_run()] * 4, update=2, **look),
        lambda **look: still(
            linear_run(), update=2, panels=["boundary", "update", "neuron", "margin"], **look
        ),
        lambda **look: still(
            linear_run(), update=2, panels=["boundary", "errors", "loss", "weights"], **look
        ),
    ],
)
def test_text_can_be_read_from_the_back_and_none_of_ours_is_cut_off(make):
    picture = make()
    assert smallest_text(picture) >= 15.99
    assert [
        label.text for label in picture.figure.findobj(Label) if label.fitted(100)[0] != label.text
    ] == []
    assert not collisions(picture)


@pytest.mark.parametrize("name", LEARNERS)
def test_on_a_phone_and_with_larger_text(name):
    phone = still(run_of(name), update=3, size="phone")
    assert smallest_text(phone) * 358 / 720 >= 11
    for scale in (1.5, 2):
        larger = still(run_of(name), update=3, text_scale=scale)
        assert smallest_text(larger) >= 15.99 * scale
        assert not collisions(larger)


@pytest.mark.parametrize("size", ["phone", "blog"])
def test_another_dpi_keeps_the_words(size):
    for label in still(linear_run(), update=3, size=size).figure.findobj(Label):
        assert len({label.fitted(dpi)[0] for dpi in (50, 66, 100, 133, 400)}) == 1
