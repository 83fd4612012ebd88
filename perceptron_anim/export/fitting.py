"""Making a clip fit a budget, by giving up the least visible quality first."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

import numpy as np

from .clip import Clip, Frame, Size
from .formats import Format
from .targets import Budget

_LEGIBLE = 480  # pixels on the longer side, below which a frame's text cannot be read
# A clicker takes a short run step by step. Of a longer one it takes a few, then plays the rest.
_SHORT, _FEW = 8, 3


def ends(frames: Sequence[Frame]) -> set[int]:
    """Where each part's first and last frames are. They always stay."""
    joints = [k for k in range(1, len(frames)) if frames[k].part != frames[k - 1].part]
    return {0, *joints, *(k - 1 for k in joints), len(frames) - 1}


def stops(frames: Sequence[Frame]) -> list[int]:
    """Where the frames worth most are: the stops and the ends."""
    return sorted(ends(frames).union(k for k, frame in enumerate(frames) if frame.stop))


def cues(frames: Sequence[Frame]) -> list[int]:
    """The stops that a clicker rests at."""
    found = []
    for _, group in groupby(stops(frames), lambda k: frames[k].part):
        *inner, last = group
        most = _SHORT if frames[last].step <= _SHORT else _FEW
        found += [*inner[:1], *(k for k in inner[1:] if frames[k].step <= most), last]
    return found


def thinned(clip: Clip, count: int) -> Clip:
    """At most `count` frames, stops last to go. The frame before takes a dropped one's time."""
    frames = clip.frames
    if count >= len(frames):
        return clip
    kept = stops(frames)
    between = sorted(set(range(len(frames))) - set(kept))
    joints = ends(frames) - {0, len(frames) - 1}
    kept = [*joints, *_spread([k for k in kept if k not in joints], max(2, count - len(joints)))]
    for held in (True, False):  # a frame that stays for a while is missed more
        kept += _spread([k for k in between if (frames[k].ticks > 1) == held], count - len(kept))
    spans = pairwise([*sorted(kept), len(frames)])
    merged = [frames[a]._replace(ticks=sum(f.ticks for f in frames[a:b])) for a, b in spans]
    return replace(clip, frames=merged)


def ladder(clip: Clip, form: Format, budget: Budget) -> Iterator[Clip]:
    """The best version of `clip` within the budget's frames and pixels, then ever cheaper ones."""
    needed = len(stops(clip.frames))
    width, height = clip.size
    scale = min(1, budget.width / width, budget.height / height)
    room = max(needed, budget.pixels / (width * height * scale**2))
    full, count = clip, int(min(len(clip.frames), budget.frames, room))
    scale = min(scale, math.sqrt(budget.pixels / (width * height * count)))
    clip = replace(thinned(full, count), size=_scaled(full.size, scale, budget))
    yield clip

    for coarseness in range(clip.coarseness + 1, form.coarsening.steps + 1):
        yield (clip := replace(clip, coarseness=coarseness))
    between = count - needed
    for left in dict.fromkeys(between * k // 6 for k in (4, 3, 2, 1, 0) if between > 0):
        yield (clip := replace(clip, frames=thinned(full, needed + left).frames))
    while form.raster and max(clip.size) > _LEGIBLE:
        scale = max(scale * 0.88, _LEGIBLE / max(full.size))
        yield (clip := replace(clip, size=_scaled(full.size, scale, budget)))
    while len(clip.frames) > len(ends(clip.frames)):
        yield (clip := replace(clip, frames=thinned(full, len(clip.frames) * 4 // 5).frames))


def search(
    rungs: Sequence[Clip], form: Format, limit: float, write: Callable[[int], int]
) -> int | None:
    """The earliest rung found to fit, or None. `write` tries a rung and returns its bytes.

    Each attempt scales a rough guess at every rung's size, which picks the next to try.
    """
    weights = [_weight(clip) * form.coarsening.share**clip.coarseness for clip in rungs]
    best, untried, k = None, range(len(rungs)), 0
    while True:
        written = write(k)
        if written <= limit:
            best, untried = k, range(untried.start, k)
        else:
            untried = range(k + 1, untried.stop)
        likely = [j for j in untried if written * weights[j] <= limit * weights[k]]
        if not untried or (best is not None and not likely):
            return best
        k = likely[0] if likely else untried[-1]


def losses(asked: Clip, made: Clip, form: Format) -> list[str]:
    """What `made` gave up, in words."""
    lost_stops = len(stops(asked.frames)) - len(stops(made.frames))
    lost_between = len(asked.frames) - len(made.frames) - lost_stops
    between = len(asked.frames) - len(stops(asked.frames))
    changes = {
        form.coarsening.loss: made.coarseness > asked.coarseness,
        f"{lost_between:,} of {between:,} in-between frames dropped": lost_between,
        "{}×{} instead of {}×{}".format(*made.size, *asked.size): made.size != asked.size,
        f"{lost_stops:,} of {len(stops(asked.frames)):,} steps dropped": lost_stops,
    }
    return [words for words, happened in changes.items() if happened]


def _spread(items: list[int], count: int) -> list[int]:
    """Up to `count` of `items`, evenly spaced from the first to the last."""
    places = np.linspace(0, len(items) - 1, max(0, min(count, len(items))))
    return [items[round(place)] for place in places]


def _scaled(size: Size, scale: float, budget: Budget) -> Size:
    """Smaller, with even sides, which video needs, and not rounded into a refused shape."""
    width, height = (max(2, int(side * scale + 1e-6) // 2 * 2) for side in size)
    longest = budget.aspect * min(width, height)
    return size if scale == 1 else (int(min(width, longest)), int(min(height, longest)))


def _weight(clip: Clip) -> float:
    """Roughly in proportion to the bytes. Outlines cost, not areas; sparser frames differ more."""
    return len(clip.frames) ** 0.8 * math.prod(clip.size) ** 0.65
