"""A caption on the plane, for when there is no line to see or not every sample is drawn."""

from collections.abc import Callable

from ...drawing.artists import Pen, rectangle
from ...timeline import Moment
from .plane import Plane

_SIZE = 14.5


class Notice:
    """`absence` gives the key of a caption about the line, or nothing."""

    def __init__(self, plane: Plane, absence: Callable[[], str]) -> None:
        self.view, self.absence = plane.view, absence
        view, box, k = plane.view, plane.box, plane.view.scale
        self.plate = view.shape(Pen(fill=view.theme.background, alpha=0.88, crisp=True), units=True)
        x, y = box.left + box.width / 2, box.bottom - 12 * k
        self.label = view.label(x, y, _SIZE, view.theme.ink, box.width - 24 * k, align=0.5)
        drawn, total = len(plane.drawn), len(plane.samples)
        self.usual = view.say("subset", n=drawn, total=total) if drawn < total else ""

    def draw(self, moment: Moment) -> None:
        """Update the caption, once the line has been drawn."""
        view, key = self.view, self.absence()
        text = view.say(key) if key else self.usual
        if text != self.label.text:
            self.label.text, (x, y), k = text, self.label.at, view.scale
            half = min(view.width(text, _SIZE), self.label.room) / 2 + 8 * k
            self.plate.path = rectangle(x - half, y + 7 * k, x + half, y - 17 * k) if text else None
