"""A caption on the plane: why there is no line to see, and what is not drawn as it is."""

from collections.abc import Callable
from functools import lru_cache

from ...drawing.artists import Pen
from ...drawing.layout import Box
from ...drawing.paths import polygons
from ...drawing.surface import SMALLEST
from ...narration.digits import short
from ...run.timeline import Moment
from .plane import Plane


class Notice:
    """Stands where it hides no sample, or not at all. `absence` gives the key of a caption."""

    def __init__(self, plane: Plane, absence: Callable[[], str]) -> None:
        self.plane, self.absence, view = plane, absence, plane.view
        self.plate = view.shape(Pen(fill=view.theme.background, alpha=0.88, crisp=True), units=True)
        self.label = view.label(0, 0, SMALLEST, view.theme.ink, plane.box.width, align=0.5)
        drawn, total = len(plane.drawn), len(plane.samples)
        self.usual = [view.say("subset", n=drawn, total=total)] * (drawn < total)
        if plane.arrows != 1 and plane.pointing and not view.look.hides("ticks"):
            key = "arrow_scale" if plane.arrows else "direction"
            self.usual.append(view.say(key, scale=short(plane.arrows)))
        self.placed = lru_cache(maxsize=None)(self._placed)

    def _placed(self, key: str) -> tuple[str, Box | None]:
        """As much as there is room for."""
        plane, view, k = self.plane, self.plane.view, self.plane.view.scale
        parts = [view.say(key), *self.usual] if key else self.usual
        inside = plane.box.inset(*[2 * k] * 4)
        for count in range(len(parts), 0, -1):
            text = " · ".join(parts[:count])
            width, height = view.width(text, SMALLEST) + 10 * k, 21 * k
            for down, across in ((d, a) for d in (1, 0, 0.5, 0.75, 0.25) for a in (1, 0, 0.5)):
                left, top = across * (inside.width - width), down * (inside.height - height)
                box = Box(inside.left + left, inside.top + top, width, height)
                if width <= inside.width and not plane.crowding(box, 5):
                    return text, box
        return "", None

    def draw(self, moment: Moment) -> None:
        """Update the caption, once the line has been drawn."""
        text, box = self.placed("" if self.plane.view.look.bare else self.absence())
        self.plane.reserved = [box] if box else []
        if text != self.label.text:
            self.label.text, self.plate.path = text, polygons([box.corners] if box else [])
            if box:
                self.label.at = box.left + box.width / 2, box.top + 0.76 * box.height
