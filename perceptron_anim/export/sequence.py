"""Numbered frames: their names, and telling an earlier run's files from the user's own."""

import re
from itertools import count, takewhile
from pathlib import Path

from PIL import Image

from . import subtitles
from .formats import COUNTER
from .staging import is_protected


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
    """Whether a file is a frame, timeline, PDF or subtitles that we wrote under this name."""
    try:
        if path.suffix == ".vtt":
            return subtitles.is_untouched(path.read_bytes())
        if path.suffix == ".txt":
            return bool(re.fullmatch(r"(:\d+\.\d{6}:\d+\n)+", path.read_text("ascii")))
        if path.suffix == ".pdf":
            return mark(path).encode() in path.read_bytes()
        with Image.open(path, formats=["PNG"]) as image:
            return image.info.get("Software") == mark(path)
    except (OSError, ValueError, Image.DecompressionBombError):
        return False


def mark(path: Path) -> str:
    """A frame's Software tag. With the name in it, a copy that the user has renamed is theirs."""
    return f"perceptron-anim, as {path.name!a}"
