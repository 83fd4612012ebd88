"""Checking a target, and writing a clip to it whole or not at all."""

import math
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from . import fitting, sequence, subtitles
from .clip import Clip, Size, Table
from .formats import (
    BEAMER,
    FORMATS,
    LOSSLESS,
    NUMBERED,
    PALETTE,
    STEPPED,
    TRANSPARENT,
    Format,
    beamer,
    kind_of,
)
from .markup import printable
from .staging import check_replaceable, check_writable, deliver, files_in, scratch, staged
from .targets import TARGETS, Budget, budget_for, check_video, format_bytes

if TYPE_CHECKING:
    from .preview import Bundle


@dataclass(frozen=True)
class Saved:
    """What a save wrote."""

    path: Path
    """Where it is."""
    bytes: int
    """Of all its files."""
    size: Size
    """Width and height in pixels; (0, 0) for a table."""
    frames: int
    """Pictures or slides; none in a table."""
    seconds: float
    """0 for what does not play."""
    remarks: tuple[str, ...] = ()
    """Anything that differs from what was asked for."""
    loop: bool = True
    variants: Mapping[str, "Saved"] = field(default_factory=dict, hash=False)
    """The sibling files, under "dark", "phone" and "phone-dark"."""
    subtitles: Path | None = None
    """A video's .vtt file."""
    presses: int = 0
    """How many a player takes in a deck."""

    def _repr_mimebundle_(self, **_: object) -> "Bundle":
        from .preview import of_file

        return of_file(self.path, self.loop)


class _Draft(NamedTuple):
    """Files that are written but not yet in place."""

    folder: Path
    clip: Clip  # as fitting left it
    saved: Saved


