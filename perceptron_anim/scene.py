"""A figure with a header and a cell of panels for each run, which can take any pose."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

from matplotlib.artist import Artist
from matplotlib.axes import Axes

from . import limits, trace
from .arithmetic import narrate
from .captions import Captions
from .drawing import fonts
from .drawing.artists import POINTS_PER_UNIT, Label, Pen, Shape, rectangle
from .drawing.camera import Camera
from .drawing.style import own_settings
from .export.clip import Clip, Frame, Table
from .header import draw_header
from .history import History
from .layout import Box, arrange, tile
from .look import Look
from .panels import default_panels, make_panels
from .panels.base import Panel
from .panels.boundary.legend import legend
from .panels.update import verdict_colour
from .panels.view import TICK_SIZE, Sheet, View
from .story import Story, labels_for
from .theme import Theme, frame_size
from .timeline import Moment, Shot


def as_histories(runs: Sequence[Any]) -> list[History]:
    """Recorders or histories, as histories."""
    if not runs:
        raise ValueError("give at least one recorder or history")
    limits.enforce(len(runs), limits.RUNS, "runs")
    histories = [getattr(run, "history", run) for run in runs]
    for history in histories:
        if not isinstance(history, History):
            raise ValueError(f"expected a recorder or a history, not {type(history).__name__}")
    return histories


def tell(
    histories: Sequence[History], shots: Sequence[Shot], look: Look, every: str = "update"
) -> list[Story]:
    """A story for each run of these shots."""
    say, how = Captions(look.captions), {"online": look.online, "class_names": look.class_names}
    return [
        Story(history, [shot.moments[k] for shot in shots], say, every=every, **how)  # type: ignore[arg-type]
        for k, history in enumerate(histories)
    ]


class _Cell(NamedTuple):
    story: Story
    status: Label
    panels: list[Panel]


class Scene:
    """The one drawing path: windows, matplotlib's writers and the fast export all pose it."""

    def __init__(
        self,
        stories: Sequence[Story],
        look: Look,
        *,
        status: Callable[[Story, Moment], str] | None = None,
    ) -> None:
        self.stories, self.look = list(stories), look
        self._several = len(stories) > 1
        self._status = status or (lambda story, moment: story.status(moment, brief=self._several))
        title, labels = labels_for(stories) if self._several else (stories[0].title, [""])
        self.title = title if look.title is None else str(look.title)
        self.labels = labels if look.labels is None else list(map(str, look.labels))
        if len(self.labels) != len(stories):
            raise ValueError(
                f"give one label for each of {len(stories)} runs, not {len(self.labels)}"
            )
        self.panels = panels = [
            make_panels(
                default_panels(story.history, len(stories)) if look.panels is None else look.panels,
                story.history,
            )
            for story in stories
        ]
        names = {panel.name for own in panels for panel in own}
        if "boundary" not in names and (look.trail or look.online or look.predict is not None):
            raise ValueError("trail, online and predict are drawn in the boundary panel; add it")
        theme = look.theme if isinstance(look.theme, Theme) else Theme.named(look.theme)
        self.theme = theme.resolved(max(2, *(len(story.class_names) for story in stories)))
        self.axes: list[dict[str, Axes]] = []
        self._cells: list[_Cell] = []
        with own_settings():
            face = fonts.choose(theme.font, self._texts(panels))
            self.sheet = sheet = Sheet(frame_size(look.size), self.theme, face)
            self.figure, self._moving = sheet.figure, sheet.moving
            box = sheet.box.inset(20, 12, 24, 14)
            entries = legend(self.stories, self.theme, look, "margin" in names)
            box = box.inset(
                top=draw_header(sheet, box, self.title, entries * ("boundary" in names))
            )
            shape = (1.0, 1.1 if len(panels[0]) == 1 else 1.3)
            cells = tile(box.inset(top=8 * self._several), [shape] * len(stories))
            for story, label, own, cell in zip(stories, self.labels, panels, cells):
                self._build(story, label, own, cell)
        self._bar = sheet.add(
            Shape(Pen(fill=self.theme.accent, crisp=True), sheet.units), moves=True
        )

    def _texts(self, panels: list[list[Panel]]) -> list[str]:
        """Everything that a user may have written."""
        texts = [self.title, *self.labels, *map(str, self.look.axis_names or ())]
        texts += [*(self.look.captions or {}).values(), *(p.heading for own in panels for p in own)]
        for story in self.stories:
            names = story.history.names
            texts += [*story.class_names, *names.features, names.target, story.history.rule.rule]
        return texts

    def _build(self, story: Story, label: str, panels: list[Panel], box: Box) -> None:
        sheet, theme = self.sheet, self.theme
        k = max(0.6, box.scale_for((330, 250))) if self._several else 1
        if label:
            sheet.add(
                sheet.label(
                    box.left, box.top + 16 * k, 18 * k, theme.ink, box.width, text=label, bold=True
                )
            )
            box = box.inset(top=20 * k)
        size = (14.5 if self._several else 16.5) * k
        status = sheet.label(box.left, box.top + 1.15 * size, size, theme.muted, box.width)
        self._cells.append(_Cell(story, sheet.add(status, moves=True), panels))
        names = [panel.name for panel in panels]
        main = names.index("boundary") if "boundary" in names else None
        boxes = arrange(box.inset(top=2 * size), [panel.ideal for panel in panels], main)
        scales = [own.scale_for(panel.ideal) for own, panel in zip(boxes, panels)]
        # Neighbours share one size of text, and small type is the last resort.
        side = min((s for j, s in enumerate(scales) if j != main), default=1)
        self.axes.append({})
        for j, (panel, own) in enumerate(zip(panels, boxes)):
            scale = min(scales[j] ** 0.6, (side + 1) / 2) if j == main else side
            with own_settings(_axes_style(sheet, scale)):
                ax = self.axes[-1][panel.name] = self.figure.add_axes((0, 0, 1, 1))
                view = View(sheet, story, self.stories, self.look, names, ax, own, scale)
                view.place(own.inset(48 * scale, 32 * scale, 10 * scale, 40 * scale))
                if panel.heading:
                    view.heading(panel.heading)
                moving = panel.build(ax, view)
                # Ticks are made on demand, and must be made while this style holds.
                ax.xaxis.get_major_ticks(1), ax.yaxis.get_major_ticks(1)
            self._moving += [ax] if moving is None else [*moving, *view.moving]

    def poser(self, shots: Sequence[Shot]) -> Callable[[int], list[Artist]]:
        """A function that shows any of the shots, and returns the artists that it changed."""
        starts = [0, *accumulate(shot.ticks for shot in shots[:-1])]
        frame = self.sheet.box

        def pose(k: int) -> list[Artist]:
            for (story, status, panels), moment in zip(self._cells, shots[k].moments):
                status.text = self._status(story, moment)
                status.colour = (
                    verdict_colour(story, self.theme) if moment.final else self.theme.muted
                )
                for panel in panels:
                    panel.draw(moment)
            right = starts[k] / max(1, starts[-1]) * frame.width
            self._bar.path = (
                rectangle(0, frame.bottom + 1, right, frame.bottom - 5) if right else None
            )
            return self._moving

        return pose

    def describe(self) -> str:
        """An animation's alt text."""
        say, runs = self.stories[0].say, []
        for label, story in zip(self.labels, self.stories):
            count, classes = len(story.history.X), len(story.class_names)
            scene = say(
                "describe_classes" if classes else "describe_regression", n=count, classes=classes
            )
            runs.append(f"{f'{label}:' if label else scene} {story.ending}.")
        return say("description", title=self.title or self.stories[0].title, runs=" ".join(runs))

    def clip(self, shots: Sequence[Shot], description: str, fps: float, loop: bool) -> Clip:
        """What the formats write."""
        pose = self.poser(shots)
        runs = dict(zip(self.stories, self.labels))  # a storyboard's cells are all one run
        histories, labels = [story.history for story in runs], list(runs.values())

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
            camera=partial(Camera, self.figure, self._moving, pose),
            loop=loop,
            colours=[*self.theme.colours(), *fills],
            title=self.title,
            description=description,
            narrate=notes,
            table=lambda brief: Table(*trace.table(histories, labels, brief)),
            vector=vector,
        )


def _axes_style(sheet: Sheet, scale: float) -> dict[str, Any]:
    theme, points = sheet.theme, scale * POINTS_PER_UNIT
    style = {
        "font.family": list(sheet.face.families),
        "font.size": max(1, 14.5 * points),
        "text.color": theme.ink,
        "axes.facecolor": "none",
        "axes.axisbelow": True,
        "axes.titley": 1.0,  # or matplotlib lays out every tick again to place an empty title
        "axes.labelcolor": theme.muted,
        "axes.labelpad": 3 * points,
        "grid.color": theme.grid,
        **{f"axes.spines.{side}": False for side in ("left", "right", "top", "bottom")},
    }
    for axis, side in (("xtick", "bottom"), ("ytick", "left")):
        style |= {
            f"{axis}.{side}": False,
            f"{axis}.color": theme.muted,
            f"{axis}.labelsize": max(1, TICK_SIZE * points),
            f"{axis}.major.size": 0,
            f"{axis}.major.pad": 6 * points,
        }
    return style
