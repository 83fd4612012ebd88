"""Numbered frames: their names, and telling an earlier run's files from the user's own."""

import re
from collections.abc import Iterable
from itertools import count, takewhile
from pathlib import Path
from typing import Any

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from .formats import COUNTER
from .overlap import overlapped
from .staging import is_protected


def write(images: Iterable[Image.Image], pattern: Path, **options: Any) -> None:
    """Save the images as PNGs under their numbers, each marked as ours."""
    pattern.parent.mkdir(exist_ok=True)

    def write_one(item: tuple[int, Image.Image]) -> None:
        path, text = numbered(pattern, item[0]), PngInfo()
        text.add_text("Software", _mark(path))
        item[1].save(path, "PNG", pnginfo=text, **options)

    list(overlapped(write_one, enumerate(images)))


def numbered(pattern: Path, k: int) -> Path:
    """The name of frame `k`. Only the counter is filled in, so other % signs stay."""
    return pattern.with_name(COUNTER.sub(lambda counter: counter[0] % k, pattern.name, count=1))


def tail(pattern: Path, length: int) -> tuple[list[Path], list[Path]]:
    """The files that would play on after `length` frames: those to remove, and those to leave."""
    stale: list[Path] = []
    spared: list[Path] = []
    for path in takewhile(Path.is_file, (numbered(pattern, k) for k in count(length))):
        (stale if is_ours(path) and not is_protected(path) else spared).append(path)
    return stale, spared


def is_ours(path: Path) -> bool:
    """Whether a file is a frame, or a Beamer timeline, that we wrote under this name."""
    try:
        if path.suffix == ".txt":
            return bool(re.fullmatch(r"(:\d+\.\d{6}:\d+\n)+", path.read_text("ascii")))
        with Image.open(path, formats=["PNG"]) as image:
            return image.info.get("Software") == _mark(path)
    except (OSError, ValueError, Image.DecompressionBombError):
        return False


def _mark(path: Path) -> str:
    """With the name in it, a copy that the user has renamed is theirs."""
    return f"perceptron-anim, as {path.name!a}"
