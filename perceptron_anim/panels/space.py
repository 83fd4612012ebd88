"""Three features, or three hidden units, and the plane among them."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.path import Path

from ..basics.arrays import Floats
from ..drawing.artists import Pen, Symbol
from ..drawing.paths import polygons
from ..drawing.solid import CORNERS, Pile, far_to_near, section
from ..drawing.theme import mix
from ..models.layers import Layers
from ..models.planes import Linear
from ..narration.notation import subscript
from ..run.record import Run
from ..run.timeline import Moment
from .boundary.extent import Extent
from .boundary.marking import Pens, sample_entries
from .chart import Key
from .panel import BuiltIn, Entry, lacks_two_classes
from .stage import Stage
from .swarm import Swarm
from .view import View


class Space(BuiltIn):
    """Painted from the back: walls, the samples behind the plane, the plane, and those before it.

    Lifted samples rise from the floor by the `slide` of the moments before the first step.
    """

    name = "space"
    ideal, least, leads = (400, 340), (170, 140), True

    def unfit(self, run: Run) -> str | None:
        model = run.model
        flat = isinstance(model, Linear) and run.task.rows.shape[1] == 4
        if flat or (isinstance(model, Layers) and model.hidden == 3):
            return lacks_two_classes(run)
        return "needs a linear model of three features, after any map, or three hidden units"

    def legend(self, view: View) -> list[Entry]:
        pens, run = Pens.of(view.theme), view.run
        moves = any(m.before != m.after for m in view.story.moments) and not run.report
        moves &= isinstance(run.model, Linear)
        marks: list[tuple[object, str, Symbol | Pen]] = [
            (True, "plane", Symbol("s", 14, _pane(view, 0.7))),
            (moves and "boundary" not in view.neighbours, "old_plane", pens.old),
            (run.lifted, "before_lift", _shadow(view, 8)),
            (view.look.truth is not None and run.X.shape[1] == 3, "target_plane", pens.truth),
        ]
        return sample_entries(view) + [(view.say(key), mark) for on, key, mark in marks if on]

    @np.errstate(all="ignore")
    def build(self, ax: Axes, view: View) -> None:
        self.view, run, k = view, view.run, view.scale
        self.swarm = swarm = Swarm(view)
        self.rows, self.score = run.space.rows(swarm.X), run.scorer(swarm.X)
        self.network = isinstance(run.model, Layers)
        points = self.rows[:, :3] if run.space.features else swarm.X
        low, high = _padded(np.array([[-1.0] * 3, [1.0] * 3]) if self.network else points)
        corners = low + (CORNERS + 1) / 2 * (high - low)
        # The corners as the model sees them. Standardising alone leaves the plane flat.
        self.corners = np.column_stack([corners, np.ones(8)])
        if view.story.straight:
            self.corners = run.space.rows(corners)
        self.low, self.high = low, high
        self.floor = None
        if run.lifted:
            self.floor = np.column_stack(
                [_cubed(swarm.X, *_padded(swarm.X)), -np.ones(len(points))]
            )

        heading = "hidden_heading" if self.network else "space_heading"
        key = Key(view, view.say(heading), [], swarm.note)
        ax.set_axis_off()
        view.place(top=(key.top - 6) * k)
        self.headline, self.heading = key.draw(moves=True), key.heading
        final = self._at_corners(run.state(-1)) @ CORNERS
        self.stage = Stage(view, self._names(), low, high, final)
        shown = [row for moment in view.story.moments for row in moment[:2]]
        self.clock = np.unique(run.updates[shown])

        symbols, pens = swarm.symbols(), Pens.of(view.theme, k)
        self.shadows = view.marks([_shadow(view, 0.6 * swarm.size)], units=True)
        self.behind = view.add(Pile(symbols, view.units, view.clip))
        self.target, self.old, self.plane = (
            view.shape(pen, units=True) for pen in (pens.truth, pens.old, _pane(view, k))
        )
        self.edge = view.shape(Pen(view.theme.ink, 2.2 * k), units=True)
        self.before = view.add(Pile(symbols, view.units, view.clip))
        swarm.add_pointers(units=True)
        self.truth = None
        if view.look.truth is not None and view.story.straight:
            self.truth = section(np.column_stack([corners, np.ones(8)]) @ view.look.truth)

    def _names(self) -> list[list[str]]:
        """Ways to name each axis. A mapped feature that is a familiar one says so."""
        run, naming = self.view.run, self.view.story.naming
        if self.network:
            return [[subscript("h", j)] for j in (1, 2, 3)]
        if self.view.story.straight:
            names = zip(naming.axes, naming.features, naming.inputs)
            return [[way for way in ways if way] for ways in names]
        known = {}
        if run.lifted and run.space.mean is None:
            (a, b), (p, q) = self.swarm.X.T, naming.inputs
            known = {p: a, q: b, p + q: a * b, f"{p}²": a**2, f"{q}²": b**2}
            known[f"{p}² + {q}²"] = a**2 + b**2
        ways = []
        for term, values in zip(naming.terms, self.rows.T):
            same = [name for name, own in known.items() if np.allclose(own, values, atol=0)]
            ways.append([f"{term} = {same[0]}", term] if len(same) == 1 else [term])
        return ways

    def _at_corners(self, w: Floats) -> Floats:
        """The last four numbers of a network's state are its output's plane."""
        size = np.abs(w[-4:]).max() or 1
        return self.corners @ (w[-4:] / size) - self.view.run.model.threshold / size

    def locate(self, w: Floats) -> Floats:
        """The samples in the cube."""
        model = self.view.run.model
        points = self.swarm.X if self.view.story.straight else self.rows[:, :3]
        if isinstance(model, Layers):
            points = model.activations(w, self.rows)
        return _cubed(points, self.low, self.high)

    def _outline(self, polygon: Floats | None) -> Path | None:
        return None if polygon is None else polygons([self.stage.project(polygon)])

    @np.errstate(all="ignore")
    def draw(self, moment: Moment) -> None:
        view, run, stage = self.view, self.view.run, self.stage
        shares = np.linspace(1, 0, len(self.clock))[::-1]
        start, end = np.interp(run.updates[[moment.before, moment.after]], self.clock, shares)
        stage.turn(start + moment.t * (end - start))
        w = view.state_at(moment)
        points, corners, scores = self.locate(w), self._at_corners(w), self.score(w)
        kinds, rising = self.swarm.kinds(moment, scores), False
        if self.floor is not None:
            self.shadows.points = stage.project(self.floor[kinds >= 0])
            if rising := moment.after == 0 and moment.slide < 1:
                points = self.floor + moment.slide * (points - self.floor)
        cut = None if rising else section(corners)
        self.plane.path = self.edge.path = self._outline(cut)
        self.target.path, self.old.path = self._outline(self.truth), None
        if moment.before != moment.after and moment.t > 0 and not (run.report or self.network):
            self.old.path = self._outline(section(self._at_corners(run.state(moment.before))))

        # Whatever is on the viewer's side of the plane is in front of it, however far away.
        facing = 0 if cut is None else corners @ CORNERS @ stage.eye[2]
        order, flat = far_to_near(points @ stage.eye[2], kinds), stage.project(points)
        behind = (np.sign(scores) * facing < 0)[order]
        for pile, own in ((self.behind, order[behind]), (self.before, order[~behind])):
            pile.points, pile.kinds = flat[own], kinds[own]
        absent = view.say("plane_outside" if np.ptp(corners) else "no_plane")
        ways = [absent] * (cut is None and not rising) + [self.heading]
        self.headline.text = view.fitting(ways, self.headline.room, bold=True)
        self.swarm.point(moment, flat)


def _padded(points: Floats) -> tuple[Floats, Floats]:
    extent = Extent.of(points)
    return extent.low - 0.07 * extent.span, extent.high + 0.07 * extent.span


def _cubed(points: Floats, low: Floats, high: Floats) -> Floats:
    return 2 * (points - low) / (high - low) - 1


def _pane(view: View, k: float) -> Pen:
    """Glass, so that what lies behind it is dimmed."""
    theme = view.theme
    return Pen(theme.ink, 2 * k, mix(theme.background, theme.muted, 0.45), alpha=0.55)


def _shadow(view: View, size: float) -> Symbol:
    return Symbol("o", size, Pen(fill=mix(view.theme.background, view.theme.muted, 0.4)))
