"""An instructor's symbols, language, questions and worksheets."""

import re
from pathlib import Path
from string import Formatter

import numpy as np
import pptx
import pytest
from matplotlib import font_manager
from programs import pdflatex, run
from runs import linear_run, run_of, texts

from perceptron_anim import (
    Notation,
    Perceptron,
    TrainingRecorder,
    animate,
    datasets,
    still,
    storyboard,
    trace,
)
from perceptron_anim.cli import main
from perceptron_anim.learners import LEARNERS, make_learner
from perceptron_anim.narration.captions import CAPTIONS, LANGUAGES, translation
from perceptron_anim.panels import suitable

GREEK = Notation("θ", "θ₀", "α", "ξ", "d", bias_as="first", targets="0/1")
THRESHOLD = Notation(bias="θ", bias_as="threshold", targets="0/1")
USUAL = re.compile(r"(?<![A-Za-z])[wxyŷbη](?![A-Za-z])")


def li_hang():
    return TrainingRecorder().fit(*datasets.li_hang())


def nudge():
    return TrainingRecorder(Perceptron(0.1, (3, 4, -10))).fit(*datasets.nudge(), epochs=1)


@pytest.mark.parametrize("name", LEARNERS)
def test_no_usual_symbol_is_left_anywhere(name, tmp_path):
    X, y = (np.asarray(part) for part in (run_of(name).history.X, run_of(name).history.y))
    settings = {"l2": 0.1} if name in ("hinge", "logistic") else {}
    recorder = TrainingRecorder(make_learner(name, **settings)).fit(X, y, epochs=1)
    panels, said = suitable(recorder.history), []
    animation = animate(recorder, panels=panels, notation=GREEK, max_frames=12)
    for k in range(len(animation)):
        animation.draw_frame(k)
        said += [*texts(animation.figure), animation.clip().narrate(k)]
    said += [label for ax in animation.figure.axes for label in (ax.get_xlabel(), ax.get_ylabel())]
    board = storyboard(recorder, notation=GREEK)
    said += [animation.description, board.description, *texts(board.figure)]
    said.append(animation.save(tmp_path / "a.md").path.read_text())
    assert [text for text in said if USUAL.search(text)] == []
    assert any("θ₀" in text for text in said)


def test_a_threshold_is_minus_the_bias():
    assert texts(still(nudge(), update=1, notation=THRESHOLD).axes["update"]) == [
        *("Sample 1 was on the wrong side", "x = (4, 5), x₀ = −1, y = 0, ŷ = 1, η = 0.1"),
        *("3·4 + 4·5 = 32 > θ = 10", "w₁", "w₂", "θ"),
        *("old w", "+3.0", "+4.0", "+10.0"),
        *("+ η · (y − ŷ) · x", "−0.4", "−0.5", "+0.1"),
        *("w", "+2.6", "+3.5", "+10.1"),
        "line: 2.6 x₁ + 3.5 x₂ = 10.1",
    ]
    neuron = texts(still(nudge(), update=1, notation=THRESHOLD, panels=["neuron"]).figure)
    assert {"−1", "+10.0", "22"} <= set(neuron)
    chart = still(nudge(), notation=THRESHOLD, panels=["weights"]).scene.panels[0][0].chart
    assert chart.y[2] == pytest.approx([10, 10.1])


@pytest.mark.parametrize("tie", ["mistake", "positive", "negative"])
@pytest.mark.parametrize("gate", ["and", "or", "xor"])
def test_with_targets_of_0_and_1_the_step_is_y_less_its_prediction_even_in_a_tie(gate, tie):
    history = TrainingRecorder(Perceptron(tie=tie)).fit(*datasets.gate(gate), epochs=3).history
    clip = animate(history, every="sample", tween=0, notation=Notation(targets="0/1")).clip()
    for row in range(1, len(history)):
        y, said = map(int, re.search(r"y = (\d), ŷ = (\d)", clip.narrate(row)).groups())
        assert (y, y - said) == (history.y[row % 4 - 1], history.bias[row] - history.bias[row - 1])


def test_one_sample_has_one_label():
    assert {"y = +1", "y = −1"} <= set(texts(still(linear_run(), update=1).figure))
    flipped = TrainingRecorder().fit(*datasets.gate("or"), positive=0)
    assert {"class 0 (y = +1)", "class 1 (y = −1)"} <= set(texts(still(flipped).figure))
    named = TrainingRecorder().fit(*datasets.admissions(), epochs=1)
    assert "admitted (d = 1)" in texts(still(named, notation=GREEK).figure)


def test_weights_carry_their_features_name():
    named = TrainingRecorder().fit(*datasets.admissions(), epochs=1)
    assert {"test score", "grades"} <= set(texts(still(named, update=1).axes["update"]))
    mapped = TrainingRecorder(features="quadratic").fit(*datasets.gate("xor"))
    assert {"x₁²", "x₁x₂"} <= set(texts(still(mapped, update=1, panels=["update"]).figure))
    assert still(linear_run()).axes["boundary"].get_xlabel() == "x₁"


