"""The weight vector, and an update as w + ηyx tip to tail."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ...drawing.artists import Pen, Symbol, arrow
from ...timeline import Moment
from .plane import Plane


class Arrows:
    """w stands on the line, at right angles to it on screen. Points are x + yj, in units."""

    def __init__(self, plane: Plane) -> None:
        self.plane, view = plane, plane.view
        history, theme, box = view.history, view.theme, plane.box
        # With unequal scales an arrow cannot be both true in length and perpendicular.
        self.to_scale = plane.equal and history.space.mean is None and not history.reports
        self.reach = min(box.width, box.height) * (0.33 if self.to_scale else 0.16)
        self.centre = complex(box.left + box.width / 2, box.top + box.height / 2)
        left, bottom, right, top = plane.bounds
        x, y = (left + right) / 2, (bottom + top) / 2
        self.field = plane.field(np.array([(x, y), (right, y), (x, top)]))
        if self.to_scale:
            # The scale follows the longest w of the neighbouring states: steady, yet never tiny.
            lengths = np.hypot(*(history.states(view.rows)[:, :2].T / 4))
            self.longest = sliding_window_view(np.pad(lengths, 3, "edge"), 7).max(axis=1)
        self.halo = view.marks(
            [Symbol("o", 21 * view.scale, Pen(fill=theme.regions[1], alpha=0.85))], units=True
        )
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
        self.label.text, self.halo.points = "", np.empty((0, 2))
        if abs(now) > 8:
            # Beside the tip, on the side away from the old arrow and the step.
            side = 1j if stepping and (old.conjugate() * new).imag > 0 else -1j
            at = foot + now + (17 * side - 3) * k * now / abs(now)
            self.label.text, self.label.at = "w", (at.real, at.imag + 5 * k)
            if len(self.plane.drawn) > 30:  # among few samples, each matters more than the label
                self.halo.points = np.array([(at.real, at.imag)])

    def _vectors(self, moment: Moment) -> tuple[complex, complex]:
        view = self.plane.view
        before, after = (self.longest[view.story.index[row]] for row in moment[:2])
        longest = (1 - moment.t) * before + moment.t * after or 1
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
        margin = 28 * self.plane.view.scale
        box = self.plane.box.inset(margin, margin, margin, margin)
        xs, ys = [point.real for point in points], [point.imag for point in points]
        return complex(
            max(0, box.left - min(xs)) - max(0, max(xs) - box.right),
            max(0, box.top - min(ys)) - max(0, max(ys) - box.bottom),
        )
