"""The path of the weights over the learner's own loss."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.path import Path

from ..basics.arrays import Floats, blocks
from ..drawing.artists import Pen, Symbol
from ..drawing.regions import Contours
from ..drawing.theme import mix
from ..models.planes import Linear
from ..narration.story import Story
from ..run.record import Run
from ..run.timeline import Moment, thin
from .chart import Key
from .curves import lacks_loss
from .framing import frame
from .panel import BuiltIn
from .view import View

_LONGEST_PATH = 800  # vertices; a longer one is thinned, which keeps a frame's cost flat


class Landscape(BuiltIn):
    """A curve for one free weight, and a contour map for two. The bias counts as one."""

    name = "landscape"
    ideal, least = (300, 240), (200, 120)

    def unfit(self, run: Run) -> str | None:
        model = run.model
        if not isinstance(model, Linear) or model.task.multiclass or _free(run) > 2:
            return "needs a linear model with one or two weights, the bias counting as one"
        return "needs a loss of the learner's own" if run.losses is not None else lacks_loss(run)

    @np.errstate(all="ignore")  # a diverged path overflows
    def build(self, ax: Axes, view: View) -> None:
        self.view, run, theme, k = view, view.run, view.theme, view.scale
        free = _free(run)
        columns = [c for c in view.story.naming.columns(run.state(0)) if c.at < free]
        # From the state's order and signs to the notation's, and by its transpose back.
        self.basis = np.array([column.sign * np.eye(free)[column.at] for column in columns]).T
        path = run.states(view.rows)[:, :free]
        low, high = np.sort(np.array(_window(view.story, path)) @ self.basis, axis=0)
        self.points, names = path @ self.basis, [column.symbol for column in columns]
        if free == 1:
            self.points = np.column_stack([self.points, view.story.losses])
            peak = _losses(run, np.linspace(low, high, 160)).max() or 1
            low, high, names = np.append(low, -0.06 * peak), np.append(high, peak), [names[0], ""]
        key = Key(
            view, view.say("landscape"), [], view.story.naming.formula(run.learner.loss_formula)
        )
        bounds = frame(view, lambda _: (*low, *high), names, top=key.top, right=6)
        key.draw()
        if free == 1:
            grid = np.linspace(bounds[0], bounds[2], 160)[:, None]
            curve = np.column_stack([grid, _losses(run, grid)])
            view.shape(Pen(theme.muted, 2.2 * k), moves=False).path = Path(curve)
        else:
            self._contours(bounds)
        # Far outside the view only the direction matters, and Agg needs modest numbers.
        reach = np.abs((np.nan_to_num(self.points) - low) / 1e6 / (high - low)).max(axis=1)
        self.points = (
            low + (np.nan_to_num(self.points) - low) / np.nan_to_num(reach).clip(1)[:, None]
        )
        self.kept = np.append(0, thin(len(self.points) - 1, _LONGEST_PATH))
        self.path = view.shape(Pen(theme.accent, 1.6 * k))
        start = view.marks([Symbol("o", 8 * k, Pen(theme.ink, 1.4 * k, theme.background))])
        start.points = self.points[:1]
        self.dot = view.marks([Symbol("o", 11 * k, Pen(theme.background, k, theme.accent))])

    def _contours(self, bounds: tuple[float, float, float, float]) -> None:
        view, theme = self.view, self.view.theme
        side = 90 if len(view.run.X) <= 5000 else 36
        contours = Contours(bounds, side, side)
        losses = _losses(view.run, contours.probes @ self.basis.T)
        steps = np.linspace(0, 1, 11)[:-1]
        for step in steps:  # squared, so that the rings of a bowl are evenly spaced
            level = losses.min() + np.ptp(losses) * step**2 - (step == 0)
            fill = mix(theme.background, theme.muted, 0.03 + 0.36 * step)
            view.shape(
                Pen(mix(fill, theme.muted, 0.3), 0.8, fill), moves=False
            ).path = contours.above(losses, level).area

    def draw(self, moment: Moment) -> None:
        before, after = (self.view.story.index[row] for row in moment[:2])
        now = (1 - moment.t) * self.points[before] + moment.t * self.points[after]
        past = self.kept[: self.kept.searchsorted(before, side="right")]
        self.path.path = Path(np.vstack([self.points[past], now]))
        self.dot.points = now[None]


def _free(run: Run) -> int:
    return run.task.rows.shape[1] - (run.model.fixed_bias or not run.model.has_bias)


def _losses(run: Run, weights: Floats) -> Floats:
    """The mean loss at each row of free weights."""
    rows, y, _ = run.task
    held = ((0, 0), (0, rows.shape[1] - weights.shape[1]))
    states = np.pad(weights, held, constant_values=run.state(0)[-1])
    return np.concatenate(list(map(run.loss_of(), blocks(states, len(y)))))


def _window(story: Story, path: Floats) -> tuple[Floats, Floats]:
    """Limits round the start, the least-squares solution and the path, until that runs away."""
    run, diverged = story.run, story.outcome == "diverged"
    rows, y, _ = run.task
    best = np.linalg.lstsq(rows[:, : path.shape[1]], y)[0]
    distance = np.abs(path - best).max(axis=1)
    near = path[distance <= 4 * max(distance[0], np.abs(best).max())]
    if run.model.regression and not diverged:
        near = np.vstack([near, 2 * best - near[0]])  # both walls of the bowl
    elif not diverged and distance.max() < 1e6:
        near = path
    low, high = np.minimum(near.min(axis=0), best), np.maximum(near.max(axis=0), best)
    span = np.maximum(high - low, 0.5 * (high - low).max() or 1)
    return (low + high) / 2 - 0.62 * span, (low + high) / 2 + 0.62 * span
