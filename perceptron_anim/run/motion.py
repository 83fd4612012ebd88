"""How far the picture moves between steps, so that time can go where it does."""

from collections.abc import Sequence

import numpy as np

from ..basics.arrays import Floats, Ints
from .record import Run
from .timeline import thin

_STEPS, _PROBES = 600, 150


class Motion:
    """What each run says of some points at each of `steps`, which start at 0."""

    def __init__(self, runs: Sequence[Run], rows: Sequence[Ints], most: int) -> None:
        self.steps = np.append(0, thin(max(map(len, rows)) - 1, max(most, _STEPS)))
        self._answers = [
            _answers(run, own[self.steps.clip(max=len(own) - 1)]) for run, own in zip(runs, rows)
        ]

    def between(self, first: Ints | int, second: Ints | int) -> Floats:
        """The share of the plane that changes class, or of the view that a fitted line crosses."""
        gaps = (np.abs(answers[first] - answers[second]).clip(max=1) for answers in self._answers)
        return np.max([gap.mean(axis=-1) for gap in gaps], axis=0)

    def spread(self, count: int, dense: int) -> Ints:
        """Up to `count` places in `steps`: the first few, then most where the model gains."""
        last = len(self.steps) - 1
        dense = min(dense, count - 1)
        # Its distance from the end is no measure once it only wobbles, but the least so far is.
        left = np.minimum.accumulate(self.between(np.arange(dense, last + 1), last))
        gain = 0.9 * (1 - left / (left[0] or 1)) + 0.1 * np.linspace(0, 1, len(left))
        places = gain.searchsorted(np.linspace(gain[0], gain[-1], count - dense + 1)[1:])
        return np.union1d(np.arange(1, dense + 1), dense + places.clip(1, last - dense))


def _answers(run: Run, rows: Ints) -> Floats:
    X = run.X[:: len(run.X) // _PROBES + 1]
    if X.shape[1] <= 2:  # the shading moves even where no sample changes sides
        low, high = X.min(axis=0), X.max(axis=0)
        reach = np.where(high > low, high - low, np.abs(high) + 1)
        shares = np.random.default_rng(0).uniform(-0.1, 1.1, (_PROBES, X.shape[1]))
        X = np.vstack([X, low + shares * reach])
    score = run.working.scorer(X)
    scores = (score(run.working.state(row)) for row in rows.tolist())
    if not run.model.regression:
        return np.array([run.model.decide(some) for some in scores], dtype=np.int8)
    heights = np.nan_to_num(np.array(list(scores))) - run.task.targets.mean()
    span = np.ptp(run.task.targets) or 1
    return heights.clip(-2 * span, 2 * span) / span
