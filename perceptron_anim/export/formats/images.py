"""Still pictures: the last frame, or every frame numbered."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from ..clip import Clip, Pixels
from ..overlap import overlapped
from ..screen import Screen
from ..sequence import mark, numbered


def image(pixels: Pixels, transparent: bool = False) -> Image.Image:
    """A frame as an image of its own."""
    mode, layout = ("RGBA", "RGBA") if transparent else ("RGB", "RGBX")
    return Image.frombytes(mode, pixels.shape[1::-1], pixels.data, "raw", layout)


def last_frame(clip: Clip) -> Image.Image:
    """The picture that stands for the whole clip."""
    return image(clip.camera(clip.size)(clip.frames[-1].key), clip.transparent)


def true_colour(clip: Clip) -> Iterator[Image.Image]:
    """Each frame exactly."""
    return (image(pixels, clip.transparent) for pixels in clip.pictures())


def paletted(clip: Clip) -> Iterator[Image.Image]:
    """Each frame in a shared palette, which makes a PNG much smaller and quicker to write."""
    screen = Screen(replace(clip, fps=1))  # a viewer can stop at any frame, so none is brief
    return (screen.image() for _ in screen.patches())


def png_tags(clip: Clip) -> dict[str, str]:
    """The clip's words under PNG's keywords."""
    return clip.tags("Comment Title Description Author Copyright Genre Subject", artist="Author")


def write_png(clip: Clip, path: Path) -> None:
    """The last frame, with its words."""
    _save(last_frame(clip), path, png_tags(clip))


def write_vector(clip: Clip, path: Path) -> None:
    """SVG or PDF. `saving` has left only the last frame of each part in the clip."""
    write_pages(clip, (frame.key for frame in clip.frames), path)


def write_pages(clip: Clip, keys: Iterable[int], path: Path, **more: str) -> None:
    """These frames as vectors. Leaving out the date keeps the bytes repeatable."""
    if clip.vector is None:
        raise ValueError("this clip has no vector form")
    if path.name.lower().endswith(".svg"):
        date, fields = "Date", "Description Title Creator Rights Keywords Date"
        tags = clip.tags(fields, artist="Creator", copyright="Rights", subject="Keywords")
    else:
        date, fields = "CreationDate", "Keywords Title Author Subject"
        tags = clip.tags(fields, artist="Author", description="Subject")
    try:
        clip.vector(keys, path, {date: None, **tags, **more})
    except Exception as error:
        # After a failed write, matplotlib's PDF backend fails again as it closes the file.
        cause: BaseException | None = error
        while cause and not isinstance(cause, OSError):
            cause = cause.__context__
        raise cause or error from None


def write_numbered(clip: Clip, pattern: Path) -> None:
    """One PNG a frame, counted from 0."""
    write_sequence(clip, true_colour(clip), pattern, compress_level=1)


def write_sequence(
    clip: Clip, images: Iterable[Image.Image], pattern: Path, first: int = 0, **options: Any
) -> None:
    """Save the images as PNGs under their numbers, each marked as ours."""
    pattern.parent.mkdir(exist_ok=True)
    tags = png_tags(replace(clip, title="", description=""))  # which tell of the run, not a frame

    def write(item: tuple[int, Image.Image]) -> None:
        path = numbered(pattern, item[0])
        _save(item[1], path, tags | {"Software": mark(path)}, **options)

    list(overlapped(write, enumerate(images, first)))


def _save(picture: Image.Image, path: Path, tags: dict[str, str], **options: Any) -> None:
    info = PngInfo()
    for key, text in tags.items():
        info.add_itxt(key, text)
    picture.save(path, "PNG", pnginfo=info, **options)
