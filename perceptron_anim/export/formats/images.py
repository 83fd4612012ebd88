"""Still pictures: the last frame, or every frame numbered."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from .. import sequence
from ..changes import Screen
from ..clip import Clip, Pixels


def image(pixels: Pixels) -> Image.Image:
    """A frame as an RGB image of its own."""
    return Image.frombytes("RGB", pixels.shape[1::-1], pixels.data, "raw", "RGBX")


def last_frame(clip: Clip) -> Image.Image:
    """The picture that stands for the whole clip."""
    return image(clip.camera(clip.size)(clip.frames[-1].key))


def paletted(clip: Clip) -> Iterator[Image.Image]:
    """Each frame in a shared palette, which makes a PNG much smaller and quicker to write."""
    screen = Screen(clip)
    for pixels in clip.pictures():
        screen.show(pixels)
        yield screen.image()


def write_png(clip: Clip, path: Path) -> None:
    """The last frame, with its description."""
    text = PngInfo()
    text.add_itxt("Title", clip.title)
    text.add_itxt("Description", clip.description)
    last_frame(clip).save(path, "PNG", pnginfo=text)


def write_vector(clip: Clip, path: Path) -> None:
    """The last frame as SVG or PDF. Leaving out the date keeps the bytes repeatable."""
    metadata: dict[str, dict[str, Any]] = {
        ".svg": {"Description": clip.description, "Date": None},
        ".pdf": {"Subject": clip.description, "CreationDate": None},
    }
    if clip.vector is None:
        raise ValueError("this clip has no vector form")
    try:
        clip.vector(path, {"Title": clip.title, **metadata[path.suffix.lower()]})
    except Exception as error:
        # After a failed write, matplotlib's PDF backend fails again as it closes the file.
        cause: BaseException | None = error
        while cause and not isinstance(cause, OSError):
            cause = cause.__context__
        raise cause or error from None


def write_numbered(clip: Clip, pattern: Path) -> None:
    """One PNG a frame, counted from 0."""
    sequence.write(map(image, clip.pictures()), pattern, compress_level=1)
