"""How a run ended, judged by what it did."""

import numpy as np

from ..basics.arrays import Floats, blocks
from ..learners import is_pure
from ..models.layers import Layers
from ..models.outside import Outside
from .record import Run


@np.errstate(all="ignore")
def outcome(run: Run) -> str:
    """One of converged, not_converged, settled, stalled, stopped and diverged."""
    jumpy = run.learner.mistake_driven
    errors = 0 if run.model.regression else int(run.errors_at([-1], working=True)[0])
    if run.overflowed or (not jumpy and _ran_away(run, errors)):
        return "diverged"
    if jumpy and errors:
        return "not_converged"
    if jumpy:
        return "converged" if _stood_still(run) or _no_mistake_left(run) else "stopped"
    if run.own_loop and not (errors or run.model.regression) and _stood_still(run):
        return "converged"
    if not _at_rest(run):
        return "stopped"
    return "stalled" if errors and _learnt_nothing(run, errors) else "settled"


def remedy(run: Run, ending: str) -> str:
    """The likely cure, "scale" or "rate", for a run that went wrong; else nothing."""
    spread = run.X.std(axis=0)
    spread, mean = spread[spread > 0], run.X.mean(axis=0)[spread > 0]
    awkward = len(spread) and (
        spread.max() > 5 * min(spread.min(), 2)
        or spread.min() < 0.03
        or (np.abs(mean) > 3 * spread).any()
    )
    failed = ending in ("diverged", "stalled")
    solved = ending in ("converged", "settled") or not (
        run.model.regression or run.errors_at([-1])[0]
    )
    if awkward and run.space.mean is None and (failed or not solved):
        return "scale"
    return "rate" if ending == "diverged" or (failed and isinstance(run.model, Layers)) else ""


def _stood_still(run: Run) -> bool:
    """Whether every sample, or a step that names none, has been tried on the final state."""
    acted = run.updated if run.own_loop else run.fired
    return _covers_all(run, int(np.flatnonzero(acted).max(initial=0)) + 1)


def _covers_all(run: Run, first: int) -> bool:
    """Whether the rows from this one on visit every sample. One that names none is on them all."""
    batches = [samples for row, samples in run.batches.items() if first <= row < len(run)]
    tried = np.concatenate([run.sample[first:], *batches])
    return len(np.unique(tried[tried >= 0])) == len(run.X) or (tried < 0).sum() > len(batches)


def _no_mistake_left(run: Run) -> bool:
    """With no errors, only a tie can still be one. A rule that may remember is not asked."""
    run = run.working
    w, (rows, targets, _) = run.state(-1), run.task
    if run.own_loop:
        return not run.model.regression and bool(run.model.scorer(rows)(w).all())
    inputs = run.model.inputs(np.arange(len(rows)))
    return is_pure(run.learner) and all(
        run.learner.update(w, x, y, 1.0) is None for x, y in zip(inputs, targets)
    )


def _steps(run: Run, first: int, last: int) -> Floats:
    """The sizes of the updates after `first`, up to `last`."""
    parts = blocks(np.arange(first, last), run.log.last.size)
    paths = (run.log.take(np.append(part, part[-1] + 1)) for part in parts)
    sizes = (np.abs(np.diff(path.reshape(len(path), -1), axis=0)).sum(axis=1) for path in paths)
    return np.concatenate([np.zeros(0), *sizes])


def _ran_away(run: Run, errors: int) -> bool:
    """Whether its steps kept growing while its answers got worse."""
    if isinstance(run.model, Outside):
        return run.has_loss and not np.diff(run.loss_at([0, -1])) <= 1e4 * abs(run.loss_at([0]) + 1)
    count = int(run.updates[-1])
    some = min(count // 10 + 1, count, 2000)
    early, late = (_steps(run, first, first + some).max(initial=0) for first in (0, count - some))
    if not run.learner.loss_formula:
        return bool(errors and late > 1e6 * early)
    if not late > 10 * early:
        return False
    start, end = run.loss_at([0, -1])
    return not end <= 100 * max(start, run.loss_of()(np.zeros_like(run.log.last)))


def _at_rest(run: Run) -> bool:
    """Whether the steps of the last whole epoch cancelled. A tiny rate's all go one way."""
    start = int(run.visits.searchsorted(run.visits[-1] - len(run.X), "right")) - 1
    if start < 0 or not _covers_all(run, start + 1) or isinstance(run.model, Outside):
        return False
    first, last = run.updates[[start, -1]].tolist()
    net, travelled = np.abs(run.log[last] - run.log[first]).sum(), _steps(run, first, last).sum()
    small = min(1e-4 * np.abs(run.log[last]).sum(), 0.01 * travelled + 1e-12)
    if last - first == 1:  # one step on them all has nothing to cancel, so it must have died away
        small = min(1e-4 * np.abs(run.log[last]).sum(), 0.01 * _steps(run, 0, 1).sum())
    return bool(travelled < np.inf and net <= small)


def _learnt_nothing(run: Run, errors: int) -> bool:
    """Whether always naming the commonest class does as well, or no hidden unit can still move."""
    rows, targets, _ = run.task
    if isinstance(run.model, Layers):
        hidden = run.model.split(run.state(-1))[0] @ rows.T
        if (np.abs(hidden) > 5).all():
            return True
    return bool(errors >= len(rows) - np.bincount(run.task.index_of(targets)).max())
