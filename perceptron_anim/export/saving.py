"""Checking a target, and writing a clip to it whole or not at all."""

import math
import os
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

from . import fitting
from .clip import Clip, Size
from .formats import BEAMER, FORMATS, NUMBERED, PALETTE, Format, beamer, kind_of
from .formats.images import earlier_frames
from .markup import printable
from .staging import check_writable, files_in, staged
from .targets import TARGETS, Budget, budget_for, format_bytes


@dataclass(frozen=True)
class Saved:
    """What a save wrote."""

    path: Path
    bytes: int  # of all its files
    size: Size
    frames: int  # pictures or slides; none in a table
    seconds: float  # 0 for what does not play
    remarks: tuple[str, ...] = ()  # anything that differs from what was asked for
    loop: bool = True


def check(
    path: str | os.PathLike[str],
    *,
    max_bytes: int | str | None = None,
    target: str | None = None,
    fps: float | None = None,
) -> Path:
    """Refuse all that can be known to fail before any rendering."""
    path = Path(path).expanduser()
    kind = kind_of(path)
    form, budget = FORMATS[kind], budget_for(kind, max_bytes, target)
    if fps is not None and fps > form.max_fps:
        raise ValueError(
            f"browsers play {kind[1:].upper()} at up to {form.max_fps:g} fps, not {fps:g};"
            " use MP4 for more"
        )
    if fps is not None and target and fps > budget.fps:
        raise ValueError(f"{TARGETS[target].site} takes up to {budget.fps:g} fps, not {fps:g}")
    form.load()
    check_writable(path, _root(path))
    _sequence(path)
    return path


def save(
    clip: Clip,
    path: str | os.PathLike[str],
    *,
    max_bytes: int | str | None = None,
    target: str | None = None,
) -> Saved:
    """Write `clip` in the format that the suffix names, within `max_bytes` and `target`."""
    path = check(path, max_bytes=max_bytes, target=target, fps=clip.fps)
    kind, root, sequence = kind_of(path), _root(path), _sequence(path)
    form, budget = FORMATS[kind], budget_for(kind, max_bytes, target)
    steps = kind == ".pptx" and clip.slide_per_stop
    asked = _with_printable_words(clip)
    if steps:
        asked = fitting.thinned(asked, len(fitting.stops(asked.frames)))
        form = form._replace(coarsening=PALETTE)  # pictures in place of the movie
    elif not form.moving:
        asked = replace(asked, frames=asked.frames[-1:])

    with staged(root, earlier_frames(sequence) if sequence else ()) as folder:
        made, remark = _write_within(budget, form, asked, path, folder)
        written = _bytes_in(folder)

    remarks = [remark] if remark else []
    if losses := fitting.losses(asked, made, form):
        by_target = target and budget == budget_for(kind, None, target)
        goal = TARGETS[target].site if target and by_target else format_bytes(budget.bytes)
        remarks.insert(0, f"to fit {goal}: {', '.join(losses)}")
    width, height = (side + side % 2 if kind == ".mp4" else side for side in made.size)
    frames = 0 if form.is_table else len(made.frames)
    seconds = made.seconds if form.moving and not steps else 0.0
    return Saved(path, written, (width, height), frames, seconds, tuple(remarks), clip.loop)


def _write_within(
    budget: Budget, form: Format, clip: Clip, path: Path, folder: Path
) -> tuple[Clip, str | None]:
    """Leave in `folder` the best version of `clip` that fits; return it and the writer's remark."""
    name = path.relative_to(_root(path))
    ladder = fitting.ladder(clip, form, budget)
    rungs = list(ladder) if math.isfinite(budget.bytes) else [next(ladder)]
    remarks, sizes = {}, []
    with tempfile.TemporaryDirectory(dir=folder) as drafts:

        def write(k: int) -> int:
            draft = Path(drafts, str(k))
            draft.mkdir()
            remarks[k] = form.load()(rungs[k], draft / name)
            sizes.append(_bytes_in(draft))
            return sizes[-1]

        best = fitting.search(rungs, form, budget.bytes, write)
        if best is None:
            raise ValueError(
                f"{path} cannot fit in {format_bytes(budget.bytes)}: at its smallest it takes"
                f" {min(sizes):,} bytes. It was not written"
            )
        for entry in list(Path(drafts, str(best)).iterdir()):
            entry.rename(folder / entry.name)
    return rungs[best], remarks[best]


def _with_printable_words(clip: Clip) -> Clip:
    return replace(
        clip,
        title=printable(clip.title),
        description=printable(clip.description),
        narrate=lambda key: printable(clip.narrate(key)),
    )


def _bytes_in(folder: Path) -> int:
    return sum(file.stat().st_size for file in files_in(folder))


def _sequence(path: Path) -> Path | None:
    """The pattern of the numbered frames that this output writes, if any."""
    if kind_of(path) == BEAMER:
        return beamer.frames_of(path)
    return path if kind_of(path) == NUMBERED else None


def _root(path: Path) -> Path:
    """The folder that must exist. Numbered frames may bring their own."""
    brings_folder = kind_of(path) == NUMBERED and not path.parent.exists()
    return path.parent.parent if brings_folder else path.parent
