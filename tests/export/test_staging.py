import errno
import itertools
import os
import shutil
import signal
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from clips import make_clip, make_frames

from perceptron_anim.export.saving import check, save
from perceptron_anim.export.staging import scratch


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
        ("loop.gif", "cannot write"),
        ("astray.gif", "cannot write"),
        ("n" * 300 + ".gif", "cannot write"),
    ],
)
def test_a_bad_target_is_refused_before_any_rendering(name, message, tmp_path):
    (tmp_path / "file").touch()
    (tmp_path / "folder.gif").mkdir()
    (tmp_path / "loop.gif").symlink_to("loop.gif")
    (tmp_path / "astray.gif").symlink_to("nowhere/a.gif")
    with pytest.raises(ValueError, match=message):
        save(make_clip(camera=pytest.fail), tmp_path / name)
    assert len(list(tmp_path.iterdir())) == 4


@pytest.mark.parametrize(
    ("name", "protected"),
    [
        ("a.gif", "a.gif"),
        ("f%d.png", "f3.png"),
        ("a.beamer.tex", "a-frames/timeline.txt"),
    ],
)
def test_a_write_protected_file_is_refused_before_any_rendering(name, protected, tmp_path):
    file = tmp_path / protected
    file.parent.mkdir(exist_ok=True)
    file.write_text("mine")
    file.chmod(0o444)
    with pytest.raises(ValueError, match=f"{protected}: it is write-protected"):
        save(make_clip(camera=pytest.fail), tmp_path / name)
    assert file.read_text() == "mine"


@pytest.fixture
def earlier(tmp_path):
    """Four frames of ours and a file of the user's, all in the way of `f%d.png`."""
    save(make_clip(size=(32, 18), frames=make_frames(2)), tmp_path / "f%d.png")
    (tmp_path / "f4.png").write_text("mine")
    return contents(tmp_path)


def before_each_rename(monkeypatch, act):
    replace, calls = Path.replace, iter(range(999))
    monkeypatch.setattr(Path, "replace", lambda *paths: act(next(calls)) or replace(*paths))


@pytest.mark.parametrize("failing", [0, 1, 4, 5, 14])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGALRM])
def test_signals_during_a_rollback_lose_nothing(failing, number, earlier, tmp_path, monkeypatch):
    def act(call):
        if call >= failing:
            signal.raise_signal(number)
        if call == failing:
            raise OSError("no room")

    before_each_rename(monkeypatch, act)
    usual = signal.signal(number, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            save(make_clip(), tmp_path / "f%d.png")
        assert signal.getsignal(number) is signal.default_int_handler
    finally:
        signal.signal(number, usual)
    assert contents(tmp_path) == earlier


def test_even_a_failed_rollback_deletes_no_earlier_file(earlier, tmp_path, monkeypatch):
    def act(call):
        if call >= 8:
            raise OSError("gone read-only")

    before_each_rename(monkeypatch, act)
    with pytest.raises(OSError, match="gone read-only"):
        save(make_clip(), tmp_path / "f%d.png")
    assert set(earlier.values()) <= set(contents(tmp_path).values())


def test_another_thread_may_save(tmp_path):
    with ThreadPoolExecutor() as pool:
        assert pool.submit(save, make_clip(), tmp_path / "a.gif").result().frames == 10


@pytest.fixture
def elsewhere(tmp_path):
    if (
        not os.access("/dev/shm", os.W_OK)
        or Path("/dev/shm").stat().st_dev == tmp_path.stat().st_dev
    ):
        pytest.skip("there is no second file system")
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
        yield Path(folder)


def test_links_may_lead_to_another_file_system(tmp_path, elsewhere):
    (tmp_path / "a.gif").symlink_to(elsewhere / "real.gif")
    (tmp_path / "a-frames").symlink_to(elsewhere)
    for stops in (3, 1):
        for name in ("a.gif", "a.beamer.tex"):
            save(make_clip(frames=make_frames(stops)), tmp_path / name)
    assert sorted(contents(elsewhere)) == ["frame-00000.png", "real.gif", "timeline.txt"]
    assert (tmp_path / "a.gif").is_symlink()


def test_a_full_disk_behind_a_link_keeps_the_earlier_file(tmp_path, elsewhere, monkeypatch):
    def copy_half(source, target):
        Path(target).write_text("half")
        raise OSError(errno.ENOSPC, "no room")

    (elsewhere / "real.gif").write_text("earlier")
    (tmp_path / "a.gif").symlink_to(elsewhere / "real.gif")
    monkeypatch.setattr(shutil, "copyfile", copy_half)
    with pytest.raises(OSError, match="no room"):
        save(make_clip(), tmp_path / "a.gif")
    assert contents(elsewhere) == {"real.gif": b"earlier"}


def test_files_are_made_in_ordinary_folders(tmp_path):
    """On Windows a file keeps the permissions of the folder that it was made in."""
    (tmp_path / "plain").mkdir()
    modes = set()

    def vector(keys, path, metadata):
        modes.update(folder.stat().st_mode for folder in path.parents if tmp_path in folder.parents)
        path.touch()

    save(make_clip(vector=vector), tmp_path / "a.svg")
    assert modes == {(tmp_path / "plain").stat().st_mode}


def test_a_folder_that_refuses_is_asked_once(tmp_path, monkeypatch):
    asked = []

    def refuse(*args):
        asked.append(args)
        raise PermissionError(errno.EACCES, "Access is denied")

    monkeypatch.setattr(os, "mkdir", refuse)
    with pytest.raises(ValueError, match="Access is denied"):
        check(tmp_path / "a.gif")
    assert len(asked) == 1


def test_a_link_and_the_earlier_permissions_are_kept(tmp_path):
    real, link = tmp_path / "real.gif", tmp_path / "link.gif"
    real.touch(0o600)
    link.symlink_to(real)
    save(make_clip(), link)
    assert link.is_symlink()
    assert (real.read_bytes()[:3], real.stat().st_mode & 0o777) == (b"GIF", 0o600)


def test_an_interrupt_at_any_call_leaves_no_scratch_folder(here):
    def interrupted_at(call):
        calls = itertools.count()

        def trace(*_):
            if next(calls) == call:
                signal.raise_signal(signal.SIGINT)

        usual = sys.gettrace()
        try:
            sys.settrace(trace)
            with scratch(here) as folder:
                (folder / "a.gif").touch()
        except KeyboardInterrupt:
            return True
        finally:
            sys.settrace(usual)
        return False

    for call in itertools.takewhile(interrupted_at, itertools.count()):
        assert not list(here.iterdir()), call
    assert call > 10
