import csv
import io
import os
import resource
import signal
import subprocess
import sys
import time

import numpy as np
import pytest
from clips import decoded

from perceptron_anim import Hinge, Perceptron, TrainingRecorder, __version__, datasets, schedules
from perceptron_anim.cli import main
from perceptron_anim.demos import DEMOS
from perceptron_anim.learners import LEARNERS

COMMAND = [sys.executable, "-m", "perceptron_anim"]
QUICK = ["--size", "320x180", "--max-frames", "6"]
GRADES = "id,test,grades,result\n1,3,8,rejected\n2,9,18,admitted\n3,4,6,rejected\n4,8,17,admitted\n"


@pytest.fixture
def run(here, capsys):
    (here / "grades.csv").write_text(GRADES)

    def run(line, *more, status=0):
        code = main([*line.split(), *more])
        out, err = capsys.readouterr()
        assert code == status, err
        return err if status else out

    return run


def trace(name="t.csv"):
    with open(name, newline="", encoding="utf-8") as file:  # noqa: PTH123
        return list(csv.DictReader(file))


@pytest.mark.parametrize("name", ["linear", "blobs", "xor", "circles", "moons"])
def test_the_five_demos_tell_their_stories(name, run, here):
    said = run(f"{name} -o a.gif -o t.csv")
    assert sum(row["updated"] == "1" for row in trace()) >= 15
    assert ("Converged" if name in ("linear", "blobs") else "Not converged") in said
    assert (here / "a.gif").stat().st_size <= 3_000_000
    frames, durations = decoded(here / "a.gif")
    assert frames[0].shape == (540, 960, 3)
    assert f"{len(frames)} frames, {sum(durations) / 1000:.1f} s" in said


@pytest.mark.parametrize("name", DEMOS)
def test_every_demo_runs(name, run, here):
    assert "Wrote a.gif" in run(f"{name} -o a.gif", *QUICK)
    assert len(decoded(here / "a.gif")[0]) > 2


@pytest.mark.parametrize("name", LEARNERS)
def test_every_learner_has_a_flag(name, run):
    source = "regression" if name == "delta-regressor" else "moons"
    assert f"learner {name}" in run(f"{source} --learner {name} --epochs 1 -o a.gif", *QUICK)


@pytest.mark.parametrize(
    ("flags", "recorder", "options"),
    [
        (
            "--start -1,2,-0.5 --learning-rate 0.3 --tie negative",
            TrainingRecorder(Perceptron(0.3, (-1, 2, -0.5), tie="negative")),
            {},
        ),
        ("--no-fit-bias", TrainingRecorder(Perceptron(0.5, (-3, -1), fit_bias=False)), {}),
        (
            "--start zeros --shuffle --seed 4 --data-seed 0",
            TrainingRecorder(Perceptron(0.5)),
            {"shuffle": True, "seed": 4},
        ),
        (
            "--features cubic --standardize --positive 0",
            TrainingRecorder(features="cubic", standardize=True),
            {"positive": 0},
        ),
        (
            "--learner hinge --l2 0.1 --decay inverse --half-life 9",
            TrainingRecorder(Hinge(schedules.inverse(0.1, 9), l2=0.1)),
            {},
        ),
    ],
)
def test_flags_are_the_librarys_keywords(flags, recorder, options, run):
    run(f"moons --samples 30 --noise 0.1 --epochs 2 {flags} -o t.csv")
    history = recorder.fit(*datasets.moons(30, noise=0.1), epochs=2, **options).history
    assert [float(row["w1"]) for row in trace()] == history.weights[:, 0].tolist()


def test_comparisons(run):
    run("li-hang or-gate --learner perceptron --learner kernel --tie positive -o t.csv")
    assert len({row["run"] for row in trace()}) == 4
    run("blobs --learning-rate 0.01 --learning-rate 1 -o t.csv")
    assert {row["run"] for row in trace()} == {"Rate 0.01", "Rate 1"}


