"""Rosenblatt's perceptron."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..basics import checks
from ..basics.arrays import Floats
from ..basics.rounding import dot
from ..models.model import Model, Task
from ..models.planes import Linear
from .learner import Learner
from .linear import LinearLearner
from .multiclass import Multiclass

# The label that a score of 0 gets right.
TIES = {"mistake": 0, "positive": 1, "negative": -1}


@dataclass
class Perceptron(LinearLearner):
    """A mistake adds `learning_rate * y * (x, 1)`, with y = ±1.

    `tie` says what a score of 0 is: always a "mistake", or predicted "positive" or "negative".
    Three or more classes get the multiclass perceptron.
    """

    tie: str = "mistake"

    rule = "+ {rate} · y · x"
    loss_formula = "max(0, −y · score)"
    mistake_driven = True

    def __post_init__(self) -> None:
        super().__post_init__()
        checks.choice("tie", self.tie, TIES)

    def update(self, w: Floats, x: Floats, y: float, rate: float) -> Floats | None:
        score = dot(w, x)
        if y * score > 0 or (score == 0 and y == TIES[self.tie]):
            return None
        return w + rate * y * x

    def loss(self, scores: Floats, y: Floats) -> Floats:
        return np.maximum(0, -y * scores)

    def bind(self, task: Task) -> Learner:
        # A subclass's own update is for one w, so it is refused with more classes.
        if not task.multiclass or type(self).update is not Perceptron.update:
            return super().bind(task)
        if self.tie != "mistake":
            raise ValueError(f"tie={self.tie!r} needs two classes; with more, a tie is a mistake")
        rule = Multiclass(self.learning_rate, self.start, self.fit_bias)
        rule.name, rule.reports = self.name or type(self).__name__, self.reports
        rule.loss_formula *= bool(self.loss_formula)
        return rule.bind(task)

    def _model(self, **basics: Any) -> Model:
        return Linear(**basics, tie=self.tie)
