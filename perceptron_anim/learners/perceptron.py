"""Rosenblatt's perceptron."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..basics import checks
from ..basics.arrays import Floats, Ints
from .learner import Learner, Task
from .linear import LinearLearner, dot
from .multiclass import Multiclass

# The label that a score of exactly 0 gets right.
TIES = {"mistake": 0, "positive": 1, "negative": -1}


@dataclass
class Perceptron(LinearLearner):
    """A mistake adds `learning_rate * y * (x, 1)`, with y = ±1.

    `tie` says what a score of exactly 0 is: always a "mistake", or predicted "positive" or
    "negative". Three or more classes get the multiclass perceptron.
    """

    tie: str = "mistake"

    rule = "+ {rate} · y · x"
    loss_formula = "max(0, −y · score)"
    mistake_driven = minds_ties = has_bound = True

    def __post_init__(self) -> None:
        super().__post_init__()
        checks.choice("tie", self.tie, TIES)

    def update(self, w: list[float], x: list[float], y: float, rate: float) -> list[float] | None:
        score = dot(w, x)
        if y * score > 0.0 or (score == 0.0 and y == TIES[self.tie]):
            return None
        step, w = rate * y, w.copy()
        for j, x_j in enumerate(x):
            w[j] += step * x_j
        return w

    def decide(self, scores: Floats) -> Ints:
        return (scores >= 0 if self.tie == "positive" else scores > 0).view(np.int8)

    def loss(self, scores: Floats, y: Floats) -> Floats:
        return np.maximum(0, -y * scores)

    def bind(self, task: Task) -> Learner:
        if not task.multiclass:
            return super().bind(task)
        if self.tie != "mistake":
            raise ValueError(f"tie={self.tie!r} needs two classes; with more, a tie is a mistake")
        return Multiclass(self.learning_rate, self.start, self.fit_bias).bind(task)

    def operands(self, w: Floats, samples: Ints) -> tuple[Any, Iterable[Any]]:
        # On a handful of numbers, plain floats are several times as fast as NumPy calls.
        return w.tolist(), zip(*self.task.rows.take(samples, axis=0).T.tolist())
