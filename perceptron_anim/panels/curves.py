"""Errors, loss and weights over time."""

import numpy as np
from matplotlib.axes import Axes

from ..basics.arrays import Floats
from ..drawing.theme import Theme, mix
from ..models.dual import Dual
from ..models.outside import Outside
from ..models.planes import Linear
from ..narration.naming import Column
from ..narration.story import Story
from ..run.record import Run
from ..run.timeline import Moment
from .chart import Chart, Key, Series
from .panel import BuiltIn
from .view import View


def lacks_loss(run: Run) -> str | None:
    """The objection of any panel that draws a loss."""
    return None if run.has_loss else "needs a learner that states its loss, or loss= in record"


class _Curves(BuiltIn):
    """Runs that are alike share their axes, so that the eye can compare them."""

    ideal, least = (330, 170), (200, 100)
    whole = False

    def series(self, story: Story, theme: Theme) -> list[Series]:
        raise NotImplementedError

    def headings(self, story: Story) -> tuple[str, str]:
        """The heading, and a note beside it."""
        raise NotImplementedError

    def build(self, ax: Axes, view: View) -> None:
        series, (heading, note) = self.series(view.story, view.theme), self.headings(view.story)
        alike = [
            peer
            for peer in view.peers
            if peer is not view.story
            and np.array_equal(peer.run.X, view.run.X)
            and not self.unfit(peer.run)
            and self.headings(peer) == (heading, note)
        ]
        beside = [one.values for peer in alike for one in self.series(peer, view.theme)]
        key = Key(view, heading, series, note)
        self.chart = Chart(view, series, top=key.top, beside=beside, whole=self.whole)
        key.draw()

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

    def unfit(self, run: Run) -> str | None:
        return "needs classes" if run.model.regression else None

    def headings(self, story: Story) -> tuple[str, str]:
        return story.say("error_rate" if story.run.held_out else "errors"), ""

    def series(self, story: Story, theme: Theme) -> list[Series]:
        run = story.run
        if run.held_out:
            tested = run.errors_at(story.rows, held_out=True) / len(run.held_out[0])
            return _with_held_out(
                story, theme, 100 * story.errors / story.seen.clip(1), 100 * tested
            )
        series = [Series(story.errors, theme.ink)]
        if run.report and not story.online:
            working = run.errors_at(story.rows, working=True)
            faint = mix(theme.background, theme.muted, 0.5)
            series.insert(0, Series(working, faint, story.say("working_line")))
        return series


class Loss(_Curves):
    """The learner's own mean loss."""

    name = "loss"

    def unfit(self, run: Run) -> str | None:
        return lacks_loss(run)

    def headings(self, story: Story) -> tuple[str, str]:
        if story.run.losses is not None:
            return story.say("recorded_loss"), ""
        return story.say("loss"), story.naming.formula(story.run.learner.loss_formula)

    def series(self, story: Story, theme: Theme) -> list[Series]:
        if not story.run.held_out:
            return [Series(story.losses, theme.ink)]
        tested = story.run.loss_at(story.rows, held_out=True)
        return _with_held_out(story, theme, story.losses, tested)


class Weights(_Curves):
    """Each weight, and dashed each bias."""

    name = "weights"
    _MOST, _MOST_NAMED = 40, 6

    def unfit(self, run: Run) -> str | None:
        if isinstance(run.model, Dual):
            return "needs weights, and a kernel has an α for each sample"
        return "needs weights that it can read" if isinstance(run.model, Outside) else None

    def headings(self, story: Story) -> tuple[str, str]:
        states = np.atleast_2d(story.run.log.last)
        total = states.size - len(states) * (not story.run.learner.model.has_bias)
        shown = len(self._shown(story))
        return story.say("weights"), story.say("some_weights", n=shown, total=total) * (
            shown < total
        )

    def series(self, story: Story, theme: Theme) -> list[Series]:
        shown, multiclass = self._shown(story), story.run.task.multiclass
        states = story.run.weighed.states(story.rows).reshape(
            len(story.rows), -1, story.run.log.shape[-1]
        )
        # Not the classes' colours, unless the weights do belong to classes.
        palette = [theme.ink, theme.accent, theme.success, theme.failure, theme.classes[0]]
        if len(set(palette)) < len(palette):
            palette = [mix(theme.ink, theme.background, shade) for shade in (0, 0.6, 0.3, 0.75)]
        named, series = len(shown) <= self._MOST_NAMED and not multiclass, []
        for place, (k, column) in enumerate(shown):
            colour = theme.muted if column.is_bias else palette[place % len(palette)]
            name = (column.feature or column.symbol) * named
            values = column.sign * states[:, k, column.at]
            series.append(
                Series(values, theme.classes[k] if multiclass else colour, name, column.is_bias)
            )
        return series

    def _shown(self, story: Story) -> list[tuple[int, Column]]:
        """Each curve's class, if it has one, and its column."""
        run, naming = story.run.weighed, story.naming
        if not isinstance(run.model, Linear):
            return [(0, naming.column(at)) for at in range(min(run.log.last.size, self._MOST))]
        classes = len(np.atleast_2d(run.log.last))
        most = self._MOST // classes if classes > 1 else self._MOST_NAMED
        return [(k, c) for k in range(classes) for c in naming.columns(run.log.last, None, most)]
