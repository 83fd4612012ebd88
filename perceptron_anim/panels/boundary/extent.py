"""What the boundary panel has in view: the data, and where it costs little the origin and w."""

import math
from typing import NamedTuple

import numpy as np

from ...basics.arrays import Floats


class Extent(NamedTuple):
    """The corners of a view, before any padding."""

    low: Floats
    high: Floats

    @classmethod
    def of(cls, points: Floats) -> "Extent":
        """Round these points. Along a constant feature it borrows the other's span."""
        low, high = points.min(axis=0), points.max(axis=0)
        centre, span = (low + high) / 2, high - low
        flat = span <= 1e-12 * np.abs(centre)
        if flat.all():
            span[:] = np.abs(centre).max() or 1
        else:
            span[flat] = np.maximum(span.max(), 1e-6 * np.abs(centre[flat]))
        return cls(np.where(flat, centre - span / 2, low), np.where(flat, centre + span / 2, high))

    @property
    def span(self) -> Floats:
        """Its width and height."""
        return self.high - self.low

    def including(self, points: Floats) -> "Extent":
        """Grown to hold these too."""
        return Extent(np.minimum(self.low, points.min(0)), np.maximum(self.high, points.max(0)))

    def share_of(self, wider: "Extent") -> float:
        """How much of a wider view it fills, the worse way."""
        return float((self.span / wider.span).min())


def arrow_scale(tips: Floats, view: Extent, least: float) -> float:
    """One factor on w for a whole run: 1 if w fits and can be seen, else a round number.

    Making room for the arrows must leave `view` at least the share `least` of the plane.
    """
    size = np.hypot(*tips.T).max() / view.span.max()
    if not size > 1e-290:
        return 1.0

    def fits(scale: float) -> bool:
        cornered = least < 1 and scale * size < 0.25  # better to grow the view than draw a speck
        return cornered or view.share_of(view.including(scale * tips)) >= least

    if size > 0.2 and fits(1):
        return 1.0
    top = math.ceil(-math.log10(size))
    scales = [float(f"{step}e{top - k}") for k in range(4) for step in (5, 2, 1)]
    return next((scale for scale in scales if scale * size <= 1 and fits(scale)), scales[-1])
