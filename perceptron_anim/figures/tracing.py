"""Runs as a table of steps, which needs no figure."""

import os
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ..basics import checks
from ..basics.arrays import Ints, blocks
from ..export import saving
from ..export.clip import Table
from ..export.snippet import snippet
from ..export.staging import refuse_input
from ..narration.comparison import title_and_labels
from ..narration.handouts import readable
from ..narration.story import Story, tell
from ..panels.look import Look
from ..run import trace as steps
from ..run.history import as_runs
from ..run.timeline import stops


def trace(*runs: Any, **look: Any) -> "Trace":
    """The steps of one run or several, to save as a table. Keywords are those of `still`."""
    settings = Look.of(look)
    return Trace(tell(as_runs(runs), [], settings), settings)


class Trace:
    """A table of steps. Make one with `trace`."""

    def __init__(self, stories: Sequence[Story], look: Look) -> None:
        self.stories, self.look = list(stories), look
        self.title, self.labels = title_and_labels(stories, look.title, look.labels)

    def save(
        self, filename: str | os.PathLike[str], *, worksheet: bool = False, **budget: Any
    ) -> saving.Saved:
        """Write a .csv, .md or .tex file, whole or not at all. A `worksheet` has no answers."""
        refuse_inputs(filename, self.stories, self.look)
        blank = checks.flag("worksheet", worksheet)
        return saving.save_table(lambda brief: self._table(brief, blank), filename, **budget)

    def _table(self, brief: bool, blank: bool) -> Table:
        """Every visit, or with `brief` the start and the updates."""
        named = dict(zip(self.stories, self.labels))  # a storyboard's cells are all one run
        first = [self.stories[0].say("run_name") if brief else "run"] * (len(named) > 1)

        def columns(story: Story, rows: Ints) -> dict[str, list[Any]]:
            given, answers = readable(story, rows) if brief else steps.columns(story.run, rows)
            for name in answers.keys() - {"rate"} if blank else ():
                answers[name] = ["" if row else value for row, value in zip(rows, answers[name])]
            return {name: [named[story]] * len(rows) for name in first} | given | answers

        names = list({name: 0 for story in named for name in columns(story, np.arange(1))})

        def rows() -> Iterator[list[Any]]:
            for story in named:
                for block in blocks(stops(story.run, "update" if brief else "sample"), len(names)):
                    found, none = columns(story, block), [""] * len(block)
                    yield from map(list, zip(*(found.get(name, none) for name in names)))

        return Table(names, rows())

    def snippet(self, saved: saving.Saved, kind: str = "markdown") -> str:
        """The "markdown" or "html" that links to a saved file."""
        return snippet(saved, self.title, kind)


def refuse_inputs(path: str | os.PathLike[str], stories: Sequence[Story], look: Look) -> None:
    """Refuse to write over any file that these runs, or the points to predict, came from."""
    for story in stories:
        refuse_input(path, story.run.names.reading(look.predict).files)
