"""The cube from −1 to 1 in parallel projection: a plane's cut through it, and markers in depth."""

import math
from collections.abc import Iterable
from itertools import combinations, product

import numpy as np

from ..basics.arrays import Floats, Ints
from .artists import Marks

CORNERS = np.array(list(product((-1.0, 1.0), repeat=3)))
_EDGES = np.array([(a, b) for a, b in combinations(range(8), 2) if (a ^ b).bit_count() == 1])
_LAYERS = 120  # in a larger crowd, neighbours in depth share a layer


def eye(azimuth: float, elevation: float) -> Floats:
    """The directions right, up and towards the viewer, as rows. Angles are in degrees."""
    turn, tilt = math.radians(azimuth), math.radians(elevation)
    (c, s), (level, high) = ((math.cos(angle), math.sin(angle)) for angle in (turn, tilt))
    return np.array([(-s, c, 0), (-high * c, -high * s, level), (level * c, level * s, high)])


def section(scores: Floats) -> Floats | None:
    """The polygon in which a linear score is 0, given its values at the `CORNERS`."""
    if not (np.isfinite(scores).all() and scores.min() < 0 < scores.max()):
        return None
    scores = scores / np.abs(scores).max()
    above = scores[_EDGES] > 0
    crossed = above[:, 0] != above[:, 1]
    first, second = _EDGES[crossed].T
    share = scores[first] / (scores[first] - scores[second])
    points = CORNERS[first] + share[:, None] * (CORNERS[second] - CORNERS[first])
    # Seen along the axis nearest its normal, the polygon is never edge on.
    along = int(np.abs(scores @ CORNERS).argmax())
    flat = points - points.mean(axis=0)
    return points[np.argsort(np.arctan2(flat[:, along - 1], flat[:, along - 2]))]


def far_to_near(depth: Floats, kinds: Ints) -> Ints:
    """The order in which to paint markers."""
    layer = np.empty(len(depth), dtype=int)
    layers = _LAYERS if len(depth) <= 3 * _LAYERS else _LAYERS // 4
    layer[np.argsort(depth, kind="stable")] = np.arange(len(depth)) * layers // max(1, len(depth))
    return np.lexsort((kinds, layer))


class Pile(Marks):
    """Markers painted in the order given, where `Marks` paints one kind after another."""

    def _batches(self) -> Iterable[tuple[int, Floats]]:
        assert self.kinds is not None
        starts = np.flatnonzero(np.diff(self.kinds, prepend=-2))
        runs = zip(self.kinds[starts].tolist(), starts.tolist(), [*starts[1:].tolist(), None])
        return ((kind, self.points[start:end]) for kind, start, end in runs if kind >= 0)
