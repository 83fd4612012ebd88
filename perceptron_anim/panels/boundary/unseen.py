"""Points that the model has never seen, marked with what it calls them just now."""

from typing import Any

import numpy as np

from ...drawing.artists import Pen, polygons
from ...layout import Box
from ...numerals import short, vector
from ...timeline import Moment
from .legend import star
from .plane import Plane

_SIZE = 14


class Unseen:
    """Stars in the colour of their predicted class, each with a label where there is room."""

    def __init__(self, plane: Plane) -> None:
        self.plane, view = plane, plane.view
        theme, self.regression = view.theme, view.history.rule.regression
        self.field = plane.field(plane.unseen)
        self.plates = view.shape(Pen(fill=theme.background, alpha=0.85, crisp=True), units=True)
        self.stars = view.marks([star(theme, c, 21 * view.scale) for c in theme.classes], clip=True)
        top_lane = np.full(len(plane.unseen), plane.bounds[3] - 0.3)
        self.stars.points = np.column_stack([plane.unseen, top_lane])[:, :2]
        self.prefixes = [f"{vector(point, digits=6)} → " for point in plane.unseen.tolist()]
        self.labels = [
            view.label(0, 0, _SIZE, theme.ink, 0, align=0.5, bold=True) for _ in plane.unseen
        ]
        self._place(
            max(view.story.class_names, key=lambda name: view.width(name, _SIZE), default="")
        )

    def draw(self, moment: Moment) -> None:
        """Recolour the stars. In a regression they ride on the line."""
        plane, view, scores = self.plane, self.plane.view, self.field.during(moment)
        if self.regression:
            heights = np.nan_to_num(scores).clip(*plane.bounds[1::2])
            self.stars.points = np.column_stack([plane.unseen, heights])
            self.stars.kinds = np.ones(len(scores), dtype=int)
            answers = list(map(short, self.field.at(moment.row).tolist()))
            self._place(max(answers, key=len))
        else:
            self.stars.kinds = view.history.rule.decide(scores)
            answers = [view.story.class_names[kind] for kind in self.stars.kinds]
        for label, prefix, answer in zip(self.labels, self.prefixes, answers):
            label.text = prefix + answer if label.room else ""

    def _place(self, widest: str) -> None:
        """Put each label on the side that hides the fewest samples, and none on another label."""
        plane, k = self.plane, self.plane.view.scale
        samples = np.array(
            []
            if self.regression
            else [plane.to_units(*xy) for xy in plane.samples[plane.drawn].tolist()]
        )
        inside = plane.box.inset(2 * k, 2 * k, 2 * k, 31 * k)  # clear of the panel's own caption
        taken: list[Box] = []
        for label, prefix, point in zip(self.labels, self.prefixes, self.stars.points):
            at, height = plane.to_units(*point), 19 * k
            width = min(plane.view.width(prefix + widest, _SIZE, True) + 6 * k, inside.width)
            across, down = width / 2 + 13 * k, 23 * k
            boxes = [
                Box(
                    min(max(centre.real - width / 2, inside.left), inside.right - width),
                    min(max(centre.imag - height / 2, inside.top), inside.bottom - height),
                    width,
                    height,
                )
                for centre in (at + across, at - across, at - 1j * down, at + 1j * down)
            ]
            free = [box for box in boxes if not any(map(box.overlaps, taken))]
            label.room = width - 4 * k if free else 0
            if free:
                box = min(
                    free, key=lambda box: _hidden(box, samples, k) + 100 * _hidden(box, at, k)
                )
                label.at = (box.left + width / 2, box.top + 14 * k)
                taken.append(box)
        self.plates.path = polygons([box.corners for box in taken])


def _hidden(box: Box, points: Any, k: float) -> int:
    """How many of the points, given as x + yj, the box would touch."""
    near = box.inset(*[-8 * k] * 4)
    x, y = np.real(points), np.imag(points)
    return int(np.sum((near.left < x) & (x < near.right) & (near.top < y) & (y < near.bottom)))
