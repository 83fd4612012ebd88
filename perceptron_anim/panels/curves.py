"""Errors, loss and weights over time."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from ..basics.arrays import Floats
from ..drawing.theme import Theme, mix
from ..narration.digits import symbol
from ..narration.story import Story
from ..run.history import History
from ..run.timeline import Moment
from .chart import Chart, Series, heading_with_key
from .panel import Panel
from .view import View


def lacks_loss(history: History) -> str | None:
    """The objection of any panel that draws a loss."""
    known = history.rule.loss_formula and (history.rule.regression or not history.own_loop)
    return None if known else "needs a learner that states its loss"


class _Curves(Panel):
    """Runs that are alike share their axes, so that the eye can compare them."""

    ideal = (330, 150)
    whole = False

    def series(self, story: Story, theme: Theme) -> list[Series]:
        raise NotImplementedError

    def headings(self, story: Story) -> tuple[str, str]:
        """The heading, and a note beside it."""
        raise NotImplementedError

    def build(self, ax: Axes, view: View) -> list[Artist]:
        series, (heading, note) = self.series(view.story, view.theme), self.headings(view.story)
        alike = [
            peer
            for peer in view.peers
            if peer is not view.story
            and np.array_equal(peer.history.X, view.history.X)
            and not self.objection(peer.history)
            and self.headings(peer) == (heading, note)
        ]
        beside = [one.values for peer in alike for one in self.series(peer, view.theme)]
        heading_with_key(view, heading, series, note)
        self.chart = Chart(view, series, beside=beside, whole=self.whole)
        return view.moving

    def draw(self, moment: Moment) -> None:
        self.chart.draw(moment)


def _with_held_out(story: Story, theme: Theme, training: Floats, held_out: Floats) -> list[Series]:
    return [
        Series(training, theme.ink, story.say("training")),
        Series(held_out, theme.accent, story.say("held_out"), dashed=True),
    ]


class Errors(_Curves):
    """Misclassified samples. Beside a held-out set, both are percentages so as to compare."""

    name = "errors"
    whole = True

    def objection(self, history: History) -> str | None:
        return "needs classes" if history.rule.regression else None

    def headings(self, story: Story) -> tuple[str, str]:
        return story.say("error_rate" if story.history.held_out else "errors"), ""

    def series(self, story: Story, theme: Theme) -> list[Series]:
        history = story.history
        if history.held_out:
            tested = history.errors_at(story.rows, held_out=True) / len(history.held_out[0])
            return _with_held_out(
                story, theme, 100 * story.errors / story.seen.clip(1), 100 * tested
            )
        series = [Series(story.errors, theme.ink)]
        if history.reports and not story.online:
            working = history.errors_at(story.rows, working=True)
            faint = mix(theme.background, theme.muted, 0.5)
            series.insert(0, Series(working, faint, story.say("working_line")))
        return series


class Loss(_Curves):
    """The learner's own mean loss."""

    name = "loss"

    def objection(self, history: History) -> str | None:
        return lacks_loss(history)

    def headings(self, story: Story) -> tuple[str, str]:
        return story.say("loss"), story.history.rule.objective

    def series(self, story: Story, theme: Theme) -> list[Series]:
        if not story.history.held_out:
            return [Series(story.losses, theme.ink)]
        tested = story.history.loss_at(story.rows, held_out=True)
        return _with_held_out(story, theme, story.losses, tested)


class Weights(_Curves):
    """Each weight, and dashed each bias."""

    name = "weights"
    _MOST, _MOST_NAMED = 40, 6

    def objection(self, history: History) -> str | None:
        return "needs weights, and a kernel has an α for each sample" if history.rule.dual else None

    def headings(self, story: Story) -> tuple[str, str]:
        total = len(self._free(story))
        note = story.say("some_weights", n=self._MOST, total=total) * (total > self._MOST)
        return story.say("weights"), note

    def series(self, story: Story, theme: Theme) -> list[Series]:
        task, shown = story.history.rule.task, self._free(story)[: self._MOST]
        states = story.history.states(story.rows).reshape(len(story.rows), -1)
        # Not the classes' colours, unless the weights do belong to classes.
        palette = [theme.ink, theme.accent, theme.success, theme.failure, theme.classes[0]]
        if len(set(palette)) < len(palette):
            palette = [mix(theme.ink, theme.background, shade) for shade in (0, 0.6, 0.3, 0.75)]
        series = []
        for k in shown:
            name = symbol(story.weight_names[k])
            colour = theme.muted if name == "b" else palette[k % len(palette)]
            if task.multiclass:
                colour = theme.classes[k // task.rows.shape[1]]
            named = len(shown) <= self._MOST_NAMED and not task.multiclass
            series.append(Series(states[:, k], colour, name * named, dashed=name == "b"))
        return series

    def _free(self, story: Story) -> list[int]:
        names, fit_bias = story.weight_names, story.history.rule.fit_bias
        return [k for k, name in enumerate(names) if fit_bias or symbol(name) != "b"]
