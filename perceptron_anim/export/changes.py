"""Which pixels change from frame to frame. They go in blocks, which NumPy moves in one piece."""

import math
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..basics.arrays import Bools, Ints
from .clip import Clip


class Change(NamedTuple):
    """The blocks in which a frame differs from the one before, and their pixels end to end."""

    blocks: Ints
    colours: NDArray[np.uint32]  # little-endian RGBA
    moved: Bools
    lasting: Bools  # still there in the next frame


class Runs(NamedTuple):
    """A change's pixels as runs of one colour, of which there are far fewer."""

    colours: NDArray[np.uint32]
    lengths: Ints
    lasting: Bools
    deep: Callable[[Ints], Bools]  # whether these have their colour above and below them too


class Changes:
    """A pass over a clip. `drawn` is the frame of the latest change."""

    def __init__(self, clip: Clip) -> None:
        self._clip, self.block = clip, math.gcd(math.prod(clip.size), 8)
        # Most of the first frame is background, which then needs no work.
        self._background = np.uint32(
            int.from_bytes(bytes.fromhex(f"{clip.background[1:]}ff"), "little")
        )
        self.drawn = np.full(clip.size[::-1], self._background, "<u4")

    def __iter__(self) -> Iterator[Change]:
        drawn, word = self.drawn.ravel(), np.dtype(f"u{self.block}")
        pictures = (pixels.view(drawn.dtype).ravel() for pixels in self._clip.pictures())
        own, moving = self.in_blocks(drawn), ((ahead := next(pictures)) != drawn).view(word)
        for _ in self._clip.frames:
            blocks = (moving != 0).nonzero()[0]
            moved = moving.take(blocks).view(bool)
            own[blocks] = colours = ahead.view(own.dtype).take(blocks)
            moving = ((ahead := next(pictures, drawn)) != drawn).view(word)
            yield Change(blocks, colours.view(drawn.dtype), moved, ~moving.take(blocks).view(bool))

    def in_blocks(self, pixels: NDArray[Any]) -> NDArray[np.void]:
        """A flat view with one item a block."""
        return pixels.ravel().view((np.void, pixels.itemsize * self.block))

    def runs(self, change: Change) -> Runs:
        """Those of the latest change. Pixels that have not moved count as background."""
        colours, width = (change.colours ^ self._background) * change.moved, self.drawn.shape[1]
        begins = np.ones(len(colours) + 1, bool)
        np.not_equal(colours[1:], colours[:-1], out=begins[1:-1])
        heads = (edges := begins.nonzero()[0])[:-1]

        def deep(runs: Ints) -> Bools:
            inner = heads.take(runs) + 1
            at, own = self._positions(change.blocks, inner), change.colours.take(inner)
            above, below = (self.drawn.take(at + step, mode="clip") for step in (-width, width))
            return (above == own) & (below == own)

        own = colours.take(heads) ^ self._background
        return Runs(own, edges[1:] - heads, change.lasting.take(heads), deep)

    def _positions(self, blocks: Ints, chosen: Ints) -> Ints:
        """Where in the flat picture these of the blocks' pixels are."""
        rows = chosen // self.block
        return chosen + (blocks.take(rows) - rows) * self.block

    def stretches(self, blocks: Ints, marked: Bools) -> tuple[Ints, Ints]:
        """The positions at which the marked ones of the blocks' pixels start and stop."""
        joined = np.zeros(len(marked) + 1, bool)  # to the pixel before
        np.logical_and(marked[1:], marked[:-1], out=joined[1:-1])
        joined[self.block : -1 : self.block] &= blocks[1:] - blocks[:-1] == 1
        ends = np.array([(marked > beside).nonzero()[0] for beside in (joined[:-1], joined[1:])])
        firsts, lasts = self._positions(blocks, ends)
        return firsts, lasts + 1
