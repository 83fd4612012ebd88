"""What changes from frame to frame."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from .clip import Clip, Pixels
from .palette import BACKGROUND, Palette

_BRIDGE = 8  # pairs


class Patch(NamedTuple):
    """The rectangle of a frame that differs from the frame before.

    It holds palette indices, where 0 lets that frame show through. Nothing laid over a pixel can
    clear it, so a transparent clip's patch holds RGBA that replaces the whole rectangle.
    """

    pixels: NDArray[np.uint8]
    corner: tuple[int, int] = (0, 0)  # left, top


class Screen:
    """What a viewer has been shown so far. Pixels go in pairs if they can, to halve the work."""

    def __init__(self, clip: Clip) -> None:
        width, height = clip.size
        self.palette = Palette(clip.colours, clip.coarseness)
        self._transparent = clip.transparent
        # Most of the first frame is background, which then needs no looking up.
        background = int.from_bytes(bytes.fromhex(f"{clip.background[1:]}ff"), "little")
        self._shown = np.full((height, width), BACKGROUND, np.uint8)
        self._group, self._begun = 2 - width % 2, False
        self._drawn = self._grouped(np.full((height, width), background, "<u4"))

    def _grouped(self, values: NDArray[Any]) -> NDArray[Any]:
        return values.reshape(-1).view(f"<u{values.itemsize * self._group}")

    def show(self, pixels: Pixels, align: int = 1) -> Patch:
        """Move on to `pixels`. The patch is never empty, and starts at a multiple of `align`."""
        frame, shown, group = pixels.view("<u4")[..., 0], self._grouped(self._shown), self._group
        first, self._begun, drawn = not self._begun, True, self._grouped(frame)
        moved = (drawn != self._drawn).nonzero()[0]
        self._drawn[moved] = colours = drawn.take(moved)
        if self._transparent:
            return Patch(pixels.copy()) if first else self._cut(pixels, moved, align)
        indices = self._grouped(
            self.palette.indices(
                colours.view("<u4"), frame, lambda k: moved[k // group] * group + k % group
            )
        )
        flipped = indices ^ shown.take(moved)
        shown[moved], differs = indices, flipped != 0
        if first:
            return Patch(self._shown.copy())
        changed = moved[differs]
        return self._cut(self._overlay(changed, flipped[differs]), changed, align)

    def _overlay(self, changed: NDArray[np.intp], flipped: NDArray[Any]) -> NDArray[np.uint8]:
        # Repainting a gap of a few pixels costs less than breaking the pattern to skip it.
        gaps, group = changed[1:] - changed[:-1], self._group
        breaks = (gaps > 1).nonzero()[0]
        near = gaps[breaks] <= _BRIDGE
        at, ends = breaks[near], breaks[~near]
        lengths = gaps[at]
        bridged = (changed[at + 1] - lengths.cumsum()).repeat(lengths) + np.arange(lengths.sum())
        overlay, shown = np.zeros(self._shown.shape, np.uint8), self._grouped(self._shown)
        for painted in (changed, bridged):
            self._grouped(overlay)[painted] = shown.take(painted)
        # But a pixel that has not changed is no use at either end of a stretch.
        for edge, side in ((ends + 1, 0), (ends, group - 1)):
            idle = edge[flipped.view(np.uint8)[side::group][edge] == 0]
            overlay.reshape(-1)[changed[idle] * group + side] = 0
        return overlay

    def _cut(self, picture: NDArray[np.uint8], changed: NDArray[np.intp], align: int) -> Patch:
        """A copy of the rectangle around these groups."""
        if not len(changed):
            return Patch(picture[:1, :1].copy())
        group, width = self._group, picture.shape[1] // self._group
        rows = changed // width
        columns = changed - rows * width  # several times quicker than a remainder
        left, top = (int(edge - edge % align) for edge in (group * columns.min(), rows[0]))
        right, bottom = group * (columns.max() + 1), rows[-1] + 1
        return Patch(picture[top:bottom, left:right].copy(), (left, top))

    def image(self, patch: Patch | None = None) -> Image.Image:
        """A patch with its transparency, or else the whole opaque picture."""
        image = Image.fromarray(patch.pixels if patch else self._shown.copy())
        if not self._transparent:
            image.putpalette(self.palette.table()[: 3 * len(self.palette.colours)])
            if patch:
                image.info["transparency"] = 0
        return image
