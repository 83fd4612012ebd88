"""What the shared palette does to the pixels, read back from GIFs."""

import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from clips import COLOURS, decoded, make_clip, picture, psnr

from perceptron_anim import TrainingRecorder, animate, datasets, lesson
from perceptron_anim.export.clip import Frame
from perceptron_anim.export.formats import gif, images


def shown(clip):
    gif.write(clip, path := Path("a.gif"))
    return np.array(decoded(path)[0])


def of(pictures, **more):
    """A clip of these RGB pictures."""
    opaque = np.pad(np.uint8(pictures), [(0, 0)] * 3 + [(0, 1)], constant_values=255)
    frames = list(map(Frame, range(len(opaque))))
    size = opaque.shape[2:0:-1]
    return make_clip(size=size, frames=frames, camera=lambda _: opaque.__getitem__, **more)


@pytest.mark.parametrize("size", [(160, 90), (161, 91), (162, 91), (162, 90)])
def test_nothing_flickers_and_the_themes_colours_are_exact(size):
    frames = shown(make_clip(size=size))
    drawn = np.array([picture(k, size)[..., :3] for k in range(10)])
    assert min(map(psnr, frames, drawn)) >= 42
    still = (drawn[1:] == drawn[:-1]).all(axis=-1)
    assert np.array_equal(frames[1:][still], frames[:-1][still])
    for colour in COLOURS:
        own = (drawn == [*bytes.fromhex(colour[1:])]).all(axis=-1)
        assert own.any()
        assert np.array_equal(frames[own], drawn[own])


def _run(data, **options):
    return animate(TrainingRecorder().fit(*data, epochs=2), max_frames=40, **options)


SCENES = {
    "default": lambda: _run(datasets.circles()),
    "small": lambda: _run(datasets.moons(), size=(480, 270)),
    "tiny": lambda: _run(datasets.xor(), size=(320, 180)),
    "crowded": lambda: _run(datasets.blobs(classes=10, noise=2), size=(640, 360), trail="update"),
    "dark, with a trail": lambda: _run(datasets.xor(), theme="dark", trail="update"),
    "weights as an image": lambda: _run(datasets.digits((3, 8))),
    "lesson": lambda: lesson(_run(datasets.xor()), "Now", _run(datasets.moons(), theme="dark")),
}


@pytest.mark.parametrize("name", SCENES)
def test_every_frame_keeps_42_db(name):
    clip = SCENES[name]().clip()
    pairs = zip(shown(clip), clip.pictures(), strict=True)
    assert min(psnr(frame, drawn[..., :3]) for frame, drawn in pairs) >= 42


def test_edges_are_coarse_only_while_they_fly_past():
    size, keys = (960, 540), range(4)
    clip = make_clip(size=size, frames=list(map(Frame, keys)))
    slow = make_clip(size=size, frames=clip.frames, fps=2)
    slides = [np.asarray(image.convert("RGB")) for image in images.paletted(clip)]
    quick, held, slides = (
        [psnr(frames[k], picture(k, size)) for k in keys]
        for frames in (shown(clip), shown(slow), slides)
    )
    assert held == slides
    assert quick[0] == held[0] > held[1] > quick[1] >= 42


def test_a_colour_that_arrives_late_and_small_is_still_exact():
    pictures = np.full((3, 90, 160, 3), 255)
    pictures[1, :4, :4] = pictures[2, :8, :8] = 245, 248, 240
    assert np.array_equal(shown(of(pictures)), pictures)


def test_a_colour_first_met_on_an_edge_is_exact_once_it_fills_an_area():
    pictures = np.full((4, 270, 480, 3), 255)
    pictures[1, 5, 5] = pictures[2:, 40:56, 40:56] = 150, 160, 190
    frames = shown(of(pictures))
    assert frames[1, 5, 5].tolist() != [150, 160, 190]
    assert np.array_equal(frames[2:], pictures[2:])


def test_a_long_rule_keeps_its_hue():
    pictures = np.full((3, 540, 960, 3), 255)
    pictures[1:, 50, 100:400] = 228, 228, 228
    frames = shown(of(pictures, colours=("#ffffff", "#000000", "#e0e0e0")))
    assert frames[2, 50, 200].tolist() == [224, 224, 224]


def test_more_colours_than_a_palette_holds():
    y, x = np.mgrid[:90, :160]
    gradient = np.dstack([x, y, x + y])
    assert psnr(shown(of([gradient] * 2))[-1], gradient) > 33


def test_a_photograph_takes_little_memory():
    noise = np.random.default_rng(0).integers(256, size=(1, 360, 640, 3))
    clip = of(noise)
    tracemalloc.start()
    frames = shown(clip)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 80e6  # a distance from each colour to each entry would take 230 MB
    assert psnr(frames[0], noise[0]) > 23
