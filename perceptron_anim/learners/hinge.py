"""The hinge loss of the support vector machine."""

import numpy as np

from ..basics.arrays import Floats
from ..basics.rounding import dot
from .linear import Penalized


class Hinge(Penalized):
    """A sample with `y * score <= 1` adds `learning_rate * y * (x, 1)`.

    Every visit also takes off `learning_rate * l2 * w`.
    """

    name = "Hinge loss"
    rule = "+ {rate} · y · x"
    penalized_rule = "+ {rate} · (y x − λw)"
    loss_formula = "max(0, 1 − y · score)"
    shading = "margins"

    def update(self, w: Floats, x: Floats, y: float, rate: float) -> Floats:
        within_margin = y * dot(w, x, less=y) <= 0  # y · score ≤ 1
        return w + rate * (within_margin * y * x - self.decay(w))

    def loss(self, scores: Floats, y: Floats) -> Floats:
        return np.maximum(0, 1 - y * scores)

    def formula(self, score: float, y: float) -> str:
        return "− {rate} · λw" if y * score > 1 else self.rule
