"""A clip in a palette's colours, frame by frame, as coarse as 42 dB allows."""

from collections.abc import Iterator

import numpy as np
from PIL import Image

from ..basics.arrays import Ints
from .changes import Change, Changes
from .clip import Clip
from .palette import BACKGROUND, FINEST, Matches, Palette
from .patches import Bytes, Patch, bridge, cut

_ERROR = 3 * 255**2 / 10 ** (42.02 / 10)  # the most that a frame's mean pixel may have
_BRIEF = 0.1  # seconds, for which the shade of an edge goes unnoticed
# On rung r, pixels that the next frame replaces have grade r // 2, and the others (r + 1) // 2.
_TOP = 2 * FINEST
_CAUTION, _CROWDING = 1.5, 14  # from trials on scenes of 240 to 1920 pixels


class Screen:
    """What a viewer has been shown so far."""

    def __init__(self, clip: Clip) -> None:
        width, height = clip.size
        self._clip, self._changes = clip, Changes(clip)
        self.palette = Palette(clip.colours, clip.coarseness)
        self._shown = np.full((height, width), BACKGROUND, np.int32)  # as the palette's matches
        # The error that may still be added, in the unit of a match.
        self._room = self._budget = 256 * _ERROR * width * height * self.palette.tolerance
        self._wanted = [0.0] * _TOP  # the room that each rung needed when it last failed
        self._rung = 0  # that the frame before was driven up to

    def patches(self, align: int = 1) -> Iterator[Patch]:
        """The first frame whole, then changes: never empty, and at multiples of `align`."""
        clip, changes, lowest = self._clip, self._changes, 0
        for k, (frame, change) in enumerate(zip(clip.frames, changes)):
            if clip.transparent:
                spans = changes.stretches(change.blocks, change.moved)
                yield cut(self._rgba(), *spans, align) if k else self.whole()
                continue
            if not k or frame.part != clip.frames[k - 1].part:
                # What a part opens with mostly stays, so its errors would count in every frame.
                indices = self._show(change, _TOP - clip.coarseness)
                # The more room even that takes, the more crowded the picture is with edges.
                lowest = min(_TOP - 2, int(_CROWDING * (1 - self._room / self._budget)))
            else:
                rung = max(lowest, 1 + (frame.ticks > _BRIEF * clip.fps))
                indices = self._show(change, max(0, rung - clip.coarseness))
            yield self._overlay(change.blocks, indices, align) if k else self.whole()

    def whole(self) -> Patch:
        """All of the present frame."""
        return Patch((self._rgba() if self._clip.transparent else self._shown).astype(np.uint8))

    def image(self, patch: Patch | None = None) -> Image.Image:
        """A patch with its transparency, or else the whole opaque picture."""
        image = Image.fromarray((patch or self.whole()).pixels)
        if not self._clip.transparent:
            image.putpalette(self.palette.table())
            if patch:
                image.info["transparency"] = 0
        return image

    def _rgba(self) -> Bytes:
        return self._changes.drawn[..., None].view(np.uint8)

    def _show(self, change: Change, least: int) -> Bytes:
        """Its new indices, or 0 for the same, on the lowest rung that there is room for."""
        shown, runs = self._changes.in_blocks(self._shown), self._changes.runs(change)
        matches, asked = shown.take(change.blocks).view(np.int32), 0.0

        def tried(rung: int) -> tuple[Matches, int]:
            keys = runs.colours & np.uint32(rung // 2 << 24 | 0xFFFFFF)
            if rung % 2:
                keys += runs.lasting.astype(np.uint32) << 24
            difference = self.palette.match(keys, runs.lengths, runs.deep).repeat(runs.lengths)
            difference -= matches
            difference *= change.moved
            return difference, int(difference.sum())

        first = max(least, self._rung - (self._room > self._wanted[self._rung - 1]))
        for rung in range(first, _TOP + 1):
            difference, worse = tried(rung)
            if rung > first:
                self._wanted[rung - 1] = asked - worse
            # Once room is short, leave some, or a new line of text would find none.
            if (asked := worse * (1 if rung == least else _CAUTION)) <= self._room:
                break
        if worse > self._room and self.palette.spend_reserve():
            difference, worse = tried(_TOP)
        self._room, self._rung = self._room - worse, rung * (rung > least)
        matches += difference
        shown[change.blocks] = matches.view(shown.dtype)
        return matches.astype(np.uint8) * difference.astype(np.uint8).astype(bool)

    def _overlay(self, blocks: Ints, indices: Bytes, align: int) -> Patch:
        changes, sheet = self._changes, np.zeros(self._shown.shape, np.uint8)
        changes.in_blocks(sheet)[blocks] = changes.in_blocks(indices)
        starts, stops = changes.stretches(blocks, indices.astype(bool))
        bridge(sheet, self._shown, starts, stops)
        return cut(sheet, starts, stops, align)
