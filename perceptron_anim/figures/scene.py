"""A figure with a header and a cell of panels for each run, which can take any pose."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate
from pathlib import Path
from typing import Any

from matplotlib.artist import Artist

from ..basics import limits
from ..drawing import fonts
from ..drawing.artists import Pen, Shape, rectangle
from ..drawing.camera import Camera
from ..drawing.layout import tile
from ..drawing.style import own_settings
from ..drawing.theme import Theme, frame_size
from ..export.clip import Clip, Frame, Table
from ..narration.arithmetic import narrate
from ..narration.captions import Captions
from ..narration.comparison import title_and_labels
from ..narration.story import Story
from ..panels import default_panels, make_panels
from ..panels.boundary.legend import legend
from ..panels.look import Look
from ..panels.panel import Panel
from ..panels.view import Sheet
from ..run import trace
from ..run.history import History, run_of
from ..run.record import Run
from ..run.timeline import Shot
from .cell import Cell, Status
from .header import draw_header


def as_runs(runs: Sequence[Any]) -> list[Run]:
    """What lies behind recorders or histories."""
    if not runs:
        raise ValueError("give at least one recorder or history")
    limits.enforce(len(runs), limits.RUNS, "runs")
    return list(map(run_of, runs))


def tell(
    runs: Sequence[Run], shots: Sequence[Shot], look: Look, every: str = "update"
) -> list[Story]:
    """A story for each run of these shots."""
    say = Captions(look.captions)
    return [
        Story(run, [shot.moments[k] for shot in shots], say, every, look.online, look.class_names)
        for k, run in enumerate(runs)
    ]


class Scene:
    """The one drawing path: windows, matplotlib's writers and the fast export all pose it."""

    def __init__(
        self,
        stories: Sequence[Story],
        look: Look,
        status: Status | None = None,
        steps_in_legend: bool = False,
    ) -> None:
        self.stories, self.look = list(stories), look
        self.title, self.labels = _names(self.stories, look)
        self.panels = _panels(self.stories, look)
        shown = {panel.name for own in self.panels for panel in own}
        if "boundary" not in shown and (look.trail or look.online or look.predict is not None):
            raise ValueError("trail, online and predict are drawn in the boundary panel; add it")
        theme = look.theme if isinstance(look.theme, Theme) else Theme.named(look.theme)
        self.theme = theme = theme.resolved(max(2, *(len(s.class_names) for s in stories)))
        several = len(stories) > 1
        status = status or partial(Story.status, brief=several)
        with own_settings():
            face = fonts.choose(theme.font, self._texts())
            self.sheet = sheet = Sheet(frame_size(look.size), theme, face)
            box = sheet.box.inset(20, 12, 24, 14)
            entries = legend(self.stories, theme, look, "margin" in shown, steps_in_legend)
            entries *= "boundary" in shown
            box = box.inset(top=draw_header(sheet, box, self.title, entries) + 8 * several)
            shape = (1.0, 1.1 if len(self.panels[0]) == 1 else 1.3)
            parts = zip(tile(box, [shape] * len(stories)), stories, self.labels, self.panels)
            self._cells = [
                Cell(sheet, own, story, self.stories, look, label, panels, status)
                for own, story, label, panels in parts
            ]
        self._bar = sheet.add(Shape(Pen(fill=theme.accent, crisp=True), sheet.units), moves=True)
        self.figure, self.axes = sheet.figure, [cell.axes for cell in self._cells]

    def _texts(self) -> list[str]:
        """Everything that a user may have written."""
        texts = [self.title, *self.labels, *(self.look.axis_names or ())]
        texts += (self.look.captions or {}).values()
        texts += (panel.heading for own in self.panels for panel in own)
        for story in self.stories:
            names = story.run.names
            texts += [*story.class_names, *names.features, names.target, story.run.learner.rule]
        return texts

    def poser(self, shots: Sequence[Shot]) -> Callable[[int], list[Artist]]:
        """A function that shows any of the shots, and returns the artists that it changed."""
        starts = [0, *accumulate(shot.ticks for shot in shots[:-1])]
        frame = self.sheet.box

        def pose(k: int) -> list[Artist]:
            for cell, moment in zip(self._cells, shots[k].moments):
                cell.draw(moment)
            done = starts[k] / max(1, starts[-1]) * frame.width
            self._bar.path = rectangle(-1, frame.bottom + 1, done or -1, frame.bottom - 5)
            return self.sheet.moving

        return pose

    def describe(self) -> str:
        """An animation's alt text."""
        say, runs = self.stories[0].say, []
        for label, story in zip(self.labels, self.stories):
            count, classes = len(story.run.X), len(story.class_names)
            key = "describe_classes" if classes else "describe_regression"
            if "boundary" not in self.axes[0] or not story.total_updates:
                key = "describe_run" if classes else "describe_fit"
            scene = say(key, n=count, classes=classes)
            runs.append(f"{f'{label}:' if label else scene} {story.ending}.")
        return say("description", title=self.title or self.stories[0].title, runs=" ".join(runs))

    def clip(self, shots: Sequence[Shot], description: str, fps: float, loop: bool) -> Clip:
        """What the formats write."""
        pose = self.poser(shots)
        named = dict(zip(self.stories, self.labels))  # a storyboard's cells are all one run
        runs, labels = [story.run for story in named], list(named.values())

        def notes(k: int) -> str:
            told = zip(self.labels, self.stories, shots[k].moments)
            return "\n\n".join(f"{label}\n{narrate(story, m)}".strip() for label, story, m in told)

        def vector(path: Path, metadata: dict[str, Any]) -> None:
            pose(len(shots) - 1)
            self.figure.savefig(path, metadata=metadata)

        pens = [a.pen for ax in self.figure.axes for a in ax.artists if isinstance(a, Shape)]
        fills = [pen.fill for pen in pens if pen.fill and pen.alpha == 1]
        return Clip(
            size=self.sheet.size,
            fps=fps,
            frames=[Frame(k, shot.ticks, shot.stop) for k, shot in enumerate(shots)],
            camera=partial(Camera, self.figure, self.sheet.moving, pose),
            loop=loop,
            colours=[*self.theme.colours(), *fills],
            title=self.title,
            description=description,
            narrate=notes,
            table=lambda brief: Table(*trace.table(runs, labels, brief)),
            vector=vector,
        )


def _names(stories: list[Story], look: Look) -> tuple[str, list[str]]:
    """The title, and a label for each run."""
    title, labels = title_and_labels(stories) if len(stories) > 1 else (stories[0].title, [""])
    labels = labels if look.labels is None else list(look.labels)
    if len(labels) != len(stories):
        raise ValueError(f"give one label for each of {len(stories)} runs, not {len(labels)}")
    return title if look.title is None else look.title, labels


def _panels(stories: list[Story], look: Look) -> list[list[Panel]]:
    def wanted(history: History) -> Sequence[Any]:
        return default_panels(history, len(stories)) if look.panels is None else look.panels

    return [make_panels(wanted(story.history), story.history) for story in stories]
