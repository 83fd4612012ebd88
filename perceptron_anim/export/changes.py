"""What changes from frame to frame, in the colours of one palette."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from .clip import Clip, Pixels
from .palette import Palette

_BRIDGE = 4
_STRIDES = np.arange(1, _BRIDGE)[:, None]


class Patch(NamedTuple):
    """Palette indices to lay over the frame before, where 0 lets it show through."""

    left: int
    top: int
    indices: NDArray[np.uint8]


class Screen:
    """What a viewer has been shown so far."""

    def __init__(self, clip: Clip) -> None:
        width, height = clip.size
        self.palette = Palette(clip.colours, clip.coarseness)
        self.shown = np.zeros((height, width), dtype=np.uint8)
        self._drawn = np.zeros(width * height, dtype="<u4")

    def show(self, pixels: Pixels, align: int = 1) -> Patch:
        """Move on to `pixels`. The patch is never empty, and starts at a multiple of `align`."""
        now, shown = pixels.view("<u4").reshape(-1), self.shown.reshape(-1)
        moved = np.flatnonzero(now != self._drawn)
        self._drawn[moved] = now.take(moved)
        indices = self.palette.indices(now.reshape(self.shown.shape), moved)
        changed = moved[indices != shown.take(moved)]
        shown[moved] = indices
        # Repainting a gap of a few pixels costs less than breaking the pattern to skip it.
        gaps = np.diff(changed)
        at = np.flatnonzero((gaps > 1) & (gaps <= _BRIDGE))
        bridged = np.minimum(changed[at] + _STRIDES, changed[at + 1])
        patch = np.zeros_like(self.shown)
        for painted in (changed, bridged):
            patch.put(painted, shown.take(painted))
        rows, columns = (_span(patch.max(axis=axis), align) for axis in (1, 0))
        return Patch(columns.start, rows.start, patch[rows, columns])

    def image(self, patch: Patch | None = None) -> Image.Image:
        """A patch with its transparency, or else the whole opaque picture, as a paletted image."""
        image = Image.fromarray(patch.indices if patch else self.shown.copy())
        image.putpalette(self.palette.table()[: 3 * len(self.palette.colours)])
        if patch:
            image.info["transparency"] = 0
        return image


def _span(line: NDArray[np.uint8], align: int) -> slice:
    used = np.flatnonzero(line)
    return slice(int(used[0]) // align * align, int(used[-1]) + 1) if len(used) else slice(0, 1)
