"""The loop that shows samples to a rule, and faster ways past the clear cases."""

import math
from operator import mul

import numpy as np

from ..basics.arrays import Floats, Ints
from ..basics.rounding import RESIDUE, cleared
from ..learners.estimator import Estimator
from ..learners.learner import Learner
from ..learners.mira import Mira
from ..learners.multiclass import Multiclass
from ..learners.perceptron import Perceptron
from ..run.log import advance, tidied

_ON_MISTAKES = Perceptron.update, Multiclass.update, Mira.update
_NARROW = 24  # weights, up to which plain floats beat NumPy's calls


@np.errstate(all="ignore")  # overflow is caught as divergence
def train(learner: Learner, w: Floats, samples: Ints, rates: Floats) -> tuple[list[int], Floats]:
    """Which of these visits made the rule act, and the state after each of those."""
    rule = type(learner).update
    if rule is Perceptron.update and w.size <= _NARROW and not learner.model.fixed_bias:
        return _sprint(learner, w, samples, rates)
    acted, states, w = [], [], w.copy()
    inputs, targets = learner.model.inputs(samples), learner.task.targets[samples].tolist()
    screens, one = rule in _ON_MISTAKES, w.ndim == 1
    # No rounding is as large as this times |w|, so a rule need not be asked about a greater lead.
    rows = np.asarray(inputs) if screens else np.zeros(1)
    reach = 4 * RESIDUE * math.sqrt(np.vecdot(rows, rows).max())
    doubt = reach * math.sqrt(np.vdot(w, w))
    for k, (x, y, rate) in enumerate(zip(inputs, targets, rates.tolist())):
        if screens:
            scores = w.dot(x).tolist()
            if (y * scores if one else scores.pop(int(y)) - max(scores)) > doubt:
                continue
        if (new := advance(learner, w, x, y, rate)) is not None:
            acted.append(k)
            states.append(w := new)
            doubt = reach and reach * math.sqrt(np.vdot(w, w))
    return acted, np.array(states, dtype=float).reshape(len(acted), *w.shape)


@np.errstate(all="ignore")
def train_batch(learner: Learner, w: Floats, samples: Ints, rate: float) -> Floats | None:
    """The state after the mean of these samples' steps, all taken from `w`; None if none acts."""
    rows, targets = learner.task.rows[samples], learner.task.targets[samples]
    if isinstance(learner, Estimator):
        return learner.update(w, rows, targets, rate)
    total, acted = np.zeros_like(w), False
    for x, y in zip(rows, targets.tolist()):
        if (new := advance(learner, w, x, y, rate)) is not None:
            total, acted = total + (new - w), True
    return tidied(learner, w, w + cleared(total, w) / len(samples)) if acted else None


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