def test_a_step_table_and_its_worksheet(tmp_path):
    table = trace(
        li_hang(), axis_names=["size", "step"], notation=Notation("θ", "θ₀", bias_as="first")
    )
    assert table.save(tmp_path / "a.md").path.read_text().splitlines()[:5] == [
        "| step | epoch | sample | size | step | y | score | ŷ | θ₀ | θ₁ | θ₂ |",
        "|" + "--:|" * 11,
        "| 0 | 0 |  |  |  |  |  |  | 0 | 0 | 0 |",
        "| 1 | 1 | 1 | 3 | 3 | 1 | 0 | tie | 1 | 3 | 3 |",
        "| 3 | 1 | 3 | 1 | 1 | -1 | 7 | 1 | 0 | 2 | 2 |",
    ]
    blank = table.save(tmp_path / "a.md", worksheet=True).path.read_text().splitlines()
    assert blank[2:4] == [
        "| 0 | 0 |  |  |  |  |  |  | 0 | 0 | 0 |",
        "| 1 | 1 | 1 | 3 | 3 | 1 |  |  |  |  |  |",
    ]


def test_the_csv_trace_keeps_its_columns(tmp_path):
    usual, greek = (
        trace(li_hang(), **look).save(tmp_path / "a.csv").path.read_bytes()
        for look in ({}, {"notation": GREEK, "language": "ja"})
    )
    assert usual == greek
    assert usual.startswith(b"step,epoch,sample,x1,x2,label,updated,rate,w1,w2,b\r\n")


@pytest.mark.parametrize("kind", ["article", "beamer"])
def test_latex_sets_the_symbols_as_mathematics_in_a_frame_too(kind, tmp_path):
    source = trace(li_hang(), notation=GREEK).save(tmp_path / "steps.tex").path.read_text()
    assert r"$\theta _{1}$" in source
    assert r"$\hat{d}$" in source
    body = r"\begin{frame}\input{steps}\end{frame}" if kind == "beamer" else r"\input{steps}"
    text = run("pdftotext", pdflatex(tmp_path, kind, ["booktabs", "longtable"], body), "-")
    assert "θ1" in text.replace(" ", "")
    assert "U+" not in text


def test_asking_gives_three_slides_an_update(tmp_path):
    animation = animate(li_hang(), ask=True, size=(480, 270))
    slides = pptx.Presentation(animation.save(tmp_path / "a.pptx", steps=True).path).slides
    notes = [slide.notes_slide.notes_text_frame.text for slide in slides]
    assert len(notes) == 3 * 7 + 2 == sum(shot.stop for shot in animation.shots)
    question, score, move = notes[4:7]
    assert "Sample 3: right or wrong?" in question
    assert ["7 > 0" in note for note in (question, score, move)] == [False, True, True]
    assert ["(+2, +2, 0)" in note for note in (question, score, move)] == [False, False, True]
    assert all("line: 3 x₁ + 3 x₂ + 1 = 0" in note for note in (question, score))


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_a_language_has_every_phrase_with_its_fields(language):
    def fields(phrase):
        return {name for _, name, _, _ in Formatter().parse(phrase) if name}

    phrases = translation(language)
    needed = {key for key in CAPTIONS if language == "es" or not key.endswith("_one")}
    assert phrases.keys() == needed
    assert [key for key in needed if fields(phrases[key]) != fields(CAPTIONS[key])] == []


@pytest.mark.parametrize("language", ["ja", "zh"])
@pytest.mark.parametrize("name", LEARNERS)
def test_no_english_is_left_in_a_frame(name, language):
    if not any("CJK" in file for file in font_manager.findSystemFonts()):
        pytest.skip("no Noto CJK font is installed")
    recorder = run_of(name)
    picture = still(recorder, update=2, language=language, panels=suitable(recorder.history))
    words = re.findall("[a-z]{3,}", " ".join([*texts(picture.figure), picture.description]))
    assert set(words) <= {"max", "log", "daline", "elta"}


def test_the_command_has_them_all(here):
    flags = "--notation weights=θ,bias=θ₀,bias_as=first --language es --ask --text-scale 1.2"
    assert main([*f"li-hang {flags} --worksheet -q -o a.md -o a.png".split()]) == 0
    assert "| puntuación | ŷ | θ₀ |" in (here / "a.md").read_text()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Notation(bias_as="frist"), "did you mean 'first'"),
        (lambda: Notation(weights=""), "must be a short symbol"),
        (lambda: Notation.parse("wieghts=θ"), "did you mean 'weights'"),
        (lambda: animate(li_hang(), language="fr"), "Choose from: en, es, ja, zh"),
        (lambda: animate(li_hang(), ask=True, every="epoch"), "one sample at a time"),
        (lambda: animate(li_hang()).save("a.gif", worksheet=True), "a table is saved as"),
        (lambda: animate(li_hang(), duration=2, hold=2), "leaves no time"),
    ],
)
def test_what_does_not_suit_is_refused(make, message):
    with pytest.raises(ValueError, match=message):
        make()


def test_a_target_t_is_compared_with_y_hat():
    assert Notation(target="t").rewrite("η (y − ŷ) x") == "η (t − ŷ) x"


def test_every_caption_of_0_1_1_still_opens(here):
    file = Path(__file__).with_name("captions-0.1.1.toml")
    marked = re.sub(r'^(\w+) = "', r'\1 = "¶', file.read_text("utf-8"), flags=re.M)
    (here / "own.toml").write_text(marked, "utf-8")
    assert main(["li-hang", "--captions", "own.toml", "-o", "a.svg"]) == 0
    assert "¶Converged" in (here / "a.svg").read_text("utf-8")
