import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from runs import inside, texts
from scipy.optimize import minimize

from perceptron_anim import (
    KernelPerceptron,
    Perceptron,
    TrainingRecorder,
    datasets,
    schedules,
    still,
)
from perceptron_anim.run.bound import best_separator


def widest_margin(signed):
    """The hard-margin problem through the origin, by a general solver."""
    constraint = {"type": "ineq", "fun": lambda w: signed @ w - 1, "jac": lambda w: signed}
    start, exact = np.zeros(signed.shape[1]), {"ftol": 1e-12, "maxiter": 500}
    best = minimize(
        lambda w: w @ w, start, jac=lambda w: 2 * w, constraints=constraint, options=exact
    )
    return 1 / np.linalg.norm(best.x)


@given(st.integers(0, 999), st.sampled_from([None, "quadratic"]), st.booleans())
def test_radius_and_margin_are_those_of_the_training_space(seed, features, standardize):
    X, y = datasets.linear(25, margin=0.2, seed=seed)
    history = (
        TrainingRecorder(features=features, standardize=standardize).fit(X, y, epochs=999).history
    )
    Z = (X - X.mean(axis=0)) / X.std(axis=0) if standardize else np.asarray(X)
    products = [Z[:, 0] ** 2, Z.prod(axis=1), Z[:, 1] ** 2] if features else []
    rows = np.column_stack([Z, *products, np.ones(25)])
    best = best_separator(inside(history))
    assert best.radius == pytest.approx(np.linalg.norm(rows, axis=1).max())
    assert best.margin == pytest.approx(widest_margin((2 * y - 1)[:, None] * rows), rel=1e-5)
    assert history.updated.sum() <= best.bound


def test_a_linear_kernel_has_the_primal_bound():
    primal, dual = (
        best_separator(inside(TrainingRecorder(learner).fit(*datasets.li_hang())))
        for learner in (Perceptron(), KernelPerceptron("linear"))
    )
    assert primal.bound == pytest.approx(117)  # R² = 26, and w = (½, ½, −2)
    assert dual.bound == pytest.approx(117)


def test_an_rbf_kernel_separates_what_a_line_cannot():
    history = TrainingRecorder(KernelPerceptron()).fit(*datasets.moons()).history
    assert history.updated.sum() <= best_separator(inside(history)).bound < 200


def test_a_narrow_margin_is_still_found():
    assert best_separator(inside(TrainingRecorder().fit(*datasets.linear(), epochs=0))).margin > 0


@pytest.mark.parametrize(
    ("learner", "data", "says"),
    [
        (Perceptron(), datasets.li_hang(), "Mistakes: 7 of at most 117"),
        (Perceptron(), datasets.gate("xor"), "No bound: nothing separates these classes"),
        (
            Perceptron(fit_bias=False),
            datasets.li_hang(),
            "No bound: nothing separates these classes",
        ),
        (Perceptron(fit_bias=False), ([(0, 0)], [1]), "No bound: nothing separates these classes"),
        (
            Perceptron(start=(1, 0, 0)),
            datasets.li_hang(),
            "No bound: the theorem needs a zero start",
        ),
        (
            Perceptron(schedules.inverse(1)),
            datasets.li_hang(),
            "No bound: the theorem needs a constant rate",
        ),
    ],
)
def test_the_panel_draws_no_false_bound(learner, data, says):
    said = texts(still(TrainingRecorder(learner).fit(*data), panels=["margin"]).axes["margin"])
    assert says in said
    assert any("at most" in text for text in said) == ("at most" in says)
