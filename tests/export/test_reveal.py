"""The slide snippet in real reveal.js, presented by its own keys in Chromium and Firefox."""

import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from clips import AWKWARD, make_clip, make_frames, picture, psnr
from PIL import Image
from programs import page_in, seen

from perceptron_anim.export.fitting import cues
from perceptron_anim.export.saving import save
from perceptron_anim.export.snippet import snippet

REVEAL = Path(__file__).parents[2] / "node_modules/reveal.js/dist"
DECK = """<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="reveal/reveal.css">
<div class="reveal"><div class="slides"><section>Before</section>{}<section>After</section></div>
</div><script src="reveal/reveal.js"></script><script>Reveal.initialize(
{{hash: true, transition: "none", width: 640, height: 360, margin: 0, controls: false,
preventIframeAutoFocus: false}})</script>"""
# The slide, and the frame that the player rests at.
PLACE = """(player => `${window.Reveal?.getIndices().h} ` + (
  player?.querySelector("[aria-busy=true], [aria-label=Pause]") ? "moving"
  : player?.querySelector("svg")?.dataset.frame))(frames[0]?.document)"""


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def served(folder):
    """One origin for the deck and the player, so that a test can look into both."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
        Thread(target=server.serve_forever, args=[0.02]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/deck.html"
        finally:
            server.shutdown()


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def page(request, tmp_path_factory):
    if not REVEAL.is_dir():
        pytest.skip("reveal.js is not installed: run `npm install --no-save reveal.js@6`")
    yield from page_in(request.param, tmp_path_factory)


@contextmanager
def presenting(page, folder, saved, kind="reveal"):
    (folder / "reveal").symlink_to(REVEAL)
    slide = snippet(saved, AWKWARD, kind)
    slide = slide if kind == "reveal" else f"<section>{slide}</section>"
    (folder / "deck.html").write_text(DECK.format(slide), "utf-8")
    with served(folder) as url:
        page.set_viewport_size({"width": 640, "height": 360})
        page.goto(url)
        becomes(page, "Reveal.isReady()", True)
        yield


def becomes(page, script, wanted):
    deadline = time.monotonic() + 20
    while (found := page.evaluate(script)) != wanted and time.monotonic() < deadline:
        time.sleep(0.02)
    assert found == wanted


def present(page, *script):
    for key, place in script:
        page.keyboard.press(key)
        becomes(page, PLACE, place)


def test_the_decks_keys_alone_present_it_both_ways(page, here):
    clip = make_clip(size=(640, 360), frames=make_frames(stops=12), fps=200)
    with presenting(page, here, save(clip, "a #1.html")):
        present(page, ("PageDown", "1 0"), ("PageDown", "1 3"), ("ArrowRight", "1 6"))
        shown = Image.fromarray(seen(page)).crop((0, 0, 640, 350))  # above the deck's progress bar
        assert psnr(shown, picture(6, (640, 360))[:350]) > 28
        for key, state in ("b", "Reveal.isPaused()"), ("Escape", "Reveal.isOverview()"):
            for wanted in (True, False):
                page.keyboard.press(key)
                becomes(page, state, wanted)
        becomes(page, "location.hash", "#/1/0/1")
        page.reload()
        becomes(page, PLACE, "1 6")
        present(page, ("PageDown", "1 9"), ("PageDown", "1 33"), ("PageDown", "2 33"))
        backwards = ("1 33", "1 9", "1 6", "1 3", "1 0", "0 0")
        present(page, *(("PageUp", place) for place in backwards))


def test_a_press_plays_rather_than_jumps_and_a_click_keeps_the_keys(page, here):
    with presenting(page, here, save(make_clip(fps=0.01), "a.html")):
        present(page, ("PageDown", "1 0"), ("PageDown", "1 moving"), ("PageUp", "1 0"))
        assert page.evaluate("document.elementFromPoint(320, 180).tagName") != "IFRAME"


def test_a_plain_iframe_plays_with_its_slide_and_hands_back_the_keys(page, here):
    with presenting(page, here, save(make_clip(fps=0.01), "a.html"), "html"):
        present(page, ("PageDown", "1 moving"))
        becomes(page, "frames[0].eval('inDeck')", True)
        page.evaluate("frames[0].focus()")
        present(page, ("PageUp", "1 0"), ("PageUp", "0 0"), ("PageDown", "1 moving"))


def test_a_video_starts_with_its_slide(page, here):
    with presenting(page, here, save(make_clip(), "a.mp4")):
        assert page.evaluate("document.querySelector('video').paused")
        page.keyboard.press("PageDown")
        becomes(page, "document.querySelector('video').paused", False)


@pytest.mark.parametrize(("stops", "presses"), [(1, 0), (2, 1), (9, 8), (10, 4), (129, 4)])
def test_a_long_run_takes_few_presses(stops, presses):
    frames = make_frames(stops)
    assert cues(frames) == [*range(0, 3 * presses, 3), len(frames) - 1]
