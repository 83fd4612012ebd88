"""Novikoff's bound: from zero, a perceptron makes at most (R/γ)² mistakes."""

from typing import Any, NamedTuple

import numpy as np

from ..basics import limits
from ..basics.arrays import Floats, Ints
from ..learners.kernel import KernelPerceptron
from ..learners.perceptron import Perceptron
from ..models.dual import Dual
from .record import Run


class Separator(NamedTuple):
    """The widest-margin separator through the origin of the space a learner trains in."""

    state: Floats  # of unit length in that space, so that its scores are distances
    radius: float
    margin: float

    @property
    def bound(self) -> float:
        """(R/γ)²."""
        return (self.radius / self.margin) ** 2


def is_perceptron(run: Run) -> bool:
    """Whether the run's rule is the two-class perceptron's, which the theorem is about."""
    rule = type(run.learner).update
    return rule in (Perceptron.update, KernelPerceptron.update) and not run.own_loop


def best_separator(run: Run) -> Separator | None:
    """None if the classes cannot be separated. The bias input counts as a coordinate."""
    if run.task.multiclass or run.model.regression:
        raise ValueError("a best separator needs two classes")
    model, (rows, y, _) = run.model, run.task
    points = rows
    if isinstance(model, Dual):
        limits.enforce(
            len(rows), limits.KERNEL_MARGIN_SAMPLES, "samples in a kernel's margin panel"
        )
        values, vectors = np.linalg.eigh(model.similarity(rows, rows) + model.has_bias)
        real = values > 1e-13 * values.max()
        points = vectors[:, real] * np.sqrt(values[real])  # their dot products are the kernel
    radius = float(np.linalg.norm(points, axis=1).max(initial=0))
    if radius == 0:
        return None
    signed = y[:, None] * points / radius
    alpha = _support(signed)
    # The support vectors all score 1. Solving for that is far more exact than summing α y x.
    w = np.linalg.lstsq(signed[alpha > 0], np.ones((alpha > 0).sum()))[0]
    if isinstance(model, Dual):
        alpha[alpha > 0] = np.linalg.lstsq(signed[alpha > 0].T, w)[0] / radius
        state: Any = np.append(alpha, alpha @ y * model.has_bias)
    else:
        state = w
    state = state / (np.linalg.norm(w) or 1)
    # Measured, not assumed: any real separator's margin gives a true bound.
    scores = model.score(state, rows) if isinstance(model, Dual) else rows @ state
    margin = float((y * scores).min())
    return Separator(state, radius, margin) if margin > 1e-14 * radius else None


def squeeze(run: Run, best: Separator, rows: Ints) -> Floats:
    """w · w* and ‖w‖ of the working weights in these rows, the bias counting as a weight."""
    if not isinstance(run.model, Dual):
        w = run.states(rows, working=True)
        return np.array([w @ best.state, np.linalg.norm(w, axis=1)])
    # w is Σ α y φ(x), so its product with anything is Σ α y times that thing's scores.
    score, y = run.model.scorer(run.task.rows), run.task.targets
    along, found = run.model.score(best.state, run.task.rows), []
    for state in map(run.state, rows.tolist()):
        found.append((state[:-1] * y @ along, np.sqrt(abs(state[:-1] * y @ score(state)))))
    return np.array(found).T


def _support(signed: Floats) -> Floats:
    """Each sample's share in the shortest w with y w · x ≥ 1: Lawson and Hanson's LDP problem."""
    from scipy.optimize import nnls

    system = np.vstack([signed.T, np.ones(len(signed))])
    return nnls(system, np.eye(1, len(system), len(system) - 1)[0], maxiter=30 * len(signed))[0]
