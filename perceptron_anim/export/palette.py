"""One palette for a whole animation, grown as new colours appear."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

# Squared RGB distances. A colour earns an entry when it is further than _FAR from all others,
# or when its distance summed over its pixels passes _COSTLY, so that flat areas come out exact.
_FAR = 2400
_COSTLY = 60_000
_MEAN = 8  # and any colour does while the new ones alone keep a frame under 44 dB

BACKGROUND = 1  # the index of the first exact colour


class Palette:
    """Up to 255 colours. Entries never change, so nothing flickers; index 0 is left free."""

    def __init__(self, exact: Sequence[str], coarseness: int = 0) -> None:
        seeds = [bytes.fromhex(colour[1:]) for colour in list(dict.fromkeys(exact))[:128]]
        self.colours = np.array([list(rgb) for rgb in (seeds[0], *seeds)], dtype=np.int32)
        self._tolerance = 2.5**coarseness
        # One byte for every 24-bit colour, 0 until seen.
        self._index = np.zeros(1 << 24, dtype=np.uint8)
        self._index[[int.from_bytes(rgb, "little") for rgb in seeds]] = range(1, len(self.colours))

    def indices(
        self, colours: NDArray[np.uint32], frame: NDArray[np.uint32], place: Callable[[Any], Any]
    ) -> NDArray[np.uint8]:
        """The index for each of `colours`, the little-endian RGBA at its `place` in `frame`."""
        rgb = colours & 0xFFFFFF
        found = self._index.take(rgb)
        if len(unseen := (found == 0).nonzero()[0]):
            rgb, width = rgb.take(unseen), frame.shape[1]
            # A pixel inside a patch of its own colour may be the start of a large flat area.
            around = place(unseen) + np.array([[1], [-1], [width], [-width]])
            solid = rgb[(frame.take(around, mode="clip") == colours.take(unseen)).all(axis=0)]
            distinct, counts = np.unique(rgb, return_counts=True)
            np.add.at(counts, distinct.searchsorted(solid), _COSTLY // 10)
            self._index[distinct] = self._learn(distinct, counts, frame.size)
            found[unseen] = self._index.take(rgb)
        return found

    def table(self) -> bytes:
        """All 256 entries as RGB bytes."""
        return self.colours.astype(np.uint8).tobytes().ljust(768, b"\0")

    def _learn(self, packed: NDArray[Any], counts: NDArray[Any], area: int) -> NDArray[Any]:
        """The entry for each of these colours, after adding any that they need."""
        rgb = packed.astype("<u4").view(np.uint8).reshape(-1, 4)[:, :3].astype(np.float32)
        known = self.colours[1:].astype(np.float32)
        # Sums of products of bytes are exact in float32, so every machine picks alike.
        squares, distances = np.vecdot(rgb, rgb), np.vecdot(known, known) - 2 * rgb @ known.T
        nearest = distances.argmin(axis=1)
        error, nearest = distances[np.arange(len(rgb)), nearest] + squares, nearest + 1
        while len(self.colours) < 256:
            cost = error * counts
            if cost.sum() <= _MEAN * area * self._tolerance:
                cost *= (error > _FAR * self._tolerance) | (cost > _COSTLY * self._tolerance)
            if not cost.any():
                break
            colour = rgb[cost.argmax()]
            to_new = squares - 2 * (rgb @ colour) + colour @ colour
            nearest[to_new < error] = len(self.colours)
            error = np.minimum(error, to_new)
            self.colours = np.vstack([self.colours, colour.astype(np.int32)])
        return nearest
