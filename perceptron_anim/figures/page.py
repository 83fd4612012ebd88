"""The package's own figure: a header, a cell of panels for each run, and a progress bar."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox, TransformedBbox

from ..drawing.artists import Label, Pen, Shape
from ..drawing.layout import Box, arrange, grids
from ..drawing.paths import polyline, rectangle
from ..drawing.style import own_settings
from ..drawing.surface import SMALLEST, Sheet, Surface
from ..drawing.theme import frame_size
from ..narration.story import Story
from ..panels.look import Look
from ..panels.panel import BuiltIn, Entry, Panel, least_size
from ..panels.update import verdict_colour
from ..run.timeline import Moment
from .mount import Mount

type Status = Callable[[Story, Moment], Iterable[str]]
_TITLE, _KEY, _GAP, _ROW = 25, 22, 16, 23
_MARGINS = 20, 12, 22, 12


def _dpi(look: Look) -> float:
    """A frame has the area of 960×540 units, so that all scales with it; with larger text, less."""
    width, height = frame_size(look.size)
    return 100 * look.zoom * (width * height / (960 * 540)) ** 0.5


def _slots(box: Box, panels: Sequence[Panel]) -> list[Box]:
    names, ideals = [panel.name for panel in panels], [panel.ideal for panel in panels]
    leasts = list(map(least_size, panels))
    leading = [k for k, panel in enumerate(panels) if isinstance(panel, BuiltIn) and panel.leads]
    main = names.index("boundary") if "boundary" in names else next(iter(leading), None)
    # Two pictures of the samples, on their own, are equals.
    return arrange(box, ideals, leasts, None if len(leading) == len(panels) else main)


def _fit(cell: Box, panels: Sequence[Panel], several: bool) -> tuple[float, float]:
    """How far the text must shrink in a cell, and how large a square its first panel holds."""
    slots = _slots(cell.inset(top=min(46 if several else 32, cell.height / 2)), panels)
    scale = min(slot.scale_for(least_size(panel)) for slot, panel in zip(slots, panels))
    return scale, min(slots[0].width / 1.1, slots[0].height)


def cells_of(box: Box, panels: Sequence[Sequence[Panel]]) -> list[Box]:
    """The grid that gives each run's panels the most room."""
    if len(panels) == 1:
        return [box]
    return max(grids(box, len(panels)), key=lambda cells: _fit(cells[0], panels[0], True))


def holds(look: Look, panels: Sequence[Panel], runs: int) -> bool:
    """Whether each of so many runs can have these panels, with no text shrunk."""
    width, height = (100 * side / _dpi(look) for side in frame_size(look.size))
    box = Box(0, 0, width, height).inset(*_MARGINS).inset(top=60)
    scale, square = _fit(cells_of(box, [panels] * runs)[0], panels, runs > 1)
    return scale == 1 and square >= 165


def new_figure(look: Look, background: str) -> Figure:
    """A figure of the look's size in pixels."""
    size, dpi = frame_size(look.size), _dpi(look)
    # matplotlib 3.10 truncates the size in pixels, so it must not fall a hair short.
    width, height = (side / dpi + (side / dpi * dpi < side) * 1e-12 for side in size)
    return Figure((width, height), dpi, facecolor=background)


