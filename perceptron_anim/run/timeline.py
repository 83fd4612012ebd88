"""Which states appear, and for how long."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..basics import checks, limits
from ..basics.arrays import Ints
from .record import Run

EVERY = ("update", "sample", "epoch")
MOST_SLIDES = 300

_SECONDS, _FRAMES = 25, 300  # the default budget; more frames buy more time
_OPENING, _SLOWEST, _SPEED_UP = 0.8, 1.6, 0.78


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

    @property
    def row(self) -> int:
        """The recorded row that printed numbers should come from."""
        return self.after if self.t > 0 else self.before


class Shot(NamedTuple):
    """One frame: a moment of each run, and how many ticks of 1/fps it lasts."""

    moments: tuple[Moment, ...]
    ticks: int = 1
    stop: bool = True  # not in mid-sweep


class _Beat(NamedTuple):
    """The ticks that one step gets: on the old state, and on each frame of the sweep."""

    lead: int
    sweep: tuple[int, ...]


@dataclass(frozen=True)
class Pace:
    """The settings of `animate` that decide the timing."""

    fps: float = 20
    every: str = "update"
    tween: int | None = None
    max_frames: int | None = _FRAMES
    hold: float = 2.0

    def __post_init__(self) -> None:
        checks.number("fps", self.fps, 0.1, 240)
        checks.choice("every", self.every, EVERY)
        checks.number("hold", self.hold, 0, 600)
        if self.tween is not None:
            checks.whole("tween", self.tween, 0, limits.FRAMES)
        if self.max_frames is not None:
            checks.whole("max_frames", self.max_frames, 2, limits.FRAMES)

    def ticks(self, seconds: float) -> int:
        """A duration in ticks, at least one."""
        return max(1, round(seconds * self.fps))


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
    kept, dense = np.arange(1, count + 1), min(count - 1, count // 8 + 1)
    return kept + ((total - count) * ((kept - dense).clip(0) / (count - dense)) ** 2.5).astype(int)


def plan(runs: Sequence[Run], pace: Pace) -> list[Shot]:
    """Every frame of an animation. The runs share one clock, which counts `pace.every`."""
    rows = [stops(run, pace.every) for run in runs]
    total = max(map(len, rows)) - 1
    ends = tuple(map(ending, runs))
    if not total:
        return [Shot(ends, pace.ticks(pace.hold))]

    def at(step: int, t: float) -> tuple[Moment, ...]:
        return tuple(
            moment(own, step, pace.every)._replace(t=t) if step < len(own) else end
            for own, end in zip(rows, ends)
        )

    automatic = pace.tween is None and pace.max_frames != 2
    jumpy = any(run.learner.mistake_driven for run in runs)
    beats = _watchable(total, pace, jumpy) if automatic else _even(total, pace)
    shots = [Shot(at(0, 1.0), pace.ticks(_OPENING) if automatic else 1)]
    for step, (lead, sweep) in zip(thin(total, len(beats)).tolist(), beats):
        if automatic and not any(map(_moves, runs, at(step, 1.0))):
            lead, sweep = 0, (min(lead + sum(sweep), pace.ticks(0.5)),)
        if lead:
            shots.append(Shot(at(step, 0.0), lead, stop=False))
        for k, ticks in enumerate(sweep, 1):
            t = k / len(sweep)
            shots.append(Shot(at(step, t * t * (3 - 2 * t)), ticks, stop=k == len(sweep)))
    if not automatic:  # with one frame a state, the last state must carry the verdict itself
        last = shots.pop().moments
        ends = tuple(m._replace(after=end.after, final=True) for m, end in zip(last, ends))
    return [*shots, Shot(ends, pace.ticks(pace.hold))]


def moment(rows: Ints, step: int, every: str = "update") -> Moment:
    """The end of a step, given a run's `stops`."""
    row = int(rows[step])
    if step == 0:
        return Moment(0, 0)
    return Moment(int(rows[step - 1]), row) if every == "epoch" else Moment(row - 1, row, visit=row)


def ending(run: Run) -> Moment:
    """The last state, at rest, with its verdict."""
    return Moment(len(run) - 1, len(run) - 1, final=True)


def _moves(run: Run, moment: Moment) -> bool:
    return bool(run.updates[moment.before] != run.updates[moment.after])


def _even(total: int, pace: Pace) -> list[_Beat]:
    frames, count = (pace.tween or 0) + 1, total
    if pace.max_frames is not None:
        if frames >= pace.max_frames:
            raise ValueError(f"tween={pace.tween} does not fit in max_frames={pace.max_frames}")
        count = min(total, (pace.max_frames - 1) // frames)
    limits.enforce(count * frames + 1, limits.FRAMES, "frames", "set max_frames to thin the run")
    return [_Beat(0, (1,) * frames)] * count


def _watchable(total: int, pace: Pace, jumpy: bool) -> list[_Beat]:
    """Start slowly and speed up, no further than it takes to fit; then leave steps out."""
    frames = pace.max_frames or _FRAMES
    ticks = pace.ticks(_SECONDS * max(1, frames / _FRAMES) - _OPENING)
    # A perceptron's line jumps, and needs a frame in between; a gradient step barely moves it.
    fastest = 0.15 if jumpy else 0.1
    smoothest = max(1, frames // 25)
    for floor in np.geomspace(_SLOWEST, fastest, 16):
        beats = _fill(total, pace, floor, smoothest, frames - 2, ticks)
        if len(beats) == total:
            return beats
    if pace.max_frames is None:
        limits.enforce(total + 2, limits.FRAMES, "frames", "set max_frames to thin the run")
        beats = _fill(total, pace, fastest, smoothest, limits.FRAMES - 2, np.inf)
        return beats if len(beats) == total else [_Beat(0, (1,))] * total
    return beats or [_Beat(0, (1,))]


def _fill(
    total: int, pace: Pace, floor: float, smoothest: int, frames: int, ticks: float
) -> list[_Beat]:
    """As many beats as the frames and ticks allow, none shorter than `floor` seconds."""
    beats: list[_Beat] = []
    while len(beats) < total:
        seconds = max(floor, _SLOWEST * _SPEED_UP ** len(beats))
        length = pace.ticks(seconds)
        lead = length // 4 if seconds >= 0.4 and smoothest > 1 else 0
        moving = max(1, round(length * (0.4 if lead else 0.6)))
        sweep = np.diff(np.linspace(0, moving, min(moving, smoothest) + 1).round()).astype(int)
        sweep[-1] += length - lead - moving
        frames, ticks = frames - len(sweep) - bool(lead), ticks - length
        if frames < 0 or ticks < 0:
            break
        beats.append(_Beat(lead, tuple(sweep.tolist())))
    return beats
