"""Animated SVG in real browsers, against the frames that Agg draws."""

import gzip
import tracemalloc
from dataclasses import replace
from itertools import accumulate
from xml.etree import ElementTree

import numpy as np
import pytest
from clips import AWKWARD, AWKWARD_SHOWN, make_clip, make_frames, picture, psnr
from matplotlib.figure import Figure
from matplotlib.patches import Circle
from PIL import Image
from programs import chromium, page_in, run, seen
from scipy.ndimage import uniform_filter

from perceptron_anim import Panel, Theme, TrainingRecorder, animate, datasets
from perceptron_anim.export.clip import Frame
from perceptron_anim.export.saving import save
from perceptron_anim.learners import make_learner

TITLE = r"A title so long that it has to shrink, $\alpha x$"
SHORT = {"max_frames": 12, "size": (800, 450)}


class Busy(Panel):
    """One of each thing that matplotlib can ask of a renderer."""

    name = "busy"

    def build(self, ax, view):
        self.image = ax.imshow(np.eye(3), extent=(0, 3, 0, 3), aspect="auto")
        self.image.set_clip_path(Circle((1.5, 1.5), 1.5, transform=ax.transData))
        ax.pcolormesh([4, 5, 6], [0, 1, 2], [[0, 1], [2, 3]])
        ax.tripcolor([7, 9, 8], [0, 0, 3], [0, 1, 2], shading="gouraud")
        ax.bar(1, 2, bottom=4, hatch="//", facecolor="gold")
        ax.scatter([3, 4], [5, 5], s=[200, 500], c=["red", "blue"], alpha=0.5)
        ax.plot([5, 6, np.nan, 7, 8], [4, 6, 5, 4, 6], "s--", lw=3)
        ax.plot([0, 9], [9, 9], "k", lw=9, agg_filter=lambda im, dpi: (im * (1, 1, 1, 0.5), 0, 0))
        self.text = ax.text(2, 6.5, "", size=18, rotation=15)
        ax.set(xlim=(0, 10), ylim=(0, 10))

    def draw(self, moment):
        self.image.set_data(np.roll(np.eye(3), moment.row, axis=0))
        self.text.set_text(rf"B8% $\sqrt{{x_1}}$ {moment.row}")


def trained(learner, data, **more):
    return TrainingRecorder(make_learner(learner)).fit(*data, **more)


def in_own_figure():
    figure = Figure((6, 4))
    ax = figure.subplots()
    animation = animate(trained("pocket", datasets.iris(), epochs=2), ax=ax, max_frames=8)
    ax.annotate("my note", (0.5, 0.5), (0.1, 0.9), "axes fraction", arrowprops={"width": 2})
    return animation


SCENES = {
    "crowd": lambda: animate(trained("perceptron", datasets.xor(600), epochs=1), **SHORT),
    "kernel": lambda: animate(
        trained("kernel", datasets.circles()), theme="dark", title=TITLE, mathtext=True, **SHORT
    ),
    "own panel": lambda: animate(
        trained("perceptron", datasets.li_hang()), panels=[Busy()], **SHORT
    ),
    "own figure": in_own_figure,
}


@pytest.fixture(scope="module")
def scenes(tmp_path_factory):
    folder, animations = tmp_path_factory.mktemp("svg"), {k: make() for k, make in SCENES.items()}
    return {k: (a, a.save(folder / f"{k}.anim.svg").path) for k, a in animations.items()}


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def page(request, tmp_path_factory):
    yield from page_in(request.param, tmp_path_factory)


def worst(shown, drawn):
    """The greatest difference in any small patch. Hinting and smoothing average out in one."""
    return np.abs(uniform_filter(shown - drawn[..., :3].astype(float), (9, 9, 1))).max()


def visit(page, path, size=(160, 90)):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.goto(path.as_uri())


def at(page, seconds):
    svg = "document.documentElement"
    page.evaluate(f"{svg}.pauseAnimations(); {svg}.setCurrentTime({seconds})")
    return seen(page)


def post(saved, style=""):
    path = saved.path.with_name("post.html")
    path.write_text(f'<body style="margin:0;overflow:hidden;{style}"><img src="{saved.path.name}">')
    return path


