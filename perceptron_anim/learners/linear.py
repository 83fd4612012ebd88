"""Learners whose score is w · x + b."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..basics import checks
from ..basics.arrays import Floats, plain
from ..data.samples import LARGEST
from ..models.model import Model
from ..models.planes import Linear
from ..schedules import Schedule
from .learner import Learner


@dataclass
class LinearLearner(Learner):
    """The base of linear rules. A subclass needs only `update`.

    The state `w` is the weights and then the bias; `x` ends in 1, or in 0 with no bias.
    `start` is None for zeros, "random" for a seeded standard normal draw, or `(w1, w2, b)`.
    With `fit_bias=False`, a bias in `start` is held fixed.
    """

    learning_rate: float | Schedule = 1.0
    start: Any = None
    fit_bias: bool = True

    def __post_init__(self) -> None:
        super().__post_init__()
        if isinstance(self.start, str):
            checks.choice("start", self.start, ["random"])
        elif self.start is not None:
            try:
                usable = (np.abs(np.array(plain(self.start), dtype=float)) <= LARGEST).all()
            except (TypeError, ValueError):
                usable = np.False_
            if not usable:
                raise ValueError(
                    f"start must be 'random' or finite numbers within ±1e100, not {self.start!r}"
                )

    def initial(self, rng: np.random.Generator) -> Floats:
        task = self.task
        width = task.rows.shape[1]
        w = np.zeros((len(task.classes), width) if task.multiclass else width)  # type: ignore[arg-type]
        if isinstance(self.start, str):
            w[...] = rng.normal(size=w.shape)
            w[..., -1] *= self.fit_bias
        elif self.start is not None:
            start = np.array(plain(self.start), dtype=float)
            slots = [w] if self.fit_bias else [w, w[..., :-1]]
            slot = next((slot for slot in slots if slot.size == start.size), None)
            if slot is None:
                names = ", ".join(self.names())
                raise ValueError(f"start needs {w.size} numbers ({names}), not {start.size}")
            slot[...] = start.reshape(slot.shape)
        return w + 0.0

    def _model(self, **basics: Any) -> Model:
        return Linear(**basics)


@dataclass
class Penalized(LinearLearner):
    """A linear learner whose loss gains ½ · l2 · |w|². The bias is not penalised."""

    learning_rate: float | Schedule = 0.1
    l2: float = 0.0

    penalized_rule = ""

    def __post_init__(self) -> None:
        super().__post_init__()
        if checks.number("l2", self.l2):
            self.rule, self.loss_formula = self.penalized_rule, f"{self.loss_formula} + ½ λ|w|²"

    def decay(self, w: Floats) -> Floats:
        """The penalty's gradient."""
        gradient = self.l2 * w
        gradient[-1] = 0
        return gradient

    def penalty(self, w: Floats) -> Any:
        """What the weights themselves add to the mean loss."""
        return self.l2 / 2 * (w[..., :-1] ** 2).sum(axis=-1) if self.l2 else 0.0
