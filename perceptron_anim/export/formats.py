"""The name table of formats. A format's module is imported only when it is used."""

import importlib
import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from .. import checks

if TYPE_CHECKING:
    from .clip import Clip

NUMBERED = "%d.png"
COUNTER = re.compile(r"%(0\d)?d")


class Format(NamedTuple):
    """One kind of output."""

    writer: str  # "module.function" in this package: (clip, path) -> a remark or None
    summary: str
    moving: bool = True

    def load(self) -> "Callable[[Clip, Path], str | None]":
        """The function that writes this format."""
        module, function = self.writer.split(".")
        return getattr(importlib.import_module(f".{module}", __package__), function)


FORMATS = {
    ".gif": Format("gif.write", "animated GIF"),
    ".mp4": Format("mp4.write", "H.264 video"),
    NUMBERED: Format("stills.write_numbered", "numbered frames, such as frames/f-%04d.png"),
    ".png": Format("stills.write_png", "the last frame", moving=False),
    ".svg": Format("stills.write_vector", "the last frame, as vectors", moving=False),
    ".pdf": Format("stills.write_vector", "the last frame, as vectors", moving=False),
    ".csv": Format("tables.write_csv", "every step at full precision", moving=False),
}


def kind_of(path: Path) -> str:
    """The key in `FORMATS` that a file name asks for."""
    name = path.name.lower()
    if name.endswith(".png") and COUNTER.search(name):
        return NUMBERED
    suffixes = [key for key in FORMATS if key != NUMBERED]
    longest = max((key for key in suffixes if name.endswith(key)), key=len, default=path.suffix)
    return checks.choice("file suffix", longest, suffixes)