def test_your_own_file(run):
    said = run(
        "grades.csv --positive admitted --standardize --predict 9,19 -o a.gif",
        *("--held-out", "grades.csv"),
        *QUICK,
    )
    for line in (
        "positive class admitted",
        "skipped 'id'",
        "Held out: 0 of 4",
        "Predicts admitted at (9, 19)",
    ):
        assert line in said


def test_a_held_out_file_may_have_one_class_or_no_header_and_is_named_in_errors(run, here):
    for text in (
        "result,grades,test\nadmitted,19,9\nadmitted,18,8\n",
        "9,19,admitted\n3,7,rejected\n",
    ):
        (here / "test.csv").write_text(text)
        assert "Held out: 0 of 2" in run("grades.csv --standardize --held-out test.csv -o t.csv")
    (here / "test.csv").write_text("test,grades,result\n9,,admitted\n3,7,rejected\n")
    assert "held-out file test.csv: row 2" in run(
        "grades.csv --held-out test.csv -o t.csv", status=2
    )


@pytest.mark.parametrize(
    "line",
    [
        "li-hang --storyboard --panels boundary,update,margin --size 64x64",
        "moons --learner averaged --learning-rate 1e306",
        "regression --learning-rate 1e308 --panels boundary,landscape",
        "moons --noise 1e90 --learner kernel --kernel polynomial --degree 9 --epochs 1",
    ],
)
def test_extreme_settings_still_draw(line, run, here):
    assert "Wrote a.png" in run(f"{line} -o a.png -o t.csv")
    assert "inf" not in (here / "t.csv").read_text()


def test_standard_input(run, monkeypatch):
    run("grades.csv -o file.csv")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(GRADES.encode("utf-16"))))
    run("- -o t.csv")
    assert trace() == trace("file.csv")


def test_stalled_scales_point_to_standardize(run, here):
    (here / "pay.csv").write_text(
        "age,income,label\n25,52000,no\n30,61000,no\n55,50000,yes\n60,63000,yes\n"
    )
    assert "try --standardize" in run("pay.csv -o t.csv")
    assert "Converged" in run("pay.csv --standardize -o t.csv")
    assert "--standardize" not in run("xor -o t.csv")


def test_divergence_is_in_the_summary(run):
    assert "Diverged after" in run("linear --learner adaline --learning-rate 9 -o a.gif", *QUICK)


def test_stills_snippets_and_captions(run, here):
    (here / "es.toml").write_text('converged = "Converge tras {n} pasos"\n', encoding="utf-8-sig")
    assert "Converge tras 7 pasos" in run(
        "li-hang --captions es.toml --storyboard 1,2 -o a.svg -o a.png"
    )
    assert run("li-hang --still 3 -o a.png --snippet markdown").startswith(
        "![Perceptron on Li Hang"
    )
    assert run("li-hang -q -o a.gif", *QUICK) == ""


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("lineer", "did you mean 'linear'"),
        ("missing.csv", "missing.csv"),
        ("xor --learning-rate nan", "learning rate must be a finite number above 0, not nan"),
        ("xor --learning-rate -1e-3", "above 0"),
        ("xor --learning-rate fast", "expected a number"),
        ("xor --fps 0", "fps must be"),
        ("xor --fps 60", "up to 50 fps"),
        ("xor --epoch 3", "did you mean '--epochs'"),
        ("xor --epochs 999999999", "visits is over the limit"),
        ("xor --samples 99999999999", "samples is over the limit"),
        ("xor --seed 99999999999", "seed must be"),
        ("xor --size 9000x9000", "4,096"),
        ("xor --size big", "unknown size"),
        ("xor --start 1,2", "start needs 3 numbers"),
        ("xor --hidden 3", "has no setting 'hidden'"),
        ("xor --learner network --no-fit-bias", "has no setting 'fit_bias'"),
        ("xor --learner pockit", "did you mean 'pocket'"),
        ("xor --margin 1", "--margin does not apply to xor"),
        ("xor --label a", "is for a data file"),
        ("xor --half-life 3", "needs --decay"),
        ("xor --predict 1", "has 2 features"),
        ("xor --predict 1,nan", "not a finite number"),
        ("xor --panels landscape", "Panels that suit this run"),
        ("xor --steps", "needs a .pptx"),
        ("xor --still 2", "a still picture is saved as"),
        ("xor --captions none.toml", "cannot read none.toml"),
        ("xor --max-bytes 100 --max-frames 3", "cannot fit"),
        ("xor xor xor xor xor xor xor", "7 runs is over the limit"),
        ("xor -o b.jpg", "unknown file suffix"),
        ("xor -o nowhere/b.gif", "there is no folder"),
        ("iris --learner logistic", "takes two classes"),
        ("grades.csv --noise 1", "--noise does not apply"),
        ("grades.csv --positive admited", "admitted"),
        ("grades.csv -o ./grades.csv", "is the input file"),
    ],
)
def test_a_refusal_is_one_message_and_touches_nothing(line, message, run, here):
    said = run(f"-o a.gif {line}", status=2)
    assert message in said
    assert said.count("\n") == 1
    assert [(file.name, file.read_text()) for file in here.iterdir()] == [("grades.csv", GRADES)]


