"""What every format in the name table must do."""

import csv
import json
import re
import subprocess
import sys
from xml.etree import ElementTree

import imageio_ffmpeg
import pptx
import pytest
from clips import AWKWARD, camera, decoded, make_clip, table
from PIL import Image

from perceptron_anim.export.clip import Frame, Table
from perceptron_anim.export.formats import FORMATS, NUMBERED, kind_of
from perceptron_anim.export.saving import check, save, save_table


def vector(keys, path, metadata):
    svg = ElementTree.Element("svg", title=metadata.get("Title", ""))
    path.write_bytes(ElementTree.tostring(svg) if path.suffix == ".svg" else b"%PDF-")


def played(path):
    return sum(decoded(path)[1]) / 1000


def played_in_html(path):
    frames = re.search(r'application/json">(.*?)</script>', path.read_text("utf-8"), re.S)[1]
    return sum(frame["seconds"] for frame in json.loads(frames))


def played_in_svg(path):
    (duration,) = {node.get("dur") for node in ElementTree.parse(path).iterfind(".//{*}animate")}
    return float(duration[:-1])


def played_in_beamer(path):
    lines = path.with_name("out-frames").joinpath("timeline.txt").read_text().split()
    return sum(1 / float(line.split(":")[1]) for line in lines)


def sizes_of(paths):
    return [Image.open(path).convert("RGB").size for path in paths]


SECONDS = pytest.approx(1.75, abs=0.011)
# For each format: a way to decode it, and what should come back.
READINGS = {
    ".gif": (played, SECONDS),
    ".webp": (played, SECONDS),
    ".apng": (played, SECONDS),
    ".mp4": (lambda path: imageio_ffmpeg.count_frames_and_secs(path)[0], 35),
    ".anim.svg": (played_in_svg, SECONDS),
    ".html": (played_in_html, SECONDS),
    ".pptx": (lambda path: len(pptx.Presentation(path).slides), 1),
    ".beamer.tex": (played_in_beamer, SECONDS),
    NUMBERED: (lambda path: sizes_of(path.parent.iterdir()), [(160, 90)] * 10),
    ".png": (lambda path: sizes_of([path]), [(160, 90)]),
    ".svg": (lambda path: ElementTree.parse(path).getroot().tag, "svg"),
    ".pdf": (lambda path: path.read_bytes(), b"%PDF-"),
    ".csv": (lambda path: len(list(csv.DictReader(path.read_text().splitlines()))), 6),
    ".md": (lambda path: len(path.read_text().splitlines()), 5),
    ".tex": (lambda path: path.read_text().count("cat"), 3),
}


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def write(clip, path, table=table, **budget):
    if FORMATS[kind_of(path)].is_table:
        return save_table(table, path, **budget)
    return save(clip, path, **budget)


def write_failing(error, path):
    """Fails part of the way through its frames, its rows and its vector drawing."""

    def failing_camera(size):
        def draw(key):
            if key == 9:
                raise error
            return camera(size)(key)

        return draw

    def rows():
        yield (1,)
        raise error

    def failing_vector(keys, path, metadata):
        path.write_text("half")
        raise error

    def failing_tracer(size, define):
        return lambda key: {} if key < 9 else failing_camera(size)(key)

    clip = make_clip(camera=failing_camera, vector=failing_vector, tracer=failing_tracer)
    write(clip, path, lambda brief: Table(["step"], rows()))


@pytest.fixture(params=FORMATS)
def path(request, tmp_path):
    return tmp_path / f"out{request.param}"


def test_it_decodes_whatever_the_words(path):
    words = AWKWARD + "\udc80"
    clip = make_clip(vector=vector, title=words, description=words, narrate=lambda key: words)
    saved = write(clip, path)
    read, expected = READINGS[kind_of(path)]
    assert read(path) == expected
    assert saved.bytes == sum(len(data) for data in contents(path.parent).values() if data)


def test_one_frame_of_odd_size_with_no_words_is_enough(path):
    bare = {"title": "", "description": "", "vector": vector}
    assert write(make_clip(size=(33, 21), frames=[Frame(0)], **bare), path).bytes > 0


def test_a_failure_leaves_nothing_and_keeps_the_earlier_file(path):
    with pytest.raises(KeyboardInterrupt):
        write_failing(KeyboardInterrupt, path)
    assert contents(path.parent) == {}
    write(make_clip(vector=vector), path)
    before = contents(path.parent)
    with pytest.raises(ZeroDivisionError):
        write_failing(ZeroDivisionError, path)
    with pytest.raises(ValueError, match="cannot fit in 4 bytes"):
        write(make_clip(vector=vector), path, max_bytes=4)
    assert contents(path.parent) == before


def test_checking_writes_nothing(path):
    assert check(path, max_bytes="1MB", fps=20) == path
    assert contents(path.parent) == {}


@pytest.mark.parametrize(("name", "most"), [("a.gif", 50), ("a.webp", 90), ("a.apng", 90)])
def test_a_rate_that_browsers_would_slow_down_is_refused(tmp_path, name, most):
    save(make_clip(fps=most), tmp_path / name)
    assert min(decoded(tmp_path / name)[1]) > 10
    with pytest.raises(ValueError, match=f"up to {most} fps, not {most + 1}"):
        save(make_clip(fps=most + 1), tmp_path / name)


def test_a_missing_extra_is_named_with_its_command(tmp_path, monkeypatch):
    monkeypatch.delitem(sys.modules, "perceptron_anim.export.formats.slides", raising=False)
    monkeypatch.setitem(sys.modules, "pptx", None)
    with pytest.raises(ValueError, match="'slides' extra: run `pip install python-pptx`"):
        check(tmp_path / "talk.pptx")


def test_the_name_tables_load_without_numpy():
    code = "import sys, perceptron_anim.export.targets; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
