"""Checks every output, trains, draws and writes."""

import sys
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..basics import checks
from ..export import saving
from ..export.clip import Frame
from ..export.formats import FORMATS, OPTIONS, SNIPPETS, check_option, check_still, kind_of
from ..export.staging import refuse_input
from ..figures.tracing import trace
from ..figures.variants import looks_of
from ..panels.look import Look
from ..run.pacing import Pace
from . import summary, values
from .flags import Flags, given, group, spelt
from .interrupts import checked
from .runs import train

if TYPE_CHECKING:
    from ..figures.picture import Picture


def produce(flags: Flags) -> None:
    """Do what the flags ask. All that can be refused is, before the first file is written."""
    look, timing = group(flags, "picture"), group(flags, "timing")
    budget, frozen = given(flags, "max_bytes", "target"), given(flags, "still", "storyboard")
    if "captions" in look:
        look["captions"] = values.captions(look["captions"])
    variants = looks_of(Look(**look), flags.get("variants", ()))
    pace = Pace(**{name: value for name, value in timing.items() if name != "loop"})
    paths = [saving.check(path, **budget, fps=pace.fps) for path in flags.get("output", [])]
    inputs = [*flags["sources"], *given(flags, "held_out", "captions", "replay").values()]
    varied = [path for path in paths if kind_of(path) in OPTIONS["variants"][1]]
    siblings = [saving.check(saving.sibling(path, name)) for path in varied for name in variants]
    for path in (*paths, *siblings):
        refuse_input(path, [0 if name == "-" else name for name in inputs if isinstance(name, str)])
    for path in siblings:
        if path.resolve() in map(Path.resolve, paths):
            raise ValueError(f"{path} is both an output and a variant; choose another name")
    _refuse_clashes(flags, paths)

    runs = train(flags)
    recorders = [run.recorder for run in runs]
    if len({run.source for run in runs}) == 1:
        suggested = dict(runs[0].demo.look)
        if "boundary" not in look.get("panels", ["boundary"]) or "model" in look.get("hide", ()):
            suggested = given(suggested, "every")
        if "bare" in look or len({run.demo.look.get("panels") for run in runs}) > 1:
            suggested.pop("panels", None)
        timing = given(suggested, "every") | timing
        look = given(suggested, "trail", "predict", "panels") | look
    table = trace(*recorders, **look)
    drawn = "show" in flags or not all(FORMATS[kind_of(path)].is_table for path in paths)
    picture: Any = _picture(recorders, frozen, look, timing) if drawn else table
    if drawn:
        clip = picture.clip()
        for path in paths:
            saving.check(path, **budget, seconds=clip.seconds, size=clip.size)

    quiet = flags.get("quiet")
    out = sys.stderr if "snippet" in flags else sys.stdout  # a snippet is for piping
    lines = [] if quiet else summary.of_runs(runs, table.stories, look.get("predict"))
    for path in paths:
        options, is_table = dict(budget), FORMATS[kind_of(path)].is_table
        options |= given(flags, *(name for name in OPTIONS if kind_of(path) in OPTIONS[name][1]))
        if not (is_table or frozen):
            options["progress"] = partial(_progress, path.name, sys.stderr.isatty() and not quiet)
        if is_table:
            options |= given(flags, "worksheet")
        saved = (table if is_table else picture).save(path, **options)
        summary.say([*lines, *([] if quiet else summary.of_file(saved))], out)
        lines = []
        if "snippet" in flags:
            summary.say([picture.snippet(saved, flags["snippet"])], sys.stdout)
    summary.say(lines, out)
    if "show" in flags:
        picture.show()


def _refuse_clashes(flags: Flags, paths: list[Path]) -> None:
    if "snippet" in flags:
        checks.choice("snippet", flags["snippet"], SNIPPETS)
    for name in given(flags, *OPTIONS):
        check_option(name, paths, "--")
    if "worksheet" in flags and not any(FORMATS[kind_of(path)].is_table for path in paths):
        raise ValueError("--worksheet is for a step table, so it needs a .md, .tex or .csv file")
    if frozen := list(given(flags, "still", "storyboard")):
        for name in [*frozen[1:], *group(flags, "timing"), *given(flags, "show")]:
            raise ValueError(f"{spelt(name)} does not go with {spelt(frozen[0])}")
        for path in paths:
            check_still(path)


def _picture(recorders: list[Any], frozen: Flags, look: Flags, timing: Flags) -> "Picture":
    from ..figures.animation import animate
    from ..figures.stills import still, storyboard

    if "still" in frozen:
        return still(*recorders, update=frozen["still"], **look)
    if "storyboard" not in frozen:
        return animate(*recorders, **look, **timing)
    if len(recorders) > 1:
        raise ValueError(f"a storyboard shows one run, not {len(recorders)}")
    return storyboard(recorders[0], frozen["storyboard"], **look)


def _progress(name: str, bar: bool, frames: Sequence[Frame]) -> Iterable[Frame]:
    if not bar:
        return checked(frames)
    from tqdm import tqdm

    return checked(tqdm(frames, name, unit="frame", leave=False))
