"""GIF, streamed: one palette, no dither, and in each frame only what changed."""

import struct
import tempfile
from collections.abc import Sequence
from functools import partial
from itertools import batched, chain, pairwise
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
_BATCH = 4


def write(clip: Clip, path: Path) -> None:
    """Write the animation."""
    screen = Screen(clip)
    with path.open("wb") as file, tempfile.NamedTemporaryFile(suffix=".gif") as spool:
        file.write(b"GIF89a" + struct.pack("<HHBBB", *clip.size, 0xF7, BACKGROUND, 0))
        table = file.tell()
        file.write(screen.palette.table())
        if clip.loop:
            file.write(b"\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00")
        for comment in clip.tags("description").values():
            file.write(b"\x21\xfe" + _sub_blocks(comment.encode()))
        # Handing the interpreter to a thread and back is dear, so it gets several frames at once.
        batches = batched(screen.patches(), _BATCH, strict=False)
        stills = overlapped(partial(_stills, spool), batches, threads=1)
        for still, delay in zip(chain.from_iterable(stills), clip.delays(100), strict=True):
            file.write(_frame(*still, delay))
        file.write(b"\x3b")
        file.seek(table)
        file.write(screen.palette.table())  # now complete


def _stills(spool: IO[bytes], patches: Sequence[Patch]) -> list[tuple[Patch, bytes]]:
    """Each patch with Pillow's one-picture GIF of it."""
    # Only for a real file does Pillow free the interpreter while it compresses. With `getdata`,
    # drawing would wait, and a save take half as long again.
    ends = [spool.seek(0)]
    for pixels, _ in patches:
        image = Image.frombuffer("P", pixels.shape[::-1], pixels, "raw", "P", 0, 1)
        image.save(spool, optimize=False, interlace=False)  # naming the format would import others
        ends.append(spool.tell())
    spool.seek(0)
    return [
        (patch, spool.read(end - start)) for patch, (start, end) in zip(patches, pairwise(ends))
    ]


def _frame(patch: Patch, still: bytes, delay: int) -> bytes:
    """A one-picture GIF without its header, and put in the patch's place."""
    data = 13 + 3 * (2 << (still[10] & 7)) + 10  # after the header, the colours and the descriptor
    depth = max(2, int(patch.pixels.max()).bit_length())
    codes = lzw.narrowed(_joined(still[data + 1 : -2]), depth)
    # Keep the frame before, and let index 0 show it.
    control = struct.pack("<3sBHBB", b"\x21\xf9\x04", 0b101, min(delay, _LONGEST_DELAY), 0, 0)
    place = struct.pack("<c4HBB", b",", *patch.corner, *patch.pixels.shape[::-1], 0, depth)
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
