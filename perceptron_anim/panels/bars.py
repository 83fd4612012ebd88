"""Axes for bars that are numbered from 1."""

import numpy as np
from matplotlib.path import Path

from ..basics.arrays import Floats, Ints
from ..drawing.paths import polygons
from ..drawing.surface import SMALLEST
from ..narration.digits import short
from .chart import Key
from .framing import frame, rule_levels
from .view import View


class Bars:
    """Where there is room, each bar carries its value."""

    def __init__(self, view: View, heading: str, name: str, finals: Floats, count: int = 0) -> None:
        """`finals` are the heights to make room for, and `count` the places, if there are more."""
        self.view, k, count = view, view.scale, max(1, count, len(finals))
        key, peak = Key(view, heading, []), float(finals.max(initial=0)) or 1
        left, _, right, _ = frame(
            view,
            lambda box: (0.4, 0, count + 0.6, peak / max(0.5, 1 - 22 * k / box.height)),
            [name, ""],
            top=key.top,
            right=10,
            gap=2,
            x={"whole": True},
            y={"whole": not (finals % 1).any()},
        )
        key.draw()
        rule_levels(view, left, right)
        self.pitch = view.box.width / abs(right - left)
        self.half = max(0.38, 0.6 / self.pitch)  # never too thin to see
        roomy = view.width(short(peak) + "0" * bool((finals % 1).any()), SMALLEST) + 6 < self.pitch
        self.labels = [
            view.label(0, 0, SMALLEST, view.theme.ink, self.pitch, align=0.5)
            for _ in range(len(finals) * (roomy and view.box.height > 50 * k))
        ]

    def path(self, places: Ints, heights: Floats) -> Path | None:
        """The bars at these places, counted from 0."""
        places, heights = places[heights > 0] + 1, heights[heights > 0]
        x = places[:, None] + self.half * np.array([-1, 1, 1, -1])
        return polygons(np.stack([x, heights[:, None] * np.array([0, 0, 1, 1])], axis=-1))

    def label(self, heights: Floats, values: Floats) -> None:
        """Put the values over the first bars, and nothing over the rest."""
        if not self.labels:
            return
        view, tops = self.view, np.column_stack([np.arange(len(heights)) + 1, heights])
        for label in self.labels:
            label.text = ""
        for label, (x, y), value in zip(self.labels, view.in_units(tops).tolist(), values.tolist()):
            text = view.fitting([short(value), ""], self.pitch - 2) * (0 < x < view.box.width)
            label.text, label.at = text * (y > 0), (x, y - 5 * view.scale)
