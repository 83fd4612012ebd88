"""The samples, and the ring round the current one."""

import numpy as np

from ...basics.arrays import Floats, Ints
from ...drawing.artists import Marks
from ...run.timeline import Moment
from .legend import ring, sample_symbol
from .plane import Field, Plane

_GROWTH = (0.75, 1.15, 1.4, 1.65, 1.9, 2.2)  # of a marker, from α = 0 to the largest α


def _marker_size(plane: Plane) -> float:
    """Large for a worked example, small for a crowd."""
    room = (plane.box.width * plane.box.height / 410**2) ** 0.3
    return float(np.clip(10 * (100 / len(plane.drawn)) ** 0.27, 4, 15)) * min(room, 1.1)


class Points:
    """Training and held-out samples, by class and by whether the moving line has them right."""

    def __init__(self, plane: Plane) -> None:
        self.plane, self.view = plane, plane.view
        history, size = self.view.history, _marker_size(plane)
        self.classes = max(2, len(self.view.story.class_names))
        self.sets: list[tuple[Marks, Field, Ints]] = []
        growth = _GROWTH if history.rule.dual else (1,)
        targets = history.rule.task.targets[plane.drawn]
        if plane.held_out:
            self._add(plane.locate(*plane.held_out), plane.held_out[1], [size], True)
        self._add(plane.samples[plane.drawn], targets, [size * g for g in growth], False)
        self.largest_alpha = history.alpha.max() or 1 if history.rule.dual else 0

    def _add(self, points: Floats, targets: Floats, sizes: list[float], held_out: bool) -> None:
        history = self.view.history
        symbols = [
            sample_symbol(self.view.theme, kind, size, hollow=hollow, held_out=held_out)
            for size in sizes
            for hollow in (False, True)
            for kind in range(self.classes)
        ]
        marks = self.view.marks(symbols)
        marks.points = points
        truth = np.ones(len(points)) if history.rule.regression else history.index_of(targets)
        self.sets.append((marks, self.plane.field(points), truth.astype(int)))

    def draw(self, moment: Moment) -> None:
        """Hollow out the samples on the wrong side of the line as it is drawn."""
        history, drawn = self.view.history, self.plane.drawn
        for marks, field, truth in self.sets:
            wrong = (
                not history.rule.regression and history.rule.decide(field.during(moment)) != truth
            )
            marks.kinds = truth + self.classes * wrong
        training = self.sets[-1][0]
        assert training.kinds is not None
        if self.largest_alpha:
            share = history.state(moment.row)[drawn] / self.largest_alpha
            training.kinds += 2 * self.classes * np.ceil((len(_GROWTH) - 1) * share).astype(int)
        if self.view.look.online:
            training.kinds[self.view.story.arrival[drawn] > moment.after] = -1


class Spotlight:
    """A ring round the sample being visited."""

    def __init__(self, plane: Plane) -> None:
        self.plane, view = plane, plane.view
        size = max(_marker_size(plane), 8 * view.scale)
        self.ring = view.marks([ring(view.theme, 2.6 * size, view.scale)])
        self.sample = None
        if len(plane.drawn) < len(plane.samples):  # it may not be among those drawn
            kinds = range(max(2, len(view.story.class_names)))
            symbols = [sample_symbol(view.theme, k, size) for k in kinds]
            self.sample = view.marks(symbols)

    def draw(self, moment: Moment) -> None:
        """Move the ring, or hide it."""
        history = self.plane.view.history
        sample = history.sample[moment.visit or 0]
        chosen = slice(sample, sample + 1) if sample >= 0 else slice(0)
        self.ring.points = self.plane.samples[chosen]
        if self.sample:
            self.sample.points = self.ring.points
            self.sample.kinds = (
                history.index_of(history.rule.task.targets[chosen]) | history.rule.regression
            )
