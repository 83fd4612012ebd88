"""Still pictures: the last frame, or every frame numbered."""

from collections.abc import Iterable, Iterator
from itertools import count, takewhile
from pathlib import Path
from typing import Any

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from ..changes import Screen
from ..clip import Clip, Pixels
from ..overlap import overlapped
from . import COUNTER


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
    clip.vector(path, {"Title": clip.title, **metadata[path.suffix.lower()]})


def write_numbered(clip: Clip, pattern: Path) -> None:
    """One PNG a frame, counted from 0."""
    write_sequence(map(image, clip.pictures()), pattern, compress_level=1)


def write_sequence(images: Iterable[Image.Image], pattern: Path, **options: Any) -> None:
    """Save the images as PNGs under their numbers."""
    pattern.parent.mkdir(exist_ok=True)

    def write(item: tuple[int, Image.Image]) -> None:
        item[1].save(numbered(pattern, item[0]), "PNG", **options)

    list(overlapped(write, enumerate(images)))


def numbered(pattern: Path, k: int) -> Path:
    """The name of frame `k`. Only the counter is filled in, so other % signs stay."""
    return pattern.with_name(COUNTER.sub(lambda counter: counter[0] % k, pattern.name, count=1))


def earlier_frames(pattern: Path) -> Iterator[Path]:
    """An earlier sequence under this name, whose tail would otherwise play on after the new one."""
    return takewhile(Path.is_file, (numbered(pattern, k) for k in count()))
