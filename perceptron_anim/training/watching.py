"""A user's own loop: its weights as states, and what its steps reveal of its rule."""

import copy
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ..basics.arrays import Floats, plain
from ..basics.rounding import cleared, dot, dots
from ..learners.estimator import Estimator
from ..learners.learner import Learner
from ..models.planes import Linear


@dataclass
class Habits:
    """Gathered row by row."""

    only_on_mistakes: bool = True
    spared: set[float] = field(default_factory=set)  # labels that it left alone on the line
    largest: Any = 0.0  # of each weight

    def without_residue(self, state: Floats) -> Floats:
        """The loop goes on from its own numbers, so a residue stays there for many steps."""
        self.largest = np.maximum(self.largest, np.abs(state))
        return cleared(state, self.largest)

    def note(self, learner: Learner, w: Floats, sample: int, moved: bool) -> None:
        """Learn from one step, which met the weights `w`."""
        rows, targets, classes = learner.task
        margin, y = np.inf, targets[sample]
        if sample >= 0 and w.ndim > 1:
            scores = dots(w, rows[sample])
            margin = scores.pop(int(y)) - max(scores)
        elif sample >= 0 and classes is not None:
            margin = y * dot(w, rows[sample])
        self.only_on_mistakes &= not (moved and margin > 0)
        self.spared |= {y} if margin == 0 and not moved and w.ndim == 1 else set()

    def described(self, learner: Learner) -> Learner:
        """The learner, less all that it would claim of a rule that never ran."""
        seen = copy.copy(learner)
        seen.rule, seen.mistake_driven = "", self.only_on_mistakes
        seen.loss_formula = learner.loss_formula * learner.regression
        if len(self.spared) == 1:
            seen.model = replace(seen.model, tie="positive" if 1 in self.spared else "negative")
        return seen


def as_state(learner: Learner, last: Floats, weights: Any, bias: Any) -> Floats:
    """A user's weights and bias, in the shape of the state before."""
    # An estimator keeps weights of its own, and would not go on from these.
    if not isinstance(learner.model, Linear) or isinstance(learner, Estimator):
        raise ValueError(f"weights of your own need a built-in linear learner, not {learner.name}")
    if any(np.asarray(plain(part)).dtype.kind not in "biuf" for part in (weights, bias)):
        raise ValueError(f"weights and bias must be numbers, not {weights!r} and {bias!r}")
    state = np.empty_like(last)
    w, b = np.array(plain(weights), dtype=float), np.array(plain(bias), dtype=float)
    shape = state[..., :-1].shape
    if np.squeeze(w).shape != np.squeeze(state[..., :-1]).shape:
        raise ValueError(f"weights must have shape {shape}, with the bias apart, not {w.shape}")
    if b.size not in (1, state[..., -1].size):
        raise ValueError(f"bias must have shape {shape[:-1]}, not {b.shape}")
    if b.any() and not learner.fit_bias:
        raise ValueError(f"the bias is off, so it must be 0, not {b.tolist()}")
    state[..., :-1], state[..., -1] = w.reshape(shape), b.squeeze()
    return state
