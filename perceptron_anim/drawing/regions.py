"""Where a score is above a level, as paths. Scores are taken at `probes`, just past the view."""

from typing import Any, NamedTuple, Protocol

import numpy as np
from contourpy import contour_generator
from matplotlib.path import Path

from ..arrays import Floats
from .artists import polygons, segments

Bounds = tuple[float, float, float, float]  # left, bottom, right, top
OVERSCAN = 1.04


class Region(NamedTuple):
    """An area and its border. Either may be out of view."""

    area: Path | None
    border: Path | None


class Regions(Protocol):
    """Turns scores into regions."""

    probes: Floats

    def above(self, scores: Floats, level: float = 0) -> Region:
        """Where the score is greater than `level`."""
        ...

    def highest(self, scores: Floats) -> list[Region]:
        """Where each row of scores is the highest. On a tie the earlier row wins."""
        ...


def _overscan(bounds: Bounds) -> Bounds:
    """A little more than the view, so that line ends and outer borders are clipped away."""
    left, bottom, right, top = bounds
    x, y = (OVERSCAN - 1) / 2 * (right - left), (OVERSCAN - 1) / 2 * (top - bottom)
    return left - x, bottom - y, right + x, top + y


class HalfPlanes:
    """Exact regions of linear scores, from the four corners. No weight is ever divided by."""

    def __init__(self, bounds: Bounds) -> None:
        left, bottom, right, top = _overscan(bounds)
        self._corners = [[left, bottom], [right, bottom], [right, top], [left, top]]
        self.probes = np.array(self._corners)

    def above(self, scores: Floats, level: float = 0) -> Region:
        corners = [[*xy, score - level] for xy, score in zip(self._corners, scores.tolist())]
        kept, cuts = _clip(corners, [corner[2] for corner in corners])
        area = Path([vertex[:2] for vertex in kept]) if kept else None
        # Always from left to right, so that dashes do not flip with the sign.
        return Region(area, Path(sorted(cut[:2] for cut in cuts)) if len(cuts) == 2 else None)

    def highest(self, scores: Floats) -> list[Region]:
        corners = np.column_stack([self.probes, scores.T]).tolist()
        regions = []
        for k in range(2, len(scores) + 2):
            kept = corners
            for j in range(2, len(scores) + 2):
                leads = [vertex[k] - vertex[j] for vertex in kept]
                if j < k or any(leads):
                    kept, _ = _clip(kept, leads)
            outline = [vertex[:2] for vertex in kept]
            # Neighbours run along a shared edge in opposite ways, so this keeps it once.
            edges = [(a, b) for a, b in zip(outline, outline[1:] + outline[:1]) if a < b]
            regions.append(Region(polygons([outline] if kept else []), segments(edges)))
        return regions


def _clip(
    polygon: list[list[float]], scores: list[float]
) -> tuple[list[list[float]], list[list[float]]]:
    """Sutherland and Hodgman's clip to where the score is positive, and the cuts it made."""
    kept, cuts = [], []
    for k, (end, score) in enumerate(zip(polygon, scores)):
        start, previous = polygon[k - 1], scores[k - 1]
        if (previous > 0) != (score > 0):
            t = previous / (previous - score)
            cuts.append([a + t * (b - a) for a, b in zip(start, end)])
            kept.append(cuts[-1])
        if score > 0:
            kept.append(end)
    return kept, cuts


class Contours:
    """Regions of any smooth score, traced between the points of a grid."""

    def __init__(self, bounds: Bounds, columns: int, rows: int) -> None:
        left, bottom, right, top = _overscan(bounds)
        self._x, self._y = np.meshgrid(
            np.linspace(left, right, columns), np.linspace(bottom, top, rows)
        )
        self.probes = np.column_stack([self._x.ravel(), self._y.ravel()])

    def above(self, scores: Floats, level: float = 0) -> Region:
        if not np.isfinite(scores).all():
            scores = np.nan_to_num(scores, nan=-1e300, posinf=1e300, neginf=-1e300)
        z = scores.reshape(self._x.shape)
        over = z > level
        rows, columns = (np.flatnonzero(over.any(axis=axis)) for axis in (1, 0))
        if not len(rows):
            return Region(None, None)
        near = np.s_[max(0, rows[0] - 1) : rows[-1] + 2, max(0, columns[0] - 1) : columns[-1] + 2]
        tracer = contour_generator(
            self._x[near], self._y[near], z[near], fill_type="ChunkCombinedCode"
        )
        filled: Any = tracer.filled(level, np.inf)
        (points,), (codes,) = filled
        outline = Path(points, codes)
        return Region(outline, None if over.all() else outline)

    def highest(self, scores: Floats) -> list[Region]:
        best, second = scores[0], np.full_like(scores[0], -np.inf)
        for own in scores[1:]:
            best, second = np.maximum(best, own), np.maximum(second, np.minimum(best, own))
        lead, unclaimed, regions = np.maximum(best - second, 1e-300), True, []
        for own in scores:
            wins = (own == best) & unclaimed
            unclaimed &= ~wins
            regions.append(self.above(np.where(wins, lead, own - best)))
        return regions
