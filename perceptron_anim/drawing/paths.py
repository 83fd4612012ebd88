"""Paths of simple shapes."""

from typing import Any

import numpy as np
from matplotlib.path import Path


def polyline(*points: Any) -> Path:
    """The path through these points."""
    return Path(np.array(points, dtype=float))


def segments(ends: Any) -> Path | None:
    """Separate strokes, from an array of shape (count, 2, 2)."""
    return polygons(ends, close=False)


def polygons(corners: Any, *, close: bool = True) -> Path | None:
    """Separate polygons, from an array of shape (count, corners, 2)."""
    if not len(corners):
        return None
    corners = np.asarray(corners, dtype=float)
    if close:
        corners = np.concatenate([corners, corners[:, :1]], axis=1)
    codes = np.full(corners.shape[:2], Path.LINETO, dtype=Path.code_type)
    codes[:, 0] = Path.MOVETO
    if close:
        codes[:, -1] = Path.CLOSEPOLY
    return Path(corners.reshape(-1, 2), codes.ravel())


def rectangle(left: float, bottom: float, right: float, top: float) -> Path:
    """An upright rectangle, to be filled."""
    return polyline((left, bottom), (right, bottom), (right, top), (left, top), (left, bottom))


def arrow(tail: complex, tip: complex, width: float) -> Path | None:
    """An arrow's outline, to be filled. Points are x + yj, with both axes at one scale."""
    length = abs(tip - tail)
    if length < 0.5:
        return None
    head = min(3 * width + 5, 0.8 * length)
    along = (tip - tail) / length
    neck, side, wing = (
        tip - head * along,
        0.5j * width * along,
        1j * max(0.42 * head, width / 2) * along,
    )
    outline = tail + side, neck + side, neck + wing, tip, neck - wing, neck - side, tail - side
    return Path(np.array(outline).view(float).reshape(-1, 2))
