"""MIRA against a quadratic program and scikit-learn, and the vote against its definition."""

import numpy as np
import pytest
from runs import states, texts
from scipy.optimize import minimize

from perceptron_anim import Mira, TrainingRecorder, Voted, datasets, still

GRID = np.random.default_rng(1).uniform(-4, 4, (300, 2))


def problem(classes):
    X, y = map(
        np.asarray, datasets.blobs(24, classes=classes) if classes > 2 else datasets.moons(24)
    )
    return X, np.unique(y, return_inverse=True)[1], np.column_stack([X, np.ones(len(X))])


@pytest.mark.parametrize("classes", [2, 3, 10])
def test_mira_takes_the_least_step_that_wins_by_a_margin_of_1(classes):
    X, y, rows = problem(classes)
    history = TrainingRecorder(Mira()).fit(X, y, epochs=1).history
    W = states(history)
    for before, after, x, true in zip(W, W[1:], rows, y):
        if classes == 2:
            lead = (2 * true - 1) * x
        else:
            rival = np.where(np.arange(classes) == true, -np.inf, before @ x).argmax()
            lead = np.outer(np.eye(classes)[true] - np.eye(classes)[rival], x).ravel()
        old = best = before.ravel()
        if lead @ old <= 0:
            wins = {"type": "ineq", "fun": lambda w, lead=lead: lead @ w - 1}
            best = minimize(
                lambda w, old=old: (w - old) @ (w - old), old, constraints=wins, tol=1e-12
            ).x
        assert after.ravel() == pytest.approx(best, abs=1e-5)


def test_tau_is_capped_and_shown():
    for cap, tau in ((None, 0.1), (0.05, 0.05)):
        recorder = TrainingRecorder(Mira(cap=cap)).fit([[3, 0], [-1, 1]], [1, -1], epochs=1)
        assert recorder.history.state(1) == pytest.approx([3 * tau, 0, tau])
        assert f"τ = {tau}" in " ".join(texts(still(recorder, step=1).figure))
    with pytest.raises(ValueError, match="cap"):
        Mira(cap=0)


@pytest.mark.parametrize("classes", [2, 4])
def test_each_weight_votes_once_for_each_visit_that_it_lasted(classes):
    X, y, _ = problem(classes)
    history = TrainingRecorder(Voted()).fit(X, y, epochs=3).history
    voters = states(TrainingRecorder().fit(X, y, epochs=3).history)
    points = np.column_stack([GRID, np.ones(len(GRID))])
    for row in (len(history) - 1, 7, 30, 1):  # out of order, as a slider goes
        scores = voters[1 : row + 1] @ points.T
        if classes == 2:
            tally = np.sign(scores).sum(axis=0)
            assert np.array_equal(history.predict(GRID, row)[tally != 0], tally[tally != 0] > 0)
        else:
            tally = [np.bincount(votes, minlength=4) for votes in scores.argmax(axis=1).T]
            assert np.array_equal(history.predict(GRID, row), np.argmax(tally, axis=1))
