"""Where a score is above a level, as paths. Scores are taken at `probes`, just past the view."""

from typing import Any, NamedTuple, Protocol

import numpy as np
from matplotlib.path import Path

from ..basics.arrays import Bools, Floats
from .paths import segments

type Bounds = tuple[float, float, float, float]  # left, bottom, right, top
type Window = tuple[slice, slice]
OVERSCAN = 1.04


class Region(NamedTuple):
    """An area and its border. Either may be out of view."""

    area: Path | None
    border: Path | None


class Partition(NamedTuple):
    """Areas that share out the view, and the borders between them, each of which is drawn once."""

    areas: list[Path | None]
    border: Path | None


class Regions(Protocol):
    """Turns scores into regions."""

    probes: Floats

    def above(self, scores: Floats, level: float = 0) -> Region:
        """Where the score is greater than `level`."""
        ...

    def highest(self, scores: Floats) -> Partition:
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
        kept, cuts = clipped(corners, [corner[2] for corner in corners])
        area = Path([vertex[:2] for vertex in kept]) if kept else None
        # Always from left to right, so that dashes do not flip with the sign.
        return Region(area, Path(sorted(cut[:2] for cut in cuts)) if len(cuts) == 2 else None)

    def highest(self, scores: Floats) -> Partition:
        corners = np.column_stack([self.probes, scores.T]).tolist()
        areas, edges = [], []
        for k in range(2, len(scores) + 2):
            kept = corners
            for j in range(2, len(scores) + 2):
                leads = [vertex[k] - vertex[j] for vertex in kept]
                if j < k or any(leads):
                    kept, _ = clipped(kept, leads)
            outline = [vertex[:2] for vertex in kept]
            # Neighbours run along a shared edge in opposite ways, so this keeps it once.
            edges += [(a, b) for a, b in zip(outline, outline[1:] + outline[:1]) if a < b]
            areas.append(Path(outline) if kept else None)
        return Partition(areas, segments(edges))


def clipped(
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
    """Regions of any score, traced between the points of a grid.

    A `stepped` one does not say where between two points it changes, so its stairs are blurred.
    """

    def __init__(self, bounds: Bounds, columns: int, rows: int, stepped: bool = False) -> None:
        self._stepped = stepped
        left, bottom, right, top = _overscan(bounds)
        self._x, self._y = np.meshgrid(
            np.linspace(left, right, columns), np.linspace(bottom, top, rows)
        )
        self.probes = np.column_stack([self._x.ravel(), self._y.ravel()])

    def above(self, scores: Floats, level: float = 0) -> Region:
        z = self._on_grid(scores)
        if self._stepped:
            z, level = _blurred(z > level), 0.5
        over = z > level
        if not over.any():
            return Region(None, None)
        near = _window(over)
        area = self._trace(z[near], near, level)
        # Left open, a path is one that matplotlib will simplify before it strokes it.
        border = Path(area.vertices, np.minimum(area.codes, Path.LINETO))
        return Region(area, None if over.all() else border)

    def highest(self, scores: Floats) -> Partition:
        grids = self._on_grid(scores)
        if self._stepped:
            grids = _blurred(grids.argmax(axis=0) == np.arange(len(grids))[:, None, None])
        best, second = grids[0], np.full_like(grids[0], -np.inf)
        winner = np.zeros(best.shape, np.int8)
        for k, own in enumerate(grids[1:], 1):
            winner[own > best] = k
            best, second = np.maximum(best, own), np.maximum(second, np.minimum(best, own))
        areas: list[Path | None] = [None] * len(grids)
        for k, own in enumerate(grids):
            if (wins := winner == k).any():
                near = _window(wins)
                lead = np.maximum(own[near] - second[near], 1e-300)
                areas[k] = self._trace(np.where(wins[near], lead, own[near] - best[near]), near, 0)
        outlines = [area for area in areas if area is not None]
        return Partition(areas, _shared_once(outlines) if len(outlines) > 1 else None)

    def _on_grid(self, scores: Floats) -> Floats:
        if not np.isfinite(scores).all():
            scores = np.nan_to_num(scores, nan=-1e300, posinf=1e300, neginf=-1e300)
        return scores.reshape(*scores.shape[:-1], *self._x.shape)

    def _trace(self, z: Floats, near: Window, level: float) -> Path:
        """Where `z`, the scores in a window of the grid, is above `level`."""
        from contourpy import contour_generator

        tracer: Any = contour_generator(
            self._x[near], self._y[near], z, corner_mask=False, fill_type="ChunkCombinedCode"
        )
        (points,), (codes,) = tracer.filled(level, np.inf)
        return Path(points, codes)


def _blurred(inside: Bools) -> Floats:
    from scipy.ndimage import gaussian_filter

    return gaussian_filter(inside.astype(float), 1.1, mode="nearest", axes=(-2, -1))


def _window(inside: Bools) -> Window:
    """The rows and columns that hold all that is inside, with one to spare all round."""
    rows, columns = (np.flatnonzero(inside.any(axis=axis)) for axis in (1, 0))
    return slice(max(0, rows[0] - 1), rows[-1] + 2), slice(max(0, columns[0] - 1), columns[-1] + 2)


def _shared_once(outlines: list[Path]) -> Path:
    """Neighbours run along a shared border in opposite ways, so keep the steps that go right.

    One more step at either end of each stretch closes the gap where three areas meet.
    """
    points = np.concatenate([outline.vertices for outline in outlines])
    joined = np.concatenate([outline.codes != Path.MOVETO for outline in outlines])
    across, up = (points - np.roll(points, 1, axis=0)).T
    forward = joined & (np.where(across, across, up) > 0)
    drawn = joined & (forward | np.roll(forward, 1) | np.roll(forward, -1))
    needed = drawn | np.roll(drawn, -1)
    return Path(points[needed], np.where(drawn[needed], Path.LINETO, Path.MOVETO))
