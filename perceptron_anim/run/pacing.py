"""Which states appear, and for how long."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..basics import checks, limits
from ..basics.arrays import Floats, Ints
from .motion import Motion
from .record import Run
from .timeline import EVERY, Moment, Shot, ending, moment, stops, thin

_SECONDS, _FRAMES = 25, 300  # the default budget; more frames buy more time
_OPENING, _RISE, _HOLD, _QUESTION = 0.8, 1.2, 2.0, 2.0
_FIRST, _SPEED_UP, _LEISURELY = 2.8, 0.75, 1.6
# WCAG allows three flashes a second, and a swing that swaps the regions is half of one.
_SWING = 0.4


@dataclass(frozen=True)
class Pace:
    """The settings of `animate` that decide the timing."""

    fps: float = 20
    every: str = "update"
    tween: int | None = None
    max_frames: int | None = _FRAMES
    hold: float | None = None
    duration: float | None = None
    ask: bool = False

    def __post_init__(self) -> None:
        checks.number("fps", self.fps, 0.1, 240)
        checks.choice("every", self.every, EVERY)
        if self.hold is not None:
            checks.number("hold", self.hold, 0, 600)
        if self.tween is not None:
            checks.whole("tween", self.tween, 0, limits.FRAMES)
        if self.max_frames is not None:
            checks.whole("max_frames", self.max_frames, 2, limits.FRAMES)
        if checks.flag("ask", self.ask) and self.every == "epoch":
            raise ValueError("ask is about one sample at a time, so it does not go with epochs")
        if self.duration is not None:
            checks.number("duration", self.duration, 0, 3600)
            if self.ticks(self.duration) < self.held + 2:
                raise ValueError(
                    f"a duration of {self.duration:g} s leaves no time before the hold"
                )

    def ticks(self, seconds: float) -> int:
        """A duration in ticks, at least one."""
        return max(1, round(seconds * self.fps))

    @property
    def held(self) -> int:
        """The ticks of the last frame."""
        usual = min(_HOLD, (self.duration or np.inf) / 4)
        return self.ticks(usual if self.hold is None else self.hold)


class _Frame(NamedTuple):
    """Part of a step, as the fields of a `Moment`."""

    ticks: int
    t: float = 0
    slide: float = 0
    asking: bool = False
    stop: bool = False


type _Beat = tuple[int, list[_Frame]]  # the step that it ends on, and its frames


def batch_size(run: Run) -> int:
    """How many samples make one of its steps."""
    return len(run.batches.get(1, [0]))


def usual_clock(runs: Sequence[Run]) -> str:
    """Updates, unless some runs take more samples to one than others do."""
    return "epoch" if len(set(map(batch_size, runs))) > 1 else "update"


def with_rise(runs: Sequence[Run], pace: Pace, arrows: bool = True) -> list[Shot]:
    """`plan`, after frames in which lifted samples rise, if the budget has room for them."""
    count = min(pace.ticks(_RISE), 40)
    if pace.tween is not None or pace.duration or (pace.max_frames or np.inf) < 4 * (count + 1):
        return plan(runs, pace, arrows)
    rest = replace(pace, max_frames=pace.max_frames and pace.max_frames - count)
    shots = plan(runs, rest, arrows)
    ticks = [pace.ticks(_OPENING), *[1] * (count - 1)]
    rise = [
        Shot((Moment(0, 0, slide=slide),) * len(runs), n, stop=False)
        for n, slide in zip(ticks, [0.0, *_ease(count)])
    ]
    return rise + shots


def plan(runs: Sequence[Run], pace: Pace, arrows: bool = True) -> list[Shot]:
    """Every frame of an animation. The runs share one clock, which counts `pace.every`.

    With `arrows`, a slow step in the plane has frames for x to slide to the tip of w.
    """
    if pace.every == "epoch" and any(len(run) > 1 and not run.epoch[-1] for run in runs):
        raise ValueError("this run has no epochs, so show it by update or by sample")
    if pace.every == "sample" and len(set(map(batch_size, runs))) > 1:
        raise ValueError("these runs have batches of different sizes, so compare them by epoch")
    rows = [stops(run, pace.every) for run in runs]
    total, ends = max(map(len, rows)) - 1, tuple(map(ending, runs))
    if not total:
        return [Shot(ends, pace.ticks(pace.duration) if pace.duration else pace.held)]
    if pace.ask and all(run.sample.max() < 0 for run in runs):
        raise ValueError("ask needs steps on one known sample each; pass sample= to record")

    def at(since: int, step: int) -> Iterator[Moment]:
        for own, end in zip(rows, ends):
            last = min(step, len(own) - 1)
            yield moment(own, last, pace.every, since) if since < last else end

    cramped = pace.max_frames == 2 or pace.ticks(pace.duration or 1e3) < pace.held + 3
    automatic = pace.tween is None and not cramped
    opening, beats = (
        _Watchable(runs, rows, pace, arrows).beats() if automatic else _even(total, pace)
    )
    shots, since = [Shot((Moment(0, 0),) * len(runs), opening)], 0
    for step, frames in beats:
        moments, since = list(at(since, step)), step
        for ticks, t, slide, asking, stop in frames:
            posed = (m if m.final else m._replace(t=t, slide=slide, asking=asking) for m in moments)
            shots.append(Shot(tuple(posed), ticks, stop))
    if not (automatic or pace.ask):  # with one frame a state, the last must carry the verdict too
        last = shots.pop().moments
        ends = tuple(m._replace(after=end.after, final=True) for m, end in zip(last, ends))
    if pace.duration and not automatic:
        shares = _share(pace.ticks(pace.duration) - pace.held, np.array([s.ticks for s in shots]))
        shots = [shot._replace(ticks=ticks) for shot, ticks in zip(shots, shares)]
    return [*shots, Shot(ends, pace.held)]


def _share(ticks: int, wanted: Floats | Ints, least: Ints | int = 1) -> list[int]:
    """Whole numbers that add up to `ticks`, as near in proportion to `wanted` as `least` allows."""
    floor = np.broadcast_to(least, len(wanted))
    extra = (wanted * ticks / wanted.sum() - floor).clip(1e-9)
    edges = np.round(extra.cumsum() / extra.sum() * max(0, ticks - floor.sum()))
    return (floor + np.diff(edges, prepend=0)).astype(int).tolist()


def _ease(count: int) -> list[float]:
    return [t * t * (3 - 2 * t) for t in (np.arange(1, count + 1) / count).tolist()]


def _questions(ticks: int) -> list[_Frame]:
    return [_Frame(ticks, asking=True, stop=True), _Frame(ticks, stop=True)]


def _even(total: int, pace: Pace) -> tuple[int, list[_Beat]]:
    sweep = [_Frame(1, t, 1, stop=t == 1) for t in _ease((pace.tween or 0) + 1)]
    each, room = len(sweep) + 2 * pace.ask, pace.max_frames or np.inf
    if pace.duration:
        room = min(room, pace.ticks(pace.duration) - pace.held + 1)
    if (count := int(min(total, (room - 1 - pace.ask) / each))) < 1:
        raise ValueError(f"a step of {each} frames does not fit in max_frames or the duration")
    limits.enforce(count * each + 1, limits.FRAMES, "frames", "set max_frames to thin the run")
    asked = _questions(pace.ticks(_QUESTION)) * pace.ask
    steps = pairwise([0, *thin(total, count).tolist()])
    return 1, [(step, asked * (step == since + 1) + sweep) for since, step in steps]


class _Watchable:
    """Start slowly and speed up, no further than it takes to fit; then sweep across some steps."""

    def __init__(self, runs: Sequence[Run], rows: Sequence[Ints], pace: Pace, arrows: bool) -> None:
        self.pace, self.total = pace, max(map(len, rows)) - 1
        self.arrows = arrows and any(run.log.shape == (3,) == (run.X.shape[1] + 1,) for run in runs)
        self.frames = (pace.max_frames or limits.FRAMES) - 2
        self.seconds = _SECONDS * max(1, (pace.max_frames or 0) / _FRAMES) - _OPENING
        self.opening = pace.ticks(_OPENING)
        self.least = 1 + 2 * pace.ask  # the frames of one step
        if pace.duration:
            self.opening = pace.ticks(min(_OPENING, pace.duration / 15))
            ticks = pace.ticks(pace.duration) - pace.held - self.opening
            self.seconds, self.frames = ticks / pace.fps, min(self.frames, ticks)
        elif pace.max_frames is None:
            advice = "set max_frames to thin the run"
            limits.enforce(self.total * self.least + 2, limits.FRAMES, "frames", advice)
        self.timed = pace.duration or not (pace.ask or pace.max_frames is None)
        if self.timed:
            self.frames = min(self.frames, pace.ticks(self.seconds))
        self.motion = Motion(
            runs, rows, self.frames if pace.max_frames or pace.duration else self.total
        )
        self.jumpy = any(run.learner.mistake_driven for run in runs)
        self.first = min(_FIRST, self.seconds / 5) if pace.duration else _FIRST

    def beats(self) -> tuple[int, list[_Beat]]:
        """The ticks of the opening frame, and the beats."""
        pace, (places, seconds) = self.pace, self._chosen()
        steps = self.motion.steps[places]
        single = np.diff(steps, prepend=0) == 1
        asked = single & (pace.ask and self.frames >= len(steps) + 2 * single.sum())
        wanted = (seconds + 2 * _QUESTION * asked) * pace.fps
        whole = round(self.seconds * pace.fps if pace.duration else wanted.sum())
        if self.timed:
            whole = min(whole, int(self.seconds * pace.fps + 1e-6))
        ticks = _share(whole, wanted, 1 + 2 * asked)
        moves = self.motion.between(np.append(0, places[:-1]), places) > 0
        for smoothness in [*np.geomspace(1, 0.02, 24).tolist(), 0]:
            frames = [
                self._frames(*step, smoothness)
                for step in zip(ticks, single.tolist(), asked.tolist(), moves.tolist())
            ]
            if sum(map(len, frames)) <= self.frames:
                break
        return self.opening, list(zip(steps.tolist(), frames))

    def _chosen(self) -> tuple[Ints, Floats]:
        """Places in the motion's steps, and the seconds of each."""
        places: Ints = np.arange(1, len(self.motion.steps))
        count = min(len(places), max(1, self.frames // self.least))
        if count == self.total:
            for floor in np.geomspace(_LEISURELY, 0.05, 20):
                if (seconds := self._seconds(places, floor)).sum() <= self.seconds:
                    return places, seconds
            if not self.timed:
                return places, seconds
        # Where steps must be skipped, those that are kept want a frame in mid-sweep.
        most, count = count if self.pace.ask else max(1, self.frames * 2 // 3), len(places)
        while True:
            places = thin(len(self.motion.steps) - 1, count)
            if not self.jumpy:
                places = self.motion.spread(count, 3)
            seconds = self._seconds(places, 0.1)
            fits = seconds.sum() <= self.seconds or not self.timed
            if count == 1 or (fits and len(places) <= most):
                return places, seconds
            count = count * 9 // 10

    def _seconds(self, places: Ints, floor: float) -> Floats:
        """The first steps are for reading, and no swing is quicker than the eye."""
        moves = self.motion.between(np.append(0, places[:-1]), places)
        order = np.arange(len(places))
        reading = self.first * _SPEED_UP ** order.clip(max=99)
        idle = (moves < 0.01) & (not self.jumpy or self.pace.every != "update")
        reading[idle] *= np.where(order[idle] < 3, 0.65, 0)
        reading[np.diff(self.motion.steps[places], prepend=0) > 1] = 0
        swing = np.minimum(_SWING, 0.05 + 0.1 * self.jumpy * ~idle + 1.5 * moves)
        return np.max([reading, swing, np.where(idle, min(floor, 0.5), floor)], axis=0)

    def _frames(
        self, ticks: int, single: bool, asked: bool, moves: bool, smoothness: float
    ) -> list[_Frame]:
        """One step: the sample and its score, x on its way to w, the sweep, and a rest."""
        pace, frames = self.pace, []
        if asked:
            frames = _questions(max(1, min(pace.ticks(_QUESTION), ticks // 3)))
            ticks -= 2 * frames[0].ticks
        slow = single and pace.every != "epoch" and ticks >= max(5, 0.6 * pace.fps) and smoothness
        read, slide = (ticks // 4 * (not asked), ticks // 4 * self.arrows) if slow else (0, 0)
        sweep = max(1, round(ticks * (0.28 if slow else 0.8)))
        frames += [_Frame(read)] * bool(read)
        slides = round(min(slide, 0.6 * pace.fps) * smoothness) * (ticks >= 0.9 * pace.fps)
        if slides > 1:
            frames += [
                _Frame(n, 0, u) for n, u in zip(_share(slide, np.ones(slides)), _ease(slides))
            ]
        sweeps = max(1, round(min(sweep, 0.6 * pace.fps if slow else sweep) * smoothness))
        sweeps = sweeps if moves or slow else 1
        frames += [_Frame(n, t, 1) for n, t in zip(_share(sweep, np.ones(sweeps)), _ease(sweeps))]
        rest = ticks - sum(frame.ticks for frame in frames[2 * asked : -1])
        return [*frames[:-1], _Frame(rest, 1, 1, stop=True)]
