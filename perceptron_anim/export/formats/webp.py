"""Animated WebP, streamed. Pillow encodes each patch; its own animation writer holds them all."""

import io
import struct
from pathlib import Path

from PIL import Image

from ..changes import Patch, Screen
from ..clip import Clip
from ..markup import as_html
from ..overlap import overlapped

_ALPHA, _XMP, _ANIMATION = 0x10, 0x04, 0x02
_LONGEST_DELAY = 0xFFFFFF
_XMP_PACKET = """<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:title><rdf:Alt><rdf:li xml:lang="x-default">{}</rdf:li></rdf:Alt></dc:title>
<dc:description><rdf:Alt><rdf:li xml:lang="x-default">{}</rdf:li></rdf:Alt></dc:description>
</rdf:Description></rdf:RDF></x:xmpmeta>"""


def write(clip: Clip, path: Path) -> None:
    """Write the animation, with the description in its XMP metadata."""
    screen = Screen(clip)
    width, height = clip.size
    with path.open("wb") as file:
        file.write(b"RIFF\0\0\0\0WEBP")
        flags = struct.pack("<I", _ALPHA | _XMP | _ANIMATION)
        file.write(_chunk(b"VP8X", flags + _uint24(width - 1, height - 1)))
        file.write(_chunk(b"ANIM", struct.pack("<IH", 0xFFFFFFFF, 0 if clip.loop else 1)))
        patches = (screen.show(pixels, align=2) for pixels in clip.pictures())  # offsets are halved
        frames = ((p, screen.image(p), delay) for p, delay in zip(patches, clip.delays(1000)))
        file.writelines(overlapped(lambda frame: _frame(*frame), frames))
        xmp = _XMP_PACKET.format(as_html(clip.title), as_html(clip.description))
        file.write(_chunk(b"XMP ", xmp.encode()))
        length = file.tell() - 8
        file.seek(4)
        file.write(struct.pack("<I", length))


def _frame(patch: Patch, image: Image.Image, delay: int) -> bytes:
    place = _uint24(*(offset // 2 for offset in patch.box[:2]), image.width - 1, image.height - 1)
    timing = _uint24(min(delay, _LONGEST_DELAY)) + b"\0"  # blend, and do not dispose
    return _chunk(b"ANMF", place + timing + still(image)[12:])


def still(image: Image.Image) -> bytes:
    """A lossless WebP file: 12 bytes of header, then one VP8L chunk."""
    buffer = io.BytesIO()
    # Method 0 doubles the size; more effort than this saves only a few percent.
    image.save(buffer, "WEBP", lossless=True, method=1, quality=25)
    return buffer.getvalue()


def _chunk(name: bytes, data: bytes) -> bytes:
    return name + struct.pack("<I", len(data)) + data + bytes(len(data) % 2)


def _uint24(*numbers: int) -> bytes:
    return b"".join(number.to_bytes(3, "little") for number in numbers)
