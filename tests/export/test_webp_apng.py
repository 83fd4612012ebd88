"""The two animated images that share the GIF's patches."""

import tracemalloc
from xml.etree import ElementTree

import numpy as np
import pytest
from clips import AWKWARD, AWKWARD_SHOWN, decoded, make_clip, make_frames, picture, psnr
from PIL import Image

from perceptron_anim.export.clip import Frame
from perceptron_anim.export.saving import save


@pytest.fixture(params=["a.webp", "a.apng"])
def path(request, tmp_path):
    return tmp_path / request.param


@pytest.mark.parametrize("size", [(480, 270), (161, 91)])
def test_frames_and_durations_come_back(path, size):
    clip = make_clip(size=size, fps=30)
    save(clip, path)
    frames, durations = decoded(path)
    assert durations == pytest.approx(clip.delays(1000))
    assert min(psnr(pixels, picture(k, size)) for k, pixels in enumerate(frames)) >= 42


def test_a_change_at_an_odd_place_lands_there(path):
    pictures = np.full((3, 9, 9, 4), 255, dtype=np.uint8)
    pictures[1, 3, 5, :3] = pictures[2, 8, 8, :3] = 0
    frames = [Frame(k) for k in range(3)]
    save(make_clip(size=(9, 9), frames=frames, camera=lambda size: pictures.__getitem__), path)
    assert np.array_equal(decoded(path)[0], pictures[..., :3])


def test_a_repeated_picture_is_nearly_free_and_a_long_pause_is_kept(path):
    one = save(make_clip(frames=[Frame(0)]), path)
    three = save(make_clip(frames=[Frame(0), Frame(0), Frame(0, 2000)]), path)
    frames, durations = decoded(path)
    assert three.bytes < one.bytes + 150
    assert durations == [50, 50, 100_000]
    assert np.array_equal(frames[0], frames[2])


@pytest.mark.parametrize(("loop", "plays"), [(True, 0), (False, 1)])
def test_it_loops_or_plays_once(path, loop, plays):
    save(make_clip(loop=loop), path)
    with Image.open(path) as image:
        assert image.info["loop"] == plays


def test_coarser_is_smaller(path):
    assert save(make_clip(coarseness=1), path).bytes < 0.98 * save(make_clip(), path).bytes


def test_the_description_is_in_the_metadata(tmp_path):
    clip = make_clip(description=AWKWARD)
    with Image.open(save(clip, tmp_path / "a.apng").path) as image:
        assert image.info["Description"] == AWKWARD_SHOWN
    with Image.open(save(clip, tmp_path / "a.webp").path) as image:
        xmp = ElementTree.fromstring(image.info["xmp"])
    assert xmp.findtext(".//{*}description/{*}Alt/{*}li") == AWKWARD_SHOWN


def test_memory_is_flat_in_frames(path):
    def peak(count):
        clip = make_clip(frames=make_frames() * count)
        tracemalloc.start()
        save(clip, path)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(20) < peak(1) + 100 * 160 * 90 * 0.5
