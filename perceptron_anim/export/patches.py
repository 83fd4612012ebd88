"""The rectangle of a frame that differs from the frame before."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..basics.arrays import Ints

type Bytes = NDArray[np.uint8]
_BRIDGE = 48  # pixels


class Patch(NamedTuple):
    """Palette indices, where 0 lets the frame before show through.

    Nothing laid over a pixel can clear it, so a transparent clip's patch holds RGBA that replaces
    the whole rectangle.
    """

    pixels: Bytes
    corner: tuple[int, int] = (0, 0)  # left, top


def bridge(sheet: Bytes, shown: NDArray[np.integer], starts: Ints, stops: Ints) -> None:
    """Paint the short gaps of one colour, which costs less than breaking the pattern to skip them.

    The low bytes of `shown` are the indices that the viewer has.
    """

    def at(positions: Ints) -> Bytes:
        return shown.take(positions).astype(np.uint8)

    gaps, colours = starts[1:] - stops[:-1], at(stops[:-1])
    near = ((gaps <= _BRIDGE) & (colours == at(starts[1:] - 1))).nonzero()[0]
    gaps, colours = gaps.take(near), colours.take(near)
    ends = gaps.cumsum()
    inside = (starts.take(near + 1) - ends).repeat(gaps)
    inside += np.arange(len(inside))
    uneven = (at(inside) != colours.repeat(gaps)).nonzero()[0]
    colours[ends.searchsorted(uneven, "right")] = 0
    sheet.ravel()[inside] = colours.repeat(gaps)


def cut(picture: Bytes, starts: Ints, stops: Ints, align: int) -> Patch:
    """A copy of the rectangle around these stretches."""
    if not len(starts):
        return Patch(picture[:1, :1].copy())
    width = picture.shape[1]
    lines = starts // width * width  # several times quicker than a remainder
    left, right = int((starts - lines).min()), int((stops - lines).max())
    left *= right <= width  # a stretch may run on into the next row
    top, bottom = int(starts[0]) // width, (int(stops[-1]) - 1) // width + 1
    left, top = left - left % align, top - top % align
    return Patch(picture[top:bottom, left:right].copy(), (left, top))
