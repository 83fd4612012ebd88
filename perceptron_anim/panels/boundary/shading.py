"""The regions of the classes, and every line that belongs to the model."""

import math
from functools import lru_cache

import numpy as np
from matplotlib.path import Path

from ...basics.arrays import Floats
from ...drawing.artists import Pen, Symbol
from ...drawing.paths import rectangle, segments
from ...drawing.regions import OVERSCAN, Contours, HalfPlanes, Region, Regions
from ...drawing.theme import mix
from ...models.layers import Layers
from ...run.timeline import Moment
from .marking import Pens
from .plane import Field, Plane
from .trail import Trail

_CELL = 4.2  # units between a contour's grid points: close enough for curves to look smooth
_PROBABILITIES = (0.6, 0.75, 0.9)


class Shading:
    """Fills, then from the back: trail, guides, the old line and the line itself."""

    def __init__(self, plane: Plane) -> None:
        self.view = view = plane.view
        self.model = model = view.run.model
        theme, pens = view.theme, Pens.of(view.theme, view.scale)
        self.straight = plane.straight
        self.regions = self.working_regions = _regions(plane, plane.straight, model.stepped)
        self.field = plane.field(self.regions.probes)
        self.everywhere = rectangle(
            *self.regions.probes.min(axis=0), *self.regions.probes.max(axis=0)
        )
        self.levels, colours = [0.0], list(theme.regions[: len(view.story.class_names)])
        if model.shading == "probability":
            logits = [math.log(p / (1 - p)) for p in _PROBABILITIES]
            self.levels = [*(-logit for logit in reversed(logits)), 0.0, *logits]
            depths = (0.3, 0.7, 1.1, 1.55)
            negative, positive = ([mix(theme.background, c, d) for d in depths] for c in colours)
            colours = negative[::-1] + positive
        view.shape(Pen(fill=colours[0]), moves=False).path = self.everywhere
        self.fills = [view.shape(Pen(fill=colour)) for colour in colours[1:]]
        if plane.features == 2:  # the axes through the origin
            left, bottom, right, top = plane.bounds
            axes: list[object] = [((left, 0), (right, 0))] if bottom * top < 0 else []
            axes += [((0, bottom), (0, top))] * (left * right < 0)
            view.shape(Pen(theme.muted, 1, alpha=0.45, crisp=True)).path = segments(axes)
        self.border_at = lru_cache(maxsize=2)(self._border_at)
        self.traced_at = lru_cache(maxsize=2)(lambda row: self._traced(self.field.at(row)))
        self.trail = Trail(view, self.border_at)
        if "margin" in view.neighbours and (best := view.story.separator):
            scores = view.run.working.scorer(self.regions.probes[:, : plane.features], exact=True)(
                best.state
            )
            self._separator(scores, best.margin, pens)

        self.working: Field | None = None
        self.units: tuple[Regions, Floats] | None = None
        self.guides = view.shape(pens.dotted if model.shading == "margins" else pens.faint)
        if view.run.report:
            self.working_regions = _regions(plane, not view.run.space.features)
            self.working = plane.field(self.working_regions.probes, working=True)
        elif isinstance(model, Layers):
            lines = _regions(plane, not view.run.space.features, coarse=True)
            self.units = lines, view.run.space.rows(lines.probes[:, : plane.features])
        self.old = view.shape(pens.old)
        self.line = view.shape(pens.line)
        if not model.has_bias and plane.straight and plane.features == 2:
            mean = view.run.space.mean  # the point that the line is pinned to
            pin = Symbol("o", 7 * view.scale, Pen(theme.ink, 1.6 * view.scale, theme.background))
            pivot = view.marks([pin])
            pivot.points = np.zeros((1, 2)) if mean is None else mean[None]

    def _separator(self, scores: Floats, margin: float, pens: Pens) -> None:
        view, solid = self.view, pens.separator
        dotted = pens.dotted._replace(stroke=solid.stroke)
        for level, pen in ((-margin, dotted), (0, solid), (margin, dotted)):
            view.shape(pen).path = self.regions.above(scores, level).border

    def draw(self, moment: Moment) -> None:
        """Move everything to this moment, oldest first: a kernel scores fastest going forward."""
        self.trail.draw(moment)
        moved = moment.before != moment.after and moment.t > 0 and not self.working
        began = self.view.run.began
        moment = moment._replace(before=began(moment.before), after=began(moment.after))
        self.old.path = self.border_at(moment.before) if moved else None
        self.scores = scores = self.field.during(moment)
        areas, self.line.path = (
            self.traced_at(moment.row) if moment.t in (0, 1) else self._traced(scores)
        )
        for fill, area in zip(self.fills, areas):
            fill.path = area
        self.guides.path = self._guides(moment, scores)

    def absence(self) -> str:
        """The caption that says why no line is in view, if none is."""
        scores = self.scores
        if not self.straight or scores.ndim > 1:
            return "no_boundary" if self.line.path is None or not scores.any() else ""
        # The probes lie a little outside, so look at the corners of the view itself.
        probes = scores.tolist()
        middle = sum(probes) / 4
        corners = [middle + (score - middle) / OVERSCAN for score in probes]
        if min(corners) < 0 < max(corners):
            return ""
        return "line_outside" if min(probes) < max(probes) else "no_line"

    def _traced(self, scores: Floats) -> tuple[list[Path | None], Path | None]:
        """What each of the fills covers, and the boundary."""
        if self.model.task.multiclass:
            areas, line = self.regions.highest(scores)
            return areas[1:], line
        regions = [self.regions.above(scores, level) for level in self.levels]
        line = regions[len(regions) // 2].border
        if line is None and not scores.any() and self.model.decide(scores)[0]:
            return [self.everywhere], None  # all is a tie, and ties are positive
        return [region.area for region in regions], line

    def _border_at(self, row: int) -> Path | None:
        """Often the line of the frame before, which is then not traced again."""
        if self.levels[1:]:
            return self.regions.above(self.field.at(row)).border
        return self.traced_at(row)[1]

    def _guides(self, moment: Moment, scores: Floats) -> Path | None:
        if self.working:
            scores, regions = self.working.during(moment), self.working_regions
            return (regions.highest if scores.ndim > 1 else regions.above)(scores).border
        if self.model.shading == "margins":
            return _joined([self.regions.above(scores, level) for level in (-1, 1)])
        if self.units and isinstance(self.model, Layers):
            lines, rows = self.units
            before, after = (self.view.run.state(row) for row in moment[:2])
            W, _, _ = self.model.split((1 - moment.t) * before + moment.t * after)
            with np.errstate(all="ignore"):
                return _joined([lines.above(unit) for unit in W[self.view.story.units] @ rows.T])
        return None


def _regions(
    plane: Plane, straight: bool, stepped: bool = False, *, coarse: bool = False
) -> Regions:
    if straight:
        return HalfPlanes(plane.bounds)
    cell = _CELL * (2 if coarse else 1)
    rows = int(plane.box.height / cell) + 8 if plane.features == 2 else 2
    return Contours(plane.bounds, int(plane.box.width / cell) + 8, rows, stepped)


def _joined(regions: list[Region]) -> Path | None:
    borders = [region.border for region in regions if region.border is not None]
    if all(border.codes is None for border in borders):
        return segments([border.vertices for border in borders])
    return Path.make_compound_path(*borders)
