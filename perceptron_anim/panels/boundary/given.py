"""What the plane shows apart from the model: the target line."""

import numpy as np

from ...drawing.regions import HalfPlanes
from .marking import Pens
from .plane import Plane


def draw_truth(plane: Plane) -> None:
    """The line of `truth`, over the shading. With one feature it is upright, or a regression's."""
    view, regions = plane.view, HalfPlanes(plane.bounds)
    *weights, bias = view.look.truth or ()
    normal = np.array([*weights, -float(view.run.model.regression)][:2])
    line = view.shape(Pens.of(view.theme, view.scale).truth)
    line.path = regions.above(regions.probes @ normal + bias).border
