"""Array types and containers that the whole package shares."""

from collections.abc import Iterator
from functools import reduce
from operator import add
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

type Floats = NDArray[np.float64]
type Ints = NDArray[np.integer[Any]]
type Bools = NDArray[np.bool_]

_BLOCK = 30_000
_NARROW = 8


def read_only(array: NDArray[Any]) -> NDArray[Any]:
    """A view that refuses writes."""
    view = array.view()
    view.flags.writeable = False
    return view


def blocks(rows: NDArray[Any], cost: int) -> Iterator[NDArray[Any]]:
    """The rows, so few at a time that `cost` numbers for each still fit the processor's cache."""
    step = _BLOCK // max(1, cost) + 1
    return (rows[start : start + step] for start in range(0, len(rows), step))


def squared_distances(A: Floats, B: Floats) -> Floats:
    """From each row of A to each of B, by differences, since |a|² + |b|² − 2 a · b would cancel."""
    if A.shape[1] <= _NARROW:
        return reduce(add, ((a[:, None] - b) ** 2 for a, b in zip(A.T, B.T)))
    from scipy.spatial.distance import cdist  # slow to import

    return cdist(A, B, "sqeuclidean")


def plain(values: Any) -> Any:
    """Tensors, alone or in lists, as lists. `tolist` copes with gradients and any device."""
    if isinstance(values, list | tuple) and values and hasattr(values[0], "detach"):
        return [plain(value) for value in values]
    return values.tolist() if hasattr(values, "detach") else values


class Growing:
    """An array that is only appended to, so that a view of it is a lasting snapshot."""

    def __init__(self, first: ArrayLike, dtype: type[Any] = float) -> None:
        self._buffer = np.asarray(first, dtype=dtype)  # full, so never written to
        self._length = len(self._buffer)

    def __len__(self) -> int:
        return self._length

    @property
    def values(self) -> NDArray[Any]:
        """All rows so far."""
        return read_only(self._buffer[: self._length])

    def __reduce__(self) -> Any:
        """Without its spare room, which holds whatever was in memory before."""
        return Growing, (self.values, self._buffer.dtype.type)

    def extend(self, rows: NDArray[Any], expected: int = 0) -> None:
        """Append rows. If it must grow, then to hold as many as are `expected` in the end."""
        end = self._length + len(rows)
        if end > len(self._buffer):
            room = expected if expected >= end else 2 * end
            roomier = np.empty((room, *self._buffer.shape[1:]), self._buffer.dtype)
            roomier[: self._length] = self.values
            self._buffer = roomier
        self._buffer[self._length : end] = rows
        self._length = end
