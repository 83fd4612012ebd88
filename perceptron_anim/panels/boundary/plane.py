"""The fixed frame of the boundary panel: limits, aspect, axes, and which samples are drawn."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from ...basics.arrays import Floats
from ...data.samples import as_features
from ...drawing.layout import Box
from ...drawing.regions import Bounds
from ...models.planes import Linear
from ...run.timeline import Moment
from ..framing import frame
from ..view import View

MOST_DRAWN = 2500  # more than this is a blot that hides the classes
_MOST_UNSEEN = 100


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
        self.straight = isinstance(run.model, Linear) and not run.space.features
        self.samples = self.locate(run.X, run.task.targets)
        self.drawn = _some(len(run.X), MOST_DRAWN)
        self.unseen = np.empty((0, self.features))
        if view.look.predict is not None:
            self.unseen = as_features(view.look.predict, run.names, self.features)
            if len(self.unseen) > _MOST_UNSEEN:
                raise ValueError(
                    f"predict marks up to {_MOST_UNSEEN} points; hold more out instead"
                )
        self.held_out: tuple[Floats, Floats] | None = None
        points = [self.samples]
        if run.held_out:
            kept = _some(len(run.held_out[0]), MOST_DRAWN // 4)
            self.held_out = run.held_out[0][kept], run.held_out[1][kept]
            points.append(self.locate(*self.held_out))
        height = np.full(len(self.unseen), self.samples[:, 1].mean())
        points.append(np.column_stack([self.unseen, height])[:, :2])
        self._frame(np.vstack(points))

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
        run = self.view.run
        score = run.scorer(points[:, : self.features])
        return Field(lambda row: run.state(row, working=working), score)

    def to_units(self, x: float, y: float) -> complex:
        """A point of the plane in the frame's units, as x + yj."""
        left, bottom, right, top = self.bounds
        across, down = (x - left) / (right - left), (top - y) / (top - bottom)
        return complex(
            self.box.left + across * self.box.width, self.box.top + down * self.box.height
        )

    def crowding(self, box: Box) -> int:
        """How many of the drawn samples a box in units would touch."""
        near = box.inset(*[-8 * self.view.scale] * 4)
        xs, ys = self._spots
        strip = ys[bisect_right(xs, near.left) : bisect_left(xs, near.right)]
        return int(np.count_nonzero((near.top < strip) & (strip < near.bottom)))

    @cached_property
    def _spots(self) -> tuple[list[float], Floats]:
        """The drawn samples' x and y in units, from left to right."""
        spots = np.sort([self.to_units(x, y) for x, y in self.samples[self.drawn].tolist()])
        return spots.real.tolist(), spots.imag

    def from_units(self, x: float, y: float) -> tuple[float, float]:
        """The reverse of `to_units`."""
        left, bottom, right, top = self.bounds
        across, down = (x - self.box.left) / self.box.width, (y - self.box.top) / self.box.height
        return left + across * (right - left), top - down * (top - bottom)

    def _frame(self, points: Floats) -> None:
        view, run = self.view, self.view.run
        names = [*(run.names.features or [""] * self.features), run.names.target]
        names[: len(view.look.axis_names or ())] = view.look.axis_names or ()
        lanes = self.features == 1 and not run.model.regression
        centre, span = _extent(points, self.features == 2)
        if lanes:
            count = len(view.story.class_names)
            centre[1], span[1] = (count - 1) / 2, count + 0.6

        # With many classes there is no w to keep perpendicular, so room matters more.
        oblong = 1.5 if run.task.multiclass else 4
        even = self.features == 2 and span.max() <= oblong * span.min() and not view.limits

        def limits(box: Box) -> Bounds:
            shape = np.array([box.width, box.height])
            half = shape * (span / shape).max() / 2 if even else span / 2
            return (*(centre - half).tolist(), *(centre + half).tolist())

        if view.ax.get_xscale() != "linear" or view.ax.get_yscale() != "linear":
            raise ValueError("the boundary panel needs linear axes; transform the features instead")
        ticks = {"share": 0 if lanes else 0.7}
        self.bounds = frame(view, limits, names, top=2, right=2, widest=1.9, y=ticks)
        self.box, (left, bottom, right, top) = view.box, self.bounds
        across, up = self.box.width / (right - left), self.box.height / (top - bottom)
        self.equal = self.features == 2 and across > 0 and abs(up / across - 1) < 0.01


def _extent(points: Floats, both_features: bool) -> tuple[Floats, Floats]:
    """The centre and the padded span of a view that holds the points."""
    if both_features and len(points) <= 3 and 0.1 < np.abs(points).max() <= 10:
        points = np.vstack([points, [0, 0]])  # a worked example is read against the origin
    low, high = points.min(axis=0), points.max(axis=0)
    centre, span = (low + high) / 2, high - low
    flat = span <= 1e-12 * np.abs(centre)
    if flat.all():
        span[:] = np.abs(centre).max() or 1
    else:  # a constant feature borrows the other's span
        span[flat] = np.maximum(span.max(), 1e-6 * np.abs(centre[flat]))
    return centre, span * (1.14 if len(points) > 12 else 1.6)


def _some(count: int, most: int) -> Any:
    """All the indices, or a fixed random choice of them."""
    if count <= most:
        return np.arange(count)
    return np.sort(np.random.default_rng(0).choice(count, most, replace=False))
