"""Animated WebP, streamed. Pillow encodes each patch; its own animation writer holds them all."""

import html
import io
import struct
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from ..clip import Clip
from ..overlap import overlapped
from ..patches import Patch
from ..screen import Screen

_ALPHA, _XMP, _ANIMATION = 0x10, 0x04, 0x02
_LONGEST_DELAY = 0xFFFFFF
_XMP_PACKET = """<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/"
 xmlns:exif="http://ns.adobe.com/exif/1.0/">
{}</rdf:Description></rdf:RDF></x:xmpmeta>"""
_XMP_LISTS = {"creator": "Seq", "subject": "Bag", "type": "Bag"}  # the others go by language


def write(clip: Clip, path: Path) -> None:
    """Write the animation, with its words in XMP metadata."""
    screen = Screen(clip)
    width, height = clip.size
    with path.open("wb") as file:
        file.write(b"RIFF\0\0\0\0WEBP")
        flags = struct.pack("<I", _ALPHA | _XMP | _ANIMATION)
        file.write(_chunk(b"VP8X", flags + _uint24(width - 1, height - 1)))
        backdrop = 0 if clip.transparent else 0xFFFFFFFF
        file.write(_chunk(b"ANIM", struct.pack("<IH", backdrop, 0 if clip.loop else 1)))
        patches = screen.patches(align=2)  # offsets are halved
        frames = ((p, screen.image(p), delay) for p, delay in zip(patches, clip.delays(1000)))
        file.writelines(overlapped(lambda frame: _frame(*frame), frames))
        file.write(_chunk(b"XMP ", _XMP_PACKET.format("".join(_properties(clip))).encode()))
        length = file.tell() - 8
        file.seek(4)
        file.write(struct.pack("<I", length))


def _frame(patch: Patch, image: Image.Image, delay: int) -> bytes:
    place = _uint24(*(offset // 2 for offset in patch.corner), image.width - 1, image.height - 1)
    flags = b"\2" if image.mode == "RGBA" else b"\0"  # replace or blend, and do not dispose
    return _chunk(b"ANMF", place + _uint24(min(delay, _LONGEST_DELAY)) + flags + _still(image)[12:])


def _properties(clip: Clip) -> Iterator[str]:
    fields = "comment title description creator rights subject type"
    for key, text in clip.tags(fields, artist="creator", copyright="rights", genre="type").items():
        name = "exif:UserComment" if key == "comment" else f"dc:{key}"
        kind = _XMP_LISTS.get(key, "Alt")
        language = ' xml:lang="x-default"' if kind == "Alt" else ""
        item = f"<rdf:li{language}>{html.escape(text)}</rdf:li>"
        yield f"<{name}><rdf:{kind}>{item}</rdf:{kind}></{name}>\n"


def _still(image: Image.Image) -> bytes:
    """A lossless WebP file: 12 bytes of header, then one VP8L chunk."""
    buffer = io.BytesIO()
    # Method 0 doubles the size; more effort than this saves only a few percent.
    image.save(buffer, "WEBP", lossless=True, method=1, quality=25)
    return buffer.getvalue()


def _chunk(name: bytes, data: bytes) -> bytes:
    return name + struct.pack("<I", len(data)) + data + bytes(len(data) % 2)


def _uint24(*numbers: int) -> bytes:
    return b"".join(number.to_bytes(3, "little") for number in numbers)
