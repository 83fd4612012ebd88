"""What the plane shows apart from the model: the target line, and the samples' numbers."""

import numpy as np

from ...drawing.regions import HalfPlanes
from ...run.timeline import Moment
from ..numbering import Numbering
from .marking import Pens
from .plane import Plane


def draw_truth(plane: Plane) -> None:
    """The line of `truth`, over the shading. With one feature it is upright, or a regression's."""
    view, regions = plane.view, HalfPlanes(plane.bounds)
    *weights, bias = view.look.truth or ()
    normal = np.array([*weights, -float(view.run.model.regression)][:2])
    line = view.shape(Pens.of(view.theme, view.scale).truth)
    line.path = regions.above(regions.probes @ normal + bias).border


class Numbers:
    """Each sample's number, clear of the ring that may go round it."""

    def __init__(self, plane: Plane) -> None:
        view = plane.view
        reach = 1.3 * max(plane.marker_size, 8 * view.scale)
        self.numbering = Numbering(view, reach, plane.to_units(0, 0) if plane.arrows else None)
        self.points = view.in_units(plane.samples[: len(self.numbering.labels)])

    def draw(self, moment: Moment) -> None:
        """Once all other text has its place."""
        self.numbering.show(self.points, moment.after)
