"""The growing record of one run."""

from collections.abc import Sequence

import numpy as np

from ..basics import checks, limits
from ..basics.arrays import Bools, Floats, Growing, Ints
from ..learners.kernel import KernelPerceptron
from ..learners.learner import Learner
from ..models.dual import Dual
from ..models.reported import Best, Vote
from ..run.log import SPAN, DualLog, Log
from .loops import train, train_batches


def most_visits(learner: Learner, samples: int) -> int:
    """The limit for a learner whose updates look at every sample, or else the usual one."""
    pairwise = isinstance(learner, KernelPerceptron) or learner.reports in (Best, Vote)
    return limits.COMPARISONS // samples if pairwise else limits.VISITS


class Journal:
    """Rows so far. Weights are stored only where they changed."""

    def __init__(self, learner: Learner, start: Floats) -> None:
        self.learner, rate = learner, learner.learning_rate
        self.restart(start)
        self.sample, self.epoch = Growing([-1], np.int32), Growing([0], np.int32)
        self.fired, self.updated = Growing([False], bool), Growing([False], bool)
        self.updates = Growing([0], np.int32)
        self.rates = Growing([np.nan if callable(rate) else rate])
        self.losses: Growing | None = None  # once a user has given one
        self.batches: dict[int, Ints] = {}  # the samples of each row that has several
        self.seen = 0  # samples, over all rows
        self.overflowed = False

    def restart(self, start: Floats) -> None:
        """Have another row 0, while it is the only row."""
        dual = isinstance(self.learner.model, Dual) and len(start) > 1
        self.log = (DualLog if dual else Log)(self.learner, start)

    def renumber(self) -> None:
        """Replace each state by its number."""
        numbers = np.arange(1.0, len(self.log))
        self.restart(np.zeros(1))
        self.log.extend(numbers[:, None], np.full(len(numbers), -1), numbers)

    @property
    def visits(self) -> int:
        """How many rows there are after the start."""
        return len(self.sample) - 1

    @property
    def last_epoch(self) -> int:
        """The epoch of the last row."""
        return int(self.epoch.values[-1])

    def make_room(self, visits: int, advice: str = "", batch: int = 1) -> None:
        """Refuse so many more visits if they would pass a limit."""
        visits, samples = visits + self.visits, len(self.learner.task.rows)
        limits.enforce(visits, limits.VISITS, "visits", advice)
        if (rows := visits // batch) > most_visits(self.learner, samples):
            limits.enforce(rows * samples, limits.COMPARISONS, "samples × visits", advice)
        repeats, size = self.log.repeats and batch == 1, getattr(self.learner, "footprint", 0)
        if repeats or size or not self.learner.mistake_driven:
            limit = limits.RECORDED_NUMBERS * (SPAN if repeats else 1)
            limits.enforce(rows * (size or self.log.last.size), limit, "visits × weights", advice)

    def visit_batches(self, batches: Sequence[Ints], epoch: int) -> bool:
        """Show an epoch's batches to the rule in turn, and say whether training may go on."""
        busy = not self.learner.mistake_driven
        for start in range(0, len(batches), self._block):
            block = batches[start : start + self._block]
            rates = self._rates_for(len(block))
            acted, states = train_batches(self.learner, self.log.last, block, rates)
            self.add_batches(block, epoch, acted, states, rates)
            if self.overflowed:
                return False
            busy |= bool(acted)
        return busy

    def add_batches(
        self,
        batches: Sequence[Ints],
        epoch: int,
        acted: list[int],
        states: Floats,
        rates: Floats,
        losses: Floats | None = None,
    ) -> None:
        """`add`, for rows that may each have several samples, or none."""
        first, fired = len(self.sample), np.zeros(len(batches), dtype=bool)
        fired[acted] = True
        samples = np.array([batch[0] if len(batch) == 1 else -1 for batch in batches])
        self.add(samples, np.full(len(batches), epoch), fired, states, rates, losses)
        for row, batch in zip(range(first, len(self.sample)), batches):
            if len(batch) > 1:
                self.batches[row] = batch
                self.seen += len(batch) - 1

    @property
    def _block(self) -> int:
        """How many rows to make at a time, which bounds the states held at once."""
        return max(1, min(8192, 200_000 // self.log.last.size))

    def visit(self, samples: Ints, epochs: Ints, until_clean: int = 0) -> bool:
        """Show the samples to the rule in turn, and say whether training may go on.

        With `until_clean`, an epoch's length, stop after the first epoch that has no mistake.
        """
        first, step = len(self.sample), self._block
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

    def add(
        self,
        samples: Ints,
        epochs: Ints,
        fired: Bools,
        states: Floats,
        rates: Floats,
        losses: Floats | None = None,
    ) -> None:
        """Append rows, with a state for each that fired, up to the first that is not finite."""
        if self.overflowed:
            return
        acted, end = np.flatnonzero(fired), len(samples)
        if not (np.vdot(states, states) < np.inf or np.isfinite(states).all()):
            good = np.isfinite(states.reshape(len(states), -1)).all(axis=1).argmin()
            end, self.overflowed = int(acted[good]), True
            acted, states = acted[:good], states[:good]
        changed = _changed(self.log.last, states)
        updated, acted = np.zeros(end, dtype=bool), acted[changed]
        updated[acted] = True
        self.log.extend(states if changed.all() else states[changed], samples[acted], rates[acted])
        self.updates.extend(self.updates.values[-1] + updated.cumsum())
        self.sample.extend(samples[:end])
        self.epoch.extend(epochs[:end])
        self.fired.extend(fired[:end])
        self.updated.extend(updated)
        self.seen += end
        if losses is not None and self.losses is None:
            self.losses = Growing(np.full(len(self.rates), np.nan))
        if self.losses is not None:
            self.losses.extend(np.full(end, np.nan) if losses is None else losses[:end])
        self.rates.extend(rates[:end])


def _changed(start: Floats, states: Floats) -> Bools:
    """Which states differ from the one before. Most show it by their biases alone."""
    biases = np.concatenate([start[None, ..., -1], states[..., -1]]).reshape(len(states) + 1, -1)
    if (changed := (biases[1:] != biases[:-1]).any(axis=1)).all():
        return changed
    flat = states.reshape(len(states), -1)
    return np.append((flat[0] != start.ravel()).any(), (flat[1:] != flat[:-1]).any(axis=1))


def _clean_epoch_end(fired: Bools, length: int) -> int:
    """Where the first whole epoch in which the rule never acted ends; 0 if there is none."""
    if not length:
        return 0
    busy = fired[: len(fired) // length * length].reshape(-1, length).any(axis=1)
    return 0 if busy.all() else (int(busy.argmin()) + 1) * length
