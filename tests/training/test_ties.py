"""Training, counts and predictions against the same calculation in exact fractions."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from runs import inside, states, texts

from perceptron_anim import (
    Adaline,
    Hinge,
    KernelPerceptron,
    Perceptron,
    Pocket,
    TrainingRecorder,
    datasets,
    schedules,
    still,
)
from perceptron_anim.run.log import advance

RATES = st.sampled_from(["0.1", "0.3", "0.05", "0.7", "1"])


def problem(seed, classes=2, width=2, unit=Fraction(1, 10)):
    """Samples as fractions with their bias input, the same as floats, and labels."""
    rng = np.random.default_rng(seed)
    count = int(rng.integers(classes + 1, 8))
    X = rng.integers(-4, 5, (count, width)).astype(object) * unit
    return np.column_stack([X, [1] * count]), X.astype(float), np.arange(count) % classes


def by_hand(rows, y, rate, tie="mistake"):
    """Every state of 30 epochs."""
    path = [np.zeros(rows.shape[1], dtype=object)]
    for x, sign in [*zip(rows, (2 * y - 1).tolist())] * 30:
        score = path[-1] @ x
        right = sign * score > 0 or (score == 0 and tie == ("negative", "positive")[sign > 0])
        path.append(path[-1] + (0 if right else rate * sign * x))
    return np.array(path)


@settings(max_examples=120)
@given(
    st.integers(0, 9999),
    RATES,
    st.sampled_from(["mistake", "positive", "negative"]),
    st.sampled_from([1, 2, 3, 30]),
    st.sampled_from([Fraction(1, 10), Fraction(1, 3), 1, Fraction(1, 10_000), 100_000]),
)
def test_the_perceptron(seed, rate, tie, width, unit):
    rows, X, y = problem(seed, width=width, unit=unit)
    history = TrainingRecorder(Perceptron(float(rate), tie=tie)).fit(X, y, epochs=30).history
    path = by_hand(rows, y, Fraction(rate), tie)[: len(history)]
    assert states(history) == pytest.approx(path.astype(float), rel=1e-9, abs=0)
    scores = path @ rows.T
    said = scores >= 0 if tie == "positive" else scores > 0
    assert history.errors.tolist() == (said != y).sum(axis=1).tolist()
    assert history.predict(X, len(history) // 2).tolist() == said[len(history) // 2].tolist()


@given(st.integers(0, 9999), RATES)
def test_the_dual_form_and_the_pocket(seed, rate):
    rows, X, y = problem(seed)
    path = by_hand(rows, y, Fraction(rate))
    errors = ((path @ rows.T > 0) != y).sum(axis=1)
    dual, pocket = (
        TrainingRecorder(learner).fit(X, y, epochs=30).history
        for learner in (KernelPerceptron("linear", learning_rate=float(rate)), Pocket(float(rate)))
    )
    assert dual.updated[1:].tolist() == np.diff(path, axis=0).any(axis=1)[: len(dual) - 1].tolist()
    assert dual.errors.tolist() == errors[: len(dual)].tolist()
    assert pocket.errors.tolist() == np.minimum.accumulate(errors)[: len(pocket)].tolist()


@settings(max_examples=60)
@given(
    st.integers(0, 9999),
    st.sampled_from([2, 3, 10]),
    st.sampled_from([2, 23, 24, 200]),
    st.sampled_from([1, 0.1, 1 / 255, 1e-9, 1e90, None]),
    st.sampled_from([1.0, 0.3, schedules.inverse(0.7, 20)]),
    st.booleans(),
)
def test_the_quick_loops_do_just_what_the_rule_does(seed, classes, width, unit, rate, fit_bias):
    rng = np.random.default_rng(seed)
    X = rng.integers(-3, 4, (40, width)) * unit if unit else rng.normal(size=(40, width))
    learner = Perceptron(rate, fit_bias=fit_bias)
    run = inside(TrainingRecorder(learner).fit(X, np.arange(40) % classes, epochs=8).history)
    (rows, targets, _), w = run.task, run.state(0)
    for row, i in enumerate(run.sample[1:], 1):
        with np.errstate(all="ignore"):
            new = advance(run.learner, w, rows[i], targets[i], run.rate[row])
        assert run.fired[row] == (new is not None)
        w = w if new is None else new
        assert np.array_equal(run.state(row), w)


@given(st.integers(0, 9999), RATES, st.sampled_from([3, 4]), st.sampled_from([2, 30]))
def test_more_classes(seed, rate, classes, width):
    rows, X, y = problem(seed, classes, width)
    history = TrainingRecorder(Perceptron(float(rate))).fit(X, y, epochs=20).history
    W = np.zeros((classes, width + 1), dtype=object)
    for row, i in enumerate(history.sample[1:], 1):
        rival = max((k for k in range(classes) if k != y[i]), key=lambda k: W[k] @ rows[i])
        if W[rival] @ rows[i] >= W[y[i]] @ rows[i]:
            W[y[i]] += Fraction(rate) * rows[i]
            W[rival] -= Fraction(rate) * rows[i]
        assert history.state(row) == pytest.approx(W.astype(float), rel=1e-9, abs=0)
        assert history.errors[row] == ((W @ rows.T).argmax(axis=0) != y).sum()


@given(st.integers(0, 9999), RATES)
def test_a_sample_exactly_on_the_hinges_margin(seed, rate):
    rows, X, y = problem(seed, unit=1)
    history = TrainingRecorder(Hinge(float(rate))).fit(X, y, epochs=20).history
    w = np.zeros(3, dtype=object)
    for row, i in enumerate(history.sample[1:], 1):
        sign = 2 * int(y[i]) - 1
        w = w + (Fraction(rate) * sign * rows[i] if sign * (w @ rows[i]) <= 1 else 0)
        assert history.state(row) == pytest.approx(w.astype(float), rel=1e-9, abs=0)


def test_an_exact_fit_is_no_update():
    learner = Adaline(0.5, start=(0.1, 0.2, 0.7))  # 0.1 + 0.2 + 0.7 is 1, but for rounding
    assert not TrainingRecorder(learner).fit([(1, 1)], [1], epochs=3).history.updated.any()


@pytest.mark.parametrize("rate", [0.1, 0.3, 0.01, 1])
def test_the_and_gate_takes_18_updates_at_any_rate(rate):
    recorder = TrainingRecorder(Perceptron(rate)).fit(*datasets.gate("and"))
    assert (recorder.history.updates[-1], recorder.history.converged) == (18, True)
    assert not any(
        "e−1" in text for k in range(19) for text in texts(still(recorder, update=k).figure)
    )


def test_classes_that_tie_everywhere_have_no_border():
    start = [(0.1 + 0.2, 0.7, 0.3), (0.3, 0.7, 0.1 + 0.2), (0, 0, -99)]
    recorder = TrainingRecorder(Perceptron(start=start)).start(
        [(1, 0), (0, 1), (-1, -2)], [0, 1, 2]
    )
    assert not recorder.predict(np.random.default_rng(0).normal(size=(500, 2))).any()
