"""A file as a notebook's output.

Exporting a notebook turns HTML output into text and drops GIFs. A PNG survives, and plays if it is
animated, so every animation in pixels is shown as one.
"""

import base64
import re
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageSequence

from .clip import Clip, Frame, Pixels
from .formats import apng, kind_of

type Bundle = tuple[dict[str, str], dict[str, Any]]  # data and metadata, by MIME type
_MOST_BYTES = 10_000_000  # of a file that is copied into a notebook
_WIDEST = 960
_NOISE = 6  # levels that a video's pixel may drift by before it is drawn again


def of_clip(clip: Clip, *, poster: bool = True) -> Bundle:
    """The clip as an animated PNG. Where that does not play, as on paper, it is the last frame."""
    with tempfile.TemporaryDirectory() as folder:
        apng.write(
            clip, path := Path(folder, "preview.png"), poster=poster and len(clip.frames) > 1
        )
        return of_png(path.read_bytes(), clip.description)


def of_png(png: bytes, description: str = "") -> Bundle:
    """A PNG with its alt text."""
    about = {"image/png": {"alt": description}} if description else {}
    return {"image/png": base64.b64encode(png).decode()}, about


def of_file(path: Path, loop: bool) -> Bundle:
    """What the file holds, or nothing if a notebook cannot show it."""
    if not path.is_file() or path.stat().st_size > _MOST_BYTES:
        return {}, {}
    match kind_of(path):
        case ".png" | ".apng":
            return of_png(path.read_bytes())
        case ".gif" | ".webp":
            return _of_animated_image(path, loop)
        case ".mp4":
            return _of_video(path, loop)
        case ".svg" | ".anim.svg" | ".html":
            page = path.read_text("utf-8")
            svg = re.search(r"<svg .*?</svg>", page, re.S)
            has_chapters = "<option>" in page  # the first would be no likeness of the whole
            return {"image/svg+xml": svg[0]} if svg and not has_chapters else {}, {}
        case ".pdf":
            return {"application/pdf": base64.b64encode(path.read_bytes()).decode()}, {}
        case ".md":
            return {"text/markdown": path.read_text("utf-8")}, {}
    return {}, {}


def _of_animated_image(path: Path, loop: bool) -> Bundle:
    with Image.open(path) as image:
        frames = []
        for k, picture in enumerate(ImageSequence.Iterator(image)):
            picture.load()  # WebP tells a duration only then
            frames.append(Frame(k, round(picture.info["duration"])))

        def show(key: int) -> Pixels:
            image.seek(key)
            return np.asarray(image.convert("RGBA"))

        clear = bool(show(len(frames) - 1)[..., 3].min() < 255)
        clip = Clip(image.size, 1000, frames, lambda size: show, loop, transparent=clear)
        return of_clip(clip)


def _of_video(path: Path, loop: bool) -> Bundle:
    """No wider than a notebook, and without the flicker of compression, which is dear in a PNG."""
    from imageio_ffmpeg import count_frames_and_secs, read_frames

    options = ["-vf", f"scale='min({_WIDEST},iw)':-2"]
    with closing(read_frames(path, "rgba", bits_per_pixel=32, output_params=options)) as reader:
        facts = next(reader)
        (width, height), count = facts["size"], count_frames_and_secs(path)[0]

        def steadied() -> Iterator[Pixels]:
            shown = np.zeros((height, width, 4), np.uint8)
            for data in reader:
                pixels = np.frombuffer(data, np.uint8).reshape(shown.shape)
                moved = (np.maximum(pixels, shown) - np.minimum(pixels, shown) > _NOISE).view("<u4")
                np.copyto(shown.view("<u4"), pixels.view("<u4"), where=moved != 0)
                yield shown

        pictures, frames = steadied(), list(map(Frame, range(count)))
        clip = Clip((width, height), facts["fps"], frames, lambda _: lambda _: next(pictures), loop)
        return of_clip(clip, poster=False)
