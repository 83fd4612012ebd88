"""GIF, streamed: one palette, no dither, and in each frame only what changed."""

import struct
from pathlib import Path
from typing import BinaryIO

from PIL import Image, ImageFile

from ..changes import Patch, Screen
from ..clip import Clip
from ..overlap import overlapped
from ..palette import BACKGROUND

_LONGEST_DELAY = 0xFFFF


def write(clip: Clip, path: Path) -> None:
    """Write the animation."""
    screen = Screen(clip)
    with path.open("wb") as file:
        file.write(b"GIF89a" + struct.pack("<HHBBB", *clip.size, 0xF7, BACKGROUND, 0))
        table = file.tell()
        file.write(screen.palette.table())
        if clip.loop:
            file.write(b"\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00")
        if clip.description:
            file.write(b"\x21\xfe" + _sub_blocks(clip.description.encode()))
        frames = zip(map(screen.show, clip.pictures()), clip.delays(100))
        counted = ((*frame, len(screen.palette.colours)) for frame in frames)
        list(overlapped(lambda frame: _write_frame(file, *frame), counted, threads=1))
        file.write(b"\x3b")
        file.seek(table)
        file.write(screen.palette.table())  # now complete


def _write_frame(file: BinaryIO, patch: Patch, delay: int, colours: int) -> None:
    left, top, right, bottom = patch.box
    bits = max(2, (colours - 1).bit_length())
    # Keep the frame before, and let index 0 show it.
    file.write(struct.pack("<3sBHBB", b"\x21\xf9\x04", 0b101, min(delay, _LONGEST_DELAY), 0, 0))
    file.write(struct.pack("<cHHHHBB", b",", left, top, right - left, bottom - top, 0, bits))
    # The call that Pillow's format plugins use: unlike `getdata` it takes a code size, and it
    # frees the interpreter while it compresses.
    tile = ImageFile._Tile("gif", patch.box, 0, ("L", bits))
    ImageFile._save(Image.fromarray(patch.indices), file, [tile])
    file.write(b"\0")


def _sub_blocks(data: bytes) -> bytes:
    pieces = (data[start : start + 255] for start in range(0, len(data), 255))
    return b"".join(bytes([len(piece)]) + piece for piece in pieces) + b"\0"
