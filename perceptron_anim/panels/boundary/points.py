"""The samples, and the ring round the current one."""

import numpy as np

from ...basics.arrays import Floats, Ints
from ...drawing.artists import Marks
from ...models.dual import Dual
from ...run.timeline import Moment
from .marking import rings, sample_symbol
from .plane import Field, Plane

_GROWTH = (0.75, 1.15, 1.4, 1.65, 1.9, 2.2)  # of a marker, from α = 0 to the largest α


class Points:
    """Training and held-out samples, by class and by whether the moving line has them right."""

    def __init__(self, plane: Plane) -> None:
        self.plane, self.view = plane, plane.view
        run, size = self.view.run, plane.marker_size
        self.classes = self.view.story.kinds
        self.sets: list[tuple[Marks, Field, Ints]] = []
        dual = isinstance(run.model, Dual) and not self.view.look.hides("model")
        growth = _GROWTH if dual else (1,)
        targets = run.task.targets[plane.drawn]
        if plane.held_out:
            self._add(plane.locate(*plane.held_out), plane.held_out[1], [size], True)
        self._add(plane.samples[plane.drawn], targets, [size * g for g in growth], False)
        self.largest_alpha = run.state(-1)[:-1].max() or 1 if dual else 0

    def _add(self, points: Floats, targets: Floats, sizes: list[float], held_out: bool) -> None:
        run = self.view.run
        symbols = [
            sample_symbol(self.view.theme, kind, size, hollow=hollow, held_out=held_out)
            for size in sizes
            for hollow in (False, True)
            for kind in range(self.classes)
        ]
        marks = self.view.marks(symbols)
        marks.points = points
        truth = np.ones(len(points)) if run.model.regression else run.task.index_of(targets)
        self.sets.append((marks, self.plane.field(points), truth.astype(int)))

    def draw(self, moment: Moment) -> None:
        """Hollow out the samples on the wrong side of the line as it is drawn."""
        run, drawn = self.view.run, self.plane.drawn
        judged = not (run.model.regression or self.view.look.hides("model") or moment.asking)
        for marks, field, truth in self.sets:
            wrong = judged and run.model.decide(field.during(moment)) != truth
            marks.kinds = truth + self.classes * wrong
        training = self.sets[-1][0]
        assert training.kinds is not None
        if self.largest_alpha:
            share = run.state(moment.row)[drawn] / self.largest_alpha
            training.kinds += 2 * self.classes * np.ceil((len(_GROWTH) - 1) * share).astype(int)
        if self.view.look.online:
            training.kinds[self.view.story.arrival[drawn] > moment.after] = -1


class Spotlight:
    """A ring round the sample being visited, or a lighter one round each of a batch."""

    def __init__(self, plane: Plane) -> None:
        self.plane, view = plane, plane.view
        self.ring = view.marks(rings(view, plane.marker_size))
        self.sample = None
        if len(plane.drawn) < len(plane.samples):  # it may not be among those drawn
            size = max(plane.marker_size, 8 * view.scale)
            symbols = [sample_symbol(view.theme, k, size) for k in range(view.story.kinds)]
            self.sample = view.marks(symbols)

    def draw(self, moment: Moment) -> None:
        """Move the rings, or hide them."""
        run = self.plane.view.run
        chosen = run.members(moment.visit or 0)
        several = len(chosen) > 1
        if several and self.sample:
            chosen = np.intersect1d(chosen, self.plane.drawn)
        self.ring.points = self.plane.samples[chosen]
        self.ring.kinds = np.full(len(chosen), int(several))
        if self.sample:
            self.sample.points = self.ring.points[: not several]
            kinds = run.task.index_of(run.task.targets[chosen]) | run.model.regression
            self.sample.kinds = kinds[: not several]