@pytest.mark.parametrize("name", SCENES)
def test_any_seek_shows_the_drawn_frame(page, scenes, name):
    animation, path = scenes[name]
    clip = animation.clip()
    visit(page, path, clip.size)
    starts = list(accumulate((frame.ticks for frame in clip.frames), initial=0))
    with animation.scene.settings():
        camera = clip.camera(clip.size)
        for k in (len(clip.frames) - 1, 0, len(clip.frames) // 2):
            shown = at(page, (starts[k] + 0.5) / clip.fps)
            assert worst(shown, camera(k)) < 60 < worst(shown, camera(0 if k else -1))


@pytest.mark.parametrize("loop", [True, False])
def test_it_keeps_time_and_loops_or_rests(page, tmp_path, loop):
    visit(page, save(make_clip(loop=loop), tmp_path / "a.anim.svg").path)
    for seconds, key in (0.145, 0), (0.155, 1), (1.74, 9), (1.76, 0 if loop else 9):
        assert psnr(at(page, seconds), picture(key)) > 33


def test_the_player_sets_its_clock(page, tmp_path):
    visit(page, save(make_clip(paused=True), tmp_path / "a.html").path, (160, 154))
    assert psnr(seen(page)[:90], picture(0)) > 33
    for key in ("End", "PageUp"):
        page.evaluate(f"dispatchEvent(new KeyboardEvent('keydown', {{key: '{key}'}}))")
    assert psnr(seen(page)[:90], picture(6)) > 33


def test_it_plays_in_an_img(page, tmp_path):
    frames = [Frame(0), Frame(4, 9999), Frame(9)]
    visit(page, post(save(make_clip(frames=frames), tmp_path / "a.anim.svg")))
    assert any(psnr(seen(page), picture(4)) > 33 for _ in range(50))


def test_a_clear_background_shows_the_page(page, tmp_path):
    theme = replace(Theme.named("light"), background="none")
    animation = animate(trained("perceptron", datasets.li_hang()), theme=theme, max_frames=2)
    visit(page, post(animation.save(tmp_path / "a.anim.svg"), "background:#0f0"))
    assert seen(page)[1, 1].tolist() == [0, 255, 0]


@pytest.fixture
def slow(tmp_path):
    """A clip that would stay on its first frame."""
    return save(make_clip(fps=0.01), tmp_path / "a.anim.svg")


def test_reduced_motion_shows_the_last_frame(slow):
    with chromium("--force-prefers-reduced-motion") as browser:
        visit(page := browser.new_page(reduced_motion="null"), post(slow))
        assert psnr(seen(page), picture(9)) > 33


def test_so_does_a_viewer_that_does_not_animate(slow):
    run("rsvg-convert", slow.path, "-o", png := slow.path.with_suffix(".png"))
    assert psnr(Image.open(png), picture(9)) > 33


def test_it_carries_its_words_and_needs_nothing_outside(scenes, tmp_path):
    path = save(make_clip(title=AWKWARD, description=AWKWARD), tmp_path / "a.anim.svg").path
    root = ElementTree.parse(path).getroot()
    assert root.find("{*}title").text == root.find("{*}desc").text == AWKWARD_SHOWN
    for _, path in scenes.values():
        for node in ElementTree.parse(path).iter():
            assert not node.tag.endswith(("script", "text"))
            assert node.get("href", "#").startswith(("#", "data:"))


def test_gzipped_it_is_a_tenth_of_the_gif_and_the_same_each_time():
    animation = animate(trained("perceptron", datasets.moons(), epochs=4), max_frames=100)
    svg = animation.encode(".anim.svg")
    assert len(gzip.compress(svg)) < 0.1 * len(animation.encode(".gif"))
    assert svg == animation.encode(".anim.svg")


def test_frames_do_not_stay_in_memory(tmp_path):
    def tracer(size, define):
        return lambda key: {(0,): {(0,): ("path", "", {"d": f"M{key} 0" + " 1 1" * 5000})}}

    tracemalloc.start()
    saved = save(make_clip(tracer=tracer, frames=make_frames(100)), tmp_path / "a.anim.svg")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < saved.bytes / 5
