"""The delta rule of Widrow and Hoff: gradient descent on the squared error."""

from dataclasses import dataclass

from ..basics.arrays import Floats
from ..basics.rounding import cleared, dot
from ..schedules import Schedule
from .linear import LinearLearner


@dataclass
class Adaline(LinearLearner):
    """Every visit adds `learning_rate * (y - ŷ) * (x, 1)`, with y = ±1 and ŷ the raw score."""

    learning_rate: float | Schedule = 0.01

    rule = "+ {rate} · (y − ŷ) · x"
    loss_formula = "½ (y − ŷ)²"

    def update(self, w: Floats, x: Floats, y: float, rate: float) -> Floats:
        return w - rate * dot(w, x, less=y) * x

    def loss(self, scores: Floats, y: Floats) -> Floats:
        return cleared(y - scores, y) ** 2 / 2


@dataclass
class DeltaRegressor(Adaline):
    """The same rule with a numeric target y: the line fits the points."""

    learning_rate: float | Schedule = 0.05

    name = "Delta rule"
    regression = True
