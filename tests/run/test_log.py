"""Long, wide runs keep few states, and give the same ones."""

import pickle
import resource
import subprocess
import sys
import weakref

import numpy as np
import pytest
from runs import inside

from perceptron_anim import (
    Adaline,
    Averaged,
    Network,
    Pocket,
    TrainingRecorder,
    datasets,
    schedules,
)
from perceptron_anim.run import log


@pytest.mark.parametrize(
    ("learner", "classes"),
    [(Averaged(0.1), 2), (Pocket(), 4), (Adaline(schedules.inverse(0.01)), 2), (Network(3), 2)],
)
def test_states_worked_out_again_are_those_of_training(learner, classes, monkeypatch):
    rng = np.random.default_rng(0)
    X, y = rng.integers(-3, 4, (60, 9)) / 10, np.arange(60) % classes

    def trained():
        recorder = TrainingRecorder(learner).fit(X[:50], y[:50], epochs=20, shuffle=True)
        return recorder.partial_fit(X[50:], y[50:])

    whole = trained().history
    monkeypatch.setattr(log, "_BUDGET", 2000)
    sparse = pickle.loads(pickle.dumps(trained())).history
    assert len(inside(sparse).log._kept) < 12 < len(inside(sparse).log._steps) / 20
    for row in rng.integers(len(whole), size=40):
        for working in (False, True):
            assert np.array_equal(
                sparse.state(row, working=working), whole.state(row, working=working)
            )
    assert np.array_equal(sparse.errors, whole.errors)


def under_a_cap(script, megabytes):
    """What a script prints, and its peak memory in MB."""
    head = "import numpy as np, perceptron_anim as p; from sklearn.datasets import load_digits\n"
    tail = "\nprint(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    *said, peak = subprocess.run(
        [sys.executable, "-c", head + script + tail],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20,) * 2),
        capture_output=True,
        text=True,
        check=True,
    ).stdout.splitlines()
    return said, int(peak) / 1000


def test_averaged_on_the_digits(here):
    script = "run = p.TrainingRecorder(p.Averaged()).fit(*load_digits(return_X_y=True))\n"
    script += "p.animate(run, max_frames=20).save('a.gif'); print(run.history.bias.shape)"
    said, peak = under_a_cap(script, 1500)
    assert said == ["(179701, 10)"]
    assert peak < 400


def test_a_long_wide_run_fits():
    script = "X = np.random.default_rng(0).normal(size=(2000, 64))\n"
    script += "print(len(p.TrainingRecorder().fit(X, np.arange(2000) % 10, epochs=100).history))"
    said, peak = under_a_cap(script, 1000)  # every state would take 900 MB
    assert said == ["200001"]
    assert peak < 400


@pytest.mark.parametrize(("features", "samples"), [("cubic", 3), ("quadratic", 3)])
def test_too_many_features_are_refused_at_once(features, samples):
    with pytest.raises(ValueError, match=f"{features} features is over the limit"):
        TrainingRecorder(features=features).fit(np.zeros((samples, 784)), np.arange(samples) % 2)


def test_a_scorer_and_its_copy_of_the_samples_go_without_the_collector():
    run = inside(TrainingRecorder().fit(*datasets.xor(), epochs=1))
    scorer = weakref.ref(run.model.scorer(run.task.rows))
    assert scorer() is None
