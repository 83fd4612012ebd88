import re
import subprocess

import imageio_ffmpeg
import numpy as np
import pytest
from clips import make_clip, picture, psnr

from perceptron_anim import TrainingRecorder, animate, datasets
from perceptron_anim.export import ffmpeg
from perceptron_anim.export.clip import Frame
from perceptron_anim.export.saving import save


def decoded(path):
    reader = imageio_ffmpeg.read_frames(path)
    width, height = next(reader)["size"]
    return [np.frombuffer(frame, np.uint8).reshape(height, width, 3) for frame in reader]


def test_it_is_the_kind_that_plays_anywhere(tmp_path):
    path = save(make_clip(), tmp_path / "a: b.mp4").path
    facts = subprocess.run(
        [imageio_ffmpeg.get_ffmpeg_exe(), "-i", path], capture_output=True, text=True
    ).stderr
    for fact in ("h264 (High)", "yuv420p(tv, bt709", "20 fps", "Duration: 00:00:01.75"):
        assert fact in facts
    assert path.read_bytes().index(b"moov") < path.read_bytes().index(b"mdat")


@pytest.mark.parametrize(("size", "stored"), [((200, 120), (200, 120)), ((201, 119), (202, 120))])
def test_no_size_is_rescaled(size, stored, tmp_path):
    saved = save(make_clip(size=size), tmp_path / "a.mp4")
    last = decoded(saved.path)[-1]
    assert last.shape[1::-1] == saved.size == stored
    assert psnr(last[: size[1], : size[0]], picture(9, size)) > 32
    assert bool(saved.remarks) == (size != stored)


@pytest.mark.parametrize("suffix", [".mp4", ".pptx"])
@pytest.mark.parametrize(
    ("size", "remarked"),
    [((4096, 16), False), ((4098, 16), True), ((16, 2304), False), ((16, 2306), True)],
)
def test_a_size_past_the_decoder_of_windows_is_remarked(size, remarked, suffix, tmp_path):
    saved = save(make_clip(size=size, frames=[Frame(0)]), tmp_path / f"a{suffix}")
    assert ("Windows may not play it" in "".join(saved.remarks)) == remarked


@pytest.mark.parametrize(("fps", "level"), [(273, 51), (274, 52)])
def test_so_is_a_level_past_it(fps, level, tmp_path):
    saved = save(make_clip(size=(1280, 720), fps=fps, frames=[Frame(0)]), tmp_path / "a.mp4")
    assert saved.path.read_bytes().partition(b"avcC")[2][3] == level
    assert bool(saved.remarks) == (level > 51)


@pytest.mark.parametrize("colour", [(44, 160, 44), (213, 94, 0), (255, 255, 255)])
def test_colours_are_true(colour, tmp_path):
    flat = np.full((90, 160, 4), (*colour, 255), np.uint8)
    path = save(make_clip(camera=lambda size: lambda key: flat), tmp_path / "a.mp4").path
    assert decoded(path)[5][45, 80].tolist() == pytest.approx(colour, abs=3)


@pytest.mark.parametrize(
    "script", ["echo broken >&2; exit 3", "cat >/dev/null; echo broken >&2; exit 3"]
)
def test_a_dead_ffmpeg_is_an_error_and_keeps_the_earlier_file(script, tmp_path, monkeypatch):
    fake, folder = tmp_path / "ffmpeg", tmp_path / "out"
    fake.write_text(f"#!/bin/sh\n{script}\n")
    fake.chmod(0o755)
    folder.mkdir()
    (folder / "a.mp4").write_text("earlier")
    monkeypatch.setenv("IMAGEIO_FFMPEG_EXE", str(fake))
    with pytest.raises(OSError, match=r"status 3\. broken"):
        save(make_clip(), folder / "a.mp4")
    assert [(file.name, file.read_text()) for file in folder.iterdir()] == [("a.mp4", "earlier")]


def test_it_is_no_larger_and_no_worse_than_the_default_of_x264(tmp_path):
    animation = animate(TrainingRecorder().fit(*datasets.moons(), epochs=1), size=(480, 270))
    clip, drawn, default = animation.clip(), tmp_path / "drawn.y4m", tmp_path / "default.mp4"
    pictures = (p for p, frame in zip(clip.pictures(), clip.frames) for _ in range(frame.ticks))
    ffmpeg.encode(clip, pictures, ["-vf", "scale=out_color_matrix=bt709,format=yuv420p"], drawn)

    def run(*arguments):
        command = [imageio_ffmpeg.get_ffmpeg_exe(), "-i", drawn, *arguments]
        return subprocess.run(command, capture_output=True, text=True, check=True).stderr

    def quality(path):
        untagged = "[1]setparams=colorspace=unknown[video];[0][video]psnr"  # or it is converted
        report = run("-i", path, "-lavfi", untagged, "-f", "null", "-")
        return np.array(re.search(r"PSNR y:(\S+) u:(\S+) v:(\S+)", report).groups(), float)

    run(default)
    saved = animation.save(tmp_path / "ours.mp4")
    assert saved.bytes <= default.stat().st_size
    assert (quality(saved.path) >= quality(default)).all()
