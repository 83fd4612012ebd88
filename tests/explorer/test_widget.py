"""The explorer's controls, picture and run agree."""

import numpy as np
import pytest
from clips import decoded

from perceptron_anim import datasets, explore


def test_it_follows_its_controls_and_saves(here):
    explorer = explore()
    pictures = {bytes(explorer.image.value)}
    changes = {"dataset": "moons", "learning_rate": 0.2, "fit_bias": False, "epochs": 2}
    for name, value in {**changes, "samples": 40, "step": 3, "learner": "pocket"}.items():
        explorer.controls[name].value = value
        pictures.add(bytes(explorer.image.value))
    history = explorer.recorder.history
    assert (len(pictures), len(history), history.bias.any()) == (8, 81, False)
    assert "Pocket perceptron" in repr(explorer.recorder)
    explorer.controls["save"].click()
    explorer.controls["save"].click()
    assert explorer.message.value == "Saved moons-pocket-2.gif"
    assert len(decoded(here / "moons-pocket.gif")[0]) > 20


def test_the_bias_box_shows_whether_each_learner_trains_one():
    explorer = explore("moons")
    learner, bias = explorer.controls["learner"], explorer.controls["fit_bias"]
    explorer.controls["epochs"].value = 1
    bias.value = False
    for name in learner.options:
        learner.value = name
        assert not explorer.message.value
        assert bias.value == bias.disabled == (name == "network")
        assert bias.value == explorer.recorder.history.bias.any()
        bias.value = False


def test_refused_settings_leave_a_message_and_no_picture():
    explorer = explore(panels=("boundary", "margin"))
    controls, first = explorer.controls, bytes(explorer.image.value)
    with pytest.raises(ValueError, match="margin"):
        controls["learner"].value = "logistic"
    controls["step"].value = 1
    assert "margin" in explorer.message.value
    assert not explorer.image.value
    assert controls["step"].disabled and controls["save"].disabled

    controls["learner"].value = "perceptron"
    assert (bytes(explorer.image.value), explorer.message.value) == (first, "")
    assert not (controls["step"].disabled or controls["save"].disabled)


def test_it_takes_the_users_own_data(here):
    X, y = datasets.li_hang()
    explorer = explore(X.tolist(), np.where(y > 0, "cat", "dog"), "pocket", max_frames=5)
    assert {"dataset", "samples"}.isdisjoint(explorer.controls)
    assert "Pocket" in repr(explorer.recorder) and "of 3 misclassified" in repr(explorer.recorder)
    button, shown = explorer.controls["save"], []
    button.observe(lambda change: shown.append((change.new, button.disabled)), "description")
    button.click()
    assert (here / "data-pocket.gif").exists()
    assert shown[0] == ("Saving… 0%", True) and len(shown) > 3
    assert (button.description, button.disabled) == ("Save as GIF", False)


@pytest.mark.parametrize("given", [([[0, 1]],), ([[0, 1]], "pocket"), ("xor", "pocket", 3)])
def test_other_arguments_are_refused(given):
    with pytest.raises(ValueError, match="takes X and y, or a dataset"):
        explore(*given)


def test_the_step_is_the_updates_number_even_in_a_thinned_run(monkeypatch):
    monkeypatch.setattr("perceptron_anim.explorer.widget._MOST_STEPS", 20)
    explorer = explore("xor")
    step = explorer.controls["step"]
    assert f"updates {step.max}," in repr(explorer.recorder)
    step.value -= 1
    assert step.value < step.max - 1
    (story,) = explorer._scene.stories
    assert story.run.updates[explorer._scene._pose[0][0].after] == step.value
    step.value += 1
    assert step.value == step.max
