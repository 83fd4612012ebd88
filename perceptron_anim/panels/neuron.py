"""The model as a diagram, with the current sample flowing through it."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.path import Path

from ..arrays import Floats
from ..drawing.artists import Label, Pen, Symbol, arrow, polygons
from ..history import History
from ..numerals import short, symbol
from ..timeline import Moment
from .base import Panel
from .view import View

_MOST_INPUTS = 10


class Neuron(Panel):
    """Edges are as wide as their weights are large, and coloured by sign.

    A visit shows the weights that the sample met, before its update.
    """

    name = "neuron"
    ideal = (400, 190)

    def objection(self, history: History) -> str | None:
        rule = history.rule
        if not (rule.linear or rule.hidden) or rule.task.multiclass:
            return "needs a linear model with one output, or a network"
        if rule.task.rows.shape[1] > _MOST_INPUTS:
            return f"has room for {_MOST_INPUTS - 1} features"
        return None

    def build(self, ax: Axes, view: View) -> list[Artist]:
        self.view, rule, theme, k = view, view.history.rule, view.theme, view.scale
        ax.set_axis_off()
        view.place(view.box)
        self.headline = view.heading()
        self.network = rule if rule.hidden else None
        self.soft = "p" in rule.terms(0, 1)  # the output is a probability
        self.count = rule.task.rows.shape[1] - (not rule.fit_bias)
        box = view.box.inset(top=28 * k)
        width, height = min(box.width, 520 * k), min(box.height, 300 * k)
        middle = box.top + height / 2

        def column(share: float, count: int) -> Floats:
            offsets = (np.arange(count) - (count - 1) / 2) * min(height / count, 62 * k)
            return np.column_stack([np.full(count, box.left + share * width), middle + offsets])

        inputs, total, gate, output = (
            column(share, count)
            for share, count in ((0.19, self.count), (0.585, 1), (0.725, 1), (0.81, 1))
        )
        hidden = column(0.41, self.network.hidden) if self.network else np.empty((0, 2))
        pairs = [(a, b) for b in hidden for a in inputs] + [
            (a, total[0]) for a in (hidden if self.network else inputs)
        ]
        self.ends = np.array(pairs)
        along = self.ends[:, 1] - self.ends[:, 0]
        self.across = along[:, ::-1] * (1, -1) / np.linalg.norm(along, axis=1, keepdims=True)
        self.thickest = (4.5 if self.network else min(9, 30 / self.count)) * k
        self.edges = [
            view.shape(Pen(fill=colour), units=True, clip=False) for colour in theme.classes[:2]
        ]
        wire = view.shape(Pen(fill=theme.muted), units=True, clip=False, moves=False)
        wire.path = arrow(complex(*total[0]), complex(*output[0]), 1.5 * k)

        pitch = min(height / self.count, 62 * k)
        node, size = min(30 * k, 0.9 * pitch), min(15, 0.62 * pitch / k)
        self._nodes(inputs, "o", node)
        self._nodes(hidden, "o", min(15 * k, 0.8 * height / max(1, len(hidden))))
        self._nodes(total, "o", 36 * k)
        self._nodes(gate, "s", 38 * k)
        self._activation(gate[0], k)
        names = [*(symbol(f"x{j}") for j in range(1, rule.task.rows.shape[1])), "1"]
        for name, (x, y) in zip(names, inputs):
            self._text(x, y, size, node, 0.5).text = name
        self._text(total[0, 0], middle, 19, 30 * k, 0.5).text = "Σ"
        self.values = [
            self._text(x - node / 2 - 5 * k, y, size, x - node / 2 - 5 * k - box.left, 1)
            for x, y in inputs
        ]
        self.weights = []
        if not self.network and pitch >= 40 * k:
            for start, end in self.ends:
                x, y = start + 0.36 * (end - start)
                below = y > middle + 1
                self.weights.append(
                    self._text(x + 10 * k, y + (20 if below else -16) * k, 14, 0.2 * width, 0.5)
                )
        self.sum = self._text(total[0, 0], middle + 33 * k, 14.5, 0.17 * width, 0.5)
        x, room = output[0, 0] + 5 * k, box.left + width - output[0, 0] - 5 * k
        self.results = [
            self._text(x, middle + dy * k, size, room, 0)
            for dy, size in ((-21, 13), (0, 18), (26, 13), (46, 18))
        ]
        return view.moving

    def _text(self, x: float, y: float, size: float, room: float, align: float) -> Label:
        """A label centred on `y`."""
        view = self.view
        return view.label(x, y + 0.36 * size * view.scale, size, view.theme.ink, room, align=align)

    def _nodes(self, points: Floats, marker: str, size: float) -> None:
        view = self.view
        pen = Pen(view.theme.muted, min(1.5 * view.scale, size / 6), view.theme.background)
        view.marks([Symbol(marker, size, pen)], units=True, moves=False, above=True).points = points

    def _activation(self, centre: Floats, k: float) -> None:
        x = np.linspace(-1, 1, 21)
        y = np.tanh(3 * x) if self.soft else x
        if not (self.soft or self.view.history.rule.regression):
            x, y = np.array([-1, 0, 0, 1]), np.array([-1, -1, 1, 1])
        pen = Pen(self.view.theme.ink, 1.8 * k)
        curve = self.view.shape(pen, units=True, clip=False, moves=False, above=True)
        curve.path = Path(centre + np.column_stack([11 * x, -8 * y]) * k)

    def draw(self, moment: Moment) -> None:
        view, history, say = self.view, self.view.history, self.view.say
        sample = int(history.sample[moment.visit]) if moment.visit else -1
        w = history.state(moment.before, working=True) if sample >= 0 else history.state(moment.row)
        weights = w[: self.count]
        if self.network:
            W, v, _ = self.network.layers(w)
            weights = np.append(W, v)
        half = (0.06 + np.abs(weights) / (np.abs(weights).max() or 1)) * self.thickest / 2
        side = (self.across * half[:, None])[:, None]
        bands = np.concatenate([self.ends + side, self.ends[:, ::-1] - side], axis=1)
        self.edges[0].path, self.edges[1].path = (
            polygons(bands[weights < 0]),
            polygons(bands[weights >= 0]),
        )
        for label, weight in zip(self.weights, weights.tolist()):
            label.text, label.colour = view.story.decimals(weight), view.theme.classes[weight >= 0]
        if sample >= 0:
            self.headline.text = say("neuron_sample", n=sample + 1)
            self._forward(w, sample)
            return
        self.headline.text = say("network" if self.network else "neuron")
        for label in (*self.values, self.sum, *self.results):
            label.text = ""

    def _forward(self, w: Floats, sample: int) -> None:
        theme, rule = self.view.theme, self.view.history.rule
        x, y = rule.task.rows[sample], float(rule.task.targets[sample])
        with np.errstate(all="ignore"):
            scores = rule.score(w, x[None])
        for label, value in zip(self.values, x[:-1].tolist()):
            label.text = short(value)
        score = float(scores[0])
        self.sum.text, side = short(score), 2 * int(rule.decide(scores)[0]) - 1
        output, target, right = float(side), y, side == y
        if rule.regression:
            output = score
        elif self.soft:
            output, target = rule.terms(score, y)["p"], (y + 1) / 2
        elif score == 0 and rule.mistake_driven and getattr(rule, "tie", "") == "mistake":
            output, right = 0, False
        texts = self.view.say("output"), short(output), self.view.say("target"), short(target)
        verdict = theme.ink if rule.regression else theme.success if right else theme.failure
        for label, text, colour in zip(
            self.results, texts, (theme.muted, verdict, theme.muted, theme.ink)
        ):
            label.text, label.colour = text, colour
