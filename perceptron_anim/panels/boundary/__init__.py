"""The samples in their plane, and the model moving among them."""

from typing import Protocol

from matplotlib.axes import Axes

from ...run.record import Run
from ...run.timeline import Moment
from ..panel import BuiltIn, Entry
from ..view import View
from .arrows import Addition, Direction
from .fit import Fit, Residual, backdrop
from .given import Numbers, draw_truth
from .marking import legend
from .notice import Notice
from .plane import Plane
from .points import Points, Spotlight
from .shading import Shading
from .unseen import Unseen


class _Layer(Protocol):
    def draw(self, moment: Moment) -> None: ...


class Boundary(BuiltIn):
    """A stack of layers on one plane, from the back."""

    name = "boundary"
    ideal, least, leads = (330, 320), (130, 110), True

    def unfit(self, run: Run) -> str | None:
        if run.model.regression:
            return None if run.X.shape[1] == 1 else "needs one feature to draw a regression"
        return None if run.X.shape[1] <= 2 else "needs one or two features"

    def legend(self, view: View) -> list[Entry]:
        return legend(view)

    def build(self, ax: Axes, view: View) -> None:
        plane, hides = Plane(view), view.look.hides
        line = None if hides("model") else (Fit if view.run.model.regression else Shading)(plane)
        if not line:
            backdrop(plane)
        if view.look.truth is not None:
            draw_truth(plane)
        self.layers: list[_Layer] = [line, Points(plane)] if line else [Points(plane)]
        if not hides("ring"):
            self.layers.append(Spotlight(plane))
        if isinstance(line, Fit):
            self.layers.append(Residual(line))
        self.layers.append(Notice(plane, line.absence if line else str))
        if plane.pointing:
            self.layers.append(Addition(plane) if plane.arrows else Direction(plane))
        numbers = Numbers(plane)
        if len(plane.unseen):
            self.layers.append(Unseen(plane))
        self.layers.append(numbers)  # last, to give way to all other text

    def draw(self, moment: Moment) -> None:
        for layer in self.layers:
            layer.draw(moment)
