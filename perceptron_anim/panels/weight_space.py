"""Two weights as a point, and each sample as a line that the point must get past."""

from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.path import Path

from ..basics.arrays import Bools, Floats, Ints
from ..drawing.artists import Pen, Symbol
from ..drawing.layout import Box
from ..drawing.paths import arrow, polyline, segments
from ..drawing.regions import Bounds, HalfPlanes, clipped
from ..drawing.surface import SMALLEST
from ..drawing.theme import mix
from ..models.planes import Linear
from ..narration.arithmetic import stage
from ..run.record import Run
from ..run.timeline import Moment, thin
from .boundary.marking import class_entries
from .boundary.plane import at_most
from .chart import Key
from .framing import even, frame
from .numbering import Numbering
from .panel import BuiltIn, Entry, lacks_two_classes
from .swarm import subset
from .view import View

_MOST_LINES, _LONGEST_PATH = 100, 400


class WeightSpace(BuiltIn):
    """On equal scales, so that a step is seen to meet its sample's line at a right angle."""

    name = "weight-space"
    ideal, least, leads = (330, 320), (170, 140), True

    def unfit(self, run: Run) -> str | None:
        model = run.model
        learned = model.has_bias and not model.fixed_bias
        if isinstance(model, Linear) and run.task.rows.shape[1] - 1 + learned == 2:
            return lacks_two_classes(run)
        return "needs a linear model with two weights, a learned bias counting as one"

    def legend(self, view: View) -> list[Entry]:
        theme, say = view.theme, view.say
        entries: list[Entry] = class_entries(view, lambda kind: _line_pen(view, kind, 2))
        entries *= "boundary" not in view.neighbours  # which names the same colours
        if any(map(view.sample_at, view.story.moments)):
            entries.append((say("current_sample"), Pen(theme.accent, 3.4)))
        entries.append((say("path"), Pen(theme.muted, 1.6)))
        self._constrain(view)
        if self._anywhere() is not None or view.look.online:
            entries.append((say("all_right"), Symbol("s", 15, Pen(fill=_good(view)))))
        return entries

    def _constrain(self, view: View) -> None:
        """A sample is right where its row of `lines`, times (across, up, 1), is positive."""
        run = view.run
        rows, y, _ = run.task
        columns = view.story.naming.columns(run.state(0))
        self.columns = [c for c in columns if not (c.is_bias and run.model.fixed_bias)]
        self.at, self.signs = [c.at for c in self.columns], [c.sign for c in self.columns]
        fixed = rows[:, -1] * run.state(0)[-1] * run.model.fixed_bias - run.model.threshold
        self.lines = y[:, None] * np.column_stack([rows[:, self.at] * self.signs, fixed])
        # A sample at the origin has no line. It is right or wrong whatever the weights.
        idle = ~self.lines[:, :2].any(axis=1)
        self.lines[idle, 2] = np.where(run.model.decide(fixed[idle]) == (y[idle] > 0), 1, -1)

    def _anywhere(self) -> Floats | None:
        """The corners of the region where all are right, in a box far larger than any view."""
        lengths = np.hypot(*self.lines[:, :2].T)
        reach = 1e4 * (
            np.abs(self.lines[lengths > 0, 2] / lengths[lengths > 0]).max(initial=0) or 1
        )
        return feasible(self.lines, (-reach, -reach, reach, reach))

    @np.errstate(all="ignore")
    def build(self, ax: Axes, view: View) -> None:
        self.view, run, theme, k = view, view.run, view.theme, view.scale
        self._constrain(view)
        path = run.states(view.rows, working=True)[:, self.at] * self.signs
        seen = np.vstack([path[: 3 if view.story.outcome == "diverged" else None], (0, 0)])
        seen = seen[np.abs(seen).max(axis=1) < 1e150]
        if (region := self._anywhere()) is not None:
            seen = np.vstack([seen, region[np.hypot(*region.T).argmin()]])
        low, high = seen.min(axis=0), seen.max(axis=0)
        pad = 0.22 * ((high - low).max() or 4)
        self.drawn = at_most(len(run.X), _MOST_LINES)
        notes = [subset(view, self.drawn), view.say("working_weights") * bool(run.report)]
        notes.insert(0, view.say("none_right") * (region is None and not view.look.online))
        key = Key(view, view.say("weight_space"), [], next(filter(None, notes), ""))
        names, limits = [c.symbol for c in self.columns], even(low - pad, high + pad)
        self.bounds = frame(view, limits, names, top=key.top, right=2, shapes=(0.7, 1.4))
        key.draw()
        self.planes = HalfPlanes(self.bounds)
        self.points = np.nan_to_num(path).clip(low - 1e4 * pad, high + 1e4 * pad)
        self.kept = np.append(0, thin(len(path) - 1, _LONGEST_PATH))
        self.spots = view.in_units(self.points) @ (1, 1j)

        online, width = view.look.online, (1.7 if len(self.drawn) <= 20 else 0.8) * k
        outline = view.shape(Pen(theme.grid, 2, crisp=True), units=True, moves=False)
        outline.path = polyline(*view.box.corners, (0, 0))
        self.region = view.shape(Pen(fill=_good(view)), moves=online)
        self.strokes = [view.shape(_line_pen(view, kind, width), moves=online) for kind in (0, 1)]
        self.ends = np.array([self._ends(sample) for sample in self.drawn])
        self.arrived = lru_cache(maxsize=1)(self._arrived)
        self.arrived(len(run))
        self.lit = view.shape(Pen(theme.accent, 3.4 * k))
        self.path = view.shape(Pen(theme.muted, 1.6 * k))
        self.visited = view.marks([Symbol("o", 6 * k, Pen(fill=theme.muted))])
        self.corner = view.shape(Pen(theme.accent, 1.3 * k), units=True)
        self.step = view.shape(Pen(fill=theme.accent), units=True)
        self.dot = view.marks([Symbol("o", 12 * k, Pen(theme.background, k, theme.ink))])
        self.label = view.label(0, 0, SMALLEST + 1, theme.ink, view.box.width, bold=True, align=0.5)
        self.numbering = Numbering(view, 5 * k)
        # A line's number stands near the end that is further from where the lines meet.
        ends = view.in_units(self.ends.reshape(-1, 2)).reshape(-1, 2, 2)
        further = np.abs(ends @ (1, 1j) - view.in_units(np.zeros((1, 2))) @ (1, 1j)).argmax(axis=1)
        each = np.arange(len(ends))
        self.tags = 0.92 * ends[each, further] + 0.08 * ends[each, 1 - further]

    def _ends(self, sample: int) -> Floats:
        """Where a sample's line leaves the view."""
        line = self.lines[sample]
        border = self.planes.above(self.planes.probes @ line[:2] + line[2]).border
        return np.full((2, 2), np.nan) if border is None else np.asarray(border.vertices)

    def _arrived(self, row: int) -> None:
        view = self.view
        here: Bools = np.ones(len(self.lines), dtype=bool)
        if view.look.online:
            here = view.story.arrival <= row
        corners = feasible(self.lines[here], self.bounds)
        self.region.path = None if corners is None else Path(corners)
        kinds: Ints = view.run.task.index_of(view.run.task.targets[self.drawn])
        for kind, stroke in enumerate(self.strokes):
            stroke.path = segments(self.ends[here[self.drawn] & (kinds == kind)])

    def draw(self, moment: Moment) -> None:
        view, k, t = self.view, self.view.scale, moment.t
        if view.look.online:
            self.arrived(moment.after)
        before, after = (view.story.index[row] for row in moment[:2])
        past = self.points[np.append(self.kept[: self.kept.searchsorted(before)], before)]
        now = (1 - t) * self.points[before] + t * self.points[after]
        self.path.path, self.dot.points = Path(np.vstack([past, now])), now[None]
        self.visited.points = past[-40:]
        old, new = complex(self.spots[before]), complex(self.spots[after])
        self.lit.path = self.step.path = self.corner.path = None
        stepping = stage(moment) >= 2 and abs(new - old) > 8 * k and not view.look.hides("arrows")
        way = (new - old) / abs(new - old) if new != old else 1
        if stepping:
            self.step.path = arrow(old, new - 6 * k * way, 3 * k)
        if sample := view.sample_at(moment):
            self.lit.path = Path(ends := self._ends(sample - 1))
            if stepping and np.isfinite(ends).all():
                self.corner.path = _right_angle(old, new, view.in_units(ends), 11 * k)
        self._name(old + t * (new - old), way * (1 if t == 1 else 1j) if stepping else 1)
        self.numbering.show(self.tags, moment.after)

    def _name(self, at: complex, way: complex) -> None:
        """This way from the dot, or else wherever there is room."""
        view, k, text = self.view, self.view.scale, self.view.story.weights_symbol
        width, self.label.text = view.width(text, SMALLEST + 1, True), ""
        for turn in (1, 1j, -1j, -1):
            spot = at + way * turn * (13 * k + width / 2)
            if view.box.holds(Box(spot.real - width / 2, spot.imag - 10 * k, width, 20 * k)):
                self.label.text, self.label.at = text, (spot.real, spot.imag + 5 * k)
                return