def check(
    path: str | os.PathLike[str],
    *,
    max_bytes: int | str | None = None,
    target: str | None = None,
    fps: float | None = None,
    seconds: float | None = None,
    size: Size | None = None,
    transparent: bool = False,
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
    if transparent and kind not in TRANSPARENT and not form.is_table:
        raise ValueError(
            f"a {kind} file cannot have a transparent background; give the theme a background"
            f" colour, or choose from: {', '.join(TRANSPARENT)}"
        )
    if target:
        check_video(TARGETS[target].site, budget, fps, seconds, size)
    form.load()
    check_writable(path, _root(path))
    if pattern := _sequence(path):
        timeline = [pattern.with_name(beamer.TIMELINE)] * (kind == BEAMER)
        for part in (sequence.numbered(pattern, 0), *timeline):
            check_writable(part, part.parent if part.parent.exists() else _root(path))
    return path


def sibling(path: Path, variant: str) -> Path:
    """A variant's file: run-dark.anim.svg for run.anim.svg."""
    cut = -len(kind_of(path))
    return path.with_name(f"{path.name[:cut]}-{variant}{path.name[cut:]}")


def save(
    clip: Clip,
    path: str | os.PathLike[str],
    *,
    max_bytes: int | str | None = None,
    target: str | None = None,
    variants: Mapping[str, Clip] | None = None,
) -> Saved:
    """Write `clip` in the format that the suffix names, within `max_bytes` and `target`.

    `variants` go beside it, each within the same limits. All are written, or none.
    """
    path, variants = Path(path).expanduser(), variants or {}
    clips = {path: clip} | {sibling(path, name): other for name, other in variants.items()}
    for file, one in clips.items():
        check(
            file,
            max_bytes=max_bytes,
            target=target,
            fps=one.fps,
            seconds=one.seconds,
            size=one.size,
            transparent=one.transparent,
        )
        for companion in _companions(file, one):
            check_replaceable(companion)
    with scratch(_root(path)) as folder:
        main, *others = (
            _draft(one, file, folder / str(k), max_bytes, target)
            for k, (file, one) in enumerate(clips.items())
        )
        for other in others:
            (other.folder / other.saved.path.name).rename(main.folder / other.saved.path.name)
        notes = _deliver(main.folder, path, main.clip)
    return replace(
        main.saved,
        remarks=(*main.saved.remarks, *notes),
        variants={name: other.saved for name, other in zip(variants, others)},
    )


def _draft(
    clip: Clip, path: Path, folder: Path, max_bytes: int | str | None, target: str | None
) -> _Draft:
    """Write under `folder` the best version of `clip` that fits."""
    kind = kind_of(path)
    form, budget = FORMATS[kind], budget_for(kind, max_bytes, target)
    steps = kind in STEPPED and clip.slide_per_stop
    asked = _with_printable_words(clip)
    if steps:
        asked = fitting.thinned(asked, len(fitting.stops(asked.frames)))
        # Pictures take the movie's place, and Beamer's are vectors.
        vectors = kind == BEAMER
        form = form._replace(raster=not vectors, coarsening=LOSSLESS if vectors else PALETTE)
    elif not form.moving:
        asked = replace(asked, frames=[*{frame.part: frame for frame in asked.frames}.values()])
    if clip.transparent:
        form = form._replace(coarsening=LOSSLESS)  # there is no palette to coarsen

    draft, made, written, remarks = _write_within(budget, form, asked, path, folder)
    if losses := fitting.losses(asked, made, form):
        by_target = target and budget == budget_for(kind, None, target)
        goal = TARGETS[target].site if target and by_target else format_bytes(budget.bytes)
        remarks = (f"to fit {goal}: {', '.join(losses)}", *remarks)
    width, height = (side + side % 2 if kind == ".mp4" else side for side in made.size)
    slide_per_part = bool(clip.parts) and kind in STEPPED and not steps
    saved = Saved(
        path,
        written,
        (width, height),
        len(clip.parts if slide_per_part else made.frames),
        made.seconds if form.moving and not (steps or slide_per_part) else 0.0,
        remarks,
        clip.loop,
        subtitles=subtitles.beside(path) if clip.subtitles else None,
        presses=len(fitting.cues(made.frames)) - 1 if kind == ".html" else 0,
    )
    return _Draft(draft, made, saved)


def save_table(
    table: Callable[[bool], Table],
    path: str | os.PathLike[str],
    *,
    max_bytes: int | str | None = None,
    target: str | None = None,
) -> Saved:
    """Write a .csv, .md or .tex file. `table(brief)` gives every step, or those worth reading."""
    kind = kind_of(Path(path))
    if not FORMATS[kind].is_table:
        raise ValueError(f"a table is saved as .csv, .md or .tex, not as {Path(path).name}")
    path = check(path, max_bytes=max_bytes, target=target)
    budget = budget_for(kind, max_bytes, target)
    with staged(path.parent) as folder:
        FORMATS[kind].load()(table, folder / path.name)
        if (written := (folder / path.name).stat().st_size) > budget.bytes:
            raise _too_large(path, budget, written)
    return Saved(path, written, (0, 0), 0, 0.0)


def _write_within(
    budget: Budget, form: Format, clip: Clip, path: Path, folder: Path
) -> tuple[Path, Clip, int, tuple[str, ...]]:
    """The folder that holds the best fit, that version of `clip`, its bytes and any remark."""
    root, ladder = _root(path), fitting.ladder(clip, form, budget)
    rungs = list(ladder) if math.isfinite(budget.bytes) else [next(ladder)]
    remarks, sizes = {}, {}

    def write(k: int) -> int:
        draft = folder / str(k)
        draft.mkdir(parents=True)
        remarks[k] = form.load()(rungs[k], draft / path.relative_to(root))
        sizes[k] = sum(file.stat().st_size for file in files_in(draft))
        return sizes[k]

    best = fitting.search(rungs, form, budget.bytes, write)
    if best is None:
        raise _too_large(path, budget, min(sizes.values()))
    return folder / str(best), rungs[best], sizes[best], tuple(filter(None, [remarks[best]]))


def _deliver(draft: Path, path: Path, clip: Clip) -> list[str]:
    """Put a draft in place, and say what became of files that were not ours to remove."""
    pattern, parts = _sequence(path), _companions(path, clip)
    numbered = sum(part.suffix.lower() == ".png" for part in parts)
    stale, spared = sequence.tail(pattern, numbered) if pattern else ([], [])
    theirs = [part for part in parts if part.is_file() and not sequence.is_ours(part)]
    backups = deliver(draft, _root(path), stale, theirs)
    fates = {"kept what was in the way as": backups, "left, though not of this run:": spared}
    return [
        f"{fate} {files[0].name}" + (f" and {len(files) - 1:,} more" if files[1:] else "")
        for fate, files in fates.items()
        if files
    ]


def _too_large(path: Path, budget: Budget, least: int) -> ValueError:
    return ValueError(
        f"{path} cannot fit in {format_bytes(budget.bytes)}: at its smallest it takes"
        f" {least:,} bytes. It was not written"
    )


def _with_printable_words(clip: Clip) -> Clip:
    return replace(
        clip,
        title=printable(clip.title),
        description=printable(clip.description),
        narrate=lambda key: printable(clip.narrate(key)),
        parts=list(map(_with_printable_words, clip.parts)),
    )


def _sequence(path: Path) -> Path | None:
    """The pattern of the numbered frames that this output writes, if any."""
    if kind_of(path) == BEAMER:
        return beamer.frames_of(path)
    return path if kind_of(path) == NUMBERED else None


def _companions(path: Path, clip: Clip) -> list[Path]:
    """The files that this output writes under names that the user did not spell out."""
    if kind_of(path) == BEAMER:
        return beamer.files_of(clip, path)
    if kind_of(path) == NUMBERED:
        return [sequence.numbered(path, k) for k in range(len(clip.frames))]
    return [subtitles.beside(path)] * clip.subtitles


def _root(path: Path) -> Path:
    """The folder that must exist. Numbered frames may bring their own."""
    brings_folder = kind_of(path) == NUMBERED and not path.parent.exists()
    return path.parent.parent if brings_folder else path.parent
