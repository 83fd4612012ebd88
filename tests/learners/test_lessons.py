"""Numbers from textbooks and courses."""

import numpy as np
import pytest
from runs import states
from sklearn import datasets as sk

from perceptron_anim import (
    DeltaRegressor,
    KernelPerceptron,
    Network,
    Perceptron,
    TrainingRecorder,
    datasets,
)


def trained(data, learner=None, features=None, **options):
    return TrainingRecorder(learner, features=features).fit(*data, **options).history


def test_one_nudge():
    history = trained(datasets.nudge(), Perceptron(0.1, (3, 4, -10)), order=[0])
    assert states(history)[1] == pytest.approx([2.6, 3.5, -10.1], abs=1e-15)


def test_li_hang():
    history = trained(datasets.li_hang())
    assert states(history)[history.updated].tolist() == [
        *([3, 3, 1], [2, 2, 0], [1, 1, -1], [0, 0, -2]),
        *([3, 3, -1], [2, 2, -2], [1, 1, -3]),
    ]
    dual = trained(datasets.li_hang(), KernelPerceptron("linear"))
    assert (dual.alpha.tolist(), dual.bias[-1]) == ([2, 0, 5], -3)


def test_two_lines():
    history = trained(datasets.two_lines(), Perceptron(0.6, (0, 0, 1)), epochs=1)
    assert np.flatnonzero(history.updated).tolist() == [3, 5]
    assert states(history)[3] == pytest.approx([-0.6, -4.8, 0.4])
    assert states(history)[5] == pytest.approx([1.2, -0.6, 1])
    assert history.predict([(9, 19), (9, 64)]).tolist() == [1, -1]


def test_or_in_one_pass():
    data = [(1, 1), (1, 0), (0, 0), (0, 1)], [1, 1, 0, 1]
    history = trained(data, Perceptron(0.5, fit_bias=False, tie="negative"), epochs=1)
    assert (history.weights[1].tolist(), history.errors[1]) == ([0.5, 0.5], 0)
    history = trained(data, Perceptron(0.5, tie="negative"), epochs=1)
    assert states(history)[-1].tolist() == [0.5, 0.5, 0]


def test_or_with_ties_positive():
    history = trained(datasets.gate("or"), Perceptron(0.5, tie="positive"))
    assert states(history)[[1, 2, 5]].tolist() == [[0, 0, -0.5], [0, 0.5, 0], [0, 0.5, -0.5]]


def test_the_xor_gate_returns_to_zero_and_is_not_converged():
    history = trained(datasets.gate("xor"), epochs=6)
    assert len(history) == 25
    assert not states(history)[::4].any()
    assert not history.converged


def test_delta_rule_regression():
    history = trained(datasets.regression(), DeltaRegressor(0.05, [0.3], fit_bias=False))
    assert history.weights[-1, 0] == pytest.approx(1.7061668978, abs=1e-10)
    assert not history.bias.any()


def test_generators_default_to_the_classic_forms():
    X, target = sk.make_regression(100, 2, n_informative=2, noise=1.0, random_state=0)
    normal = np.random.RandomState(0).randn(200, 2)
    classics = {
        datasets.linear: (X, target > 5),
        datasets.blobs: sk.make_blobs(100, 2, centers=2, random_state=100),
        datasets.xor: (normal, normal.prod(axis=1) < 0),
        datasets.circles: sk.make_circles(100, factor=0.8, random_state=0),
        datasets.moons: sk.make_moons(100, random_state=0),
    }
    for generator, classic in classics.items():
        assert all(map(np.array_equal, generator(), classic))


@pytest.mark.parametrize(
    "name", ["linear", "blobs", "xor", "circles", "moons", "spiral", "admissions", "regression"]
)
def test_generators_take_a_size_noise_and_seed(name):
    make = getattr(datasets, name)
    X, y = make(31, noise=0.2, seed=1)
    assert len(X) == len(y) == 31
    assert np.array_equal(X, make(31, noise=0.2, seed=1)[0])
    assert not np.array_equal(X, make(31, noise=0.2, seed=2)[0])
    assert not all(map(np.array_equal, (X, y), make(31, noise=90, seed=1)))
    with pytest.raises(ValueError, match="noise"):
        make(noise=np.nan)


def test_the_classic_linear_and_blobs():
    narrow = trained(datasets.linear())
    assert (narrow.updated.sum(), narrow.errors[-1], narrow.converged) == (388, 4, False)
    assert trained(datasets.blobs()).updated.sum() == 1
    assert trained(datasets.blobs(), Perceptron(0.01, (1, -1, 0))).updated.sum() == 30
    assert trained(datasets.linear(noise=50, margin=0.2)).converged


@pytest.mark.parametrize(
    ("name", "features", "epochs"),
    [("xor", "quadratic", 23), ("circles", "quadratic", 3), ("moons", "cubic", 3)],
)
def test_what_defeats_a_line_and_what_fixes_it(name, features, epochs):
    data = getattr(datasets, name)()
    assert not trained(data).converged
    assert trained(data, features=features).epoch[-1] == epochs
    assert trained(data, features="cubic").converged
    for learner in (KernelPerceptron(), Network()):
        assert (trained(data, learner).predict(data[0]) == data[1]).mean() >= 0.95


def test_quadratic_features_cannot_do_the_moons():
    assert not trained(datasets.moons(), features="quadratic").converged


def test_from_zero_the_rate_only_rescales():
    slow, fast = (trained(datasets.moons(), Perceptron(rate), epochs=5) for rate in (0.25, 1))
    assert np.array_equal(4 * states(slow), states(fast))
