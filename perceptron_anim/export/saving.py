"""Checking a target, and writing a clip to it whole or not at all."""

import os
from dataclasses import dataclass
from pathlib import Path

from .clip import Clip, Size
from .formats import FORMATS, NUMBERED, kind_of
from .staging import check_writable, files_in, staged
from .stills import earlier_frames


@dataclass(frozen=True)
class Saved:
    """What a save wrote."""

    path: Path
    bytes: int  # of all its files
    size: Size
    frames: int
    seconds: float
    remarks: tuple[str, ...] = ()  # anything that differs from what was asked for


def check(path: str | os.PathLike[str]) -> Path:
    """Refuse an unknown suffix or an unwritable place, before any rendering."""
    path = Path(path).expanduser()
    FORMATS[kind_of(path)].load()
    check_writable(path, _root(path))
    return path


def save(clip: Clip, path: str | os.PathLike[str]) -> Saved:
    """Write `clip` in the format that the suffix names."""
    path = check(path)
    kind, root = kind_of(path), _root(path)
    with staged(root, earlier_frames(path) if kind == NUMBERED else ()) as folder:
        remark = FORMATS[kind].load()(clip, folder / path.relative_to(root))
        written = sum(file.stat().st_size for file in files_in(folder))
    remarks = (remark,) if remark else ()
    return Saved(path, written, clip.size, len(clip.frames), clip.seconds, remarks)


def _root(path: Path) -> Path:
    """The folder that must exist. Numbered frames may bring their own."""
    brings_folder = kind_of(path) == NUMBERED and not path.parent.exists()
    return path.parent.parent if brings_folder else path.parent
