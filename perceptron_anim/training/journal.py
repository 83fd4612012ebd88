"""The growing record of one run, and the only training loop."""

from itertools import chain, repeat
from typing import Any

import numpy as np

from ..basics import checks, limits
from ..basics.arrays import Bools, Floats, Growing, Ints
from ..learners.learner import Learner


class Journal:
    """Rows so far. Weights are stored only where they changed."""

    def __init__(self, rule: Learner, start: Floats) -> None:
        self.rule = rule
        self.log = Growing(rule.pack(start[None], np.zeros(1, dtype=int)))
        self.sample, self.epoch = Growing([-1], np.int32), Growing([0], np.int32)
        self.fired, self.updated = Growing([False], bool), Growing([False], bool)
        self.updates = Growing([0], np.int32)
        self._rates = Growing([np.nan])
        self.diverged = False

    @property
    def visits(self) -> int:
        """How many samples have been visited."""
        return len(self.sample) - 1

    @property
    def state(self) -> Floats:
        """The working state now."""
        return self.rule.unpack(self.log.values)

    @property
    def rates(self) -> Floats:
        """The learning rate in each row."""
        rate = self.rule.learning_rate
        if callable(rate):
            return self._rates.values
        return np.broadcast_to(float(rate), len(self.sample))

    def make_room(self, visits: int, advice: str = "") -> None:
        """Refuse so many more visits if they would pass a limit."""
        visits += self.visits
        limits.enforce(visits, limits.VISITS, "visits", advice)
        if not self.rule.mistake_driven:
            numbers = visits * self.log.values[0].size
            limits.enforce(numbers, limits.RECORDED_NUMBERS, "recorded weights", advice)

    def visit(self, samples: Ints, epochs: Ints, until_clean: int = 0) -> bool:
        """Show the samples to the rule in turn, and say whether training may go on.

        With `until_clean`, an epoch's length, stop after the first epoch that has no mistake.
        """
        step = max(1, min(8192, 200_000 // self.state.size))  # bounds the states held at once
        first = len(self.sample)
        for start in range(0, len(samples), step):
            if self.diverged:
                break
            block = slice(start, start + step)
            rates = self._rates_for(len(samples[block]))
            fired, states = self._train(samples[block], rates)
            end = _clean_epoch_end(np.append(self.fired.values[first:], fired), until_clean)
            fired = fired[: end - start] if end else fired
            kept = slice(start, start + len(fired))
            self.add(samples[kept], epochs[kept], fired, states[: fired.sum()], rates)
            if end:
                return False
        return not self.diverged

    def _train(self, samples: Ints, rates: list[float] | None) -> tuple[Bools, Floats]:
        """Which visits made the rule act, and the state after each of those."""
        rule, start = self.rule, self.state
        w, xs = rule.operands(start, samples)
        ys = rule.task.targets[samples].tolist()
        update, acted, states = rule.update, [], []
        each_rate = rates or repeat(float(rule.learning_rate))  # type: ignore[arg-type]
        with np.errstate(all="ignore"):  # overflow is caught as divergence
            for k, x, y, rate in zip(range(len(ys)), xs, ys, each_rate):
                new = update(w, x, y, rate)
                if new is not None:
                    if new is w:  # changed in place, which would rewrite the stored states too
                        raise ValueError("update must return a new array: w + step, not w += step")
                    w = new
                    acted.append(k)
                    states.append(new)
        fired = np.zeros(len(ys), dtype=bool)
        fired[acted] = True
        return fired, _stack(states).reshape(len(states), *start.shape)

    def _rates_for(self, count: int) -> list[float] | None:
        schedule = self.rule.learning_rate
        if not callable(schedule):
            return None
        rates = [schedule(step) for step in range(self.visits, self.visits + count)]
        for step, rate in enumerate(rates, self.visits):
            if not (type(rate) is float and 0 <= rate < np.inf):
                rates[step - self.visits] = checks.number(f"the learning rate at step {step}", rate)
        return rates

    def add(
        self, samples: Ints, epochs: Ints, fired: Bools, states: Floats, rates: list[float] | None
    ) -> None:
        """Append rows, with a state for each that fired, up to the first that is not finite."""
        if self.diverged:
            return
        acted, before = np.flatnonzero(fired), self.state.reshape(1, -1)
        flat, end = states.reshape(len(states), before.size), len(samples)
        if not np.isfinite(flat).all():
            good = np.isfinite(flat).all(axis=1).argmin()
            end, acted, flat, self.diverged = acted[good], acted[:good], flat[:good], True
        changed = (flat != np.concatenate([before, flat])[:-1]).any(axis=1)
        updated = np.zeros(end, dtype=bool)
        updated[acted[changed]] = True
        self.updates.extend(len(self.log) - 1 + updated.cumsum())
        self.log.extend(self.rule.pack(states[: len(flat)][changed], samples[acted[changed]]))
        self.sample.extend(samples[:end])
        self.epoch.extend(epochs[:end])
        self.fired.extend(fired[:end])
        self.updated.extend(updated)
        if callable(self.rule.learning_rate):
            self._rates.extend(np.array(rates[:end] if rates else [np.nan] * end))


def _clean_epoch_end(fired: Bools, length: int) -> int:
    """Where the first whole epoch in which the rule never acted ends; 0 if there is none."""
    if not length:
        return 0
    busy = fired[: len(fired) // length * length].reshape(-1, length).any(axis=1)
    return 0 if busy.all() else (int(busy.argmin()) + 1) * length


def _stack(states: list[Any]) -> Floats:
    if states and isinstance(states[0], list):  # twice as fast as `np.array` on nested lists
        return np.fromiter(chain.from_iterable(states), float)
    return np.array(states, dtype=float)
