"""APNG, streamed: one palette, and in each frame only what changed."""

import struct
import zlib
from pathlib import Path

import numpy as np

from ..changes import Patch, Screen
from ..clip import Clip
from ..overlap import overlapped

_KEEP, _REPLACE, _OVERLAY = 0, 0, 1  # how a frame is disposed of, and how it is blended


def write(clip: Clip, path: Path) -> None:
    """Write the animation, with the description in an iTXt chunk."""
    screen = Screen(clip)
    with path.open("wb") as file:
        file.write(b"\x89PNG\r\n\x1a\n")
        file.write(_chunk(b"IHDR", struct.pack(">IIBBBBB", *clip.size, 8, 3, 0, 0, 0)))
        file.write(_chunk(b"acTL", struct.pack(">II", len(clip.frames), 0 if clip.loop else 1)))
        palette_at = file.tell()  # the palette comes first but is known last
        file.write(_chunk(b"PLTE", screen.palette.table()) + _chunk(b"tRNS", b"\0"))
        for key, text in (b"Title", clip.title), (b"Description", clip.description):
            file.write(_chunk(b"iTXt", key + bytes(5) + text.encode()))
        frames = overlapped(_compressed, map(screen.show, clip.pictures()))
        for k, ((patch, data), delay) in enumerate(zip(frames, clip.delays(1000))):
            # Control and data chunks share one count, in which the first frame's data has no part.
            place = struct.pack(
                ">5I", max(0, 2 * k - 1), *patch.cropped.shape[::-1], *patch.box[:2]
            )
            timing = struct.pack(">HHBB", *_fraction(delay), _KEEP, _OVERLAY if k else _REPLACE)
            file.write(_chunk(b"fcTL", place + timing))
            file.write(_chunk(b"fdAT", (2 * k).to_bytes(4) + data) if k else _chunk(b"IDAT", data))
        file.write(_chunk(b"IEND", b""))
        file.seek(palette_at)
        file.write(_chunk(b"PLTE", screen.palette.table()))


def _compressed(patch: Patch) -> tuple[Patch, bytes]:
    return patch, zlib.compress(np.pad(patch.cropped, ((0, 0), (1, 0))).data)  # filter 0 a row


def _fraction(milliseconds: int) -> tuple[int, int]:
    """A delay in seconds as two 16-bit numbers."""
    if milliseconds <= 0xFFFF:
        return milliseconds, 1000
    return min(round(milliseconds / 1000), 0xFFFF), 1


def _chunk(name: bytes, data: bytes) -> bytes:
    return len(data).to_bytes(4) + name + data + zlib.crc32(name + data).to_bytes(4)
