"""Sizes and sites."""

from dataclasses import replace

import pytest
from clips import camera, decoded, make_clip, make_frames, picture, psnr
from hypothesis import given
from hypothesis import strategies as st

from perceptron_anim.export import fitting
from perceptron_anim.export.clip import Frame
from perceptron_anim.export.formats import FORMATS
from perceptron_anim.export.saving import check, save
from perceptron_anim.export.targets import Budget, budget_for, format_bytes, parse_bytes

CLIP = make_clip(size=(640, 360), frames=make_frames(stops=6, between=3))


def rungs(clip, kind=".gif", target=None):
    return list(fitting.ladder(clip, FORMATS[kind], budget_for(kind, None, target)))


@pytest.mark.parametrize(
    ("amount", "count"),
    [(7, 7), ("7", 7), ("500kB", 500_000), (" 4.1 mb", 4_100_000), ("2MiB", 2**21), (".5M", 5e5)],
)
def test_sizes_are_read(amount, count):
    assert parse_bytes(amount) == count


@pytest.mark.parametrize("amount", [0, -1, 1.5, True, "", "0MB", "-1MB", "big", "1 parsec", "nan"])
def test_other_sizes_are_refused(tmp_path, amount):
    with pytest.raises(ValueError, match="max_bytes must be"):
        check(tmp_path / "a.gif", max_bytes=amount)


def test_sizes_are_written():
    sizes = [format_bytes(count) for count in (999, 52_140, 999_900, 3e6)]
    assert sizes == ["999 bytes", "52.1 kB", "1 MB", "3 MB"]


def test_targets_refuse_what_they_do_not_take(tmp_path):
    with pytest.raises(ValueError, match="did you mean 'github'"):
        check(tmp_path / "a.gif", target="gitub")
    with pytest.raises(ValueError, match=r"Zenn does not take \.mp4"):
        check(tmp_path / "a.mp4", target="zenn")
    with pytest.raises(ValueError, match="X takes up to 60 fps"):
        check(tmp_path / "a.mp4", target="x", fps=100)
    check(tmp_path / "steps.csv", target="zenn")


@pytest.mark.parametrize(
    ("target", "taken"),
    [
        ("github", ".gif .mp4 .webp .html .pptx %d.png .png .svg .anim.svg .pdf"),
        ("x", ".gif .mp4 .webp %d.png .png"),
        ("devto", ".gif .webp %d.png .png"),
        ("zenn", ".gif .webp %d.png .png"),
    ],
)
@pytest.mark.parametrize("kind", FORMATS)
def test_each_site_takes_its_own_formats(tmp_path, target, taken, kind):
    path = tmp_path / f"a{kind}"
    if kind in f"{taken} .csv .md .tex".split():
        assert check(path, target=target) == path
    else:
        with pytest.raises(ValueError, match=f"does not take {kind} files"):
            check(path, target=target)


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"frames": [Frame(0, 9)]}, "0.5 to 140 seconds, not 0.45"),
        ({"frames": [Frame(0, 2801)]}, "0.5 to 140 seconds, not 140.05"),
        ({"size": (302, 100)}, "1:3 to 3:1, not 302×100"),
        ({"size": (100, 302)}, "1:3 to 3:1, not 100×302"),
    ],
)
def test_x_refuses_a_video_of_the_wrong_length_or_shape_but_not_a_gif(tmp_path, fault, message):
    with pytest.raises(ValueError, match=message):
        save(make_clip(camera=pytest.fail, **fault), tmp_path / "a.mp4", target="x")
    assert save(make_clip(**fault), tmp_path / "a.gif", target="x").remarks == ()


@pytest.mark.parametrize(("size", "seconds"), [((3000, 1000), 0.5), ((1000, 3000), 140)])
def test_a_video_at_the_limits_of_x_stays_inside_them_as_it_shrinks(tmp_path, size, seconds):
    check(tmp_path / "a.mp4", target="x", size=size, seconds=seconds)
    for rung in rungs(make_clip(size=size), ".mp4", "x"):
        assert 2.95 < max(rung.size) / min(rung.size) <= 3


def test_the_tighter_limit_wins():
    assert budget_for(".gif", "1MB", "zenn") == Budget(1_000_000)
    assert budget_for(".gif", "9MB", "zenn") == Budget(3_000_000)


