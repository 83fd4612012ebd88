"""The samples in their plane, and the model moving among them."""

from typing import Protocol

from matplotlib.axes import Axes

from ...run.record import Run
from ...run.timeline import Moment
from ..panel import BuiltIn, Entry
from ..view import View
from .arrows import Arrows
from .fit import Fit, Residual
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
    ideal = (330, 320)

    def unfit(self, run: Run) -> str | None:
        if run.model.regression:
            return None if run.X.shape[1] == 1 else "needs one feature to draw a regression"
        return None if run.X.shape[1] <= 2 else "needs one or two features"

    def legend(self, view: View) -> list[Entry]:
        return legend(view)

    def build(self, ax: Axes, view: View) -> None:
        plane, model = Plane(view), view.run.model
        line = Fit(plane) if model.regression else Shading(plane)
        self.layers: list[_Layer] = [line, Points(plane), Spotlight(plane)]
        if isinstance(line, Fit):
            self.layers.append(Residual(line))
        if plane.straight and not (model.regression or model.task.multiclass):
            self.layers.append(Arrows(plane))
        self.layers.append(notice := Notice(plane, line.absence))
        if len(plane.unseen):
            self.layers.append(Unseen(plane, notice.box))

    def draw(self, moment: Moment) -> None:
        for layer in self.layers:
            layer.draw(moment)
