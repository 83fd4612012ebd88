"""The arithmetic of the current update."""

from functools import lru_cache, partial

from matplotlib.axes import Axes

from ..drawing.artists import Label, Pen, polyline
from ..drawing.theme import Theme, mix
from ..narration.arithmetic import arithmetic
from ..narration.story import Story
from ..run.timeline import Moment
from .panel import BuiltIn
from .view import View

_SIZE = 17


def verdict_colour(story: Story, theme: Theme) -> str:
    """Green for convergence, red for failure, plain for a run that simply ended."""
    colours = {
        "converged": theme.success,
        "not_converged": theme.failure,
        "diverged": theme.failure,
        "stalled": theme.failure,
    }
    return colours.get(story.outcome, theme.ink)


class Update(BuiltIn):
    """before + step = after, under a line that says what the sample was."""

    name = "update"
    ideal = (390, 190)

    def build(self, ax: Axes, view: View) -> None:
        self.view, box, k, theme = view, view.place(), view.scale, view.theme
        ax.set_axis_off()
        self.arithmetic = lru_cache(maxsize=2)(partial(arithmetic, view.story))
        self._measure()
        self.headline = view.heading()
        self.detail = view.label(box.left, box.top + 41 * k, 14.5, theme.muted, box.width)
        grouped = view.run.task.multiclass
        pitch = min(33 * k, (box.height - 52 * k) / (4.5 + 0.7 * grouped))
        top = box.top + 46 * k + pitch * (0.9 + 0.65 * grouped)
        baselines = [top, top + pitch, top + 2 * pitch, top + 3.25 * pitch]
        self.labels = [
            view.label(box.left, y, self.size, theme.muted, self.label_room) for y in baselines[1:]
        ]
        self.cells = [[self._cell(y) for _ in range(self.columns)] for y in baselines]
        self.owners = [
            view.label(0, top - 0.75 * pitch, 14, theme.ink, 0, align=1) for _ in range(2 * grouped)
        ]
        self.rule = view.shape(
            Pen(mix(theme.grid, theme.muted, 0.25), 1.5 * k, crisp=True), units=True
        )
        y = baselines[2] + 0.42 * pitch
        self.rule_path = polyline((box.left, y), (self.right, y))

    def _measure(self) -> None:
        """Size the table for the widest of a spread of the moments, with as many columns as fit."""
        view, moments = self.view, self.view.story.moments
        spread = [*moments[:: len(moments) // 12 + 1], *moments[-2:]]
        tables = [arithmetic(view.story, moment) for moment in spread]
        lines = [line for table in tables for line in table.lines]
        widest_label = max(view.width(label, _SIZE) for label, _ in lines)
        widest_cell = view.width(max((c for _, row in lines for c in row), key=len), _SIZE)
        label = min(widest_label, 0.45 * view.box.width) + 6 * view.scale
        cell = widest_cell + 13 * view.scale
        wanted = max(len(table.columns) for table in tables)
        smallest = min(1, 0.74 / view.scale)  # past which a column goes rather than the type
        fewest = 4 if view.run.task.multiclass else 3
        self.columns = min(wanted, max(fewest, int((view.box.width / smallest - label) / cell)))
        shrink = min(1, view.box.width / (label + self.columns * cell))
        self.size, self.label_room = _SIZE * shrink, label * shrink
        roomy = max(cell, 96 * view.scale)
        self.pitch = min(roomy, (view.box.width - self.label_room) / self.columns)
        natural = max(
            self.label_room + self.columns * self.pitch, self.ideal[0] * 1.06 * view.scale
        )
        self.right = view.box.left + min(view.box.width, natural)

    def _cell(self, y: float) -> Label:
        return self.view.label(0, y, self.size, "", self.pitch - 4 * self.view.scale, align=1)

    def draw(self, moment: Moment) -> None:
        theme = self.view.theme
        table = self.arithmetic(moment._replace(t=1.0), self.columns)
        stepping = moment.before != moment.after
        self.headline.text, self.detail.text = table.heading, table.detail
        self.headline.colour = theme.accent if stepping else theme.ink
        if moment.final and not stepping:
            self.headline.colour = verdict_colour(self.view.story, theme)
        self.rule.path = self.rule_path if stepping else None
        colours = (theme.muted, theme.accent, theme.ink) if stepping else (theme.ink,) * 3
        lines = [*table.lines, *[("", [])] * (3 - len(table.lines))]
        for label, (text, _), colour in zip(self.labels, lines, colours):
            label.text, label.colour = text, colour
        rows = [table.columns, *(row for _, row in lines)]
        for cells, texts, colour in zip(self.cells, rows, (theme.muted, *colours)):
            for k, cell in enumerate(reversed(cells)):
                cell.text, cell.colour = texts[-1 - k] if k < len(texts) else "", colour
                cell.at = (self.right - k * self.pitch, cell.at[1])
        span = len(table.columns) // 2 * self.pitch
        for k, label in enumerate(self.owners):
            label.text = table.owners[k] if table.owners else ""
            label.at, label.room = (self.right - (1 - k) * span, label.at[1]), span - 8