def test_a_redirected_input_is_not_overwritten(here):
    (here / "g.csv").write_text(GRADES)
    with (here / "g.csv").open() as file:
        done = subprocess.run([*COMMAND, "-", "-o", "g.csv"], stdin=file, capture_output=True)
    assert (done.returncode, (here / "g.csv").read_text()) == (2, GRADES)


def test_help_and_version_load_no_heavy_library():
    command = [sys.executable, "-X", "importtime", *COMMAND[1:]]
    done = subprocess.run([*command, "--help"], capture_output=True, text=True, check=True)
    assert all(part in done.stdout for part in ("examples:", "learner:", "timing:", "moons"))
    assert "numpy" not in done.stderr
    assert (
        subprocess.check_output([*COMMAND, "--version"], text=True)
        == f"perceptron-anim {__version__}\n"
    )


def test_a_terminal_gets_a_progress_bar(here):
    reader, writer = os.openpty()
    subprocess.run(["stty", "cols", "80", "rows", "24"], stdin=writer, check=True)
    subprocess.run(
        [*COMMAND, "nudge", "-o", "a.gif"], stderr=writer, stdout=subprocess.PIPE, check=True
    )
    assert b"frame/s" in os.read(reader, 9999)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("name", ["a.gif", "a.mp4"])
def test_an_interrupt_keeps_the_earlier_file(name, number, here):
    (here / name).write_text("earlier")
    process = subprocess.Popen(
        [*COMMAND, "xor", "--epochs", "100", "--max-frames", "9000", "-o", name],
        stderr=subprocess.PIPE,
    )
    # Wait for its draft. Unlike glob, os.walk does not mind a folder that vanishes as it looks.
    while process.poll() is None and sum(name in files for *_, files in os.walk(here)) < 2:
        time.sleep(0.02)
    process.send_signal(number)
    assert (process.communicate()[1], process.returncode) == (
        b"perceptron-anim: error: interrupted\n",
        130,
    )
    assert [(file.name, file.read_text()) for file in here.iterdir()] == [(name, "earlier")]


@pytest.mark.parametrize("name", ["a.gif", "a.mp4", "a.csv"])
def test_a_full_disk_keeps_the_earlier_file(name, here):
    (here / name).write_text("earlier")
    done = subprocess.run(
        [*COMMAND, "xor", "--samples", "200", "-o", name],
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000)),
    )
    assert (done.returncode, b"Traceback" in done.stderr) == (1, False)
    assert [(file.name, file.read_text()) for file in here.iterdir()] == [(name, "earlier")]


def test_large_data_gets_fewer_epochs_by_default(run, here):
    X = np.random.default_rng(0).normal(size=(50_000, 2))
    np.savetxt(here / "big.csv", np.column_stack([X, X.prod(axis=1) > 0]), "%.4g", ",")
    assert "epochs 40" in run("big.csv -o a.png", *QUICK)
