"""One palette for a whole animation, grown as new colours appear.

A colour is matched at a grade. A coarse grade picks from few entries, so that the same runs of
indices recur and compress well. Each finer one allows less error, and may use more entries.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..basics.arrays import Bools, Ints

type Keys = NDArray[np.uint32]  # little-endian red, green, blue and grade
type Matches = NDArray[np.int32]  # 256 times the error, plus the index
type Reals = NDArray[np.float32]

BACKGROUND = 1  # the index of the first exact colour
FINEST = 4
_RATIO = 2.5  # of the errors that one grade and the next allow
_BLENDS = (0.16, 0.32, 0.48, 0.64, 0.8)  # short of even, as fills are darker than the page
_RESERVE = 10  # free entries that it takes, for each grade, to add one at that grade's tolerance

# Errors are squared RGB distances, and these hold at grade 0. A colour earns an entry when it is
# further than _FAR from all others, or when its error summed over its pixels passes _COSTLY.
_FAR = 8000
_COSTLY = 400_000
_RARE = 3600  # how much nearer than a common entry any other must be, to be chosen
_COMMON = 5000  # pixels of its colour that make an entry common
_SAME = 10  # a flat area gets an entry unless one is this near
_IN_A_RUN = 100  # pixels to come, of a colour seen along a rule, a marker's side or a letter's stem

_SPECK, _RUN, _RULE, _AREA = range(4)  # the largest thing that a colour is seen in
_SHORTEST = np.array([3, 32])  # pixels of a run, and of a rule

_BATCH = 8192  # colours at a time, which bounds the memory that a photograph takes
_FEW = 200  # runs
_SLOT_BITS = 16
# Times this, colours that differ by (1, 1, 1) have neighbouring slots, and so share cache lines.
_HASH = np.uint32(0x99E2839B)


class Palette:
    """Up to 255 colours. Entries never change, so nothing flickers; index 0 is left free."""

    def __init__(self, exact: Sequence[str], coarseness: int = 0) -> None:
        self.tolerance = _RATIO**coarseness
        self._scales = (self.tolerance / _RATIO ** np.arange(FINEST + 1)).astype(np.float32)
        seeds = np.array([[*bytes.fromhex(c[1:])] for c in list(dict.fromkeys(exact))[:128]])
        self._colours = np.tile(seeds[0, :, None].astype(np.float32), 256)
        self._free, self._reserve = list(range(1, 256)), _RESERVE
        # For each grade and entry: its squared length, or infinity if the grade may not use it.
        self._lengths = np.full((FINEST + 1, 256), np.inf, np.float32)
        self._handicaps = np.tile(_RARE * self._scales[:, None], 256)
        indices = [self._add(colour, 0) for colour in seeds]
        # Most edges blend the ink with the background: in three steps at grade 0, and then in six.
        ink = np.abs(seeds - seeds[0]).sum(axis=1).argmax()
        blends = (seeds[ink] + np.outer(_BLENDS, seeds[0] - seeds[ink])).round()
        ramp = [self._add(colour, 1 - k % 2) for k, colour in enumerate(blends)]
        self._handicaps[:, [BACKGROUND, indices[ink], *ramp]] = 0
        self._known = np.full(1 << _SLOT_BITS, -1, np.int64)  # hashed: a key, then its match

    def match(self, keys: Keys, lengths: Ints, deep: Callable[[Ints], Bools]) -> Matches:
        """A match for each run of pixels. `deep` tells which of some runs are areas, not lines."""
        slots = (keys * _HASH >> 32 - _SLOT_BITS).astype(np.intp)
        known = self._known.take(slots)
        found, doubtful = known.astype(np.int32), known >> 32 != keys
        if self._free:  # a colour first met on an edge may since have come to fill an area
            doubtful |= (lengths > 7) & (found > 256 * _SAME)
        if len(asked := doubtful.nonzero()[0]):
            keys, lengths = keys.take(asked), lengths.take(asked)
            kinds = _SHORTEST.searchsorted(lengths, "right")
            if len(long := kinds.nonzero()[0]):
                kinds[long[deep(asked.take(long))]] = _AREA
            found[asked] = matches = self._gathered(keys, lengths, kinds)
            self._known[slots.take(asked)] = keys.astype(np.int64) << 32 | matches
        return found

    def spend_reserve(self) -> bool:
        """From now on give out the last entries as freely as the first. Say whether that is new."""
        if new := self._reserve > 1:
            self._reserve, self._known[:] = 1, -1
        return new

    def table(self) -> bytes:
        """All 256 entries as RGB bytes."""
        return self._colours.T.astype(np.uint8).tobytes()

    def _gathered(self, keys: Keys, lengths: Ints, kinds: Ints) -> Ints:
        """`_learn`, for the runs of each colour together. A few runs weigh too little to matter."""
        if len(keys) < _FEW:
            return self._learn(keys, lengths, kinds)
        distinct, which = np.unique(keys, return_inverse=True)
        counts, largest = np.bincount(which, lengths), np.zeros(len(distinct), int)
        np.maximum.at(largest, which, kinds)
        matches = np.empty(len(distinct), int)
        for first in range(turns := len(distinct) // _BATCH + 1):
            part = slice(first, None, turns)
            matches[part] = self._learn(distinct[part], counts[part], largest[part])
        return matches.take(which)

    def _learn(self, keys: Keys, counts: NDArray[Any], kinds: Ints) -> Ints:
        """The match for each of these keys, after adding the entries that they need."""
        parts = keys.astype("<u4").view(np.uint8).reshape(-1, 4)
        rgb, grades, rows = parts[:, :3].astype(np.float32), parts[:, 3], np.arange(len(keys))
        errors, free = self._errors(rgb, grades), len(self._free)
        least = errors[rows, nearest := errors.argmin(axis=1)]
        if counts.max() > _COMMON:
            self._handicaps[:, nearest[counts > _COMMON]] = 0
        counts, flat = counts + _IN_A_RUN * (kinds > _SPECK), kinds == _AREA
        while self._free:
            # The fewer entries are left, the more a colour must need one.
            scales = self._scales.take(np.minimum(grades, len(self._free) // self._reserve))
            costs = least * (np.maximum(counts / _COSTLY, 1 / _FAR) / scales + flat / _SAME)
            if costs[k := costs.argmax()] <= 1:
                break
            new = self._add(rgb[k], 0 if flat[k] else grades[k])
            least = np.minimum(least, self._errors(rgb, grades, slice(new, new + 1))[:, 0])
            if flat[k]:  # which is to have one colour, at all grades
                self._known[:] = -1
        if len(self._free) < free:
            errors = self._errors(rgb, grades)
        bids = self._handicaps[:, : errors.shape[1]].take(grades, axis=0)
        bids *= errors > _SAME
        bids[kinds >= _RULE] = 0  # where a wrong hue would be seen
        bids += errors
        index = bids.argmin(axis=1)
        return index + 256 * errors[rows, index].astype(int)

    def _errors(self, rgb: Reals, grades: Ints, entries: slice | None = None) -> Reals:
        """Of each entry for each colour: exact in float32, so that every machine picks alike."""
        entries = entries or slice(self._free[0] if self._free and grades.max() < FINEST else 256)
        errors = self._lengths[:, entries].take(grades, axis=0)
        errors += np.vecdot(rgb, rgb)[:, None]
        # Row by row, or BLAS would set its threads spinning on the core that compresses.
        errors -= (2 * rgb[:, None] @ self._colours[:, entries])[:, 0]
        return errors

    def _add(self, colour: NDArray[Any], grade: int) -> int:
        # Frames that use only low indices get shorter codes, so the finest colours go last.
        index = self._free.pop(-1 if grade == FINEST else 0)
        self._colours[:, index], self._lengths[grade:, index] = colour, colour @ colour
        if not self._free:  # there is no accuracy to spare any more
            self._lengths[:], self._handicaps[:] = self._lengths[FINEST], 0
        return index
