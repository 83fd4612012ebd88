"""The geometric panels keep the rules of every frame."""

import re
from functools import cache

import numpy as np
import pytest
from matplotlib.figure import Figure
from panels.test_text import collisions, smallest_text
from runs import pixels, redrawn, texts

from perceptron_anim import (
    Adaline,
    KernelPerceptron,
    Network,
    Notation,
    Perceptron,
    TrainingRecorder,
    animate,
    datasets,
    still,
)
from perceptron_anim.drawing.artists import Label

CASES = {
    "weight-space": (Perceptron(fit_bias=False), datasets.cone),
    "proof": (None, datasets.li_hang),
    "space": (None, lambda: datasets.iris(3, keep=("versicolor", "virginica"))),
    "hidden": (Network(2), lambda: datasets.gate("xor")),
    "scores": (None, datasets.wine),
    "image": (None, datasets.digits),
    "dual": (KernelPerceptron(), lambda: datasets.gate("xor")),
    "epochs": (None, datasets.li_hang),
}


@cache
def run_for(name):
    learner, data = CASES[name]
    return TrainingRecorder(learner).fit(*data(), epochs=4).history


@pytest.mark.parametrize("name", CASES)
def test_text_is_whole_large_and_apart(name):
    four = [name, "update", "errors", "loss"]
    for look in ({"panels": four}, {"panels": four[:2], "size": "phone", "language": "es"}):
        picture = still(run_for(name), update=2, **look)
        assert smallest_text(picture) >= 15.99
        assert not collisions(picture)
        labels = picture.axes[name].findobj(Label)
        assert [a.text for a in labels if a.text and "…" in a.fitted(100)[0]] == []


@pytest.mark.parametrize("name", CASES)
def test_in_a_users_axes_jumping_is_playing(name, tmp_path):
    figure = Figure((5, 4), dpi=60)
    animation = animate(run_for(name), ax={name: figure.subplots()}, tween=1, max_frames=7)
    clip = animation.clip()
    camera = clip.camera(clip.size)
    played = [camera(k)[..., :3].copy() for k in range(len(animation))]
    assert not np.array_equal(played[0], played[-1])
    for k in (3, 0, 1):
        assert np.array_equal(camera(k)[..., :3], played[k])
    assert np.array_equal(redrawn(figure), played[1])
    assert animation.save(tmp_path / "a.anim.svg").frames == len(played)


@pytest.mark.parametrize("name", CASES)
def test_symbols_are_the_notations_and_a_question_has_no_answer(name):
    notation = Notation("θ", "θ₀", "α", "ξ", "d", bias_as="first", targets="0/1")
    animation = animate(run_for(name), panels=[name], notation=notation, ask=True, max_frames=12)
    asked = next(k for k, shot in enumerate(animation.shots) if shot.moments[0].asking)
    for k in (asked + 2, asked):
        animation.draw_frame(k)
        ax = animation.axes[name]
        said = " ".join([*texts(animation.figure), ax.get_xlabel(), ax.get_ylabel()])
        assert not re.search(r"(?<![A-Za-z])[wxybη](?![A-Za-z])", said)
    assert " was " not in said


@pytest.mark.parametrize("name", ["weight-space", "space", "scores", "image"])
def test_a_run_that_diverges_is_drawn_to_its_end(name):
    X, y = CASES[name][1]()
    history = TrainingRecorder(Adaline(9, fit_bias=False)).fit(X, y == y[0]).history
    assert history.diverged
    animation = animate(history, panels=[name], max_frames=4)
    assert pixels(animation).any()
    assert not collisions(animation)
