"""The growing record of one run."""

import numpy as np

from ..basics import checks, limits
from ..basics.arrays import Bools, Floats, Growing, Ints
from ..learners.kernel import KernelPerceptron
from ..learners.learner import Learner
from ..models.dual import Dual
from ..models.reported import Best
from ..run.log import SPAN, DualLog, Log
from .loops import train


def most_visits(learner: Learner, samples: int) -> int:
    """The limit for a learner whose updates look at every sample, or else the usual one."""
    pairwise = isinstance(learner, KernelPerceptron) or learner.reports is Best
    return limits.COMPARISONS // samples if pairwise else limits.VISITS


class Journal:
    """Rows so far. Weights are stored only where they changed."""

    def __init__(self, learner: Learner, start: Floats) -> None:
        self.learner = learner
        self.log = (DualLog if isinstance(learner.model, Dual) else Log)(learner, start)
        self.sample, self.epoch = Growing([-1], np.int32), Growing([0], np.int32)
        self.fired, self.updated = Growing([False], bool), Growing([False], bool)
        self.updates = Growing([0], np.int32)
        self._rates = Growing([np.nan])
        self.overflowed = False

    @property
    def visits(self) -> int:
        """How many samples have been visited."""
        return len(self.sample) - 1

    @property
    def rates(self) -> Floats:
        """The learning rate in each row."""
        rate = self.learner.learning_rate
        return (
            self._rates.values if callable(rate) else np.broadcast_to(float(rate), len(self.sample))
        )

    def make_room(self, visits: int, advice: str = "") -> None:
        """Refuse so many more visits if they would pass a limit."""
        visits, samples = visits + self.visits, len(self.learner.task.rows)
        limits.enforce(visits, limits.VISITS, "visits", advice)
        if visits > most_visits(self.learner, samples):
            limits.enforce(visits * samples, limits.COMPARISONS, "samples × visits", advice)
        if self.log.repeats or not self.learner.mistake_driven:
            limit = limits.RECORDED_NUMBERS * (SPAN if self.log.repeats else 1)
            limits.enforce(visits * self.log.last.size, limit, "visits × weights", advice)

    def visit(self, samples: Ints, epochs: Ints, until_clean: int = 0) -> bool:
        """Show the samples to the rule in turn, and say whether training may go on.

        With `until_clean`, an epoch's length, stop after the first epoch that has no mistake.
        """
        step = max(1, min(8192, 200_000 // self.log.last.size))  # bounds the states held at once
        first = len(self.sample)
        for start in range(0, len(samples), step):
            if self.overflowed:
                break
            block = samples[start : start + step]
            rates, fired = self._rates_for(len(block)), np.zeros(len(block), dtype=bool)
            acted, states = train(self.learner, self.log.last, block, rates)
            fired[acted] = True
            end = _clean_epoch_end(np.append(self.fired.values[first:], fired), until_clean)
            fired = fired[: end - start] if end else fired
            self.add(block[: len(fired)], epochs[start:], fired, states[: fired.sum()], rates)
            if end:
                return False
        return not self.overflowed

    def _rates_for(self, count: int) -> Floats:
        schedule = self.learner.learning_rate
        if not callable(schedule):
            return np.full(count, float(schedule))
        rates = [schedule(step) for step in range(self.visits, self.visits + count)]
        for step, rate in enumerate(rates, self.visits):
            if not (type(rate) is float and 0 <= rate < np.inf):
                checks.number(f"the learning rate at step {step}", rate)
        return np.array(rates, dtype=float)

    def add(self, samples: Ints, epochs: Ints, fired: Bools, states: Floats, rates: Floats) -> None:
        """Append rows, with a state for each that fired, up to the first that is not finite."""
        if self.overflowed:
            return
        acted, before = np.flatnonzero(fired), self.log.last.reshape(1, -1)
        flat, end = states.reshape(len(states), before.size), len(samples)
        if not np.isfinite(flat).all():
            good = np.isfinite(flat).all(axis=1).argmin()
            end, acted, flat, self.overflowed = acted[good], acted[:good], flat[:good], True
        changed = (flat != np.concatenate([before, flat])[:-1]).any(axis=1)
        updated, acted = np.zeros(end, dtype=bool), acted[changed]
        updated[acted] = True
        self.log.extend(states[: len(flat)][changed], samples[acted], rates[acted])
        self.updates.extend(self.updates.values[-1] + updated.cumsum())
        self.sample.extend(samples[:end])
        self.epoch.extend(epochs[:end])
        self.fired.extend(fired[:end])
        self.updated.extend(updated)
        if callable(self.learner.learning_rate):
            self._rates.extend(rates[:end])


def _clean_epoch_end(fired: Bools, length: int) -> int:
    """Where the first whole epoch in which the rule never acted ends; 0 if there is none."""
    if not length:
        return 0
    busy = fired[: len(fired) // length * length].reshape(-1, length).any(axis=1)
    return 0 if busy.all() else (int(busy.argmin()) + 1) * length
