"""GIF, streamed: one palette, no dither, and in each frame only what changed."""

import struct
import tempfile
from pathlib import Path
from typing import IO

from PIL import Image

from ..clip import Clip
from ..overlap import overlapped
from ..palette import BACKGROUND
from ..patches import Patch
from ..screen import Screen
from . import lzw

_LONGEST_DELAY = 0xFFFF


def write(clip: Clip, path: Path) -> None:
    """Write the animation."""
    screen = Screen(clip)
    with path.open("wb") as file, tempfile.TemporaryFile() as spool:
        file.write(b"GIF89a" + struct.pack("<HHBBB", *clip.size, 0xF7, BACKGROUND, 0))
        table = file.tell()
        file.write(screen.palette.table())
        if clip.loop:
            file.write(b"\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00")
        for comment in clip.tags("description").values():
            file.write(b"\x21\xfe" + _sub_blocks(comment.encode()))
        frames = zip(screen.patches(), clip.delays(100))
        file.writelines(overlapped(lambda frame: _frame(*frame, spool), frames, threads=1))
        file.write(b"\x3b")
        file.seek(table)
        file.write(screen.palette.table())  # now complete


def _frame(patch: Patch, delay: int, spool: IO[bytes]) -> bytes:
    """Pillow's one-picture GIF of the patch, without its header and put in its place."""
    # Only for a real file does Pillow free the interpreter while it compresses. With `getdata`,
    # drawing would wait, and a save take half as long again.
    spool.seek(0)
    size = patch.pixels.shape[::-1]
    image = Image.frombuffer("P", size, patch.pixels, "raw", "P", 0, 1)
    image.save(spool, "GIF", optimize=False, interlace=False)
    length = spool.tell()
    spool.seek(0)
    still = spool.read(length)
    data = 13 + 3 * (2 << (still[10] & 7)) + 10  # after the header, the colours and the descriptor
    depth = max(2, int(patch.pixels.max()).bit_length())
    codes = lzw.narrowed(_joined(still[data + 1 : -2]), depth)
    # Keep the frame before, and let index 0 show it.
    control = struct.pack("<3sBHBB", b"\x21\xf9\x04", 0b101, min(delay, _LONGEST_DELAY), 0, 0)
    place = struct.pack("<c4HBB", b",", *patch.corner, *size, 0, depth)
    return control + place + _sub_blocks(codes)


def _joined(blocks: bytes) -> bytes:
    """The data of `_sub_blocks`."""
    pieces, at = [], 0
    while at < len(blocks):
        pieces.append(blocks[at + 1 : (at := at + 1 + blocks[at])])
    return b"".join(pieces)


def _sub_blocks(data: bytes) -> bytes:
    pieces = (data[start : start + 255] for start in range(0, len(data), 255))
    return b"".join(bytes([len(piece)]) + piece for piece in pieces) + b"\0"
