"""Clips whose background lets the page show through."""

from functools import partial

import numpy as np
import pytest
from clips import decoded, make_clip
from PIL import Image

from perceptron_anim.export.clip import Frame
from perceptron_anim.export.saving import check, save


def disc(size, key):
    """A soft disc that moves off a half-clear bar, and is gone in frame 3."""
    width, height = size
    y, x = np.mgrid[:height, :width]
    cover = np.clip(height / 8 - np.hypot(x - width * (key + 1.1) / 12, y - height / 2.3), 0, 1)
    pixels = np.zeros((height, width, 4), np.uint8)
    pixels[:, : width // 5] = (0, 114, 178, 128)
    pixels[0, 0] = (255, 255, 255, 255)  # the nominal background, here as paint
    if key != 3:
        pixels[cover > 0] = (213, 94, 0, 0)
        pixels[cover > 0, 3] = np.ceil(255 * cover[cover > 0])
    return pixels


def camera(size):
    buffer = disc(size, 0)
    return lambda key: np.copyto(buffer, disc(size, key)) or buffer


clear_clip = partial(make_clip, camera=camera, transparent=True)


@pytest.mark.parametrize("size", [(160, 90), (161, 91)])
@pytest.mark.parametrize("name", ["a.apng", "a.webp", "%d.png", "a.png"])
def test_every_frame_comes_back_exactly_with_no_ghosts(name, size, tmp_path):
    keys = [0, 1, 1, 2, 3, 3, 9, 4]
    saved = save(clear_clip(size=size, frames=[Frame(key) for key in keys]), tmp_path / name)
    if name.endswith(".png"):
        frames = [np.asarray(Image.open(path)) for path in sorted(tmp_path.iterdir())]
    else:
        frames, _ = decoded(saved.path, "RGBA")
    for pixels, key in zip(frames, keys[-saved.frames :], strict=True):
        drawn = disc(size, key)
        assert np.array_equal(pixels[..., 3], drawn[..., 3])
        assert np.array_equal(pixels[drawn[..., 3] > 0], drawn[drawn[..., 3] > 0])


@pytest.mark.parametrize("suffix", [".gif", ".mp4", ".html", ".pptx", ".beamer.tex", ".pdf"])
def test_other_pictures_are_refused_before_any_rendering(suffix, tmp_path):
    message = f"a {suffix} file cannot have a transparent background"
    with pytest.raises(ValueError, match=message):
        check(tmp_path / f"a{suffix}", transparent=True)
    with pytest.raises(ValueError, match=message):
        save(clear_clip(camera=pytest.fail, vector=pytest.fail), tmp_path / f"a{suffix}")


@pytest.mark.parametrize("name", ["a.svg", "a.csv", "a.md", "a.tex"])
def test_svg_and_tables_are_not(name, tmp_path):
    assert check(tmp_path / name, transparent=True) == tmp_path / name


def test_fitting_claims_no_loss_of_colours(tmp_path):
    limit = save(clear_clip(), tmp_path / "a.apng").bytes - 1
    (remark,) = save(clear_clip(), tmp_path / "a.apng", max_bytes=limit).remarks
    assert remark.endswith(": 2 of 6 in-between frames dropped")
