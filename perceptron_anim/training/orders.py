"""Which samples a learner is shown, in what order and how many at a time."""

from typing import Any

import numpy as np

from ..basics import checks, limits
from ..basics.arrays import Ints, plain
from ..models.dual import Dual
from .journal import Journal

MISTAKE_ORDERS = ("random-mistake", "first-mistake")
_ADVICE = "use fewer epochs or samples"


def in_epochs(journal: Journal, epochs: int, rng: np.random.Generator | None, batch: int) -> None:
    """Pass over the samples, shuffled if there is an `rng`, until an epoch has no mistake."""
    count, done = len(journal.learner.task.rows), 0
    if batch > 1 and isinstance(journal.learner.model, Dual):
        raise ValueError("the kernel perceptron changes one α at a time, so it takes no batches")
    journal.make_room(epochs * count, _ADVICE, batch)
    until_clean = count if journal.learner.mistake_driven else 0
    while done < epochs:
        # Short epochs go several at a time, more as the run goes on, to spread the overhead.
        several = 1 if batch > 1 else min(epochs - done, done + 1, 8192 // count + 1)
        rounds = np.tile(np.arange(count), (several, 1))
        samples = (rng.permuted(rounds, axis=1) if rng else rounds).ravel()
        if batch > 1:
            batches = [samples[start : start + batch] for start in range(0, count, batch)]
            going = journal.visit_batches(batches, done + 1)
        else:
            going = journal.visit(
                samples, np.repeat(np.arange(several) + done + 1, count), until_clean
            )
        done += several
        if not going:
            break


def as_listed(journal: Journal, order: Any) -> None:
    """Exactly these visits."""
    count = len(journal.learner.task.rows)
    samples = as_indices("order", order, count)
    journal.make_room(len(samples))
    journal.visit(samples, np.arange(len(samples)) // count + 1)


def by_mistakes(journal: Journal, order: str, epochs: int, rng: np.random.Generator) -> None:
    """Visit only samples that are mistakes under the present weights. There are no epochs."""
    learner, (rows, targets, _) = journal.learner, journal.learner.task
    checks.choice("order", order, MISTAKE_ORDERS)
    if not learner.mistake_driven or learner.regression:
        raise ValueError(
            f"order={order!r} needs a learner that updates on mistakes, not {learner.name}"
        )
    journal.make_room(epochs * len(rows), _ADVICE)
    limits.enforce(epochs * len(rows) ** 2, limits.COMPARISONS, "samples × visits", _ADVICE)
    model, truth = learner.model, learner.task.index_of(targets)
    score = np.errstate(all="ignore")(model.scorer(rows, False))
    for _ in range(epochs * len(rows)):
        scores = score(journal.log.last)
        wrong = model.decide(scores) != truth
        if model.tie == "mistake":
            wrong |= (
                scores == 0 if scores.ndim == 1 else (scores == scores.max(axis=0)).sum(axis=0) > 1
            )
        if not len(mistakes := np.flatnonzero(wrong)):
            break
        chosen = 0 if order == "first-mistake" else rng.integers(len(mistakes))
        if not journal.visit(mistakes[chosen, None], np.zeros(1, int)):
            break


def as_indices(name: str, values: Any, count: int) -> Ints:
    """The indices of samples, checked."""
    limits.enforce(len(values) if hasattr(values, "__len__") else 0, limits.VISITS, "visits")
    indices = np.asarray(plain(values))
    if indices.ndim != 1 or (indices.size and indices.dtype.kind not in "iu"):
        raise ValueError(f"{name} must hold whole numbers, the indices of samples")
    if indices.size and not 0 <= indices.min() <= indices.max() < count:
        outside = indices[(indices < 0) | (indices >= count)][0]
        raise ValueError(f"{name} has {outside}, but the samples are 0 to {count - 1}")
    return indices.astype(np.int32)
