"""Earlier lines, fading."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from matplotlib.path import Path

from ...basics.arrays import Ints
from ...drawing.artists import Pen
from ...run.timeline import Moment, stops
from ..view import View


class Trail:
    """Lines at earlier updates or epochs, fainter with age."""

    def __init__(self, view: View, line_at: Callable[[int], Path | None]) -> None:
        self.rows, count = _rows(view)
        self.line_at = lru_cache(maxsize=count + 1)(line_at)
        # Oldest first. A few steps of fade look smooth and leave most pixels of a GIF unchanged.
        fades = [0.14 + 0.11 * (4 * (place + 1) ** 2 // count**2) for place in range(count)]
        self.lines = [view.shape(Pen(view.theme.ink, 1.2 * view.scale, alpha=a)) for a in fades]

    def draw(self, moment: Moment) -> None:
        """Show the lines from before this moment."""
        if not self.lines:
            return
        past = self.rows.searchsorted(moment.before, side="right")
        for age, line in enumerate(reversed(self.lines), 1):
            line.path = self.line_at(int(self.rows[past - age])) if age <= past else None


def _rows(view: View) -> tuple[Ints, int]:
    """The rows whose lines may stay behind, and how many stay at once."""
    if view.look.trail is None:
        return np.zeros(0, dtype=int), 0
    if view.look.trail == "epoch":
        ends = stops(view.run, "epoch")
        return ends[:: (len(ends) - 1) // 30 + 1], 30
    moves = [m.after for m in view.story.moments if view.run.updated[m.after]]
    return np.unique([0, *moves]) if len(moves) > 1 else stops(view.run, "update"), 12
