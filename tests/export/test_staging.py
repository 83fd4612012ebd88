from pathlib import Path

import pytest
from clips import make_clip, make_frames

from perceptron_anim.export.saving import save


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("a.giff", r"did you mean '\.gif'"),
        ("a", "unknown file suffix"),
        ("nowhere/a.gif", "there is no folder"),
        ("file/a.gif", "there is no folder"),
        ("folder.gif", "is a folder"),
        ("n" * 300 + ".gif", "cannot write"),
    ],
)
def test_a_bad_target_is_refused_before_any_rendering(name, message, tmp_path):
    (tmp_path / "file").touch()
    (tmp_path / "folder.gif").mkdir()
    with pytest.raises(ValueError, match=message):
        save(make_clip(camera=pytest.fail), tmp_path / name)
    assert len(list(tmp_path.iterdir())) == 2


def test_a_shorter_sequence_leaves_no_stale_frames(tmp_path):
    (tmp_path / "notes.txt").touch()
    save(make_clip(), tmp_path / "f%d.png")
    save(make_clip(frames=make_frames(2, 0)), tmp_path / "f%d.png")
    assert sorted(contents(tmp_path)) == ["f0.png", "f1.png", "notes.txt"]


def test_an_interrupt_while_moving_frames_restores_the_earlier_ones(tmp_path, monkeypatch):
    save(make_clip(frames=make_frames(2)), tmp_path / "f%d.png")
    before, replace, calls = contents(tmp_path), Path.replace, iter(range(99))

    def interrupted(path, target):
        if next(calls) == 10:
            raise KeyboardInterrupt
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", interrupted)
    with pytest.raises(KeyboardInterrupt):
        save(make_clip(size=(80, 44)), tmp_path / "f%d.png")
    assert contents(tmp_path) == before


def test_a_link_and_the_earlier_permissions_are_kept(tmp_path):
    real, link = tmp_path / "real.gif", tmp_path / "link.gif"
    real.touch(0o600)
    link.symlink_to(real)
    save(make_clip(), link)
    assert link.is_symlink()
    assert (real.read_bytes()[:3], real.stat().st_mode & 0o777) == (b"GIF", 0o600)
