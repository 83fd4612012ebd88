"""Embeds, read back by real parsers."""

from pathlib import Path
from urllib.parse import unquote

import pytest
from bs4 import BeautifulSoup
from clips import AWKWARD, AWKWARD_SHOWN
from markdown_it import MarkdownIt

from perceptron_anim.export.saving import Saved
from perceptron_anim.export.snippet import snippet


def saved(name, **more):
    return Saved(Path(name), 1000, (960, 540), 10, 2.0, **more)


@pytest.mark.parametrize("kind", ["markdown", "html"])
@pytest.mark.parametrize(
    ("suffix", "tag", "words"),
    [
        (".gif", "img", "alt"),
        (".svg", "img", "alt"),
        (".mp4", "video", "aria-label"),
        (".html", "iframe", "title"),
        (".pptx", "a", None),
    ],
)
def test_the_text_and_the_path_survive(kind, suffix, tag, words):
    name = f'a:b/50% (猫) #1 "x"?{suffix}'
    text = snippet(saved(name), AWKWARD, kind)
    page = BeautifulSoup(MarkdownIt().render(text) if kind == "markdown" else text, "html.parser")
    (element,) = page.find_all(tag)
    assert {other.name for other in page.find_all()} <= {tag, "p", "div", "source", "script"}
    assert (element[words] if words else element.text) == AWKWARD_SHOWN.replace("\n", " ")
    assert unquote(element.get("src") or element.get("href") or element.source["src"]) == name


def test_plain_words_give_a_plain_line():
    assert snippet(saved("xor.gif"), "It fails.", "markdown") == "![It fails.](xor.gif)"
    assert snippet(saved("out/f-%03d.png"), "", "markdown") == "[out](out)"


def test_a_video_loops_only_if_the_animation_does():
    assert " loop" in snippet(saved("a.mp4"), "", "html")
    assert " loop" not in snippet(saved("a.mp4", loop=False), "", "html")


def test_an_unknown_kind_is_refused():
    with pytest.raises(ValueError, match="markdown, html"):
        snippet(saved("a.gif"), "", "rst")
