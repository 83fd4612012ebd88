"""Novikoff's bound: from zero, a perceptron makes at most (R/γ)² mistakes."""

from typing import Any, NamedTuple

import numpy as np

from ..basics import limits
from ..basics.arrays import Floats
from .history import History


class Separator(NamedTuple):
    """The widest-margin separator through the origin of the space a learner trains in."""

    state: Floats  # of unit length in that space, so that its scores are distances
    radius: float
    margin: float

    @property
    def bound(self) -> float:
        """(R/γ)²."""
        return (self.radius / self.margin) ** 2


def best_separator(history: History) -> Separator | None:
    """None if the classes cannot be separated. The bias input counts as a coordinate."""
    rule, (rows, y, _) = history.rule, history.rule.task
    points = rows
    if rule.dual:
        limits.enforce(
            len(rows), limits.KERNEL_MARGIN_SAMPLES, "samples in a kernel's margin panel"
        )
        values, vectors = np.linalg.eigh(rule.similarity(rows, rows) + rule.fit_bias)
        real = values > 1e-13 * values.max()
        points = vectors[:, real] * np.sqrt(values[real])  # their dot products are the kernel
    radius = float(np.linalg.norm(points, axis=1).max(initial=0))
    if radius == 0:
        return None
    signed = y[:, None] * points / radius
    alpha = _support(signed)
    # The support vectors all score 1. Solving for that is far more exact than summing α y x.
    w = np.linalg.lstsq(signed[alpha > 0], np.ones((alpha > 0).sum()))[0]
    if rule.dual:
        alpha[alpha > 0] = np.linalg.lstsq(signed[alpha > 0].T, w)[0] / radius
        state: Any = np.append(alpha, alpha @ y * rule.fit_bias)
    else:
        state = w
    state = state / (np.linalg.norm(w) or 1)
    # Measured, not assumed: any real separator's margin gives a true bound.
    margin = float((y * rule.score(state, rows)).min())
    return Separator(state, radius, margin) if margin > 1e-14 * radius else None


def _support(signed: Floats) -> Floats:
    """Each sample's share in the shortest w with y w · x ≥ 1: Lawson and Hanson's LDP problem."""
    from scipy.optimize import nnls

    system = np.vstack([signed.T, np.ones(len(signed))])
    return nnls(system, np.eye(1, len(system), len(system) - 1)[0], maxiter=30 * len(signed))[0]
