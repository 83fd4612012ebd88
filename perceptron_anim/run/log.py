"""The start and the state after each update, in bounded memory. Entry k is update k."""

from bisect import bisect_right

import numpy as np

from ..basics import limits
from ..basics.arrays import Floats, Growing, Ints
from ..basics.rounding import without_residue
from ..learners import is_pure
from ..learners.learner import Learner

_BUDGET = 8_000_000  # numbers kept in full; after that, only a state in every `SPAN`
_LARGE = 2000
SPAN = 128


def advance(learner: Learner, w: Floats, x: object, y: float, rate: float) -> Floats | None:
    """The rule's update, `tidied`."""
    new = learner.update(w, x, y, rate)
    if new is None:
        return None
    if new is w:  # changed in place, which would rewrite the stored states too
        raise ValueError("update must return a new array: w + step, not w += step")
    return tidied(learner, w, np.asarray(new))


def tidied(learner: Learner, w: Floats, new: Floats) -> Floats:
    """A new state, with any fixed bias as it was, and 0 for a weight that cancelled."""
    if learner.model.fixed_bias:
        new = new.astype(float)
        new[..., -1] = w[..., -1]
    return without_residue(new, w)


class Log:
    """Past its budget, a pure rule's states are worked out again from the nearest kept one."""

    def __init__(self, learner: Learner, start: Floats) -> None:
        self.learner, self.shape, self.last = learner, start.shape, start
        self.repeats = is_pure(learner) and start.size > 8  # or it would save nothing
        self._first, self._steps = Growing(start[None]), Growing(np.empty((0, 2)))
        self._marks, self._kept = [0], [start]
        self._recent: dict[int, Floats] = {}

    def __len__(self) -> int:
        return len(self._first) + len(self._steps)

    def extend(self, states: Floats, samples: Ints, rates: Floats) -> None:
        """Add updates. Those that cannot be repeated have no rate or no one sample."""
        if not len(states):
            return
        numbers = (len(self) + len(states)) * self.last.size
        made = np.isfinite(rates) & (samples >= 0)
        if len(self._steps) or (self.repeats and numbers > _BUDGET and made.all()):
            entries = np.arange(len(states)) + len(self)
            kept = ~made | (entries % SPAN == 0) | (entries == len(self._first))
            self._marks += entries[kept].tolist()
            self._kept += list(states[kept])
            self._steps.extend(np.column_stack([samples, rates]))
        else:
            limits.enforce(numbers, limits.RECORDED_NUMBERS, "recorded weights")
            # Large states soon fill the budget, and would be copied many times on the way.
            size = self.last.size
            self._first.extend(states, _BUDGET // size if self.repeats and size > _LARGE else 0)
        self.last = states[-1].copy()

    def take(self, entries: Ints) -> Floats:
        """These entries, stacked. In rising order is fastest."""
        if entries.max(initial=0) < len(self._first):
            return self._first.values[entries]
        return np.array([self[k] for k in entries.tolist()])

    def __getitem__(self, k: int) -> Floats:
        if k < len(self._first):
            return self._first.values[k]
        nearest = bisect_right(self._marks, k) - 1
        done = next((j for j in range(k, self._marks[nearest], -1) if j in self._recent), None)
        w = self._kept[nearest] if done is None else self._recent[done]
        if (len(self._recent) + SPAN) * w.size > _BUDGET / 2:
            self._recent.clear()
        rows, targets, _ = self.learner.task
        for j in range((done or self._marks[nearest]) + 1, k + 1):
            sample, rate = self._steps.values[j - len(self._first)].tolist()
            with np.errstate(all="ignore"):
                new = advance(self.learner, w, rows[int(sample)], targets[int(sample)], rate)
            assert new is not None
            w = self._recent[j] = new
        return w

    def on(self, learner: Learner) -> "Log":
        """The log, now that the rule has more samples."""
        self.learner = learner
        return self


class DualLog(Log):
    """An update changes one α, so three numbers say it all: i, αᵢ and b."""

    def __init__(self, learner: Learner, start: Floats) -> None:
        super().__init__(learner, start)
        self.repeats, self._first = False, Growing(np.zeros((1, 3)))

    def extend(self, states: Floats, samples: Ints, rates: Floats) -> None:
        if len(states):
            alphas = states[np.arange(len(states)), samples]
            self._first.extend(np.column_stack([samples, alphas, states[:, -1]]))
            self.last = states[-1].copy()

    def changes(self, entries: Ints) -> Floats:
        """The new α and b of each of these entries."""
        return self._first.values[entries, 1:]

    def take(self, entries: Ints) -> Floats:
        return np.array([self[k] for k in entries.tolist()])

    def __getitem__(self, k: int) -> Floats:
        w, steps = np.zeros(self.shape), self._first.values[: k + 1]
        np.maximum.at(w, steps[:, 0].astype(int), steps[:, 1])  # an α only grows
        w[-1] = steps[-1, 2]
        return w

    def on(self, learner: Learner) -> "Log":
        wider = DualLog(learner, np.zeros(len(learner.task.rows) + 1))
        wider._first = self._first
        wider.last = wider[len(self) - 1]
        return wider
