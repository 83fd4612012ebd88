"""What changes from frame to frame."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ..basics.arrays import Ints
from .clip import Clip, Pixels
from .palette import BACKGROUND, Palette

_BRIDGE = 20  # pairs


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
        self._transparent, self._begun = clip.transparent, False
        self._group = 2 - width % 2  # pixels go in pairs if they can, to halve the work
        # Most of the first frame is background, which then needs no looking up.
        background = int.from_bytes(bytes.fromhex(f"{clip.background[1:]}ff"), "little")
        self._drawn = self._grouped(np.full((height, width), background, "<u4"))
        self._shown = np.full((height, width), BACKGROUND, np.uint8)

    def _grouped(self, values: NDArray[Any]) -> NDArray[Any]:
        return values.reshape(-1).view(f"<u{values.itemsize * self._group}")

    def show(self, pixels: Pixels, align: int = 1) -> Patch:
        """Move on to `pixels`. The patch is never empty, and starts at a multiple of `align`."""
        frame, shown, group = pixels.view("<u4")[..., 0], self._grouped(self._shown), self._group
        first, self._begun, drawn = not self._begun, True, self._grouped(frame)
        moved = (drawn != self._drawn).nonzero()[0]
        self._drawn[moved] = colours = drawn.take(moved)
        if self._transparent:
            return Patch(pixels.copy()) if first else self._cut(pixels, moved, moved, align)
        indices = self._grouped(
            self.palette.indices(
                colours.view("<u4"), frame, lambda k: moved[k // group] * group + k % group
            )
        )
        flipped = indices ^ shown.take(moved)
        shown[moved] = indices
        if first:
            return Patch(self._shown.copy())
        differs = flipped.astype(bool).nonzero()[0]
        return self._overlay(moved.take(differs), flipped.take(differs), align)

    def _overlay(self, changed: Ints, flipped: NDArray[Any], align: int) -> Patch:
        shown, group = self._grouped(self._shown), self._group
        breaks = (changed[1:] - changed[:-1] > 1).nonzero()[0]
        before, after = changed.take(breaks) + 1, changed.take(breaks + 1)
        gaps, colour = after - before, shown.take(before)
        flat = (colour == shown.take(after - 1)) & (colour == shown.take((before + after) >> 1))
        # Repainting a short gap of one colour costs less than breaking the pattern to skip it.
        near = flat & (gaps <= _BRIDGE)
        lengths = gaps[near]
        bridged = (after[near] - lengths.cumsum()).repeat(lengths)
        overlay = np.zeros(self._shown.shape, np.uint8)
        for painted in (changed, bridged + np.arange(len(bridged))):
            self._grouped(overlay)[painted] = shown.take(painted)
        # But a pixel that has not changed is no use at either end of a stretch.
        ends = breaks[~near]
        for edge, side in ((ends + 1, 0), (ends, group - 1)):
            idle = edge[flipped.view(np.uint8)[group * edge + side] == 0]
            overlay.ravel()[changed[idle] * group + side] = 0
        starts = np.concatenate([changed[:1], after])
        return self._cut(overlay, starts, np.concatenate([before - 1, changed[-1:]]), align)

    def _cut(self, picture: Pixels, starts: Ints, lasts: Ints, align: int) -> Patch:
        """A copy of the rectangle around these stretches of groups."""
        if not len(starts):
            return Patch(picture[:1, :1].copy())
        group, width = self._group, picture.shape[1] // self._group
        lines = starts // width * width  # several times quicker than a remainder
        left, right = group * int((starts - lines).min()), group * (int((lasts - lines).max()) + 1)
        left *= right <= picture.shape[1]  # a stretch may run on into the next row
        top, bottom = int(starts[0]) // width, int(lasts[-1]) // width + 1
        left, top = left - left % align, top - top % align
        return Patch(picture[top:bottom, left:right].copy(), (left, top))

    def image(self, patch: Patch | None = None) -> Image.Image:
        """A patch with its transparency, or else the whole opaque picture."""
        image = Image.fromarray(patch.pixels if patch else self._shown.copy())
        if not self._transparent:
            image.putpalette(self.palette.table()[: 3 * len(self.palette.colours)])
            if patch:
                image.info["transparency"] = 0
        return image
