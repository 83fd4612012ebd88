"""In a real kernel."""

import base64
import io
from xml.etree import ElementTree

import nbformat
import pytest
from bs4 import BeautifulSoup
from clips import decoded, make_clip, picture, psnr
from nbclient import NotebookClient
from nbconvert import HTMLExporter

from perceptron_anim.export.saving import save

CELLS = {
    "setup": "%matplotlib inline\nfrom perceptron_anim import *",
    "recorder": "recorder = TrainingRecorder().fit(*datasets.li_hang()); recorder",
    "animation": """animate(recorder, tween=0, title='</script> 50% & $x_1$ "q"')""",
    "still": "storyboard(recorder)",
    "saved": "animate(recorder, tween=0).save('a.gif')",
    "explorer": "explorer = explore(*datasets.li_hang()); explorer",
    "slid": "explorer.controls['step'].value = 1; print(bytes(explorer.image.value).hex())",
}


@pytest.fixture(scope="module")
def executed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("notebook")
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, CELLS.values())))
    NotebookClient(notebook, resources={"metadata": {"path": folder}}).execute()
    return notebook, {name: cell.outputs for name, cell in zip(CELLS, notebook.cells)}


def png_in(text):
    return io.BytesIO(base64.b64decode(text.rpartition(",")[2]))


def test_every_picture_survives_a_sanitised_export(executed):
    notebook, outputs = executed
    page, _ = HTMLExporter(sanitize_html=True).from_notebook_node(notebook)
    animation, _, saved, explorer = BeautifulSoup(page, "html.parser").select("img")
    for image in (animation, saved):
        poster, *frames = decoded(png_in(image["src"]))[0]
        assert len(frames) == 8
        assert psnr(poster, frames[-1]) > 40 > psnr(poster, frames[0])
    assert '</script> 50% & $x_1$ "q"' in outputs["animation"][0].metadata["image/png"]["alt"]
    assert png_in(explorer["src"]).read().hex() == outputs["slid"][0].text.strip()
    assert "application/vnd.jupyter.widget-view+json" in outputs["explorer"][0].data


@pytest.mark.parametrize("name", ["a.gif", "a.webp", "a.apng", "a.mp4"])
def test_a_saved_animation_shows_the_file(tmp_path, name):
    data, _ = save(make_clip(), tmp_path / name)._repr_mimebundle_()
    frames, durations = decoded(png_in(data["image/png"]))
    assert psnr(frames[-1], picture(9)) > 27
    assert sum(durations) == 1750


def test_the_player_shows_its_picture_and_a_lost_file_nothing(tmp_path):
    saved = save(make_clip(), tmp_path / "a.html")
    svg = ElementTree.fromstring(saved._repr_mimebundle_()[0]["image/svg+xml"])
    assert svg.find(".//{*}animate") is not None
    saved.path.unlink()
    assert saved._repr_mimebundle_() == ({}, {})


def test_a_recorder_and_a_still_show_themselves(executed):
    _, outputs = executed
    summary = "<Perceptron: visits 18, updates 7, 0 of 3 misclassified, converged>"
    assert [output.data["text/plain"] for output in outputs["recorder"]] == [summary]
    assert [set(output.data) for output in outputs["still"]] == [{"image/png", "text/plain"}]
