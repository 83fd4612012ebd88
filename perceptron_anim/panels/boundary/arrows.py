"""The weight vector, and an update as w + ηyx tip to tail."""

import numpy as np

from ...drawing.artists import Pen, arrow
from ...timeline import Moment
from .plane import Plane


class Arrows:
    """w stands on the line, at right angles to it on screen. Points are x + yj, in units."""

    def __init__(self, plane: Plane) -> None:
        self.plane, view = plane, plane.view
        history, theme, box = view.history, view.theme, plane.box
        # With unequal scales an arrow cannot be both true in length and perpendicular.
        self.to_scale = plane.equal and history.space.mean is None and not history.reports
        self.reach = min(box.width, box.height) * (0.3 if self.to_scale else 0.16)
        self.centre = complex(box.left + box.width / 2, box.top + box.height / 2)
        left, bottom, right, top = plane.bounds
        x, y = (left + right) / 2, (bottom + top) / 2
        self.field = plane.field(np.array([(x, y), (right, y), (x, top)]))
        if self.to_scale:
            # Zoom out as w grows, and never back in, so that lengths stay comparable.
            lengths = np.hypot(*(history.states(view.rows)[:, :2].T / 4))
            self.longest = np.maximum.accumulate(lengths)
        self.old, self.new, self.step = (
            view.shape(Pen(fill=colour), units=True)
            for colour in (theme.muted, theme.ink, theme.accent)
        )
        self.label = view.label(0, 0, 18, theme.ink, 40, align=0.5, bold=True)

    def draw(self, moment: Moment) -> None:
        """Move the arrows, keeping them all in view."""
        box, k = self.plane.box, self.plane.view.scale
        middle, right, top = self.field.during(moment).tolist()
        slope = complex((right - middle) / box.width, (middle - top) / box.height) * 2
        old = new = now = slope / abs(slope) * self.reach if slope else 0j
        if self.to_scale:
            old, new = self._vectors(moment)
            now = old + moment.t * (new - old)
        foot = self.centre
        if slope:
            distance = max(-1e4, min(1e4, middle / abs(slope)))
            foot = self._on_line(foot - distance * slope / abs(slope), slope / abs(slope), now)
        foot += self._nudge([foot, foot + old, foot + new])
        stepping = self.to_scale and moment.visit is not None and abs(new - old) > 2
        self.old.path = arrow(foot, foot + old, 1.5 * k) if stepping else None
        self.step.path = arrow(foot + old, foot + new, 2.8 * k) if stepping else None
        self.new.path = arrow(foot, foot + now, 2.8 * k)
        self.label.text = "w" if abs(now) > 8 else ""
        if self.label.text:
            at = foot + now * (1 + 13 * k / abs(now))
            self.label.at = (at.real, at.imag + 5 * k)

    def _vectors(self, moment: Moment) -> tuple[complex, complex]:
        view = self.plane.view
        longest = self.longest[view.story.index[moment.after]] or 1
        old, new = (view.history.state(row)[:2] / 4 / longest * self.reach for row in moment[:2])
        return complex(old[0], -old[1]), complex(new[0], -new[1])

    def _on_line(self, foot: complex, normal: complex, w: complex) -> complex:
        """Slide along the line, if that helps to bring the arrow into view."""
        along = 1j * normal
        for _ in range(3):
            foot += along * (self._nudge([foot, foot + w]) / along).real
        return foot

    def _nudge(self, points: list[complex]) -> complex:
        """The least shift that brings the points, and a label beside them, inside the axes."""
        margin = 24 * self.plane.view.scale
        box = self.plane.box.inset(margin, margin, margin, margin)
        xs, ys = [point.real for point in points], [point.imag for point in points]
        return complex(
            max(0, box.left - min(xs)) - max(0, max(xs) - box.right),
            max(0, box.top - min(ys)) - max(0, max(ys) - box.bottom),
        )
