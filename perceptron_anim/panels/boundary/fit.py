"""A regression's line, and the residual that moves it."""

import numpy as np
from matplotlib.path import Path

from ...basics.arrays import Floats
from ...drawing.artists import Pen
from ...drawing.paths import polyline, rectangle
from ...drawing.regions import HalfPlanes
from ...drawing.theme import mix
from ...run.timeline import Moment
from .marking import Pens
from .plane import Plane
from .trail import Trail


def backdrop(plane: Plane) -> None:
    """A faint tint, for a plane that has no regions."""
    theme = plane.view.theme
    pen = Pen(fill=mix(theme.background, theme.grid, 0.4))
    plane.view.shape(pen, moves=False).path = rectangle(*plane.bounds)


class Fit:
    """The fitted line or curve and its last position."""

    def __init__(self, plane: Plane) -> None:
        self.plane, view = plane, plane.view
        pens = Pens.of(view.theme, view.scale)
        left, bottom, right, top = plane.bounds
        self.view_edges = HalfPlanes(plane.bounds)
        self.x = self.view_edges.probes[:, 0] if plane.straight else np.linspace(left, right, 200)
        self.field = plane.field(self.x[:, None])
        self.reach = (min(bottom, top) - 1e5 * abs(top - bottom), top + 1e5 * abs(top - bottom))
        backdrop(plane)
        self.trail = Trail(view, lambda row: self._curve(self.field.at(row)))
        self.old = view.shape(pens.old)
        self.line = view.shape(pens.line)

    def _curve(self, heights: Floats) -> Path | None:
        if not self.plane.straight:
            return Path(np.column_stack([self.x, heights.clip(*self.reach)]))
        # However steep the line, clipping it as a boundary keeps it in the right place.
        return self.view_edges.above(
            np.nan_to_num(heights) / 4 - self.view_edges.probes[:, 1] / 4
        ).border

    def draw(self, moment: Moment) -> None:
        """Move the line."""
        self.line.path = self._curve(self.field.during(moment))
        moved = moment.before != moment.after and moment.t > 0
        self.old.path = self._curve(self.field.at(moment.before)) if moved else None
        self.trail.draw(moment)

    def absence(self) -> str:
        """The caption that says why no line is in view, if none is."""
        return "line_outside" if self.line.path is None else ""


class Residual:
    """From the current sample to where the line was when the sample met it."""

    def __init__(self, fit: Fit) -> None:
        self.fit, view = fit, fit.plane.view
        self.line = view.shape(Pens.of(view.theme, view.scale).residual)

    def draw(self, moment: Moment) -> None:
        """Move it, or hide it."""
        run, self.line.path = self.fit.plane.view.run, None
        if moment.visit and (sample := run.sample[moment.visit]) >= 0:
            x, y = self.fit.plane.samples[sample]
            (fitted,) = run.scorer(run.X[[sample]])(run.state(moment.before))
            self.line.path = polyline((x, y), (x, np.clip(fitted, *self.fit.reach)))
