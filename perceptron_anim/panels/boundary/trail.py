"""Earlier lines, fading."""

from collections.abc import Callable
from functools import lru_cache

from matplotlib.path import Path

from ...drawing.artists import Pen
from ...timeline import Moment
from .plane import Plane


class Trail:
    """Lines at earlier updates or epochs, fainter with age."""

    def __init__(self, plane: Plane, line_at: Callable[[int], Path | None]) -> None:
        view = plane.view
        self.rows, count = plane.trail()
        self.line_at = lru_cache(maxsize=count + 1)(line_at)
        # Oldest first. A few steps of fade look smooth and leave most pixels of a GIF unchanged.
        fades = [0.14 + 0.11 * (4 * (place + 1) ** 2 // count**2) for place in range(count)]
        self.lines = [view.shape(Pen(view.theme.ink, 1.2 * view.scale, alpha=a)) for a in fades]

    def draw(self, moment: Moment) -> None:
        """Show the lines from before this moment."""
        past = self.rows.searchsorted(moment.before, side="right")
        for age, line in enumerate(reversed(self.lines), 1):
            line.path = self.line_at(int(self.rows[past - age])) if age <= past else None
