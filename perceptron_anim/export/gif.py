"""GIF, streamed: one palette, no dither, and in each frame only what changed."""

import struct
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from .clip import Clip
from .palette import Palette

_LONGEST_DELAY = 0xFFFF


def write(clip: Clip, path: Path) -> None:
    """Write the animation, holding no more than two frames."""
    if clip.fps > 50:
        raise ValueError(f"browsers play a GIF at up to 50 fps, not {clip.fps:g}; use MP4 for more")
    width, height = clip.size
    palette = Palette(clip.colours, clip.coarseness)
    drawn = np.zeros(width * height, dtype="<u4")
    shown = np.zeros(width * height, dtype=np.uint8)
    with path.open("wb") as file:
        file.write(b"GIF89a" + struct.pack("<HHBBB", width, height, 0xF7, 1, 0) + palette.table())
        if clip.loop:
            file.write(b"\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00")
        if clip.description:
            file.write(b"\x21\xfe" + _sub_blocks(clip.description.encode()))
        for pixels, delay in zip(clip.pictures(), clip.delays(100)):
            now = pixels.view("<u4").reshape(-1)
            moved = np.flatnonzero(now != drawn)
            drawn[moved] = colours = now[moved]
            indices = palette.indices(colours)
            patch = np.zeros_like(shown)
            patch[moved] = indices * (indices != shown[moved])
            shown[moved] = indices
            file.write(_frame(patch.reshape(height, width), delay, len(palette.colours)))
        file.write(b"\x3b")
        file.seek(13)
        file.write(palette.table())


def _frame(patch: NDArray[np.uint8], delay: int, colours: int) -> bytes:
    """The part of `patch` that is not 0, laid over the frame before."""
    rows, columns = np.flatnonzero(patch.max(axis=1)), np.flatnonzero(patch.max(axis=0))
    top, bottom, left, right = (*rows[[0, -1]], *columns[[0, -1]]) if len(rows) else (0, 0, 0, 0)
    image = Image.fromarray(patch[top : bottom + 1, left : right + 1])
    bits = max(2, (colours - 1).bit_length())
    control = struct.pack("<3sBHBB", b"\x21\xf9\x04", 0b101, min(delay, _LONGEST_DELAY), 0, 0)
    place = struct.pack("<cHHHHBB", b",", left, top, *image.size, 0, bits)
    return control + place + image.tobytes("gif", "L", bits) + b"\0"


def _sub_blocks(data: bytes) -> bytes:
    pieces = (data[start : start + 255] for start in range(0, len(data), 255))
    return b"".join(bytes([len(piece)]) + piece for piece in pieces) + b"\0"
