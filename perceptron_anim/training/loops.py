"""The loop that shows samples to a rule, and faster ways past the clear cases."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import count
from operator import mul
from typing import Any

import numpy as np

from ..basics.arrays import Floats, Ints, blocks
from ..basics.rounding import RESIDUE, cleared, without_residue
from ..learners.adaline import Adaline
from ..learners.estimator import Estimator
from ..learners.hinge import Hinge
from ..learners.learner import Learner
from ..learners.logistic import Logistic
from ..learners.mira import Mira
from ..learners.multiclass import Multiclass
from ..learners.perceptron import Perceptron
from ..run.log import advance, tidied

_STACKING = Adaline.update, Hinge.update, Logistic.update  # as written, they take a stack of x too
_FEW = 4  # samples, which are quicker one by one
_NARROW = 24  # weights, up to which plain floats beat NumPy's calls


@np.errstate(all="ignore")  # overflow is caught as divergence
def train(learner: Learner, w: Floats, samples: Ints, rates: Floats) -> tuple[list[int], Floats]:
    """Which of these visits made the rule act, and the state after each of those."""
    rule = type(learner).update
    if rule is Perceptron.update and w.size <= _NARROW and not learner.model.fixed_bias:
        return _sprint(learner, w, samples, rates)
    if rule in (Perceptron.update, Multiclass.update, Mira.update):
        return _screen(learner, w, samples, rates)
    inputs, targets = learner.model.inputs(samples), learner.task.targets[samples].tolist()
    return _in_turn(advance, learner, w, zip(inputs, targets, rates.tolist()))


@np.errstate(all="ignore")
def train_batches(
    learner: Learner, w: Floats, batches: Sequence[Ints], rates: Floats
) -> tuple[list[int], Floats]:
    """`train`, with a step for each batch."""
    return _in_turn(_mean_step, learner, w, zip(batches, rates.tolist()))


def _in_turn(
    step: Callable[..., Floats | None], learner: Learner, w: Floats, visits: Iterable[Any]
) -> tuple[list[int], Floats]:
    acted, states, w = [], [], w.copy()
    for k, visit in enumerate(visits):
        if (new := step(learner, w, *visit)) is not None:
            acted.append(k)
            states.append(w := new)
    return acted, np.array(states, dtype=float).reshape(len(acted), *w.shape)


def _mean_step(learner: Learner, w: Floats, samples: Ints, rate: float) -> Floats | None:
    """The state after the mean of these samples' steps, all taken from `w`; None if none acts."""
    rows, targets = learner.task.rows[samples], learner.task.targets[samples]
    if isinstance(learner, Estimator):
        return learner.update(w, rows, targets, rate)
    visits: Iterable[tuple[Floats, Any]] = zip(rows, targets.tolist())
    if type(learner).update in _STACKING and len(rows) > _FEW:
        visits = zip(*(blocks(part, len(w)) for part in (rows, targets[:, None])))
    total, acted = np.zeros_like(w), False
    for x, y in visits:
        if (new := advance(learner, w, x, y, rate)) is not None:
            total, acted = total + (new - w if x.ndim == 1 else (new - w).sum(axis=0)), True
    return tidied(learner, w, w + cleared(total, w) / len(samples)) if acted else None


def _screen(
    learner: Learner, start: Floats, samples: Ints, rates: Floats
) -> tuple[list[int], Floats]:
    """Pass over clear leads, and take a perceptron's clear steps. The rule is asked the rest."""
    rows, targets = learner.task.rows.take(samples, axis=0), learner.task.targets[samples]
    W, one = start.copy(), start.ndim == 1
    score, move = W.dot, _mover(W)
    plain = not (isinstance(learner, Mira) or learner.model.fixed_bias)
    # No rounding is as large as `doubt`, however far these visits' plain steps may take w.
    longest = math.sqrt(np.vecdot(rows, rows).max())
    reach, travel = 4 * RESIDUE * longest, 2 * longest * float(rates.sum()) * plain
    doubt = reach * (math.sqrt(np.vdot(W, W)) + travel)
    acted: list[int] = []
    states = np.empty((len(rows), *W.shape))
    for k, x, y, rate in zip(count(), rows, targets.astype(int).tolist(), rates.tolist()):
        if one:
            if (lead := y * float(score(x))) > doubt:
                continue
            clear, moves = lead < -doubt, [(0, rate * y)]
        else:
            scores = score(x).tolist()
            own, scores[y] = scores[y], -math.inf
            if own - (best := max(scores)) > doubt:
                continue
            scores[rival := scores.index(best)] = own
            clear, moves = best - max(scores) > doubt, [(y, rate), (rival, -rate)]
        if clear and plain:
            for row, factor in moves:
                move(row, factor, x)
        elif (new := advance(learner, W, x, y, rate)) is not None:
            W[...] = new
            doubt = reach * (math.sqrt(np.vdot(W, W)) + travel)
        else:
            continue
        states[len(acted)] = W
        acted.append(k)
    return acted, states[: len(acted)]


def _mover(W: Floats) -> Callable[[int, float, Floats], None]:
    """A function that adds a multiple of x to one row of W, and leaves it as `tidied` would."""
    rows, cells, width = list(np.atleast_2d(W)), W.ravel().data, W.shape[-1]

    def by_number(row: int, factor: float, x: Floats) -> None:
        for j, x_j in enumerate(x.tolist(), row * width):
            new = (old := cells[j]) + factor * x_j
            cells[j] = new if abs(new) >= RESIDUE * abs(old) else cleared(new, old)

    def by_row(row: int, factor: float, x: Floats) -> None:
        old = rows[row]
        new = old + x if factor == 1 else old - x if factor == -1 else old + factor * x
        old[...] = without_residue(new, old)

    return by_number if width <= _NARROW else by_row


def _sprint(
    learner: Learner, start: Floats, samples: Ints, rates: Floats
) -> tuple[list[int], Floats]:
    """The clear cases in plain floats. Any that may be a tie goes to the rule itself."""
    rows, targets = learner.task.rows.take(samples, axis=0), learner.task.targets[samples]
    signed, reach = rows.T * targets, np.abs(rows).T.copy().max(axis=1)
    doubt = float(RESIDUE * (np.abs(start) + rates.sum() * reach) @ reach)
    w, acted, states = start.tolist(), [], []
    for k, x, rate in zip(range(len(rows)), zip(*signed.tolist()), rates.tolist()):
        margin = sum(map(mul, w, x))
        if margin > doubt:
            continue
        if margin < -doubt:
            old, w = w, []
            for w_j, x_j in zip(old, x):
                new = w_j + rate * x_j
                w.append(new if abs(new) >= RESIDUE * abs(w_j) else cleared(new, w_j))
        elif (state := advance(learner, np.array(w), rows[k], targets[k], rate)) is not None:
            w = state.tolist()
        else:
            continue
        acted.append(k)
        states += w  # flat, since lists that are kept would set off the garbage collector
    return acted, np.array(states, dtype=float).reshape(-1, len(start))
