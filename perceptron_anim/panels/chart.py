"""Axes for curves over time."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ..basics.arrays import Floats
from ..drawing.artists import Label, Pen, Shape, Symbol
from ..drawing.growth import Growth
from ..drawing.paths import polyline
from ..drawing.surface import SMALLEST
from ..drawing.ticks import decades
from ..run.timeline import Moment
from .framing import frame, rule_levels
from .view import View


class Series(NamedTuple):
    """A value for each of `view.rows`."""

    values: Any
    colour: str
    name: str = ""
    dashed: bool = False


class Chart:
    """Axes, curves and a dot at the present on each."""

    def __init__(
        self,
        view: View,
        series: Sequence[Series],
        *,
        top: float = 32,
        clock: str | None = None,
        ceiling: float | None = None,
        beside: Sequence[Floats] = (),
        whole: bool = False,
    ) -> None:
        """`top` is the room above the axes; `ceiling` is a level to mark with a dashed line.

        The axes also make room for the curves `beside`, unless those would flatten these.
        """
        self.view, theme, k = view, view.theme, view.scale
        clock = clock or view.story.every
        self.x = view.story.time(view.rows, clock).astype(float)
        values = np.array([one.values for one in series], dtype=float)
        y = np.nan_to_num(values, nan=1e308)
        peak = np.abs(y).max()
        runaway = peak > 1e6 * np.clip(np.abs(y[:, :3]).max(), 1, 1e6)
        powers = bool(runaway or (ceiling or 0) > 25 * max(1, peak))
        self.y = decades(y) if powers else y
        if ceiling and powers:
            ceiling = float(decades(ceiling))

        low, high = min(0, self.y.min()), max(0, self.y.max(), ceiling or 0)
        for other in () if powers else beside:
            if np.abs(other).max() <= 10 * peak:
                low, high = min(low, other.min()), max(high, other.max())
        high = high if high > low else 1
        low, high = low - 0.05 * (high - low), high + 0.07 * (high - low)
        end = max(1, *(int(peer.time(len(peer.run) - 1, clock)) for peer in view.peers))
        scale = view.say("log_scale")
        if view.width(scale, SMALLEST) > view.place(top=top * k, bottom=45 * k).height:
            scale = view.say("log")
        left, _, right, _ = frame(
            view,
            lambda box: (-5 * k / box.width * end, low, (1 + 5 * k / box.width) * end, high),
            [view.say(clock), scale * powers],
            top=top,
            right=10,
            gap=2,
            x={"whole": True},
            y={"whole": whole, "powers": powers},
        )

        self.y[~np.isfinite(values)] = np.nan  # a curve ends where it overflows
        rule_levels(view, left, right)
        self.stride = 16 * (right - left) / view.box.width
        dense = len(self.x) > view.box.width / 3
        width, dashes = (1.2 * k, ()) if dense else (2.2 * k, (5 * k, 3 * k))
        pens = [Pen(one.colour, width, dashes=dashes * one.dashed) for one in series]
        if ceiling:
            pen = Pen(theme.success, 1.8 * k, dashes=(7 * k, 4 * k), crisp=True)
            view.shape(pen, moves=False).path = polyline((0, ceiling), (end, ceiling))
        colours = [theme.accent] if len(series) == 1 else [one.colour for one in series]
        dots = [Symbol("o", 9 * k, Pen(fill=colour)) for colour in colours]
        self.curves = view.add(Growth(pens, dots, self.x, self.y, view.data, view.ax.bbox))

    def draw(self, moment: Moment) -> None:
        """Show the curves up to this moment, and nothing of what is to come."""
        before, after = (self.view.story.index[row] for row in moment[:2])
        short = self.x[after] - self.x[before] < self.stride  # too short to be seen growing
        self.curves.show(before, after, math.ceil(moment.t) if short else moment.t)


class Key:
    """A chart's heading, and each curve's name beside or under it; or else a note, if it fits."""

    def __init__(self, view: View, heading: str, series: Sequence[Series], note: str = "") -> None:
        self.view, self.heading, k, box = view, heading, view.scale, view.place()
        self.entries: list[tuple[str, Series | None]]
        self.entries = [(one.name, one) for one in series if one.name] or [(note, None)] * bool(
            note
        )
        self.widths = [
            view.width(name, SMALLEST) + (32 if one else 8) * k for name, one in self.entries
        ]
        needed = sum(self.widths)
        self.under = needed > box.width - view.width(heading, 18, True)
        short = self.under and box.height < 150 * k
        if short and any(one for _, one in self.entries):
            self.under, self.heading = False, ""  # the names say more than the heading
        if view.titled or needed > box.width + 8 * k or (short and self.under):
            self.entries, self.under, self.heading = [], False, heading
        self.top = 30 + 20 * self.under

    def draw(self, *, moves: bool = False) -> Label:
        """Once the axes has its place. It gives the heading, which is blank if it `moves`."""
        view, k, box = self.view, self.view.scale, self.view.outer
        room = box.width - sum(self.widths) * bool(self.entries and not self.under)
        heading = view.heading(None, room) if moves else view.heading(self.heading)
        x, y = box.right, box.top + (17 + 21 * self.under) * k
        for (name, one), width in zip(self.entries[::-1], self.widths[::-1]):
            view.label(x, y, SMALLEST, view.theme.muted, width, text=name, align=1)
            x -= width
            if one:
                pen = Pen(one.colour, 2.4 * k, dashes=(5 * k, 2 * k) if one.dashed else ())
                line = view.add(Shape(pen, view.units), moves=False)
                line.path = polyline((x + 11 * k, y - 5 * k), (x + 27 * k, y - 5 * k))
        return heading
