"""What a frame shows of a run, and the rows at which a run's clock strikes."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from ..basics.arrays import Ints
from .record import Run

EVERY = ("update", "sample", "epoch")
MOST_SLIDES = 300
_GLANCE = 0.08  # seconds


class Moment(NamedTuple):
    """What one run shows in one frame. The numbers are rows of its `History`."""

    before: int
    after: int
    t: float = 1.0
    """How far the sweep from `before` to `after` has come, from 0 to 1."""
    visit: int | None = None
    """The row whose sample is in the spotlight, if any."""
    final: bool = False
    """Whether the run is over and gives its verdict."""
    slide: float = 1.0
    """Before the sweep: how far x has come on its way to the tip of w, from 0 to 1."""
    asking: bool = False
    """Whether the sample is a question to the room, so that no answer may be shown."""
    fleeting: bool = False
    """Whether the step passes too quickly for words that come and go with it to be read."""

    @property
    def row(self) -> int:
        """The recorded row that printed numbers should come from."""
        return self.after if self.t > 0 else self.before


class Shot(NamedTuple):
    """One frame: a moment of each run, and how many ticks of 1/fps it lasts."""

    moments: tuple[Moment, ...]
    ticks: int = 1
    stop: bool = True  # not in mid-sweep


def stops(run: Run, every: str) -> Ints:
    """The rows at which the clock strikes, starting with row 0."""
    if every == "sample":
        return np.arange(len(run))
    strikes = run.updated.copy() if every == "update" else np.diff(run.epoch, append=-1) != 0
    strikes[0] = True
    return np.flatnonzero(strikes)


def thin(total: int, count: int) -> Ints:
    """`count` of the steps 1 to `total`: the first ones all, then ever sparser, and the last."""
    if count >= total:
        return np.arange(1, total + 1)
    kept, dense = np.arange(1, count + 1), min(count - 1, max(3, count // 8 + 1))
    return kept + ((total - count) * ((kept - dense).clip(0) / (count - dense)) ** 2.5).astype(int)


def moment(rows: Ints, step: int, every: str = "update", since: int | None = None) -> Moment:
    """The end of a step, given a run's `stops`. It takes in all steps `since` an earlier one."""
    row, since = int(rows[step]), step - 1 if since is None else since
    if step == 0:
        return Moment(0, 0)
    if every == "epoch" or since < step - 1:
        return Moment(int(rows[since]), row)
    return Moment(row - 1, row, visit=row)


def whole_step(moment: Moment) -> Moment:
    """The end of the step that a moment is part of."""
    return moment._replace(t=1.0, slide=1.0, asking=False)


def ending(run: Run) -> Moment:
    """The last state, at rest, with its verdict."""
    return Moment(len(run) - 1, len(run) - 1, final=True)


def glanced(shots: Sequence[Shot], fps: float) -> Iterator[Shot]:
    """The shots, with each step marked that passes too quickly to be read."""
    for _, group in groupby(shots, key=lambda shot: [m[:2] for m in shot.moments]):
        step = list(group)
        fleeting = sum(shot.ticks for shot in step) < _GLANCE * fps and step[-1] is not shots[-1]
        for shot in step:
            moments = (m._replace(fleeting=True) for m in shot.moments)
            yield shot._replace(moments=tuple(moments)) if fleeting else shot
