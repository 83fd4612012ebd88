"""Logistic regression: a sigmoid in place of the step."""

import numpy as np

from ..basics.arrays import Floats
from ..basics.rounding import dot
from ..models.model import sigmoid
from .linear import Penalized


def log_loss(scores: Floats, y: Floats) -> Floats:
    """−log of the probability given to the true class."""
    return np.logaddexp(0, -y * scores)


class Logistic(Penalized):
    """Every visit adds `learning_rate * ((t - p) * (x, 1) - l2 * w)`.

    t is 1 for the positive class and 0 for the other, and p = σ(score).
    """

    name = "Logistic regression"
    rule = "+ {rate} · (t − p) · x"
    penalized_rule = "+ {rate} · ((t − p) x − λw)"
    loss_formula = "−log p(true class)"
    shading = "probability"

    def update(self, w: Floats, x: Floats, y: float, rate: float) -> Floats:
        t, p = (y + 1) / 2, sigmoid(dot(w, x))
        return w + rate * ((t - p) * x - self.decay(w))

    def loss(self, scores: Floats, y: Floats) -> Floats:
        return log_loss(scores, y)
