"""Logistic regression: a sigmoid in place of the step."""

from typing import Any

import numpy as np

from ..basics.arrays import Floats
from .linear import Penalized


def sigmoid(score: Any) -> Any:
    """1 / (1 + e⁻ˢ), in a form that cannot overflow."""
    return (1 + np.tanh(score / 2)) / 2


def log_loss(scores: Floats, y: Floats) -> Floats:
    """−log of the probability given to the true class."""
    return np.logaddexp(0, -y * scores)


def probability_terms(score: float, y: float) -> dict[str, float]:
    """The target t, 0 or 1, and the predicted probability p."""
    return {"t": (y + 1) / 2, "p": sigmoid(score)}


class Logistic(Penalized):
    """Every visit adds `learning_rate * ((t - p) * (x, 1) - l2 * w)`.

    t is 1 for the positive class and 0 for the other, and p = σ(score).
    """

    name = "Logistic regression"
    loss_formula = "−log p(true class)"
    shading = "probability"

    def update(self, w: Floats, x: Floats, y: float, rate: float) -> Floats:
        t, p = (y + 1) / 2, sigmoid(w @ x)
        return w + rate * ((t - p) * x - self.decay(w))

    def loss(self, scores: Floats, y: Floats) -> Floats:
        return log_loss(scores, y)

    def rule_at(self, score: float, y: float) -> str:
        return "+ {rate} · ((t − p) x − λw)" if self.l2 else "+ {rate} · (t − p) · x"

    def terms(self, score: float, y: float) -> dict[str, float]:
        return probability_terms(score, y)
