"""Errors, loss and weights over time."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from ..history import History
from ..numerals import symbol
from ..theme import mix
from ..timeline import Moment
from .base import Panel
from .chart import Chart, Series, heading_with_key
from .view import View


def lacks_loss(history: History) -> str | None:
    """The objection of any panel that draws a loss."""
    known = history.rule.loss_formula and (history.rule.regression or not history.own_loop)
    return None if known else "needs a learner that states its loss"


class _Curves(Panel):
    chart: Chart

    def draw(self, moment: Moment) -> None:
        self.chart.draw(moment)


def _with_held_out(view: View, training: object, held_out: object) -> list[Series]:
    return [
        Series(training, view.theme.ink, view.say("training")),
        Series(held_out, view.theme.accent, view.say("held_out"), dashed=True),
    ]


class Errors(_Curves):
    """Misclassified samples. Beside a held-out set, both are percentages so as to compare."""

    name = "errors"

    def objection(self, history: History) -> str | None:
        return "needs classes" if history.rule.regression else None

    def build(self, ax: Axes, view: View) -> list[Artist]:
        history, errors, heading = view.history, view.story.errors, view.say("errors")
        series = [Series(errors, view.theme.ink)]
        if history.held_out:
            tested = history.errors_at(view.rows, held_out=True) / len(history.held_out[0])
            series = _with_held_out(view, 100 * errors / view.story.seen.clip(1), 100 * tested)
            heading = view.say("error_rate")
        elif history.reports and not view.look.online:
            working = history.errors_at(view.rows, working=True)
            faint = mix(view.theme.background, view.theme.muted, 0.5)
            series.insert(0, Series(working, faint, view.say("working_line")))
        heading_with_key(view, heading, series)
        self.chart = Chart(view, series, whole=True)
        return view.moving


class Loss(_Curves):
    """The learner's own mean loss."""

    name = "loss"

    def objection(self, history: History) -> str | None:
        return lacks_loss(history)

    def build(self, ax: Axes, view: View) -> list[Artist]:
        history, losses = view.history, view.story.losses
        series = [Series(losses, view.theme.ink)]
        if history.held_out:
            series = _with_held_out(view, losses, history.loss_at(view.rows, held_out=True))
        penalty = " + ½ λ|w|²" if getattr(history.rule, "l2", 0) else ""
        heading_with_key(view, view.say("loss"), series, history.rule.loss_formula + penalty)
        self.chart = Chart(view, series)
        return view.moving


class Weights(_Curves):
    """Each weight, and dashed each bias."""

    name = "weights"
    _MOST = 40

    def objection(self, history: History) -> str | None:
        return "needs weights, and a kernel has an α for each sample" if history.rule.dual else None

    def build(self, ax: Axes, view: View) -> list[Artist]:
        history, theme = view.history, view.theme
        states = history.states(view.rows).reshape(len(view.rows), -1)
        names = list(map(symbol, history.rule.names()))
        free = [k for k, name in enumerate(names) if name != "b" or history.rule.fit_bias]
        shown, width = free[: self._MOST], history.rule.task.rows.shape[1]
        # Not the classes' colours, unless the weights do belong to classes.
        palette = [theme.ink, theme.accent, theme.success, theme.failure, *theme.classes]
        if len(set(palette[:4])) < 4:
            palette = [mix(theme.ink, theme.background, shade) for shade in (0, 0.6, 0.3, 0.75)]
        series = []
        for k in shown:
            bias = names[k] == "b"
            colour = theme.muted if bias else palette[k % len(palette)]
            if history.rule.task.multiclass:
                colour = theme.classes[k // width]
            series.append(
                Series(
                    np.array(states[:, k]),
                    colour,
                    names[k] * (len(shown) <= 6 and not history.rule.task.multiclass),
                    bias,
                )
            )
        note = view.say("some_weights", n=len(shown), total=len(free)) * (len(shown) < len(free))
        heading_with_key(view, view.say("weights"), series, note)
        self.chart = Chart(view, series)
        return view.moving
