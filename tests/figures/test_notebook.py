"""In a real kernel."""

import base64
import io
import re

import nbformat
import pytest
from clips import decoded
from nbclient import NotebookClient
from nbconvert import HTMLExporter

CELLS = {
    "setup": "%matplotlib inline\nfrom perceptron_anim import *",
    "recorder": "recorder = TrainingRecorder().fit(*datasets.li_hang()); recorder",
    "animation": """animate(recorder, tween=0, title='</script> 50% & $x_1$ "q"')""",
    "still": "storyboard(recorder)",
}


@pytest.fixture(scope="module")
def executed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("notebook")
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, CELLS.values())))
    NotebookClient(notebook, resources={"metadata": {"path": folder}}).execute()
    return notebook, {name: cell.outputs for name, cell in zip(CELLS, notebook.cells)}


def test_an_animation_plays_once_with_every_frame_and_survives_nbconvert(executed):
    notebook, outputs = executed
    (output,) = outputs["animation"]
    assert set(output.data) == {"text/html", "image/png", "text/plain"}
    page, _ = HTMLExporter(template_name="basic").from_notebook_node(notebook)
    (gif,) = re.findall(r"data:image/gif;base64,([\w+/=]+)", page)
    assert len(decoded(io.BytesIO(base64.b64decode(gif)))[0]) == 8
    assert "&lt;/script&gt; 50% &amp; $x_1$ &quot;q&quot;" in output.data["text/html"]


def test_a_recorder_and_a_still_show_themselves(executed):
    _, outputs = executed
    summary = "<Perceptron: visits 18, updates 7, 0 of 3 misclassified, converged>"
    assert [output.data["text/plain"] for output in outputs["recorder"]] == [summary]
    assert [set(output.data) for output in outputs["still"]] == [{"image/png", "text/plain"}]