class Page(Surface):
    """Places the panels, and again whenever the figure is given another size."""

    def __init__(
        self, sheet: Sheet, look: Look, title: str, labels: Sequence[str], status: Status
    ) -> None:
        super().__init__(sheet, sheet.figure)
        self.look, self.labels, self.status = look, labels, status
        self.title, self.frame = title * (not look.hides("title")), Box(0, 0, 0, 0)

    def new_axes(self) -> Axes:
        """Axes in the theme's style, yet to be placed."""
        with own_settings(self._style()):
            return self.sheet.figure.add_axes((0, 0, 1, 1))

    def lay_out(self, cells: Sequence[Sequence[Mount]]) -> bool:
        """Say whether there was anything to do."""
        if self.frame == self.sheet.box:
            return False
        self.clear()
        self.frame, several = self.sheet.box, len(cells) > 1
        box = self.frame if self.look.bare else self.frame.inset(*_MARGINS)
        entries = [entry for cell in cells for mount in cell for entry in mount.legend]
        entries = list(dict.fromkeys(entries)) * (not self.look.hides("legend"))
        box = box.inset(top=self._header(box, entries) + 6 * several)
        boxes = cells_of(box, [[mount.panel for mount in cell] for cell in cells])
        self.lines = [self._cell(*own, several) for own in zip(boxes, self.labels, cells)]
        strip = Bbox([(0, self.frame.bottom + 1), (self.frame.width + 1, self.frame.bottom - 7)])
        pen = Pen(fill=self.theme.accent, crisp=True)
        self.bar = self.add(Shape(pen, self.units, TransformedBbox(strip, self.units)))
        return True

    def draw(self, stories: Sequence[Story], moments: Sequence[Moment], done: float) -> None:
        """Show each run's status, and how much of the time has gone."""
        for line, story, moment in zip(self.lines, stories, moments):
            self.say_one_of(line, () if self.look.hides("status") else self.status(story, moment))
            line.colour = verdict_colour(story, self.theme) if moment.final else self.theme.muted
        if not self.look.hides("progress"):
            bottom = self.frame.bottom
            self.bar.path = rectangle(-1, bottom + 1, done * self.frame.width or -1, bottom - 5)

    def _header(self, box: Box, legend: Sequence[Entry]) -> float:
        """Draw the title and the legend from the top of `box`, and return the height used."""
        widths = [min(self.width(text, SMALLEST), 290) + _KEY + _GAP for text, _ in legend]
        beside = sum(widths) + 0.8 * self.width(self.title, _TITLE, True) <= box.width
        used, ink, room = 32 * bool(self.title), self.theme.ink, box.width - sum(widths) * beside
        self.label(box.left, box.top + 24, _TITLE, ink, room, text=self.title, bold=True)
        x, y = box.right - sum(widths) + _GAP, box.top + 21
        if not beside:
            x, y = box.left, box.top + used + 18
        for (text, key), width in zip(legend, widths):
            if x + width - _GAP > box.right + 1:
                x, y = box.left, y + _ROW
            if isinstance(key, Pen):
                self.shape(key, moves=False).path = polyline((x - 2, y - 5), (x + _KEY - 7, y - 5))
            else:
                self.marks([key], moves=False).points = np.array([(x + 7, y - 5)])
            # It may use some of the gap, since text measures a little wider at another dpi.
            self.label(x + _KEY, y, SMALLEST, ink, width - _KEY - _GAP + 10, text=text)
            x += width
        return max(used, y + 7 - box.top if legend else 0)

    def _cell(self, box: Box, label: str, mounts: Sequence[Mount], several: bool) -> Label:
        """Place one run's label and panels, and return its status line."""
        ink, k = self.theme.ink, min(1, box.height / 110)
        if label and not self.look.bare:
            self.label(box.left, box.top + 16 * k, 18 * k, ink, box.width, text=label, bold=True)
            box = box.inset(top=20 * k)
        size = (SMALLEST if several else 17) * k
        room = box.inset(top=(1.5 if several else 1.9) * size * (not self.look.hides("status")))
        panels = [mount.panel for mount in mounts]
        slots = _slots(room, panels)
        scales = [slot.scale_for(least_size(panel)) for slot, panel in zip(slots, panels)]
        for mount, slot, own in zip(mounts, slots, scales):
            # Text shrinks only where leaving things out is not enough, and then alike.
            scale = own if mount.panel.name == "boundary" else min(scales)
            with own_settings(self._style() | {"font.size": self.sheet.points(SMALLEST * scale)}):
                mount.move_to(slot, scale)
        return self.label(box.left, box.top + 1.1 * size, size, ink, box.width)

    def _style(self) -> dict[str, Any]:
        theme = self.theme
        style = {
            "font.family": list(self.sheet.face.families),
            "font.size": self.sheet.points(SMALLEST),
            "text.color": theme.ink,
            "axes.facecolor": "none",
            "axes.titley": 1.0,  # or matplotlib lays out every tick again to place an empty title
            "axes.labelcolor": theme.muted,
            "grid.color": theme.grid,
            **{f"axes.spines.{side}": False for side in ("left", "right", "top", "bottom")},
        }
        for axis, side in (("xtick", "bottom"), ("ytick", "left")):
            style |= {
                f"{axis}.{side}": False,
                f"{axis}.color": theme.muted,
                f"{axis}.major.size": 0,
            }
        return style
