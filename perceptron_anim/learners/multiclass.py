"""The multiclass perceptron: a weight vector for each class, and the highest score wins."""

from typing import Any

import numpy as np

from ..basics.arrays import Floats
from ..basics.rounding import dots
from ..models.model import Model
from ..models.planes import PerClass
from .linear import LinearLearner


def contest(W: Floats, x: Floats, true: int) -> tuple[int, float]:
    """The true class's best rival, the earliest on a tie, and its lead over that rival."""
    scores = dots(W, x)
    own, scores[true] = scores[true], -np.inf
    return scores.index(best := max(scores)), own - best


class Multiclass(LinearLearner):
    """A mistake moves the true class towards the sample and its best rival away."""

    rule = "± {rate} · x"
    loss_formula = "max(0, rival − true score)"
    mistake_driven = True

    def update(self, w: Floats, x: Floats, y: float, rate: float) -> Floats | None:
        true = int(y)
        rival, lead = contest(w, x, true)
        if lead > 0:
            return None
        new, step = w.copy(), rate * x
        new[true], new[rival] = w[true] + step, w[rival] - step
        return new

    def loss(self, scores: Floats, y: Floats) -> Floats:
        return scores.max(axis=-2) - scores[..., y.astype(int), np.arange(len(y))]

    def _model(self, **basics: Any) -> Model:
        return PerClass(**basics, tie="mistake")
