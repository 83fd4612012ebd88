"""The user's metadata, read back from each format's own place for it."""

import re
import subprocess
from xml.etree import ElementTree

import imageio_ffmpeg
import pytest
from bs4 import BeautifulSoup
from clips import AWKWARD, AWKWARD_SHOWN, make_clip
from matplotlib.figure import Figure
from PIL import Image
from pptx import Presentation
from programs import run

from perceptron_anim.export.saving import save

SHOWN = AWKWARD_SHOWN.replace("\n", " ")
STORY = make_clip().description
GIVEN = {
    "Title": "Mine",
    "artist": AWKWARD.replace("\n", " "),
    "genre": "lecture",
    "subject": "XOR",
    "copyright": "© 2026",
    "comment": "-y",
    "<猫>": "a=b",
}


@pytest.fixture
def written(tmp_path):
    def vector(keys, path, metadata):
        Figure().savefig(path, metadata=metadata)

    return lambda name: save(make_clip(metadata=GIVEN, vector=vector), tmp_path / name).path


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("a.png", "a.png"),
        ("a.apng", "a.apng"),
        ("%d.png", "3.png"),
        ("a.beamer.tex", "a-frames/frame-00003.png"),
    ],
)
def test_png(written, name, file):
    with Image.open(written(name).parent / file) as image:
        keys = ("Title", "Author", "Genre", "Subject", "Copyright", "Comment")
        texts = [image.info[key] for key in keys]
    assert texts == ["Mine", SHOWN, "lecture", "XOR", "© 2026", "-y\n<猫>: a=b"]


def test_gif(written):
    with Image.open(written("a.gif")) as image:
        assert image.info["comment"].decode().splitlines() == [
            *(STORY, "title: Mine", f"artist: {SHOWN}", "genre: lecture", "subject: XOR"),
            *("copyright: © 2026", "comment: -y", "<猫>: a=b"),
        ]


def test_webp(written):
    with Image.open(written("a.webp")) as image:
        xmp = ElementTree.fromstring(image.info["xmp"])
    keys = ("title", "creator", "type", "subject", "rights", "UserComment")
    texts = [xmp.findtext(f".//{{*}}{key}/*/{{*}}li") for key in keys]
    assert texts == ["Mine", SHOWN, "lecture", "XOR", "© 2026", "-y\n<猫>: a=b"]


def test_mp4(written):
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-i", written("a.mp4")]
    facts = subprocess.run(command, capture_output=True, encoding="utf-8").stderr
    assert set(re.findall(r"^ {4}(\w*) *: (.*)", facts, re.M)) >= {
        *(("title", "Mine"), ("artist", SHOWN), ("genre", "lecture"), ("copyright", "© 2026")),
        *(("description", STORY), ("comment", "-y"), ("", "subject: XOR"), ("", "<猫>: a=b")),
    }


def test_svg(written):
    work = ElementTree.parse(written("a.svg")).find(".//{*}Work")
    texts = {tag.tag.partition("}")[2]: "".join(tag.itertext()).strip() for tag in work}
    keys = ("title", "creator", "subject", "rights")
    assert [texts[key] for key in keys] == ["Mine", SHOWN, "XOR", "© 2026"]
    assert texts["description"] == f"{STORY}\ngenre: lecture\ncomment: -y\n<猫>: a=b"
    assert "date" not in texts


def test_pdf(written):
    facts = re.sub(": +", ": ", run("pdfinfo", "-enc", "UTF-8", written("a.pdf")))
    for fact in ("Title: Mine", f"Author: {SHOWN}", "Subject: XOR", STORY, "copyright: © 2026"):
        assert fact in facts
    assert "CreationDate" not in facts


def test_pptx(written):
    about = Presentation(written("a.pptx")).core_properties
    texts = [about.title, about.author, about.category, about.subject, about.comments]
    assert texts == ["Mine", SHOWN, "lecture", "XOR", "-y\ncopyright: © 2026\n<猫>: a=b"]


def test_html(written):
    page = BeautifulSoup(written("a.html").read_text("utf-8"), "html.parser")
    keys = ("description", "author", "genre", "subject", "copyright", "comment")
    texts = [page.find("meta", {"name": key})["content"] for key in keys]
    assert texts == [STORY, SHOWN, "lecture", "XOR", "© 2026", "-y <猫>: a=b"]
    assert page.title.text == "Mine"
