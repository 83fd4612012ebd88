"""Any number of features: each sample by its distance from the present boundary."""

import math

import numpy as np
from matplotlib.axes import Axes

from ..basics.arrays import Floats
from ..drawing.artists import Pen, Symbol
from ..drawing.paths import arrow, polyline, rectangle
from ..drawing.regions import Bounds
from ..drawing.theme import Theme, mix
from ..drawing.ticks import decades
from ..models.planes import Linear
from ..narration.digits import short
from ..run.record import Run
from ..run.timeline import Moment
from .boundary.marking import Pens, sample_entries
from .boundary.plane import Field
from .chart import Key
from .framing import frame
from .panel import BuiltIn, Entry
from .swarm import Swarm
from .view import View

_FAR = 1e300


class Scores(BuiltIn):
    """The line is the true boundary. With more classes, it parts the right from the wrong."""

    name = "scores"
    ideal, least, leads = (330, 320), (170, 130), True

    def unfit(self, run: Run) -> str | None:
        return "needs classes" if run.model.regression else None

    def legend(self, view: View) -> list[Entry]:
        entries, say = sample_entries(view), view.say
        if view.run.task.multiclass:
            entries.append((say("rival_wins"), Symbol("s", 15, Pen(fill=_fills(view)[0]))))
        if any(map(view.sample_at, view.story.moments)) and not view.look.hides("arrows"):
            entries.append((say("its_move"), _trail(view.theme)))
        return entries

    @np.errstate(all="ignore")
    def build(self, ax: Axes, view: View) -> None:
        self.view, run, say, k = view, view.run, view.say, view.scale
        self.swarm = swarm = Swarm(view)
        self.linear = isinstance(run.model, Linear)
        self.score = run.scorer(swarm.X, exact=True)
        self.field = Field(run.state, self.score)
        self.height = _direction(run, swarm)
        rows = np.unique([*view.rows[:: len(view.rows) // 40 + 1], *self._shown_rows()])
        low, high, self.unit = _range([self.measure(Moment(r, r))[1] for r in rows.tolist()])

        names = [say("distance"), say("brief_distance")] if self.linear else [say("score")]
        if run.task.multiclass:
            names = [say("rival_margin"), say("brief_margin")]
        if self.unit:
            names = [f"{name}, {say(key)}" for key in ("log_scale", "log") for name in names]
        note = swarm.note or say("standardized") * (self.linear and run.space.mean is not None)
        key = Key(view, say("scores_heading"), [], note)
        whole = view.place()
        across = view.fitting(names, whole.width - 30 * k)
        up = view.fitting([say("fixed_direction"), ""], whole.height - (key.top + 45) * k)
        ticks = _ticks(low, high, self.unit) if self.unit else {}
        bounds = (low, -1.1, high, 1.1)
        bounds = frame(
            view, lambda _: bounds, [across, up], top=key.top, right=2, x=ticks, y={"share": 0}
        )
        self.headline, self.heading = key.draw(moves=True), key.heading
        self._scenery(bounds)
        self.move = view.shape(Pen(fill=_trail(view.theme).stroke), units=True)
        self.marks = view.marks(swarm.symbols())
        swarm.add_pointers()

    def _shown_rows(self) -> list[int]:
        rows = sorted({row for moment in self.view.story.moments for row in moment[:2]})
        return [*rows[:: len(rows) // 200 + 1], len(self.view.run) - 1]

    def _scenery(self, bounds: Bounds) -> None:
        view, (left, bottom, right, top) = self.view, bounds
        self.ends = sorted((left, right))
        self.whole = rectangle(*bounds)
        self.parted = rectangle(0, bottom, self.ends[1], top), polyline((0, bottom), (0, top))
        view.shape(Pen(fill=_fills(view)[0]), moves=False).path = self.whole
        self.fill = view.shape(Pen(fill=_fills(view)[1]))
        self.line = view.shape(Pens.of(view.theme, view.scale).line)

    @np.errstate(all="ignore")
    def measure(self, moment: Moment) -> tuple[Floats, Floats]:
        """The scores, and each sample's distance: NaN while there is no boundary."""
        run, truth = self.view.run, self.swarm.truth
        scores = self.field.during(moment)
        if self.linear:
            w = self.view.state_at(moment)
            if abs(power := math.frexp(np.abs(w).max())[1]) > 200 and not run.model.threshold:
                scores = self.score(w := np.ldexp(w, -power))  # exact, and nothing can overflow
            w = w[..., :-1]
        if not run.task.multiclass:
            return scores, scores / (np.linalg.norm(w) or np.nan) if self.linear else scores
        each = np.arange(len(truth))
        leads = scores[truth, each] - scores
        if self.linear:
            apart = w[:, None] - w
            gaps = np.sqrt(np.vecdot(apart, apart))[:, truth]
            leads = np.where(leads == 0, 0, leads / gaps)
        leads[truth, each] = np.inf
        return scores, leads.min(axis=0)

    def _points(self, distances: Floats) -> Floats:
        across = np.nan_to_num(distances, posinf=_FAR, neginf=-_FAR)
        across = decades(across / self.unit) if self.unit else across
        (low, high), span = self.ends, self.ends[1] - self.ends[0]
        return np.column_stack([across.clip(low - span, high + span), self.height])

    @np.errstate(all="ignore")
    def draw(self, moment: Moment) -> None:
        view, swarm = self.view, self.swarm
        here, self.move.path = swarm.current(moment), None
        moved = moment.t > 0 and here.stop > here.start and not view.look.hides("arrows")
        earlier = self.measure(moment._replace(t=0))[1] if moved else None
        scores, distances = self.measure(moment)
        self.marks.points, self.marks.kinds = self._points(distances), swarm.kinds(moment, scores)
        if earlier is not None:
            ends = view.in_units(np.vstack([self._points(earlier)[here], self.marks.points[here]]))
            tail, tip = (complex(*end) for end in ends.tolist())
            if (length := abs(tip - tail)) > (short_of := swarm.ring.symbols[0].size / 2):
                self.move.path = arrow(tail, tip + (tail - tip) * short_of / length, 2 * view.scale)
        absent = [view.say("no_line")] * bool(self.linear and np.isnan(distances[0]))
        self.fill.path, self.line.path = self.parted
        if absent:  # the bias alone decides, and alike for all
            positive = view.run.model.decide(scores)[0]
            self.fill.path, self.line.path = self.whole if positive else None, None
        self.headline.text = view.fitting([*absent, self.heading], self.headline.room, bold=True)
        swarm.point(moment, self.marks.points)


def _trail(theme: Theme) -> Pen:
    return Pen(theme.accent, 2)


def _fills(view: View) -> tuple[str, ...]:
    """Left and right of the line."""
    theme = view.theme
    if view.run.task.multiclass:
        return mix(theme.background, theme.muted, 0.2), mix(theme.background, theme.muted, 0.04)
    return theme.regions[:2]


def _per(X: Floats, size: Floats) -> Floats:
    """Each column divided by its size, unless that is 0."""
    return X / np.where(size > 0, size, 1)


def _direction(run: Run, swarm: Swarm) -> Floats:
    """Heights from −1 to 1, along the data's widest spread that the other axis will not show."""
    X = swarm.X - swarm.X.mean(axis=0)
    X = _per(X, np.abs(X).max(axis=0))
    X = _per(X, X.std(axis=0))
    if not run.task.multiclass:  # what goes with the class is for the distance to tell
        side = swarm.truth - swarm.truth.mean()
        X = X - np.outer(side, side @ X) / (side @ side or 1)
    height = np.random.default_rng(0).normal(size=len(X))
    for _ in range(30):  # the power method, which is cheap at any width
        height = X @ (height @ X)
        height /= np.abs(height).max() or 1
    if np.ptp(height) < 1e-9:
        return np.linspace(-1, 1, len(X) + 2)[1:-1]
    return 2 * (height - height.min()) / np.ptp(height) - 1


def _range(distances: list[Floats]) -> tuple[float, float, float]:
    """The axis' ends; and if the last state would be a sliver, the unit of a log scale, else 0."""
    found = np.concatenate([[0.0], *distances])
    found = found[np.abs(found) < _FAR]
    low, high, unit = float(found.min()), float(found.max()), 0.0
    last = np.abs(distances[-1])
    last = last[(last > 0) & (last < _FAR)]
    if len(last) and (usual := float(np.median(last))) < (high - low) / 40:
        unit = 10.0 ** max(-290, round(math.log10(usual / 1.5)))
        low, high = (float(decades(end / unit)) for end in (low, high))
    span = high - low or 2
    return min(low - 0.05 * span, -0.15 * span), max(high + 0.05 * span, 0.15 * span), unit


def _ticks(low: float, high: float, unit: float) -> dict[str, object]:
    """0 and the powers of ten, for an axis in `decades` of the unit."""
    places = sorted(range(math.ceil(low), math.floor(high) + 1), key=abs)
    values = (np.sign(at) * unit * np.float64(10) ** (abs(at) - 1) for at in places)
    return {"named": dict(zip(places, map(short, values)))}
