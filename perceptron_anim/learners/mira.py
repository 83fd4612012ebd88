"""MIRA: on a mistake, the smallest step that sets the sample right by a margin of 1."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..basics import checks
from ..basics.arrays import Floats
from ..basics.rounding import dot
from ..models.model import Model
from ..models.planes import Linear, PerClass
from .linear import LinearLearner
from .multiclass import contest


@dataclass
class Mira(LinearLearner):
    """A mistake adds τ y x, with τ = (1 − y · score) / (x · x), but no more than `cap`.

    With more classes the true one gains τ x and its best rival loses it, and
    τ = (rival's score − true score + 1) / (2 x · x). A tie is a mistake.
    """

    cap: float | None = None

    name = "MIRA"
    rule = "+ {rate} · τ · y · x"
    mistake_driven = True

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.cap is not None:
            checks.positive("cap", self.cap)

    def update(self, w: Floats, x: Floats, y: float, rate: float) -> Floats | None:
        margin, direction = self._contest(w, x, y)
        return None if margin > 0 else w + rate * self._tau(margin, direction) * direction

    def terms(self, w: Floats, x: Floats, y: float) -> dict[str, float]:
        margin, direction = self._contest(w, x, y)
        return {} if margin > 0 else {"τ": self._tau(margin, direction)}

    def _tau(self, margin: float, direction: Floats) -> float:
        return min((1 - margin) / (np.vdot(direction, direction) or np.inf), self.cap or np.inf)

    def _contest(self, w: Floats, x: Floats, y: float) -> tuple[float, Floats]:
        """By how much the true class leads, and the direction in which w makes it lead more."""
        free = x.copy()
        free[-1] = self.fit_bias
        if w.ndim == 1:
            return y * dot(w, x), y * free
        (rival, lead), signs = contest(w, x, int(y)), np.zeros(len(w))
        signs[[int(y), rival]] = 1, -1
        return lead, np.outer(signs, free)

    def _model(self, **basics: Any) -> Model:
        if self.task.multiclass:
            self.rule = "± {rate} · τ · x"
        return (PerClass if self.task.multiclass else Linear)(**basics, tie="mistake")
