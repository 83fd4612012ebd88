"""The fixed frame of the boundary panel: limits, aspect, axes, and which samples are drawn."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from ...basics.arrays import Floats
from ...data.samples import as_features
from ...drawing.layout import Box
from ...drawing.regions import Bounds
from ...run.timeline import Moment
from ..framing import frame
from ..view import View
from .extent import Extent, arrow_scale
from .marking import marker_size

MOST_DRAWN = 2500  # more than this is a blot that hides the classes
_MOST_UNSEEN = 100
_CELL = 3  # units


class Field:
    """The model's scores at some points, for any row or moment."""

    def __init__(self, state: Callable[[int], Floats], score: Callable[[Floats], Floats]) -> None:
        self.at = lru_cache(maxsize=3)(lambda row: score(state(row)))

    def during(self, moment: Moment) -> Floats:
        """Scores are linear in the weights, so blending them moves the weights along the update."""
        if moment.t in (0, 1):
            return self.at(moment.row)
        with np.errstate(all="ignore"):
            return (1 - moment.t) * self.at(moment.before) + moment.t * self.at(moment.after)


class Plane:
    """With one feature, the vertical axis is the target, or a lane for each class."""

    def __init__(self, view: View) -> None:
        self.view, run = view, view.run
        self.features = run.X.shape[1]
        self.straight = view.story.straight
        self.samples = self.locate(run.X, run.task.targets)
        self.drawn = at_most(len(run.X), MOST_DRAWN)
        self.unseen = np.empty((0, self.features))
        if view.look.predict is not None:
            self.unseen = as_features(view.look.predict, run.names, self.features).copy()
            if len(self.unseen) > _MOST_UNSEEN:
                raise ValueError(
                    f"predict marks up to {_MOST_UNSEEN} points; hold more out instead"
                )
        self.reserved: list[Box] = []  # by a notice, in this frame
        self.held_out: tuple[Floats, Floats] | None = None
        points = [self.samples]
        if run.held_out:
            kept = at_most(len(run.held_out[0]), MOST_DRAWN // 4)
            self.held_out = run.held_out[0][kept], run.held_out[1][kept]
            points.append(self.locate(*self.held_out))
        height = np.full(len(self.unseen), self.samples[:, 1].mean())
        points.append(np.column_stack([self.unseen, height])[:, :2])
        self._marked = np.vstack([self.samples[self.drawn], *points[1:]])
        self._frame(np.vstack(points))
        self.marker_size = marker_size(view, len(self.drawn))

    def locate(self, X: Floats, targets: Floats) -> Floats:
        """Where samples go in the plane."""
        if self.features == 2:
            return X
        if self.view.run.model.regression:
            return np.column_stack([X, targets])
        spread = (np.arange(len(X)) * 0.618034 + 0.5) % 1 - 0.5  # even, and needs no seed
        lane = self.view.run.task.index_of(targets)
        return np.column_stack([X, lane + 0.5 * spread * min(1, len(X) / 60)])

    def field(self, points: Floats, *, working: bool = False) -> Field:
        """The scores at points of the plane."""
        run = self.view.run.working if working else self.view.run
        return Field(run.state, run.scorer(points[:, : self.features]))

    def to_units(self, x: float, y: float) -> complex:
        """A point of the plane in the frame's units, as x + yj."""
        left, bottom, right, top = self.bounds
        across, down = (x - left) / (right - left), (top - y) / (top - bottom)
        return complex(
            self.box.left + across * self.box.width, self.box.top + down * self.box.height
        )

    def crowding(self, box: Box, margin: float = 7) -> int:
        """How many of the drawn samples lie within a margin of a box in units."""
        table, reach = self._counts, margin * self.view.scale
        x, y, width, height = box
        left, right = int((x - reach) / _CELL), int((x + width + reach) / _CELL) + 1
        top, bottom = int((y - reach) / _CELL), int((y + height + reach) / _CELL) + 1
        if left < 0 or top < 0 or right >= len(table[0]) or bottom >= len(table):
            left, right = (min(len(table[0]) - 1, max(0, edge)) for edge in (left, right))
            top, bottom = (min(len(table) - 1, max(0, edge)) for edge in (top, bottom))
        return table[bottom][right] - table[bottom][left] - table[top][right] + table[top][left]

    @cached_property
    def _counts(self) -> list[list[int]]:
        """How many samples lie above and to the left of each corner of a grid."""
        spots = np.array([self.to_units(x, y) for x, y in self._marked.tolist()]) / _CELL
        edges = (np.arange(-1, side / _CELL + 1) for side in (self.box.height, self.box.width))
        counts = np.histogram2d(spots.imag, spots.real, list(edges))[0]
        return counts.cumsum(axis=0).cumsum(axis=1).astype(int).tolist()

    def from_units(self, x: float, y: float) -> tuple[float, float]:
        """The reverse of `to_units`."""
        left, bottom, right, top = self.bounds
        across, down = (x - self.box.left) / self.box.width, (y - self.box.top) / self.box.height
        return left + across * (right - left), top - down * (top - bottom)

    def _frame(self, points: Floats) -> None:
        view, run, look, k = self.view, self.view.run, self.view.look, self.view.scale
        if view.ax.get_xscale() != "linear" or view.ax.get_yscale() != "linear":
            raise ValueError("the boundary panel needs linear axes; transform the features instead")
        extent, whole, few = Extent.of(points), view.place(), len(points) <= 12
        if lanes := self.features == 1 and not run.model.regression:
            extent.low[1], extent.high[1] = -0.5, len(view.story.class_names) - 0.5
        wider = self._with_arrows(points, extent)
        # Equal scales are had by padding the view a little, and then by giving up some room.
        shape = (wider or extent).span[0] / (wider or extent).span[1]
        wanted = np.array([shape, extent.span[0] / extent.span[1] if len(points) > 4 else shape])
        waste = np.exp(np.abs(np.log(wanted * whole.height / whole.width))).max()
        shrinks = bool(view.slot) and not look.bare
        most = 2.3 if look.bare or (wider and shrinks) else 1.7
        even = self.features == 2 and waste <= most and not view.limits
        extent = wider if wider and even else extent
        pad = 0.09 if few else 0.055

        def limits(box: Box) -> Bounds:
            """A strip at the bottom stays free of samples, for notices."""
            size = np.array([box.width, box.height])
            sides = np.maximum(pad * size, 9 * k)
            self.strip = 31 * k * (box.height > 200 * k and not look.bare)
            below = max(sides[1], self.strip * (1.6 if few else 1))  # and of their large rings
            inner = np.maximum(size - 2 * sides + (0, sides[1] - below), size / 4)
            unit = np.full(2, (extent.span / inner).max()) if even else extent.span / inner
            centre = (extent.low + extent.high) / 2 - (0, (below - sides[1]) / 2 * unit[1])
            return (*(centre - unit * size / 2).tolist(), *(centre + unit * size / 2).tolist())

        shapes = (shape / 1.6, shape * 1.25) if even else (0.62, 2.2)
        names, edge = [*view.story.naming.axes, ""][:2], 2 * (not look.bare)
        self.bounds = left, bottom, right, top = frame(
            view,
            limits,
            names,
            top=edge,
            right=edge,
            shapes=shapes if shrinks else (0.01, 100),
            y={"share": 0 if lanes else 0.75},
        )
        self.box = view.box
        across, up = self.box.width / (right - left), self.box.height / (top - bottom)
        if view.limits and wider and min(left, right) < 0 < max(left, right) and bottom * top < 0:
            chosen = Extent.of(np.reshape(self.bounds, (2, 2)))
            self.arrows = arrow_scale(self._tips, chosen, 1)
        elif view.limits:
            self.arrows = 0
        if abs(abs(up / across) - 1) > 0.01:  # w could not be both true in length and perpendicular
            self.arrows = 0

    def _with_arrows(self, points: Floats, extent: Extent) -> Extent | None:
        """The view that also holds the origin and every w, if they cost the data little room."""
        view, run, origin = self.view, self.view.run, np.zeros((1, 2))
        self.pointing = self.straight and not (run.model.regression or run.task.multiclass)
        self.pointing &= not view.look.hides("arrows")
        self.arrows = 0.0  # the scale of w, or 0 where only its direction can be shown
        true = self.features == 2 and run.space.mean is None and not run.report
        if not (self.pointing and true) or view.story.outcome == "diverged":
            return None
        few = len(points) <= 12
        wider = Extent.of(np.vstack([points, origin]))
        if len(points) > 1 and extent.share_of(wider) < (0.45 if few else 0.68) and not view.limits:
            return None
        # A gate is worked by hand, where w at its true length matters more than room.
        share = 0.24 if len(points) <= 4 else 0.6 if few else 0.8
        self._tips: Floats = run.states(view.rows)[:, :2]
        self.arrows = arrow_scale(self._tips, wider, share)
        return wider.including(self.arrows * self._tips)


def at_most(count: int, most: int) -> Any:
    """All the indices, or a fixed random choice of them."""
    if count <= most:
        return np.arange(count)
    return np.sort(np.random.default_rng(0).choice(count, most, replace=False))
