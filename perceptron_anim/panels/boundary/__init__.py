"""The samples in their plane, and the model moving among them."""

from typing import Protocol

from matplotlib.artist import Artist
from matplotlib.axes import Axes

from ...run.history import History
from ...run.timeline import Moment
from ..panel import Panel
from ..view import View
from .arrows import Arrows
from .fit import Fit
from .notice import Notice
from .plane import Plane
from .points import Points, Spotlight
from .shading import Shading
from .unseen import Unseen


class _Layer(Protocol):
    def draw(self, moment: Moment) -> None: ...


class Boundary(Panel):
    """A stack of layers on one plane, from the back."""

    name = "boundary"
    ideal = (330, 320)

    def objection(self, history: History) -> str | None:
        if history.rule.regression:
            return None if history.X.shape[1] == 1 else "needs one feature to draw a regression"
        return None if history.X.shape[1] <= 2 else "needs one or two features"

    def build(self, ax: Axes, view: View) -> list[Artist]:
        plane, rule = Plane(view), view.history.rule
        model = Fit(plane) if rule.regression else Shading(plane)
        self.layers: list[_Layer] = [model, Points(plane), Spotlight(plane)]
        if plane.straight and not (rule.regression or rule.task.multiclass):
            self.layers.append(Arrows(plane))
        self.layers.append(notice := Notice(plane, model.absence))
        if len(plane.unseen):
            self.layers.append(Unseen(plane, notice.box))
        return view.moving

    def draw(self, moment: Moment) -> None:
        for layer in self.layers:
            layer.draw(moment)
