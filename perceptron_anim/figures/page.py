"""The package's own figure: a header, a cell of panels for each run, and a progress bar."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..drawing.artists import Label, Pen, polyline, rectangle
from ..drawing.layout import Box, arrange, tile
from ..drawing.style import own_settings
from ..drawing.surface import Sheet, Surface
from ..narration.story import Story
from ..panels.panel import Entry
from ..panels.update import verdict_colour
from ..run.timeline import Moment
from .mount import Mount

Status = Callable[[Story, Moment], str]
_TITLE, _SIZE, _KEY, _GAP, _ROW = 25, 14.5, 22, 20, 23


def new_figure(size: tuple[int, int], background: str) -> Figure:
    """Every frame has the area of 960×540 units, so text and lines scale with it."""
    dpi = 100 * (size[0] * size[1] / (960 * 540)) ** 0.5
    # matplotlib 3.10 truncates the size in pixels, so it must not fall a hair short.
    width, height = (side / dpi + (side / dpi * dpi < side) * 1e-12 for side in size)
    return Figure((width, height), dpi, facecolor=background)


class Page(Surface):
    """Places the panels, and again whenever the figure is given another size."""

    def __init__(self, sheet: Sheet, title: str, labels: Sequence[str], status: Status) -> None:
        super().__init__(sheet, sheet.figure)
        self.title, self.labels, self.status = title, labels, status
        self.frame = Box(0, 0, 0, 0)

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
        box = self.frame.inset(20, 12, 24, 14)
        entries = [entry for cell in cells for mount in cell for entry in mount.legend]
        box = box.inset(top=self._header(box, list(dict.fromkeys(entries))) + 8 * several)
        boxes = tile(box, [(1.0, 1.1 if len(cells[0]) == 1 else 1.3)] * len(cells))
        self.lines = [self._cell(*own, several) for own in zip(boxes, self.labels, cells)]
        self.bar = self.shape(Pen(fill=self.theme.accent, crisp=True))
        return True

    def draw(self, stories: Sequence[Story], moments: Sequence[Moment], done: float) -> None:
        """Show each run's status, and how much of the time has gone."""
        for line, story, moment in zip(self.lines, stories, moments):
            line.text = self.status(story, moment)
            line.colour = verdict_colour(story, self.theme) if moment.final else self.theme.muted
        bottom = self.frame.bottom
        self.bar.path = rectangle(-1, bottom + 1, done * self.frame.width or -1, bottom - 5)

    def _header(self, box: Box, legend: Sequence[Entry]) -> float:
        """Draw the title and the legend from the top of `box`, and return the height used."""
        widths = [min(self.width(text, _SIZE), 170) + _KEY + _GAP for text, _ in legend]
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
            self.label(x + _KEY, y, _SIZE, ink, width - _KEY - _GAP + 1, text=text)
            x += width
        return max(used, y + 7 - box.top if legend else 0)

    def _cell(self, box: Box, label: str, mounts: Sequence[Mount], several: bool) -> Label:
        """Place one run's label and panels, and return its status line."""
        k, ink = max(0.6, box.scale_for((330, 250))) if several else 1, self.theme.ink
        if label:
            self.label(box.left, box.top + 16 * k, 18 * k, ink, box.width, text=label, bold=True)
            box = box.inset(top=20 * k)
        size = (14.5 if several else 16.5) * k
        names, ideals = ([getattr(m.panel, a) for m in mounts] for a in ("name", "ideal"))
        main = names.index("boundary") if "boundary" in names else None
        slots = arrange(box.inset(top=2 * size), ideals, main)
        # The side panels share one size of text. The main one's is near it, and shrinks less.
        scales = list(map(Box.scale_for, slots, ideals))
        side = min((scale for j, scale in enumerate(scales) if j != main), default=1)
        for j, (mount, slot) in enumerate(zip(mounts, slots)):
            scale = min(scales[j] ** 0.6, (side + 1) / 2) if j == main else side
            with own_settings(self._style() | {"font.size": self.sheet.points(14.5 * scale)}):
                mount.move_to(slot, scale)
        return self.label(box.left, box.top + 1.15 * size, size, ink, box.width)

    def _style(self) -> dict[str, Any]:
        theme = self.theme
        style = {
            "font.family": list(self.sheet.face.families),
            "font.size": self.sheet.points(14.5),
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
