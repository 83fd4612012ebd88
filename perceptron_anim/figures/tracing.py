"""Runs as a table of steps, which needs no figure."""

import os
from collections.abc import Sequence
from typing import Any

from ..export import saving
from ..export.clip import Table
from ..export.snippet import snippet
from ..export.staging import refuse_input
from ..narration.comparison import title_and_labels
from ..narration.story import Story, tell
from ..panels.look import Look
from ..run import trace as steps
from ..run.history import as_runs


def trace(*runs: Any, **look: Any) -> "Trace":
    """The steps of one run or several, to save as a table. Keywords are those of `still`."""
    settings = Look.of(look)
    return Trace(tell(as_runs(runs), [], settings), settings)


class Trace:
    """A table of steps. Make one with `trace`."""

    def __init__(self, stories: Sequence[Story], look: Look) -> None:
        self.stories, self.look = list(stories), look
        self.title, self.labels = title_and_labels(stories, look.title, look.labels)

    def save(self, filename: str | os.PathLike[str], **budget: Any) -> saving.Saved:
        """Write a .csv, .md or .tex file, whole or not at all."""
        self._refuse_input(filename)
        named = dict(zip(self.stories, self.labels))  # a storyboard's cells are all one run
        runs, labels = [story.run for story in named], list(named.values())
        return saving.save_table(
            lambda brief: Table(*steps.table(runs, labels, brief)), filename, **budget
        )

    def snippet(self, saved: saving.Saved, kind: str = "markdown") -> str:
        """The "markdown" or "html" that links to a saved file."""
        return snippet(saved, self.title, kind)

    def _refuse_input(self, filename: str | os.PathLike[str]) -> None:
        for story in self.stories:
            refuse_input(filename, story.run.names.reading(self.look.predict).files)
