"""What changes from frame to frame."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from .clip import Clip, Pixels
from .palette import BACKGROUND, Palette

_BRIDGE = 16


class Patch(NamedTuple):
    """The rectangle of a frame that differs from the frame before.

    It holds palette indices, where 0 lets that frame show through. Nothing laid over a pixel can
    clear it, so a transparent clip's patch holds RGBA that replaces the whole rectangle.
    """

    pixels: NDArray[np.uint8]
    corner: tuple[int, int] = (0, 0)  # left, top


class Screen:
    """What a viewer has been shown so far."""

    def __init__(self, clip: Clip) -> None:
        width, height = clip.size
        self.palette = Palette(clip.colours, clip.coarseness)
        self._transparent = clip.transparent
        # Most of the first frame is background, which then needs no looking up.
        background = int.from_bytes(bytes.fromhex(f"{clip.background[1:]}ff"), "little")
        self._shown = np.full((height, width), BACKGROUND, np.uint8)
        self._drawn, self._begun = np.full(width * height, background, "<u4"), False

    def show(self, pixels: Pixels, align: int = 1) -> Patch:
        """Move on to `pixels`. The patch is never empty, and starts at a multiple of `align`."""
        frame, shown = pixels.view("<u4")[..., 0], self._shown.reshape(-1)
        first, self._begun = not self._begun, True
        moved = np.flatnonzero(frame.reshape(-1) != self._drawn)
        self._drawn[moved] = colours = frame.take(moved)
        if self._transparent:
            return Patch(pixels.copy()) if first else _cut(pixels, moved, align)
        indices = self.palette.indices(colours, frame, moved)
        changed = moved[indices != shown.take(moved)]
        shown[moved] = indices
        return Patch(self._shown.copy()) if first else _cut(self._overlay(changed), changed, align)

    def _overlay(self, changed: NDArray[np.intp]) -> NDArray[np.uint8]:
        # Repainting a gap of a few pixels costs less than breaking the pattern to skip it.
        gaps = changed[1:] - changed[:-1]
        at = np.flatnonzero((gaps > 1) & (gaps <= _BRIDGE))
        lengths = gaps[at]
        bridged = (changed[at + 1] - lengths.cumsum()).repeat(lengths) + np.arange(lengths.sum())
        overlay = np.zeros_like(self._shown)
        for painted in (changed, bridged):
            overlay.reshape(-1)[painted] = self._shown.take(painted)
        return overlay

    def image(self, patch: Patch | None = None) -> Image.Image:
        """A patch with its transparency, or else the whole opaque picture."""
        image = Image.fromarray(patch.pixels if patch else self._shown.copy())
        if not self._transparent:
            image.putpalette(self.palette.table()[: 3 * len(self.palette.colours)])
            if patch:
                image.info["transparency"] = 0
        return image


def _cut(picture: NDArray[np.uint8], changed: NDArray[np.intp], align: int) -> Patch:
    """A copy of the rectangle around these places."""
    if not len(changed):
        return Patch(picture[:1, :1].copy())
    rows = changed // picture.shape[1]
    columns = changed - rows * picture.shape[1]  # several times quicker than a remainder
    left, top = (int(edge - edge % align) for edge in (columns.min(), rows[0]))
    return Patch(picture[top : rows[-1] + 1, left : columns.max() + 1].copy(), (left, top))