def feasible(lines: Floats, bounds: Bounds) -> Floats | None:
    """The corners of the part of a box in which every line's a · x + b · y + c is positive."""
    left, bottom, right, top = bounds
    corners = np.array([(left, bottom, 1), (right, bottom, 1), (right, top, 1), (left, top, 1)])
    lines = lines / np.abs(lines * np.abs(corners).max(axis=0)).max(axis=1, keepdims=True)
    while len(lines) and len(corners):  # the deepest cut first, so that few are ever made
        scores = lines @ corners.T
        worst, cutting = scores.min(axis=1).argmin(), scores.min(axis=1) < -1e-13
        if not cutting.any():
            break
        corners = np.array(clipped(corners.tolist(), scores[worst].tolist())[0])
        cutting[worst] = False
        lines = lines[cutting]
    if not len(corners):
        return None
    x, y = (corners[:, :2] / (right - left, top - bottom)).T
    x, y = x - x[0], y - y[0]
    return corners[:, :2] if abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) > 1e-15 else None


def _right_angle(old: complex, new: complex, ends: Floats, side: float) -> Path | None:
    """The mark of a right angle where the step reaches the line, if it does so at one."""
    first, second = (complex(*end) for end in ends.tolist())
    along = (second - first) / (abs(second - first) or 1)
    start, end = (((at - first) * along.conjugate()) for at in (old, new))
    square = abs(end.real - start.real) < 0.01 * abs(end - start)
    if not square or start.imag * end.imag > 1 or abs(end - start) < 2.5 * side:
        return None
    foot, longer = first + start.real * along, max(start.imag, end.imag, key=abs)
    across = 1j * along * side * np.sign(longer)
    marks = foot + along * side, foot + along * side + across, foot + across
    return polyline(*((at.real, at.imag) for at in marks))


def _line_pen(view: View, kind: int, width: float) -> Pen:
    """The negative class is dashed, since lines have no shape to tell them by."""
    return Pen(view.theme.classes[kind], width, dashes=(7, 3) * (not kind))


def _good(view: View) -> str:
    return mix(view.theme.background, view.theme.success, 0.24)
