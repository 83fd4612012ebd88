"""Weights that were saved earlier."""

import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from runs import run_of, states

from perceptron_anim import TrainingRecorder, animate, datasets
from perceptron_anim.cli import main
from perceptron_anim.learners import LEARNERS, learner_class, make_learner

X, Y = datasets.linear(12)
LOG = np.array([[0.5, -1, 0.25], [1, 2, 3], [1.5, 2, 4]])
FIRST = np.roll(LOG, 1, axis=1)


def replayed(log, **more):
    return states(TrainingRecorder().start(X, Y).replay(log, **more).history).tolist()


def test_lists_arrays_pairs_and_frames_are_one_log():
    pairs = [(row[:2], row[2]) for row in LOG]
    for log in (LOG, LOG.tolist(), pairs, pd.DataFrame(FIRST, columns=["bias", "w1", "w2"])):
        assert replayed(log) == LOG.tolist()
    assert replayed(FIRST, bias="first") == LOG.tolist()


@pytest.mark.parametrize(
    "text",
    [
        "0.5,-1,0.25\n1,2,3\n1.5,2,4\n",
        "iteration,w0,w1,w2\n0,0.25,0.5,-1\n1,3,1,2\n2,4,1.5,2\n",
        '"","w1","w2","b"\r\n"1",0.5,-1,0.25\r\n"2",1,2,3\r\n"3",1.5,2,4\r\n',
        "w0;w1;bias;loss\n0,5;-1;0,25;9\n1;2;3;8\n1,5;2;4;7\n",
        "   5.0000000e-01  -1.0000000e+00   2.5000000e-01\n   1.0 2.0 3.0\n   1.5 2.0 4.0\n",
    ],
)
def test_a_table_as_other_languages_save_it(here, text):
    Path("log.csv").write_text(text)
    assert replayed("log.csv") == LOG.tolist()


def test_a_log_that_does_not_fit_is_refused_with_both_shapes_and_nothing_is_lost():
    recorder = TrainingRecorder().start(X, Y)
    with pytest.raises(ValueError, match=r"\(3, 5\).*\(12, 2\)"):
        recorder.replay(np.ones((3, 5)))
    with pytest.raises(ValueError, match="one length"):
        recorder.replay([[1, 2, 3], [1, 2]])
    assert len(recorder.history) == 1


@pytest.mark.parametrize("name", sorted(LEARNERS))
def test_a_trace_replays_to_the_same_trace(here, name):
    made = run_of(name)
    animate(made).save("made.csv")
    data = datasets.regression(30) if learner_class(name).regression else datasets.moons(30)
    again = TrainingRecorder(make_learner(name)).start(*data).replay("made.csv")
    animate(again).save("again.csv")
    assert Path("again.csv").read_text() == Path("made.csv").read_text()
    with pytest.raises(ValueError, match="other samples"):
        TrainingRecorder(make_learner(name)).start(data[0][::-1], data[1]).replay("made.csv")


def test_the_command_replays_a_trace_of_0_1_1(here, capsys):
    shutil.copy(Path(__file__).with_name("trace-0.1.1.csv"), "old.csv")
    assert main(["xor", "--samples", "8", "--replay", "old.csv", "-o", "new.csv"]) == 0
    assert Path("new.csv").read_text() == Path("old.csv").read_text()
    assert main(["xor", "--replay", "old.csv", "-o", "old.csv"]) == 2
    assert main(["xor", "--replay", "old.csv", "--epochs", "3", "-o", "a.gif"]) == 2
    assert "--epochs does not go with --replay" in capsys.readouterr().err
