"""A caption on the plane, for when there is no line to see or not every sample is drawn."""

from collections.abc import Callable

from ...drawing.artists import Pen, rectangle
from ...drawing.layout import Box
from ...run.timeline import Moment
from .plane import Plane

_SIZE = 14.5


class Notice:
    """Stands where it hides the fewest samples. `absence` gives the key of a caption, if any."""

    def __init__(self, plane: Plane, absence: Callable[[], str]) -> None:
        self.view, self.absence = plane.view, absence
        view, box, k = plane.view, plane.box, plane.view.scale
        self.plate = view.shape(Pen(fill=view.theme.background, alpha=0.88, crisp=True), units=True)
        drawn, total = len(plane.drawn), len(plane.samples)
        self.usual = view.say("subset", n=drawn, total=total) if drawn < total else ""
        keys = ("no_line", "line_outside") if plane.straight else ("no_boundary",)
        widest = max(view.width(text, _SIZE) for text in (self.usual, *map(view.say, keys)))
        inside = box.inset(*[5 * k] * 4)
        width, height = min(widest + 16 * k, inside.width), 24 * k
        places = [
            Box(inside.left + across * (inside.width - width), top, width, height)
            for top in (
                inside.bottom - height,
                inside.top,
                inside.top + (inside.height - height) / 2,
            )
            for across in (0.5, 0, 1)
        ]
        self.box = min(places, key=plane.crowding)
        x, y = self.box.left + width / 2, self.box.top + 17 * k
        self.label = view.label(x, y, _SIZE, view.theme.ink, width - 14 * k, align=0.5)

    def draw(self, moment: Moment) -> None:
        """Update the caption, once the line has been drawn."""
        view, key = self.view, self.absence()
        text = view.say(key) if key else self.usual
        if text != self.label.text:
            self.label.text, (x, y), k = text, self.label.at, view.scale
            half = min(view.width(text, _SIZE), self.label.room) / 2 + 8 * k
            self.plate.path = rectangle(x - half, y + 7 * k, x + half, y - 17 * k) if text else None
