"""Still figures: one state, or several as a storyboard."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..basics import checks
from ..export.formats import check_still
from ..export.saving import Saved
from ..narration.story import Story, tell
from ..panels import default_panels, pictured
from ..panels.look import Look
from ..run.history import as_runs
from ..run.record import Run
from ..run.timeline import Moment, Shot, ending, moment, stops
from .page import Status
from .picture import Picture
from .scene import Scene

MOST_PICTURES = 12


class Still(Picture):
    """A figure that does not move. Make one with `still` or `storyboard`."""

    moves = False

    def __init__(
        self,
        scene: Scene,
        moments: Sequence[Moment],
        states: Iterable[str],
        status: Status | None = None,
    ) -> None:
        runs = " ".join(" ".join(f"{state}.".split()) for state in states)
        super().__init__(
            scene, scene.stories[0].say("still_description", title=scene.title, runs=runs)
        )
        self.shots, self._status = [Shot(tuple(moments))], status
        with scene.settings():
            scene.poser(self.shots)(0)

    def _restaged(self, look: Look) -> Scene:
        return Scene(self.scene.stories, look, self._status)

    def save(self, filename: str | os.PathLike[str], **options: Any) -> Saved:
        """Write a PNG, SVG or PDF, with `dpi`, `metadata`, `max_bytes`, `target` or `variants`."""
        check_still(Path(filename))
        return self._export(self.clip(), filename, **options)


def still(*runs: Any, update: int | None = None, step: int | None = None, **look: Any) -> Still:
    """One state as a figure: after an `update`, after the visit numbered `step`, or the last.

    Other keywords are those of `animate` that do not concern time.
    """
    found, settings = as_runs(runs), Look.of(look)
    if update is not None and step is not None:
        raise ValueError("give either update or step, not both")
    every, number = ("update", update) if step is None else ("sample", step)
    strikes = [stops(run, every) for run in found]
    if number is not None:
        checks.whole("update" if step is None else "step", number, 0, max(map(len, strikes)) - 1)
    moments = tuple(
        ending(run) if number is None or number >= len(rows) else moment(rows, number)
        for run, rows in zip(found, strikes)
    )
    scene = Scene(tell(found, [Shot(moments)], settings, every), settings)
    states = (
        story.described("", True)[:-1] if story.data_only else next(story.status(m))
        for story, m in zip(scene.stories, moments)
    )
    return Still(scene, moments, states)


def storyboard(run: Any, updates: Sequence[int] | None = None, **look: Any) -> Still:
    """Updates side by side, for a handout: the first six, or up to twelve chosen. 0 is the start.

    Other keywords are those of `animate` that do not concern time.
    """
    (run,) = as_runs([run])
    settings = Look.of(look if "ax" in look else {"size": (1280, 900), **look})
    rows = stops(run, "update")
    if updates is None:
        updates = range(min(1, len(rows) - 1), min(7, len(rows)))
    checks.listed("updates", updates)
    checks.whole("the number of pictures", len(updates), 1, MOST_PICTURES)
    moments = [moment(rows, checks.whole("each update", k, 0, len(rows) - 1)) for k in updates]
    (story,) = tell([run], [Shot((m,)) for m in moments], settings)
    settings = replace(
        settings,
        title=story.title if settings.title is None else settings.title,
        labels=settings.labels or [_label(story, m) for m in moments],
        panels=settings.panels
        or default_panels(pictured(story.history, settings.image_shape), MOST_PICTURES),
    )
    scene = Scene([story] * len(moments), settings, status=_weights)
    states = (f"{label}, {_weights(story, m)[0]}" for label, m in zip(scene.labels, moments))
    return Still(scene, moments, states, _weights)


def _label(story: Story, moment: Moment) -> str:
    run: Run = story.run
    count, sample = int(run.updates[moment.after]), int(run.sample[moment.after]) + 1
    key = "board_start" if not count else "board_sample" if sample else "board_update"
    return story.say(key, n=count, sample=sample)


def _weights(story: Story, moment: Moment) -> list[str]:
    """What a student would write down, where that is short enough."""
    weights = story.weights_at(moment.after)
    standing = story.standing(moment.after, brief=True, final=True)
    return [f"{weights}; {standing}", weights, standing] if weights else [standing]
