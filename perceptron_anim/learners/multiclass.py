"""The multiclass perceptron: a weight vector for each class, and the highest score wins."""

from typing import Any

import numpy as np

from ..basics.arrays import Floats
from ..basics.rounding import dots
from ..models.model import Model
from ..models.planes import PerClass
from .linear import LinearLearner


class Multiclass(LinearLearner):
    """A mistake moves the true class towards the sample and its best rival away."""

    rule = "± {rate} · x"
    loss_formula = "max(0, rival − true score)"
    mistake_driven = True

    def update(self, w: Floats, x: Floats, y: float, rate: float) -> Floats | None:
        scores, true = dots(w, x), int(y)
        rival = max((k for k in range(len(w)) if k != true), key=scores.__getitem__)
        if scores[true] > scores[rival]:
            return None
        w = w.copy()
        w[true] += rate * x
        w[rival] -= rate * x
        return w

    def loss(self, scores: Floats, y: Floats) -> Floats:
        return scores.max(axis=-2) - scores[..., y.astype(int), np.arange(len(y))]

    def _model(self, **basics: Any) -> Model:
        return PerClass(**basics, tie="mistake")
