"""The explorer's controls, picture and run agree."""

import nbformat
import pytest
from clips import decoded
from nbclient import NotebookClient

from perceptron_anim import explore


def test_it_ends_a_cell_as_a_widget(tmp_path):
    cell = nbformat.v4.new_code_cell("from perceptron_anim import explore\nexplore()")
    notebook = nbformat.v4.new_notebook(cells=[cell])
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    (output,) = notebook.cells[0].outputs
    assert "application/vnd.jupyter.widget-view+json" in output.data


def test_it_follows_its_controls_and_saves(here):
    explorer = explore()
    pictures = {bytes(explorer.image.value)}
    changes = {"dataset": "moons", "learning_rate": 0.5, "fit_bias": False, "epochs": 2}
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
