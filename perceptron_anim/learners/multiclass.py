"""The multiclass perceptron: a weight vector for each class, and the highest score wins."""

import numpy as np

from ..basics.arrays import Floats
from .learner import Learner, Task
from .linear import LinearLearner, dot


class Multiclass(LinearLearner):
    """A mistake moves the true class towards the sample and its best rival away."""

    rule = "± {rate} · x"
    loss_formula = "max(0, rival − true score)"
    mistake_driven = minds_ties = True

    def update(self, w: Floats, x: Floats, y: float, rate: float) -> Floats | None:
        true = int(y)
        rival, beaten = _rival(w, x, true)
        if beaten:
            return None
        w = w.copy()
        w[true] += rate * x
        w[rival] -= rate * x
        return w

    def loss(self, scores: Floats, y: Floats) -> Floats:
        return scores.max(axis=-2) - scores[..., y.astype(int), np.arange(len(y))]

    def bind(self, task: Task) -> Learner:
        return self._on(task)

    def involved(self, w: Floats, sample: int) -> list[int]:
        true = int(self.task.targets[sample])
        rival, _ = _rival(w, self.task.rows[sample], true)
        return np.arange(w.size).reshape(w.shape)[[true, rival]].ravel().tolist()


def _rival(w: Floats, x: Floats, true: int) -> tuple[int, bool]:
    """The best-scoring other class, and whether the true class beats it."""
    scores = dot(w.T, x)
    own, scores[true] = scores[true], -np.inf
    rival = int(scores.argmax())
    return rival, own > scores[rival]
