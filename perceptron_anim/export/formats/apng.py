"""APNG, streamed: in each frame only what changed."""

import struct
import zlib
from dataclasses import replace
from itertools import chain, count
from pathlib import Path

import numpy as np

from ..clip import Clip
from ..overlap import overlapped
from ..patches import Patch
from ..screen import Screen
from .images import png_tags

_INDEXED, _RGBA = 3, 6
_KEEP, _REPLACE, _OVERLAY = 0, 0, 1  # how a frame is disposed of, and how it is blended


def write(clip: Clip, path: Path, *, poster: bool = False) -> None:
    """Write the animation, with its words in iTXt chunks.

    A viewer that does not animate shows the first frame, or with `poster` the last.
    """
    screen = Screen(replace(clip, frames=[clip.frames[-1]] * poster + [*clip.frames]))
    colour_type, blend = (_RGBA, _REPLACE) if clip.transparent else (_INDEXED, _OVERLAY)

    def palette() -> bytes:
        indexed = _chunk(b"PLTE", screen.palette.table()) + _chunk(b"tRNS", b"\0")
        return b"" if clip.transparent else indexed

    with path.open("wb") as file:
        file.write(b"\x89PNG\r\n\x1a\n")
        file.write(_chunk(b"IHDR", struct.pack(">IIBBBBB", *clip.size, 8, colour_type, 0, 0, 0)))
        file.write(_chunk(b"acTL", struct.pack(">II", len(clip.frames), 0 if clip.loop else 1)))
        palette_at = file.tell()  # the palette comes first but is known last
        file.write(palette())
        for key, text in png_tags(clip).items():
            file.write(_chunk(b"iTXt", key.encode() + bytes(5) + text.encode()))
        patches = screen.patches()
        if poster:
            file.write(_chunk(b"IDAT", _compressed(next(patches))[1]))
            next(patches)
            patches = chain([screen.whole()], patches)
        numbers = count()  # control and data chunks share one count
        for k, ((patch, data), delay) in enumerate(
            zip(overlapped(_compressed, patches), clip.delays(1000))
        ):
            place = struct.pack(">5I", next(numbers), *patch.pixels.shape[1::-1], *patch.corner)
            timing = struct.pack(">HHBB", *_fraction(delay), _KEEP, blend if k else _REPLACE)
            file.write(_chunk(b"fcTL", place + timing))
            if k or poster:
                file.write(_chunk(b"fdAT", next(numbers).to_bytes(4) + data))
            else:
                file.write(_chunk(b"IDAT", data))
        file.write(_chunk(b"IEND", b""))
        file.seek(palette_at)
        file.write(palette())


def _compressed(patch: Patch) -> tuple[Patch, bytes]:
    rows = patch.pixels.reshape(len(patch.pixels), -1)
    return patch, zlib.compress(np.pad(rows, ((0, 0), (1, 0))).data)  # filter 0 a row


def _fraction(milliseconds: int) -> tuple[int, int]:
    """A delay in seconds as two 16-bit numbers."""
    if milliseconds <= 0xFFFF:
        return milliseconds, 1000
    return min(round(milliseconds / 1000), 0xFFFF), 1


def _chunk(name: bytes, data: bytes) -> bytes:
    return len(data).to_bytes(4) + name + data + zlib.crc32(name + data).to_bytes(4)
