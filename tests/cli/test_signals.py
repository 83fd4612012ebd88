"""The command when its terminal, its reader or its disk gives out."""

import errno
import resource
import signal
import subprocess
import sys

import pytest

from perceptron_anim.cli import main, outputs

QUICK = ["xor", "--epochs", "1", "--size", "320x180", "--max-frames", "4"]
# Runs the command, which sends itself a signal whenever it calls this method of `Path`.
SIGNALLING = """
import pathlib, signal, sys
from perceptron_anim.cli import run
method, number = sys.argv.pop(1), int(sys.argv.pop(1))
usual = getattr(pathlib.Path, method)
def signalling(path, *args, **kwargs):
    if ".perceptron-anim-" in str(path):
        signal.raise_signal(number)
    return usual(path, *args, **kwargs)
setattr(pathlib.Path, method, signalling)
run()
"""


def signalled(method, number, name, hang_ups=signal.SIG_DFL):
    return subprocess.run(
        [sys.executable, "-c", SIGNALLING, method, str(int(number)), *QUICK, "-o", name],
        capture_output=True,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, hang_ups),
    )


def test_a_hang_up_leaves_only_the_earlier_file(here):
    (here / "a.gif").write_text("earlier")
    assert signalled("open", signal.SIGHUP, "a.gif").returncode == 130
    assert [(file.name, file.read_text()) for file in here.iterdir()] == [("a.gif", "earlier")]


def test_nohup_is_respected(here):
    assert signalled("open", signal.SIGHUP, "a.gif", signal.SIG_IGN).returncode == 0
    assert (here / "a.gif").read_bytes().startswith(b"GIF")


def test_signals_wait_until_every_frame_is_in_place(here):
    done = signalled("replace", signal.SIGTERM, "f%d.png")
    assert (done.returncode, done.stderr) == (130, b"perceptron-anim: error: interrupted\n")
    assert sorted(file.name for file in here.iterdir()) == [f"f{k}.png" for k in range(4)]


@pytest.mark.parametrize("output", [["a.pdf"], ["a.pptx", "--steps"]])
def test_a_full_disk_is_told_in_one_line(output, here):
    done = subprocess.run(
        [sys.executable, "-m", "perceptron_anim", *QUICK, "-o", *output],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)),
    )
    assert (done.returncode, done.stderr.count("\n"), list(here.iterdir())) == (1, 1, [])
    assert "File too large" in done.stderr


def test_a_dead_pipe_is_quiet_on_windows_too(monkeypatch, capfd):
    def produce(flags):
        monkeypatch.setattr(sys, "platform", "win32")
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(outputs, "produce", produce)
    assert (main([*QUICK, "-o", "a.gif"]), capfd.readouterr().err) == (1, "")
