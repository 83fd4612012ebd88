"""The samples, the ring round the current one, and points that the model has never seen."""

import numpy as np

from ...arrays import Floats, Ints
from ...drawing.artists import Marks, Pen, Symbol, polygons
from ...numerals import short, vector
from ...timeline import Moment
from .legend import sample_symbol, star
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
        self._add(plane.samples[plane.drawn], targets, [size * g for g in growth], False)
        if plane.held_out:
            self._add(plane.locate(*plane.held_out), plane.held_out[1], [size], True)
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
        training = self.sets[0][0]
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
        self.ring = view.marks([Symbol("o", 2.6 * size, Pen(view.theme.accent, 2.8 * view.scale))])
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


class Unseen:
    """Stars that take the colour and the name of whatever the model calls them just now."""

    def __init__(self, plane: Plane) -> None:
        self.plane, view = plane, plane.view
        theme, k = view.theme, view.scale
        self.field = plane.field(plane.unseen)
        self.plates = view.shape(Pen(fill=theme.background, alpha=0.85, crisp=True), units=True)
        self.stars = view.marks([star(theme, c, 21 * k) for c in theme.classes], clip=True)
        self.stars.points = np.column_stack(
            [plane.unseen, np.full(len(plane.unseen), plane.bounds[3] - 0.2)]
        )[:, :2]
        self.prefixes = [f"{vector(point, digits=6)} → " for point in plane.unseen.tolist()]
        self.labels = [view.label(0, 0, 14, theme.ink, 0, bold=True) for _ in plane.unseen]

    def draw(self, moment: Moment) -> None:
        """Recolour the stars. A label that would run into another is left out."""
        plane, view, box, k = self.plane, self.plane.view, self.plane.box, self.plane.view.scale
        scores = self.field.during(moment)
        if view.history.rule.regression:
            self.stars.points = np.column_stack([plane.unseen, scores.clip(*plane.bounds[1::2])])
            self.stars.kinds = np.ones(len(scores), dtype=int)
            answers = list(map(short, self.field.at(moment.row).tolist()))
        else:
            self.stars.kinds = view.history.rule.decide(scores)
            answers = [view.story.class_names[kind] for kind in self.stars.kinds]
        taken: list[tuple[float, float, float]] = []
        for label, prefix, answer, point in zip(
            self.labels, self.prefixes, answers, self.stars.points
        ):
            at = plane.to_units(*np.nan_to_num(point))
            label.align = int(at.real > box.left + box.width / 2)
            x = at.real + (-15 if label.align else 15) * k
            y = min(max(at.imag + 5 * k, box.top + 16 * k), box.bottom - 36 * k)
            label.at, label.room = (x, y), (x - box.left if label.align else box.right - x) - 4 * k
            width = min(label.room, view.width(prefix + answer, 14, True))
            left = x - label.align * width
            clear = all(
                abs(y - row) > 18 * k or left > b or left + width < a for a, b, row in taken
            )
            label.text = prefix + answer if clear else ""
            taken += [(left - 3 * k, left + width + 3 * k, y)] * clear
        up, down = 14 * k, 5 * k
        self.plates.path = polygons(
            [[(a, y - up), (b, y - up), (b, y + down), (a, y + down)] for a, b, y in taken]
        )
