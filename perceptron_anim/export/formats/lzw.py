"""GIF's LZW codes, renumbered for a small palette. Pillow always leaves room for 256 colours."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

_CLEAR, _END = 256, 257  # with 256 colours; the strings' codes come after them
_TABLE = 4096


def narrowed(data: bytes, depth: int) -> bytes:
    """The same codes in fewer bits, given that every colour is below 2 ** `depth`."""
    # At each byte the 32 bits from there on, which hold any code that starts in it.
    windows = np.ndarray(len(data), "<u4", data + bytes(3), strides=1).copy()
    (wide, masks), (narrow, _) = _layout(8), _layout(depth)
    read, codes, places = 9, [np.array([_CLEAR], np.uint32)], [np.array([0, depth + 1], np.int32)]
    while codes[-1][-1] != _END:  # a table at a time
        left = windows[read >> 3 :]
        most, (byte, bit) = len(left), _places(read & 7)
        found = left.take(byte[:most], mode="clip") >> bit[:most] & masks[:most]
        count = (found >> 1 == _CLEAR >> 1).argmax() + 1
        read += int(wide[count])
        codes.append(found[:count])
        places.append(places[-1][-1] + narrow[1 : count + 1])
    found, at = np.concatenate(codes), np.concatenate(places)
    found -= (found >= _CLEAR) * np.uint32(_CLEAR - (1 << depth))
    length, at = (int(at[-1]) + 7) // 8, at[:-1]
    # No two codes share a bit, so adding them packs them. The top of a sum is the next one's.
    sums = np.bincount(at >> 4, found << (at & 15).view(np.uint32), length // 2 + 1).astype(
        np.uint32
    )
    sums[1:] |= sums[:-1] >> 16
    return sums.astype("<u2").tobytes()[:length]


@cache
def _layout(depth: int) -> tuple[NDArray[np.int32], NDArray[np.uint32]]:
    """The bit at which each code after a clear starts, and its mask. Codes grow with the table."""
    table = (1 << depth) + 2 + np.arange(-1, _TABLE - 1).clip(0)
    widths = np.frexp(table)[1].clip(max=12)
    return np.append(0, widths.cumsum()).astype(np.int32), ((1 << widths) - 1).astype(np.uint32)


@cache
def _places(first: int) -> tuple[NDArray[np.intp], NDArray[np.uint32]]:
    """The byte and the bit at which each of Pillow's codes starts, from this bit of a byte on."""
    at = first + _layout(8)[0][:-1]
    return (at >> 3).astype(np.intp), (at & 7).astype(np.uint32)
