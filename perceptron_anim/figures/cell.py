"""One run's part of the frame: its label, its status line and its panels."""

from collections.abc import Callable
from typing import Any

from matplotlib.axes import Axes

from ..drawing.artists import POINTS_PER_UNIT
from ..drawing.layout import Box, arrange
from ..drawing.style import own_settings
from ..narration.story import Story
from ..panels.look import Look
from ..panels.panel import Panel
from ..panels.update import verdict_colour
from ..panels.view import TICK_SIZE, Sheet, View
from ..run.timeline import Moment

Status = Callable[[Story, Moment], str]


class Cell:
    """Builds the panels in `box`. `peers` are all the frame's runs, this one too."""

    def __init__(
        self,
        sheet: Sheet,
        box: Box,
        story: Story,
        peers: list[Story],
        look: Look,
        label: str,
        panels: list[Panel],
        status: Status,
    ) -> None:
        self.story, self.panels, self.theme, self.status = story, panels, sheet.theme, status
        k = max(0.6, box.scale_for((330, 250))) if len(peers) > 1 else 1
        if label:
            place = box.left, box.top + 16 * k
            sheet.add(sheet.label(*place, 18 * k, self.theme.ink, box.width, text=label, bold=True))
            box = box.inset(top=20 * k)
        size = (14.5 if len(peers) > 1 else 16.5) * k
        self.line = sheet.label(box.left, box.top + 1.15 * size, size, self.theme.muted, box.width)
        sheet.add(self.line, moves=True)

        names = [panel.name for panel in panels]
        main = names.index("boundary") if "boundary" in names else None
        boxes = arrange(box.inset(top=2 * size), [panel.ideal for panel in panels], main)
        self.axes: dict[str, Axes] = {}
        for panel, own, scale in zip(panels, boxes, _scales(panels, boxes, main)):
            with own_settings(_axes_style(sheet, scale)):
                self.axes[panel.name] = ax = sheet.figure.add_axes((0, 0, 1, 1))
                _build(panel, View(sheet, story, peers, look, names, ax, own, scale))

    def draw(self, moment: Moment) -> None:
        """Show a moment of the run."""
        self.line.text = self.status(self.story, moment)
        verdict = moment.final and verdict_colour(self.story, self.theme)
        self.line.colour = verdict or self.theme.muted
        for panel in self.panels:
            panel.draw(moment)


def _scales(panels: list[Panel], boxes: list[Box], main: int | None) -> list[float]:
    """The side panels share one size of text. The main one's is near it, and shrinks less."""
    scales = [box.scale_for(panel.ideal) for box, panel in zip(boxes, panels)]
    side = min((scale for k, scale in enumerate(scales) if k != main), default=1)
    return [min(own**0.6, (side + 1) / 2) if k == main else side for k, own in enumerate(scales)]


def _build(panel: Panel, view: View) -> None:
    ax, k = view.ax, view.scale
    view.place(view.box.inset(48 * k, 32 * k, 10 * k, 40 * k))
    if panel.heading:
        view.heading(panel.heading)
    moving = panel.build(ax, view)
    view.sheet.moving += [ax] if moving is None else [*moving, *view.moving]
    for axis in (ax.xaxis, ax.yaxis):
        axis.get_major_ticks(1)  # later ticks copy the first, so make it while this style holds


def _axes_style(sheet: Sheet, scale: float) -> dict[str, Any]:
    theme, points = sheet.theme, scale * POINTS_PER_UNIT
    style = {
        "font.family": list(sheet.face.families),
        "font.size": sheet.points(14.5 * scale),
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
            f"{axis}.labelsize": sheet.points(TICK_SIZE * scale),
            f"{axis}.major.size": 0,
            f"{axis}.major.pad": 6 * points,
        }
    return style