def test_a_file_that_fits_is_left_alone(tmp_path):
    free = save(CLIP, tmp_path / "free.gif")
    exact = save(CLIP, tmp_path / "exact.gif", max_bytes=free.bytes, target="github")
    assert exact.remarks == ()
    assert exact.path.read_bytes() == free.path.read_bytes()


@pytest.mark.parametrize("suffix", [".gif", ".webp", ".apng"])
@pytest.mark.parametrize(
    ("share", "last_loss"),
    [(0.97, "fewer colours"), (0.5, "in-between frames dropped"), (0.12, "steps dropped")],
)
def test_the_least_visible_goes_first(tmp_path, suffix, share, last_loss):
    passes = []
    clip = replace(CLIP, camera=lambda size: passes.append(size) or camera(size))
    limit = int(share * save(CLIP, tmp_path / f"a{suffix}").bytes)
    saved = save(clip, tmp_path / f"a{suffix}", max_bytes=limit)
    frames, durations = decoded(saved.path)
    assert 0.6 * limit < saved.bytes == saved.path.stat().st_size <= limit
    assert saved.remarks[0].endswith(last_loss)
    assert (len(frames), frames[0].shape[1::-1]) == (saved.frames, saved.size)
    assert sum(durations) == pytest.approx(1000 * CLIP.seconds)
    assert psnr(frames[0], picture(0, saved.size)) > 30
    assert psnr(frames[-1], picture(20, saved.size)) > 30
    assert len(passes) <= 5


@pytest.mark.parametrize("suffix", [".html", ".anim.svg"])
def test_vectors_give_up_only_frames(tmp_path, suffix):
    limit = save(make_clip(size=(640, 360)), tmp_path / f"a{suffix}").bytes - 1
    saved = save(make_clip(size=(640, 360)), tmp_path / f"a{suffix}", max_bytes=limit)
    assert saved.path.stat().st_size <= limit
    assert saved.size == (640, 360)
    assert saved.remarks[0].endswith("of 6 in-between frames dropped")


@pytest.mark.parametrize("suffix", [".mp4", ".pptx", ".beamer.tex", "-%d.png", ".png"])
def test_other_formats_fit_too(tmp_path, suffix):
    clip = make_clip(size=(640, 360))
    limit = int(0.85 * save(clip, tmp_path / f"a{suffix}").bytes)
    saved = save(clip, tmp_path / f"a{suffix}", max_bytes=limit)
    on_disk = sum(path.stat().st_size for path in tmp_path.rglob("*") if path.is_file())
    assert on_disk == saved.bytes <= limit
    assert saved.remarks[0].startswith("to fit ")


def test_a_frame_limit_takes_only_in_between_frames(tmp_path):
    clip = make_clip(size=(32, 18), frames=make_frames(stops=100, between=3))
    saved = save(clip, tmp_path / "a.gif", target="x")
    assert len(decoded(saved.path)[0]) == saved.frames == 350
    assert saved.remarks == ("to fit X: 47 of 297 in-between frames dropped",)


@given(st.integers(100, 4096), st.integers(100, 4096), st.integers(1, 600), st.integers(0, 3))
def test_every_rung_keeps_the_limits_of_x(width, height, stops, between):
    clip = make_clip(size=(width, height), frames=make_frames(stops, between))
    for rung in rungs(clip, target="x"):
        (w, h), count = rung.size, len(rung.frames)
        assert w <= 1280 and h <= 1080 and count <= 350 and w * h * count <= 300e6
        assert w / width == pytest.approx(h / height, abs=2 / min(width, height))
        assert rung.seconds == clip.seconds
        assert (rung.frames[0].key, rung.frames[-1].key) == (0, clip.frames[-1].key)


def test_a_dropped_frame_gives_its_time_to_the_one_before():
    clip = fitting.thinned(make_clip(frames=make_frames(stops=3)), 3)
    assert clip.frames == [Frame(0, 5, True), Frame(3, 5, True, 1), Frame(6, 20, True, 2)]


def test_a_held_frame_outlasts_those_that_flit_by():
    frames = [Frame(0), Frame(1), Frame(2, 8), Frame(3), Frame(4)]
    assert [frame.key for frame in fitting.thinned(make_clip(frames=frames), 3).frames] == [0, 2, 4]


def test_a_hopeless_limit_is_found_out_in_two_attempts():
    tried = []
    assert (
        fitting.search(rungs(CLIP), FORMATS[".gif"], 10, lambda k: tried.append(k) or 10_000)
        is None
    )
    assert len(tried) == 2
