"""Models made from all of the working weights so far, and not just the latest.

One is shared by a run's snapshots, so that none starts over, and keeps a summary, never a state
for every visit.
"""

from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from ..basics.arrays import Floats, Growing, Ints

if TYPE_CHECKING:
    from ..run.record import Run

_SPAN = 128  # updates between two of the running sums that are kept
_HEADROOM = 2**25  # more than the most visits, so a sum cannot overflow; and exact to divide by


class Vote:
    """The vote of them all, whose state is just the row."""

    def states(self, run: "Run", rows: Ints) -> Floats:
        """These rows."""
        return (rows % len(run))[:, None].astype(float)


class Best:
    """The first weights with the fewest errors so far."""

    def __init__(self) -> None:
        self._fewest, self._holder = np.inf, Growing([], int)

    def states(self, run: "Run", rows: Ints) -> Floats:
        """The weights in the pocket in these rows."""
        fresh = np.arange(len(self._holder), run.updates[rows].max() + 1)
        if len(fresh):
            errors = run.errors_at(run.row_of(fresh), working=True)
            fewest = np.minimum.accumulate(np.append(self._fewest, errors))
            pocketed = np.where(np.diff(fewest) < 0, fresh, self._holder.values[-1:].sum())
            self._holder.extend(np.maximum.accumulate(pocketed))
            self._fewest = fewest[-1]
        return run.log.take(self._holder.values[run.updates[rows]])


class Mean:
    """The mean of the weights over all visits so far. The start is no visit."""

    def __init__(self) -> None:
        self._sums: list[Floats | float] = [0.0]  # over the visits before every _SPAN-th update
        self._last: tuple[range, Floats] = range(0), np.empty(0)

    def states(self, run: "Run", rows: Ints) -> Floats:
        """The means in these rows."""
        rows, updates = np.where(rows < 0, rows + len(run), rows), run.updates[rows]
        spans, means = updates // _SPAN, np.empty((len(rows), *run.log.shape))
        for span in np.unique(spans).tolist():
            while len(self._sums) <= span:
                self._sums.append(self._before(run, len(self._sums) - 1)[-1].copy())
            row, update = rows[here := spans == span], updates[here]
            w, before = run.log.take(update), self._before(run, span)[update % _SPAN]
            lasted = row + 1 - run.row_of(update).clip(1)
            mean = ((before.T + w.T / _HEADROOM * lasted) / row.clip(1) * _HEADROOM).T
            means[here] = np.where(update.astype(bool), mean.T, w.T).T
        return means

    def _before(self, run: "Run", span: int) -> Floats:
        """The sum over the visits before each update of a span, and before the next span."""
        updates = range(span * _SPAN, min((span + 1) * _SPAN, int(run.updates[-1])) + 1)
        if updates != self._last[0]:
            lasted = np.diff(run.row_of(np.array(updates)).clip(1), prepend=0)
            sums = run.log.take(np.array(updates).clip(1) - 1)
            np.multiply(sums.T, lasted / _HEADROOM, out=sums.T)
            sums[0] = self._sums[span]
            if sums[0].size < _SPAN:
                sums.cumsum(axis=0, out=sums)
            else:  # `cumsum` would go down each column in turn
                for earlier, later in pairwise(sums):
                    later += earlier
            self._last = updates, sums
        return self._last[1]


type Report = Best | Mean | Vote
