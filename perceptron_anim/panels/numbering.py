"""In a small set, each sample's number stands beside it."""

from collections.abc import Sequence
from typing import Any

from ..drawing.artists import Label
from ..drawing.layout import Box
from ..drawing.surface import SMALLEST
from .view import View

MOST_NUMBERED = 12
_WAYS = (0.7 - 0.7j, -0.7 - 0.7j, 0.7 + 0.7j, -0.7 + 0.7j, 1, -1, -1j, 1j)


def box_of(view: View, label: Label) -> Box:
    """Where a label's text lies, in units."""
    width = min(label.room, view.sheet.width(label.text, label.size, label.bold))
    x, y = label.at
    return Box(x - label.align * width - 1, y - 0.95 * label.size, width + 2, 1.25 * label.size)


class Numbering:
    """Drawn last: a number gives way to other text, to the samples and to earlier numbers."""

    def __init__(self, view: View, reach: float, origin: complex | None = None) -> None:
        """`reach` is the room to leave round each point, and arrows come from `origin`."""
        self.origin = origin
        self.view, self.reach, count = view, reach, len(view.run.X)
        roomy = min(view.box.width, view.box.height) > 190 * view.scale
        count *= 1 < count <= MOST_NUMBERED and roomy and not view.look.hides("ticks")
        self.labels = [
            view.label(0, 0, SMALLEST, view.theme.muted, 40, align=0.5) for _ in range(count)
        ]

    def _ways(self, at: complex) -> Sequence[complex]:
        """Where arrows run through the samples, beside them first."""
        if self.origin is None or at == self.origin:
            return _WAYS
        along = ((at - self.origin) / abs(at - self.origin)).conjugate()
        return sorted(_WAYS, key=lambda way: abs((way * along).real) > 0.5)

    def show(self, points: Any, row: int) -> None:
        """Number the samples, at these places in units, that are on view in a row."""
        if not self.labels:
            return
        view, k = self.view, self.view.scale
        for label in self.labels:
            label.text = ""
        parts: Sequence[Any] = view.still.parts + view.moving.parts
        taken = [box_of(view, part) for part in parts if isinstance(part, Label) and part.text]
        here = [
            (n, complex(*point))
            for n, point in enumerate(points[: len(self.labels)].tolist())
            if not view.look.online or view.story.arrival[n] <= row
        ]
        taken += [Box(at.real - 7 * k, at.imag - 7 * k, 14 * k, 14 * k) for _, at in here]
        for n, at in here:
            label, width = self.labels[n], view.width(str(n + 1), SMALLEST) + 2
            for way in self._ways(at):
                centre = at + way * (self.reach + 4 * k + width / 2)
                box = Box(centre.real - width / 2, centre.imag - 10 * k, width, 20 * k)
                if view.box.holds(box) and not any(map(box.overlaps, taken)):
                    label.text, label.at = str(n + 1), (centre.real, centre.imag + 5.5 * k)
                    taken.append(box)
                    break
