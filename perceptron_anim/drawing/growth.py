"""Curves that grow from left to right, at a cost that does not grow with them."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox, Transform

from ..basics.arrays import Floats
from .artists import Painted, Pen

_FEW = 60  # vertices, which are stroked faster than a picture of them is pasted


class Growth(Painted):
    """The first `count` points of each row of `y` against `x`, and then on to `tips`."""

    def __init__(
        self, pens: Sequence[Pen], x: Floats, y: Floats, transform: Transform, clip: Bbox
    ) -> None:
        super().__init__(transform, clip)
        self.pens, self.x, self.box = pens, x, clip
        self.points = np.stack(np.broadcast_arrays(x, np.where(np.isinf(y), np.nan, y)), axis=-1)
        self.count, self.tips = 1, self.points[:, 0]
        self._stroked: tuple[Any, Any, Any] = (None, None, None)

    def draw(self, renderer: RendererBase) -> None:
        first, rest = 0, self.box
        if isinstance(renderer, RendererAgg) and self.count * len(self.pens) > _FEW:
            first, rest = self._paste(renderer)
        for pen, points, tip in zip(self.pens, self.points, self.tips):
            gc, _ = self.context(renderer, pen)
            gc.set_clip_rectangle(self.box if pen.dashes else rest)
            path = np.concatenate([points[0 if pen.dashes else first : self.count], tip[None]])
            renderer.draw_path(gc, Path(path), self.get_transform())
            gc.restore()

    def _paste(self, renderer: RendererAgg) -> tuple[int, Bbox]:
        """Paste the columns that the future cannot touch. The rest is to stroke, from a point."""
        transform, box = self.get_transform(), self.box
        left, bottom, right, top = (math.floor(edge + 0.5) for edge in box.extents)
        if self._stroked[0] != (
            key := (left, bottom, right, top, transform.get_matrix().tobytes())
        ):
            whole = RendererAgg(max(1, right - left), max(1, top - bottom), renderer.dpi)
            moved = transform + Affine2D().translate(-left, -bottom)
            for pen, points in zip(self.pens, self.points):
                gc, _ = self.context(whole, pen)
                gc.set_clip_rectangle(None)
                whole.draw_path(gc, Path(points[: 0 if pen.dashes else None]), moved)
            across = transform.transform(np.column_stack([self.x, np.ones(len(self.x))]))[:, 0]
            self._stroked = key, np.asarray(whole.buffer_rgba())[::-1].copy(), across
        _, picture, across = self._stroked
        reach = max(pen.width for pen in self.pens) * renderer.dpi / 100 + 1
        if not left < (edge := min(right, across[self.count - 1] - reach)) - 1 > across[0]:
            return 0, box
        cut = math.floor(edge)
        renderer.draw_image(renderer.new_gc(), left, bottom, picture[:, : cut - left])
        first = max(0, int(across.searchsorted(cut - reach)) - 1)
        return first, Bbox([[cut, bottom], [right, top]])
