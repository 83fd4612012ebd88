"""The dual form: every α as a bar and, for a few samples, the Gram matrix."""

import numpy as np
from matplotlib.axes import Axes

from ..basics.arrays import Floats
from ..drawing.artists import Pen, Symbol
from ..drawing.layout import Box
from ..drawing.paths import polygons, segments
from ..drawing.surface import SMALLEST
from ..drawing.theme import mix
from ..models.dual import Dual
from ..narration.digits import exact, short
from ..run.record import Run
from ..run.timeline import Moment
from .bars import Bars
from .boundary.marking import class_entries, sample_symbol
from .panel import BuiltIn, Entry
from .view import View

_MOST = 10  # samples in a matrix


class Alphas(BuiltIn):
    """With a matrix, each α lies along its sample's row."""

    name = "dual"
    ideal, least = (400, 220), (220, 110)

    def unfit(self, run: Run) -> str | None:
        if isinstance(run.model, Dual):
            return None
        return 'needs the kernel perceptron, which with kernel="linear" is the plain dual form'

    def legend(self, view: View) -> list[Entry]:
        entries = class_entries(view, lambda kind: sample_symbol(view.theme, kind, 11))
        if any(map(view.sample_at, view.story.moments)):
            entries.append((view.say("current_sample"), Symbol("s", 15, _band(view))))
        return entries

    def build(self, ax: Axes, view: View) -> None:
        self.view, run, theme = view, view.run, view.theme
        self.final, self.kinds = run.state(-1)[:-1], run.task.index_of(run.task.targets)
        self.band = view.shape(_band(view), units=True)
        self.shapes = [view.shape(Pen(fill=colour)) for colour in theme.classes[:2]]
        self.bars: Bars | None = None
        if texts := self._gram():
            ax.set_axis_off()
            self._table(texts)
        else:
            ax.set_axis_on()
            ways = [view.say("alphas"), "α"]
            heading = view.fitting(ways, view.place().width, bold=True)
            self.bars = Bars(view, heading, view.say("sample_number"), self.final)
        for shape in self.shapes:
            shape.set_transform(view.data if self.bars else view.units)

    def _gram(self) -> list[list[str]]:
        """The matrix as printed, if it fits."""
        view, model, rows = self.view, self.view.run.model, self.view.run.task.rows
        assert isinstance(model, Dual)
        box, k, count = view.place(), view.scale, len(rows)
        if count > _MOST or box.height < (32 + 22 * (count + 1)) * k:
            return []
        values = model.similarity(rows, rows).tolist()
        texts = [[f"{v:.2f}" if model.fades else exact(v) for v in row] for row in values]
        self.cell = max(view.width(text, SMALLEST) for row in texts for text in row) + 14 * k
        spare = box.width - 170 * k - count * self.cell
        self.cell += min(spare / count / 2, 20 * k)
        return texts if spare >= 0 else []

    def _table(self, texts: list[list[str]]) -> None:
        view, theme, k = self.view, self.view.theme, self.view.scale
        box, count = self.view.box, len(texts)
        x = view.story.naming.notation.inputs
        linear = getattr(view.run.learner, "kernel", "") == "linear"
        entry = f"{x}ᵢ · {x}ⱼ" if linear else f"K({x}ᵢ, {x}ⱼ)"
        ways = [f"{view.say('gram')},  {entry}", view.say("gram"), entry]
        view.heading(view.fitting(ways, box.width, bold=True))
        pitch = min(44 * k, (box.height - 32 * k) / (count + 1))
        self.rows = [Box(0, 30 * k + pitch * (i + 1), box.width, pitch) for i in range(count)]
        left = 48 * k
        self.start = left + count * self.cell + 18 * k
        self.length = (
            box.width - self.start - view.width(short(self.final.max()), SMALLEST) - 30 * k
        )

        def write(across: float, line: int, text: str, colour: str, align: float = 1) -> None:
            down = 30 * k + pitch * (line + 0.5) + 6 * k
            view.label(across, down, SMALLEST, colour, box.width, align=align).text = text

        write(self.start, 0, "α", theme.muted, 0)
        for i, row in enumerate(texts):
            write(left - 7 * k, i + 1, str(i + 1), theme.muted)
            write(left + (i + 1) * self.cell - 4 * k, 0, str(i + 1), theme.muted)
            for j, text in enumerate(row):
                write(left + (j + 1) * self.cell - 4 * k, i + 1, text, theme.ink)
        marks = view.marks([sample_symbol(theme, kind, 11 * k) for kind in (0, 1)], units=True)
        marks.points = np.array([(11 * k, row.top + pitch / 2) for row in self.rows])
        marks.kinds = self.kinds
        top, bottom = self.rows[0].top, self.rows[-1].bottom
        rules = [
            ((left, top), (box.width, top)),
            *(((x, top), (x, bottom)) for x in (left, self.start)),
        ]
        pen = Pen(mix(theme.grid, theme.muted, 0.5), 1.2 * k, crisp=True)
        view.shape(pen, units=True).path = segments(rules)
        self.values = [view.label(0, 0, SMALLEST, theme.ink, box.width / 3) for _ in texts]

    def draw(self, moment: Moment) -> None:
        view, sample = self.view, self.view.sample_at(moment)
        alpha, printed = view.state_at(moment)[:-1], view.run.state(moment.row)[:-1]
        if self.bars is None:
            self.band.path = polygons([self.rows[sample - 1].corners] if sample else [])
            self._lying(alpha, printed)
            return
        self.band.path = None
        if sample:
            x, half = view.in_units(np.array([(sample, 1.0)]))[0, 0], max(self.bars.pitch / 2, 9)
            self.band.path = polygons([Box(x - half, 0, 2 * half, view.box.height).corners])
        for kind, shape in enumerate(self.shapes):
            own = np.flatnonzero(self.kinds == kind)
            shape.path = self.bars.path(own, alpha[own])
        self.bars.label(alpha, printed)

    def _lying(self, alpha: Floats, printed: Floats) -> None:
        k, boxes = self.view.scale, []
        lengths = (self.length * alpha / (self.final.max() or 1)).tolist()
        for row, length, label, value in zip(self.rows, lengths, self.values, printed.tolist()):
            boxes.append(Box(self.start, row.top + 0.2 * row.height, length, 0.6 * row.height))
            label.text = short(value)
            label.at = self.start + length + 6 * k, row.top + row.height / 2 + 6 * k
        for kind, shape in enumerate(self.shapes):
            own = [box for box, of in zip(boxes, self.kinds) if of == kind and box.width]
            shape.path = polygons([box.corners for box in own])


def _band(view: View) -> Pen:
    return Pen(fill=mix(view.theme.background, view.theme.accent, 0.15))
