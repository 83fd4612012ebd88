import shutil
import subprocess
import tracemalloc

import numpy as np
import pytest
from clips import decoded, make_clip, make_frames
from PIL import Image

from perceptron_anim.export.clip import Frame
from perceptron_anim.export.formats import gif, lzw
from perceptron_anim.export.saving import save


@pytest.mark.parametrize("fps", [0.5, 7, 24, 29.97, 30, 45, 50])
def test_the_total_duration_is_true_at_any_rate(fps, tmp_path):
    clip = make_clip(fps=fps, frames=[Frame(k % 5) for k in range(101)])
    _, durations = decoded(save(clip, tmp_path / "a.gif").path)
    assert sum(durations) == pytest.approx(101_000 / fps, abs=5)
    assert min(durations) >= 20  # browsers stretch anything shorter


def test_a_rate_that_browsers_cannot_play_is_refused(tmp_path):
    with pytest.raises(ValueError, match="up to 50 fps"):
        save(make_clip(fps=51), tmp_path / "a.gif")


@pytest.mark.parametrize(("loop", "count"), [(True, 0), (False, None)])
def test_loop_or_play_once(loop, count, tmp_path):
    with Image.open(save(make_clip(loop=loop), tmp_path / "a.gif").path) as image:
        assert image.info.get("loop") == count
        assert image.info["comment"] == b"A line turns while two discs circle.\ntitle: Two discs"


@pytest.mark.skipif(not shutil.which("gifsicle"), reason="gifsicle is not installed")
def test_a_strict_decoder_finds_nothing_wrong(tmp_path):
    path = save(make_clip(), tmp_path / "a.gif").path
    done = subprocess.run(["gifsicle", "--info", path], capture_output=True, text=True)
    assert (done.stderr, "10 images" in done.stdout, "local color" in done.stdout) == (
        "",
        True,
        False,
    )


@pytest.mark.parametrize("colours", [2, 3, 4, 9, 31, 32, 100, 127])
@pytest.mark.parametrize("size", [(1, 1), (7, 1), (27, 19), (62, 62), (401, 300)])
def test_noise_in_few_colours_comes_back_exactly_in_few_bits(colours, size, tmp_path):
    """The largest fills the code table many times over."""
    rng = np.random.default_rng(colours)
    table = np.column_stack([rng.integers(256, size=(colours, 3)), [255] * colours])
    drawn = table.astype(np.uint8)[rng.integers(colours, size=(3, *size[::-1]))]
    clip = make_clip(
        size=size,
        frames=list(map(Frame, range(3))),
        camera=lambda size: drawn.__getitem__,
        colours=["#" + bytes(colour[:3]).hex() for colour in table.tolist()],
    )
    gif.write(clip, path := tmp_path / "a.gif")
    assert np.array_equal(decoded(path)[0], drawn[..., :3])
    if shutil.which("gifsicle"):
        done = subprocess.run(["gifsicle", "-O2", path], capture_output=True)
        assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize("depth", range(2, 9))
@pytest.mark.parametrize("length", [1, 2, 3, 4, 5, 30, 254, 255, 256, 257, 800, 3000])
def test_narrowed_codes_are_those_that_pillow_makes_at_that_depth(depth, length):
    pixels = np.random.default_rng(length).integers(2**depth, size=(1, length), dtype=np.uint8)
    wide, narrow = (Image.fromarray(pixels).tobytes("gif", "L", bits, 0) for bits in (8, depth))
    assert lzw.narrowed(gif._joined(wide), depth) == gif._joined(narrow)


def test_memory_is_flat_in_frames(tmp_path):
    peaks = []
    for repeats in (5, 100):
        clip = make_clip(frames=make_frames() * repeats)
        tracemalloc.start()
        save(clip, tmp_path / "a.gif")
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] - peaks[0] < 1_000_000  # keeping the 950 more frames would take 55 MB
