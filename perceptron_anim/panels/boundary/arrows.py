"""The weight vector, and an update as w + ηyx tip to tail."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ...drawing.artists import Pen, Symbol, arrow
from ...drawing.layout import Box
from ...run.timeline import Moment
from .plane import Plane


class Arrows:
    """w stands on the line, at right angles to it on screen. Points are x + yj, in units."""

    def __init__(self, plane: Plane) -> None:
        self.plane, view = plane, plane.view
        run, theme, box = view.run, view.theme, plane.box
        # With unequal scales an arrow cannot be both true in length and perpendicular.
        self.to_scale = plane.equal and run.space.mean is None and not run.report
        self.reach = min(box.width, box.height) * (0.33 if self.to_scale else 0.16)
        self.centre = complex(box.left + box.width / 2, box.top + box.height / 2)
        left, bottom, right, top = plane.bounds
        x, y = (left + right) / 2, (bottom + top) / 2
        self.field = plane.field(np.array([(x, y), (right, y), (x, top)]))
        if self.to_scale:
            # The scale follows the longest w of the neighbouring states: steady, yet never tiny.
            lengths = np.hypot(*(run.states(view.rows)[:, :2].T / 4))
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
        if self._inside(foot):  # stay on the line, and shrink to fit
            fit = max(0.3, min(self._room(foot, w) for w in (old, new)))
            old, new, now = fit * old, fit * new, fit * now
        else:
            foot += self._nudge([foot, foot + old, foot + new])
        stepping = self.to_scale and moment.visit is not None and abs(new - old) > 2
        # The side away from the old arrow and the step.
        side = 1j if stepping and (old.conjugate() * new).imag > 0 else -1j
        self.old.path = self.step.path = None
        if stepping:
            # A step along w itself would lie on top of it, so it is set a little to one side.
            along = old and abs(((new - old) / old).imag) < 0.05 * abs((new - old) / old)
            aside = -8 * k * side * old / abs(old) if along else 0
            self.old.path = arrow(foot, foot + old, 1.5 * k)
            self.step.path = arrow(foot + old + aside, foot + new + aside, 2.8 * k)
        self.new.path = arrow(foot, foot + now, 2.8 * k)
        self.label.text, self.halo.points = "", np.empty((0, 2))
        if abs(now) > 8:
            self._name(foot + now, now / abs(now), side, moment.t in (0, 1))

    def _name(self, tip: complex, direction: complex, side: complex, resting: bool) -> None:
        """Put "w" beside the tip, clear of samples: a half-hidden one reads as a subscript.

        In mid-sweep through a crowd it keeps its place instead, and gets a halo.
        """
        k, few = self.plane.view.scale, len(self.plane.drawn) <= 30
        offsets = [17 * side - 3, 30 * side - 14, 14, 17 * side - 22, 14 + 14 * side]
        spots = (
            tip + offset * k * direction for offset in offsets[: None if few or resting else 1]
        )
        placed = (spot + self._nudge([spot], 11) for spot in spots)
        crowds = {}
        for z in placed:
            crowds[z] = self.plane.crowding(Box(z.real - 9, z.imag - 9, 18, 18))
            if not crowds[z]:
                break
        at = min(crowds, key=crowds.__getitem__)
        if crowds[at] and not few:
            self.halo.points = np.array([(at.real, at.imag)])
        self.label.text, self.label.at = "w", (at.real, at.imag + 5 * k)

    def _vectors(self, moment: Moment) -> tuple[complex, complex]:
        view = self.plane.view
        old, new = (complex(*view.run.state(row)[:2] / 4).conjugate() for row in moment[:2])
        before, after = (self.longest[view.story.index[row]] for row in moment[:2])
        own = max(abs(old), abs(new))
        longest = max(own, min((1 - moment.t) * before + moment.t * after, 2.5 * own)) or 1
        return old / longest * self.reach, new / longest * self.reach

    def _inside(self, point: complex) -> bool:
        return Box(point.real, point.imag, 0, 0).overlaps(self.plane.box.inset(*[6] * 4))

    def _room(self, foot: complex, w: complex) -> float:
        """The share of the arrow `w` that fits, with its label, up to all of it."""
        box = self.plane.box.inset(*[22 * self.plane.view.scale] * 4)
        across = ((box.right if w.real > 0 else box.left) - foot.real) / w.real if w.real else 1
        down = ((box.bottom if w.imag > 0 else box.top) - foot.imag) / w.imag if w.imag else 1
        return min(1, across, down)

    def _on_line(self, foot: complex, normal: complex, w: complex) -> complex:
        """Slide along the line, if that helps to bring the arrow into view."""
        along = 1j * normal
        for _ in range(3):
            if not (nudge := self._nudge([foot, foot + w])):
                break
            foot += along * (nudge / along).real
        return foot

    def _nudge(self, points: list[complex], margin: float = 28) -> complex:
        """The least shift that brings the points a margin inside the axes."""
        box = self.plane.box.inset(*[margin * self.plane.view.scale] * 4)
        xs, ys = [point.real for point in points], [point.imag for point in points]
        return complex(
            max(0, box.left - min(xs)) - max(0, max(xs) - box.right),
            max(0, box.top - min(ys)) - max(0, max(ys) - box.bottom),
        )
