"""Numbered frames among the user's own files."""

import shutil

import pytest
from clips import make_clip, make_frames
from PIL import Image

from perceptron_anim.export.saving import save

SHORT = make_clip(frames=make_frames(2, 0))


def names(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("80%data.png", ["80%data.png"]),
        ("5%dégradé.png", ["5%dégradé.png"]),
        ("f%D.png", ["f%D.png"]),
        ("80%data-%d.png", ["80%data-0.png", "80%data-1.png"]),
        ("%02dx.PNG", ["00x.PNG", "01x.PNG"]),
        ("第%d帧.png", ["第0帧.png", "第1帧.png"]),
    ],
)
def test_only_a_counter_counts(name, written, tmp_path):
    for _ in range(2):
        save(SHORT, tmp_path / name)
    assert names(tmp_path) == written


def test_a_shorter_sequence_leaves_no_stale_frames(tmp_path):
    (tmp_path / "notes.txt").touch()
    save(make_clip(), tmp_path / "f%d.png")
    assert save(SHORT, tmp_path / "f%d.png").remarks == ()
    assert names(tmp_path) == ["f0.png", "f1.png", "notes.txt"]


def test_only_our_own_frames_are_removed(tmp_path):
    save(make_clip(), tmp_path / "f%d.png")
    Image.new("RGB", (160, 90)).save(tmp_path / "f3.png")
    (tmp_path / "f4.png").write_text("no picture")
    shutil.copy(tmp_path / "f0.png", tmp_path / "f5.png")
    save(SHORT, tmp_path / "f6.png")
    (tmp_path / "f8.png").chmod(0o444)
    saved = save(SHORT, tmp_path / "f%d.png")
    assert names(tmp_path) == [f"f{k}.png" for k in (0, 1, 3, 4, 5, 6, 8)]
    assert saved.remarks == ("left, though not of this run: f3.png and 4 more",)


def test_a_file_in_the_way_is_renamed_and_no_backup_is_overwritten(tmp_path):
    for backup in ("f1.png.bak", "f1.png.bak2"):
        (tmp_path / "f1.png").write_text(backup)
        saved = save(SHORT, tmp_path / "f%d.png")
        assert saved.remarks == (f"kept what was in the way as {backup}",)
    assert [path.read_text() == path.name for path in tmp_path.glob("*.bak*")] == [True, True]
    assert Image.open(tmp_path / "f1.png").size == SHORT.size


def test_a_link_in_the_way_does_not_cost_the_file_behind_it(tmp_path):
    (tmp_path / "photo.png").write_text("mine")
    (tmp_path / "f1.png").symlink_to("photo.png")
    save(SHORT, tmp_path / "f%d.png")
    assert (tmp_path / "photo.png").read_text() == (tmp_path / "f1.png.bak").read_text() == "mine"
