"""Points that the model has never seen, marked with what it calls them just now."""

import numpy as np

from ...drawing.artists import Pen
from ...drawing.layout import Box
from ...drawing.paths import polygons
from ...drawing.surface import SMALLEST
from ...narration.digits import short, vector
from ...run.timeline import Moment
from .marking import star
from .plane import Plane


class Unseen:
    """Stars in the colour of their predicted class, each with a label where there is room."""

    def __init__(self, plane: Plane) -> None:
        self.plane, view = plane, plane.view
        theme, self.regression = view.theme, view.run.model.regression
        self.field = plane.field(plane.unseen)
        self.plates = view.shape(Pen(fill=theme.background, alpha=0.85, crisp=True), units=True)
        self.stars = view.marks([star(theme, c, 21 * view.scale) for c in theme.classes])
        top_lane = np.full(len(plane.unseen), plane.bounds[3] - 0.3)
        self.stars.points = np.column_stack([plane.unseen, top_lane])[:, :2]
        self.prefixes = [f"{vector(point)} → " for point in plane.unseen.tolist()]
        self.labels = [view.label(0, 0, SMALLEST, theme.ink, 0, align=0.5) for _ in plane.unseen]
        self._place(
            max(view.story.class_names, key=lambda name: view.width(name, SMALLEST), default="")
        )

    def draw(self, moment: Moment) -> None:
        """Recolour the stars. In a regression they ride on the line."""
        plane, view, scores = self.plane, self.plane.view, self.field.during(moment)
        if self.regression:
            heights = np.nan_to_num(scores).clip(min(plane.bounds[1::2]), max(plane.bounds[1::2]))
            self.stars.points = np.column_stack([plane.unseen, heights])
            self.stars.kinds = np.ones(len(scores), dtype=int)
            answers = list(map(short, self.field.at(moment.row).tolist()))
            self._place(max(answers, key=len))
        else:
            self.stars.kinds = view.run.model.decide(scores)
            answers = [view.story.class_names[kind] for kind in self.stars.kinds]
        for label, prefix, answer in zip(self.labels, self.prefixes, answers):
            label.text = prefix + answer if label.room else ""

    def _place(self, widest: str) -> None:
        """Put each label on the side that hides the least, and none on another label."""
        plane, k = self.plane, self.plane.view.scale
        inside = plane.box.inset(*[2 * k] * 4)
        taken = [plane.box.inset(top=plane.box.height - 25 * k)]
        for label, prefix, point in zip(self.labels, self.prefixes, self.stars.points):
            at, height = plane.to_units(*point), 21 * k
            width = min(plane.view.width(prefix + widest, SMALLEST) + 6 * k, inside.width)
            across, down = width / 2 + 13 * k, 25 * k
            star_box = Box(at.real - 9 * k, at.imag - 9 * k, 18 * k, 18 * k)
            boxes = (
                Box(
                    min(max(at.real + dx - width / 2, inside.left), inside.right - width),
                    min(max(at.imag + dy - height / 2, inside.top), inside.bottom - height),
                    width,
                    height,
                )
                for dx, dy in ((across, 0), (-across, 0), (0, -down), (0, down), (0, 2 * down))
            )
            free = [box for box in boxes if not any(map(box.overlaps, [*taken, star_box]))]
            free *= star_box.overlaps(plane.box)
            label.room = width - 4 * k if free else 0
            if free:
                taken.append(box := min(free, key=self._hidden))
                label.at = (box.left + width / 2, box.top + 16 * k)
        self.plates.path = polygons([box.corners for box in taken[1:]])

    def _hidden(self, box: Box) -> int:
        """The samples under a box, and one more if the final boundary runs through it."""
        if self.regression:
            return self.plane.crowding(box)
        corners = np.array([self.plane.from_units(*corner) for corner in box.corners])
        sides = self.plane.view.run.predict(corners[:, : self.plane.features])
        return self.plane.crowding(box) + (len(set(sides)) > 1)
