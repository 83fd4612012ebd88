"""Curves that grow from left to right, at a cost that does not grow with them."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox, Transform

from ..basics.arrays import Floats
from .artists import Area, Group, Marks, Painted, Pen, Symbol

_STRIDE = 6  # pixels by which the pasted part grows at a time


class _Grid(NamedTuple):
    """The curves' place in pixels."""

    box: Area
    across: list[float]  # each point's column
    reach: float  # of a stroke or a dot, from its middle
    stroke: float  # of a stroke alone


class Growth(Group):
    """Each row of `y` against `x` as far as it has come, with a dot at its tip.

    In pixels, the columns that the future cannot touch are pasted from a picture of the whole.
    """

    def __init__(
        self,
        pens: Sequence[Pen],
        dots: Sequence[Symbol],
        x: Floats,
        y: Floats,
        transform: Transform,
        clip: Bbox,
    ) -> None:
        self.pens, self.x, self.clip = pens, x, clip
        self.points = np.stack(np.broadcast_arrays(x, np.where(np.isinf(y), np.nan, y)), axis=-1)
        self.tips = _Present(self, dots, transform)
        super().__init__(_Past(self, transform), self.tips)
        self._grid_for = lru_cache(maxsize=1)(self._grid)
        self.show(0, 0, 0)

    def show(self, before: int, after: int, t: float) -> None:
        """Reach `t` of the way from one point to another. A curve may begin with the latter."""
        self.count, self.next = (after if t == 1 else before) + 1, after
        tips = self.points[:, self.count - 1]
        if 0 < t < 1:
            start = np.where(np.isnan(tips), self.points[:, after], tips)
            with np.errstate(all="ignore"):
                tips = (1 - t) * start + t * self.points[:, after]
        self.tips.points = tips

    def split(self) -> tuple[_Grid, int]:
        """Its place, and the column up to which it is pasted."""
        assert self.figure
        grid = self._grid_for(self.figure.dpi, self.tips.get_transform().get_matrix().tobytes())
        left, _, right, _ = grid.box
        settled = min(right, grid.across[self.count - 1] - grid.reach)
        if not max(left, grid.across[0]) < settled - _STRIDE:  # as on an axis that runs leftwards
            return grid, left
        return grid, int(settled) // _STRIDE * _STRIDE

    def _grid(self, dpi: float, place: bytes) -> _Grid:
        left, bottom, right, top = (math.floor(edge + 0.5) for edge in self.clip.extents)
        along = np.column_stack([self.x, np.ones(len(self.x))])
        across = self.tips.get_transform().transform(along)[:, 0].tolist()
        stroke = max(pen.width for pen in self.pens) / 2 * dpi / 100 + 1
        dot = max(dot.size for dot in self.tips.symbols) / 2 * dpi / 100 + 2
        return _Grid((left, bottom, right, top), across, max(stroke, dot), stroke)


class _Past(Painted):
    """The pasted columns of the solid curves."""

    def __init__(self, whole: Growth, transform: Transform) -> None:
        super().__init__(transform, whole.clip)
        self.whole = whole
        self._stroked: tuple[Any, Any] = (None, None)

    def look(self) -> tuple[Any, ...] | None:
        return (self.whole.split()[1],)

    def area(self, dpi: float) -> Area:
        ((left, bottom, _, top), *_), cut = self.whole.split()
        return left, bottom, cut, top

    def draw(self, renderer: RendererBase) -> None:
        grid, cut = self.whole.split()
        left, bottom, right, top = grid.box
        if cut == left or not isinstance(renderer, RendererAgg):
            return
        if self._stroked[0] is not grid:
            sheet = RendererAgg(right - left, max(1, top - bottom), renderer.dpi)
            moved = self.get_transform() + Affine2D().translate(-left, -bottom)
            for pen, points in zip(self.whole.pens, self.whole.points):
                gc, _ = self.context(sheet, pen)
                gc.set_clip_rectangle(None)
                sheet.draw_path(gc, Path(points[: 0 if pen.dashes else None]), moved)
            self._stroked = grid, np.asarray(sheet.buffer_rgba())[::-1].copy()
        renderer.draw_image(renderer.new_gc(), left, bottom, self._stroked[1][:, : cut - left])


class _Present(Marks):
    """The rest of them, the dashed ones from the start, and the dots."""

    def __init__(self, whole: Growth, dots: Sequence[Symbol], transform: Transform) -> None:
        shades = list(dict.fromkeys(dots))  # dots of one colour are drawn in one go
        super().__init__(shades, transform, whole.clip)
        self.whole, self.kinds = whole, np.array(list(map(shades.index, dots)))

    def look(self) -> tuple[Any, ...] | None:
        return self.whole.count, self.whole.next, self.points.tobytes()

    def area(self, dpi: float) -> Area | None:
        whole = self.whole
        ((left, bottom, right, top), across, reach, _), cut = whole.split()
        if cut == left or any(pen.dashes for pen in whole.pens):
            return None
        return cut, bottom - 1, math.ceil(min(right, across[whole.next]) + reach), top + 1

    def draw(self, renderer: RendererBase) -> None:
        whole, first, rest = self.whole, 0, self.whole.clip
        grid, cut = whole.split()
        if cut > grid.box[0] and isinstance(renderer, RendererAgg):
            first = max(0, bisect_left(grid.across, cut - grid.stroke) - 1)
            rest = Bbox([[cut, grid.box[1]], grid.box[2:]])
        for pen, points, tip in zip(whole.pens, whole.points, self.points):
            gc, _ = self.context(renderer, pen)
            gc.set_clip_rectangle(whole.clip if pen.dashes else rest)
            path = np.concatenate([points[0 if pen.dashes else first : whole.count], tip[None]])
            renderer.draw_path(gc, Path(path), self.get_transform())
            gc.restore()
        super().draw(renderer)
