"""What changes from frame to frame, in the colours of one palette."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from .clip import Clip, Pixels
from .palette import BACKGROUND, Palette

_BRIDGE = 4
_STRIDES = np.arange(1, _BRIDGE)[:, None]


class Patch(NamedTuple):
    """Palette indices to lay over the frame before, where 0 lets it show through."""

    indices: NDArray[np.uint8]  # of the whole frame, and 0 outside `box`
    box: tuple[int, int, int, int]  # left, top, right, bottom

    @property
    def cropped(self) -> NDArray[np.uint8]:
        """The indices inside `box`."""
        left, top, right, bottom = self.box
        return self.indices[top:bottom, left:right]


class Screen:
    """What a viewer has been shown so far."""

    def __init__(self, clip: Clip) -> None:
        width, height = clip.size
        self.palette = Palette(clip.colours, clip.coarseness)
        # Most of the first frame is background, which then needs no looking up.
        background = int.from_bytes(bytes.fromhex(f"{clip.background[1:]}ff"), "little")
        self.shown = np.full((height, width), BACKGROUND, np.uint8)
        self._drawn, self._begun = np.full(width * height, background, "<u4"), False

    def show(self, pixels: Pixels, align: int = 1) -> Patch:
        """Move on to `pixels`. The patch is never empty, and starts at a multiple of `align`."""
        frame, shown = pixels.view("<u4")[..., 0], self.shown.reshape(-1)
        moved = np.flatnonzero(frame.reshape(-1) != self._drawn)
        self._drawn[moved] = colours = frame.take(moved)
        indices = self.palette.indices(colours, frame, moved)
        changed = moved[indices != shown.take(moved)]
        shown[moved] = indices
        if self._begun:
            return self._patch(changed, align)
        self._begun = True
        return Patch(self.shown.copy(), (0, 0, frame.shape[1], frame.shape[0]))

    def _patch(self, changed: NDArray[np.intp], align: int) -> Patch:
        # Repainting a gap of a few pixels costs less than breaking the pattern to skip it.
        gaps = np.diff(changed)
        at = np.flatnonzero((gaps > 1) & (gaps <= _BRIDGE))
        bridged = np.minimum(changed[at] + _STRIDES, changed[at + 1])
        patch = np.zeros_like(self.shown)
        for painted in (changed, bridged):
            patch.reshape(-1)[painted] = self.shown.take(painted)
        if not len(changed):
            return Patch(patch, (0, 0, 1, 1))
        top, bottom = (int(changed[k]) // patch.shape[1] for k in (0, -1))
        left, right = np.flatnonzero(patch[top : bottom + 1].max(axis=0))[[0, -1]].tolist()
        return Patch(patch, (left - left % align, top - top % align, right + 1, bottom + 1))

    def image(self, patch: Patch | None = None) -> Image.Image:
        """A patch with its transparency, or else the whole opaque picture, as a paletted image."""
        image = Image.fromarray(patch.cropped if patch else self.shown.copy())
        image.putpalette(self.palette.table()[: 3 * len(self.palette.colours)])
        if patch:
            image.info["transparency"] = 0
        return image
