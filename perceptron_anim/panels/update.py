"""The arithmetic of the current update."""

from functools import lru_cache, partial
from itertools import zip_longest

from matplotlib.axes import Axes

from ..drawing.artists import Label, Pen
from ..drawing.paths import segments
from ..drawing.surface import SMALLEST
from ..drawing.theme import Theme, mix
from ..models.outside import Outside
from ..narration.arithmetic import Arithmetic, arithmetic, stage
from ..narration.story import Story
from ..run.record import Run
from ..run.timeline import Moment, whole_step
from .panel import BuiltIn
from .view import View

_LARGE, _HEADING, _TIGHTEST, _LOOSEST = 18, 25, 20, 31


def verdict_colour(story: Story, theme: Theme) -> str:
    """Green for convergence, red for failure, plain for a run that simply ended."""
    failed = story.outcome in ("not_converged", "diverged", "stalled")
    return theme.success if story.outcome == "converged" else theme.failure if failed else theme.ink


class Update(BuiltIn):
    """The sample, its score, old w + step = w, and the line. In less room, lines are left out."""

    name = "update"
    ideal, least = (420, 260), (290, 110)

    def unfit(self, run: Run) -> str | None:
        return "needs weights that it can read" if isinstance(run.model, Outside) else None

    def build(self, ax: Axes, view: View) -> None:
        self.view, box, k, theme = view, view.place(), view.scale, view.theme
        ax.set_axis_off()
        moments = view.story.moments
        spread = set(map(whole_step, moments[:: len(moments) // 12 + 1]))
        tables = [arithmetic(view.story, m)[-1] for m in (*spread, *moments[1:2], *moments[-2:])]
        facts, named, blocks, footer = self._lines_that_fit(tables)
        rows = min(3 * blocks, max(len(table.lines) for table in tables))
        lines = facts + 0.8 * named + 1 + rows + 0.3 * blocks + footer
        pitch = min(_LOOSEST * k, (box.height - _HEADING * k) / lines)
        most = self._columns_that_fit(tables, pitch >= 24 * k, named)
        self.arithmetic = lru_cache(maxsize=2)(
            partial(arithmetic, view.story, most=most, blocks=blocks)
        )

        y = _HEADING * k - 0.3 * pitch

        def below(lines: float = 1) -> float:
            nonlocal y
            return (y := y + lines * pitch)

        def label(y: float, room: float = box.width, align: float = 0) -> Label:
            return view.label(0, y, self.size, theme.ink, room, align=align)

        def cells(y: float) -> list[Label]:
            return [label(y, self.pitch - 6 * k, 1) for _ in range(most)]

        self.widen = lru_cache(maxsize=2)(self._widen)
        self.headline = view.heading()
        self.facts = [label(below()) for _ in range(facts)]
        self.features = cells(below(0.95)) if named else []
        self.heads = cells(below(1 - 0.15 * named))
        self.labels, self.cells, self.rules = [], [], []
        for row in range(rows):
            if row % 3 == 2:
                self.rules.append([(0, y + 0.36 * pitch), (self.right, y + 0.36 * pitch)])
            self.labels.append(
                label(below((1 + 0.2 * bool(row), 1, 1.15)[row % 3]), self.label_room)
            )
            self.cells.append(cells(y))
        self.footer = label(below(1.1)) if footer else None
        pen = Pen(mix(theme.grid, theme.muted, 0.5), 1.2 * k, crisp=True)
        self.rule = view.shape(pen, units=True)

    def _lines_that_fit(self, tables: list[Arithmetic]) -> tuple[int, bool, int, bool]:
        """How many facts, whether features are named, how many classes, and whether a footer."""
        room = (self.view.box.height / self.view.scale - _HEADING) / _TIGHTEST - 4.3
        wanted = max(len(table.facts) for table in tables)
        facts = int(min(wanted, max(0, room)))
        blocks = 1 + (self.view.run.task.multiclass and room - facts >= 3.3)
        room -= facts + 3.3 * (blocks - 1)
        named = room >= 0.8 and any(column.feature for table in tables for column in table.columns)
        return facts, named, blocks, room - 0.8 * named >= 1

    def _columns_that_fit(self, tables: list[Arithmetic], tall: bool, named: bool) -> int:
        """Size the table for the widest of the moments. A column goes before the type shrinks."""
        view, k, width = self.view, self.view.scale, self.view.box.width
        lines = [line for table in tables for line in table.lines]
        columns = [column for table in tables for column in table.columns]
        wanted = max(len(table.columns) for table in tables)
        longest = max((text for line in lines for text in line.cells), key=len)
        texts = [longest, *{column.symbol for column in columns}]
        for self.size, way in [*[(_LARGE, 0)] * tall, *((SMALLEST, way) for way in (0, 1, 2, -1))]:
            labels = {line.label[min(way, len(line.label) - 1)] for line in lines}
            label = min(0.5 * width, max(view.width(text, self.size) for text in labels) + 4 * k)
            name = max(view.width(column.feature, self.size) for column in columns) * named
            cell = (
                max(min(name, 100 * k) - 4 * k, *(view.width(t, self.size) for t in texts)) + 11 * k
            )
            if (most := int((width - label) / cell)) >= min(wanted, 3 if way in (1, 2) else wanted):
                break
        most = min(max(2, most), wanted)
        self.right = min(width, max(label + most * max(cell, 96 * k), self.ideal[0] * k))
        self.pitch = min(max(cell, name + 11 * k, 96 * k), (self.right - label) / most)
        self.label_room = self.right - most * self.pitch
        self.narrowest = max(view.width(text, self.size) for text in texts) + 11 * k
        self.table_room = self.right - label
        return most

    def _widen(self, names: tuple[str, ...]) -> list[float]:
        """Each column's width. A long name takes what the others can spare."""
        view, even = self.view, [self.pitch] * len(names)
        wanted = [view.width(name, self.size) + 14 * view.scale for name in names]
        if not self.features or max(wanted, default=0) <= self.pitch:
            return even
        wanted = [max(width, self.narrowest) for width in wanted]
        return wanted if sum(wanted) <= self.table_room else even

    def draw(self, moment: Moment) -> None:
        view, theme = self.view, self.view.theme
        table = self.arithmetic(whole_step(moment))[stage(moment)]
        stepping = moment.before != moment.after
        self.headline.text = table.heading
        self.headline.bold = view.width(table.heading, SMALLEST, True) <= view.box.width
        self.headline.colour = theme.accent if stepping else theme.ink
        if moment.final and not stepping:
            self.headline.colour = verdict_colour(view.story, theme)
        for label, ways in zip(self.facts, [*table.facts, *[()] * len(self.facts)]):
            view.say_one_of(label, ways)
        self.widths = self.widen(tuple(column.feature for column in table.columns))
        for label in self.labels:
            label.room = min(self.label_room, self.right - sum(self.widths))
        self._fill(self.features, [column.feature for column in table.columns], theme.muted)
        self._fill(self.heads, [column.symbol for column in table.columns], theme.muted)
        colours = {"old": theme.muted, "step": theme.accent}
        for label, cells, line in zip_longest(
            self.labels, self.cells, table.lines[: len(self.cells)]
        ):
            ways, texts, role = line or ((), [], "")
            label.colour = colours.get(role, theme.ink)
            view.say_one_of(label, ways)
            self._fill(cells, texts, label.colour)
        added = len(table.lines) // 3 * (stepping and stage(moment) >= 2)
        self.rule.path = segments(self.rules[:added])
        if self.footer:
            view.say_one_of(self.footer, table.footer)

    def _fill(self, cells: list[Label], texts: list[str], colour: str) -> None:
        for k, cell in enumerate(cells):
            cell.text, cell.colour = texts[k] if k < len(texts) else "", colour
            cell.at = self.right - sum(self.widths[k + 1 :]), cell.at[1]
            if k < len(self.widths):
                cell.room = self.widths[k] - 6 * self.view.scale
