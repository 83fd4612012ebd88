"""The samples as two hidden units see them."""

import numpy as np
from matplotlib.axes import Axes

from ..drawing.artists import Pen
from ..drawing.paths import polygons, rectangle
from ..drawing.regions import HalfPlanes
from ..models.layers import Layers
from ..narration.notation import subscript
from ..run.record import Run
from ..run.timeline import Moment
from .boundary.marking import Pens, sample_entries
from .chart import Key
from .framing import even, frame
from .panel import BuiltIn, Entry
from .swarm import Swarm
from .view import View

_LINES, _STEPS = 11, 48


class Hidden(BuiltIn):
    """The layer bends the plane, and the output cuts the result with a straight line."""

    name = "hidden"
    ideal, least, leads = (330, 320), (170, 140), True

    def unfit(self, run: Run) -> str | None:
        two = isinstance(run.model, Layers) and run.model.hidden == 2
        return None if two else "needs a network with two hidden units; space shows three"

    def legend(self, view: View) -> list[Entry]:
        grid: list[Entry] = [(view.say("bent_grid"), _grid_pen(view))]
        return sample_entries(view) + grid * (view.run.X.shape[1] <= 2)

    def build(self, ax: Axes, view: View) -> None:
        self.view, run, theme = view, view.run, view.theme
        self.swarm = swarm = Swarm(view)
        key = Key(view, view.say("hidden_heading"), [], swarm.note)
        names, ends = [subscript("h", 1), subscript("h", 2)], {"whole": True}
        limits = even(np.full(2, -1.12), np.full(2, 1.12))
        bounds = frame(view, limits, names, top=key.top, right=2, shapes=(1, 1), x=ends, y=ends)
        key.draw()
        self.regions = HalfPlanes(bounds)
        view.shape(Pen(fill=theme.regions[0]), moves=False).path = rectangle(*bounds)
        self.fill, self.grid = view.shape(Pen(fill=theme.regions[1])), view.shape(_grid_pen(view))
        self.line = view.shape(Pens.of(theme, view.scale).line)
        self.marks = view.marks(swarm.symbols())
        swarm.add_pointers()

        low, high, width = run.X.min(axis=0), run.X.max(axis=0), run.X.shape[1]
        shares = np.linspace(0, 1, _STEPS)[:, None] if width == 1 else np.empty((0, width))
        if width == 2:
            mesh = np.stack(np.meshgrid(np.linspace(0, 1, _STEPS), np.linspace(0, 1, _LINES)), -1)
            shares = np.vstack([mesh, mesh[..., ::-1]]).reshape(-1, 2)
        self.rows = run.space.rows(np.vstack([swarm.X, low + shares * (high - low)]))

    @np.errstate(all="ignore")
    def draw(self, moment: Moment) -> None:
        model, count = self.view.run.model, len(self.swarm.X)
        assert isinstance(model, Layers)
        _, v, b = model.split(w := self.view.state_at(moment))
        h = model.activations(w, self.rows)
        self.fill.path, self.line.path = self.regions.above(self.regions.probes @ v + b)
        self.grid.path = polygons(h[count:].reshape(-1, _STEPS, 2), close=False)
        self.marks.points, self.marks.kinds = h[:count], self.swarm.kinds(moment, h[:count] @ v + b)
        self.swarm.point(moment, h[:count])


def _grid_pen(view: View) -> Pen:
    return Pen(view.theme.accent, 0.9, alpha=0.45)
