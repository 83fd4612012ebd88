"""The model as a diagram, with the current sample flowing through it."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.path import Path

from ..basics.arrays import Floats
from ..drawing.artists import Label, Pen, Symbol, arrow, polygons
from ..models.layers import Layers
from ..models.model import sigmoid
from ..models.planes import Linear
from ..narration.digits import short, symbol
from ..run.record import Run
from ..run.timeline import Moment
from .panel import BuiltIn
from .view import View

_MOST_INPUTS = 10


class Neuron(BuiltIn):
    """Edges are as wide as their weights are large, and coloured by sign.

    A visit shows the weights that the sample met, before its update.
    """

    name = "neuron"
    ideal = (400, 190)

    def unfit(self, run: Run) -> str | None:
        model = run.model
        if not isinstance(model, Linear | Layers) or model.task.multiclass:
            return "needs a linear model with one output, or a network"
        if model.task.rows.shape[1] > _MOST_INPUTS:
            return f"has room for {_MOST_INPUTS - 1} features"
        return None

    def build(self, ax: Axes, view: View) -> None:
        self.view, self.model, k = view, view.run.model, view.scale
        model = self.model
        ax.set_axis_off()
        view.place()
        self.headline = view.heading()
        self.soft, self.hidden = model.soft, model.hidden if isinstance(model, Layers) else 0
        box = view.box.inset(top=28 * k)
        self.box = box._replace(width=min(box.width, 520 * k), height=min(box.height, 300 * k))
        self.middle = self.box.top + self.box.height / 2

        inputs = self._column(0.19, model.task.rows.shape[1] - (not model.has_bias))
        (total,) = self._column(0.585, 1)
        # Edges go in the order of the state, in which the output's bias is last.
        feeders = self._column(0.41, self.hidden + 1) if self.hidden else inputs
        into_hidden = [(a, b) for b in feeders[: self.hidden] for a in inputs]
        self.ends = np.array(into_hidden + [(a, total) for a in feeders])
        along = self.ends[:, 1] - self.ends[:, 0]
        self.across = along[:, ::-1] * (1, -1) / np.linalg.norm(along, axis=1, keepdims=True)
        self.thickest = (4.5 if self.hidden else min(9, 30 / len(inputs))) * k
        # One scale for the run, so that an edge widens as its weight grows.
        states = (view.run.states(view.rows, working=working) for working in (False, True))
        self.largest = max(np.abs(some).max() for some in states) or 1
        pens = (Pen(fill=colour) for colour in view.theme.classes[:2])
        self.edges = [view.shape(pen, units=True) for pen in pens]
        if self.hidden:
            size = min(16 * k, 0.85 * self.box.height / len(feeders))
            self._nodes(feeders, "o", size)
            self._text(feeders[-1, 0], feeders[-1, 1], 0.7 * size / k, size, 0.5).text = "1"
        self._inputs(inputs)
        self._output(total)

    def _column(self, share: float, count: int) -> Floats:
        """The centres of `count` nodes, `share` of the way across."""
        pitch = min(self.box.height / count, 62 * self.view.scale)
        y = self.middle + (np.arange(count) - (count - 1) / 2) * pitch
        return np.column_stack([np.full(count, self.box.left + share * self.box.width), y])

    def _inputs(self, inputs: Floats) -> None:
        """The input nodes, their values and, where there is room, the weights on their edges."""
        k, box = self.view.scale, self.box
        pitch = min(box.height / len(inputs), 62 * k)
        node, size = min(30 * k, 0.9 * pitch), min(15, 0.62 * pitch / k)
        self._nodes(inputs, "o", node)
        names = [*(symbol(f"x{j}") for j in range(1, self.model.task.rows.shape[1])), "1"]
        for name, (x, y) in zip(names, inputs):
            self._text(x, y, size, node, 0.5).text = name
        right = inputs[0, 0] - node / 2 - 5 * k
        self.values = [self._text(right, y, size, right - box.left, 1) for y in inputs[:, 1]]
        self.weights: list[Label] = []
        for start, end in self.ends if not self.hidden and pitch >= 40 * k else ():
            x, y = start + 0.36 * (end - start)
            y += (20 if y > self.middle + 1 else -16) * k
            self.weights.append(self._text(x + 10 * k, y, 14, 0.2 * box.width, 0.5))

    def _output(self, total: Floats) -> None:
        """The sum, the activation, and the output against the target."""
        view, k, middle = self.view, self.view.scale, self.middle
        (gate,), (end,) = self._column(0.725, 1), self._column(0.81, 1)
        wire = view.shape(Pen(fill=view.theme.muted), units=True, moves=False)
        wire.path = arrow(complex(*total), complex(*end), 1.5 * k)
        self._nodes(total[None], "o", 36 * k)
        self._nodes(gate[None], "s", 38 * k)
        self._activation(gate, k)
        self._text(total[0], middle, 19, 30 * k, 0.5).text = "Σ"
        self.sum = self._text(total[0], middle + 33 * k, 14.5, 0.17 * self.box.width, 0.5)
        x, lines = end[0] + 5 * k, ((-21, 13), (0, 18), (26, 13), (46, 18))
        room = self.box.right - x
        self.results = [self._text(x, middle + dy * k, size, room, 0) for dy, size in lines]

    def _text(self, x: float, y: float, size: float, room: float, align: float) -> Label:
        """A label centred on `y`."""
        view = self.view
        return view.label(x, y + 0.36 * size * view.scale, size, view.theme.ink, room, align=align)

    def _nodes(self, points: Floats, marker: str, size: float) -> None:
        view = self.view
        pen = Pen(view.theme.muted, min(1.5 * view.scale, size / 6), view.theme.background)
        view.marks([Symbol(marker, size, pen)], units=True).points = points

    def _activation(self, centre: Floats, k: float) -> None:
        x = np.linspace(-1, 1, 21)
        y = np.tanh(3 * x) if self.soft else x
        if not (self.soft or self.model.regression):
            x, y = np.array([-1, 0, 0, 1]), np.array([-1, -1, 1, 1])
        pen = Pen(self.view.theme.ink, 1.8 * k)
        curve = self.view.shape(pen, units=True)
        curve.path = Path(centre + np.column_stack([11 * x, -8 * y]) * k)

    def draw(self, moment: Moment) -> None:
        view, run, say = self.view, self.view.run, self.view.say
        sample = int(run.sample[moment.visit]) if moment.visit else -1
        w = run.state(moment.before, working=True) if sample >= 0 else run.state(moment.row)
        weights = w[: len(self.ends)]
        half = (0.06 + np.abs(weights) / self.largest) * self.thickest / 2
        side = (self.across * half[:, None])[:, None]
        bands = np.concatenate([self.ends + side, self.ends[:, ::-1] - side], axis=1)
        self.edges[0].path, self.edges[1].path = (
            polygons(bands[weights < 0]),
            polygons(bands[weights >= 0]),
        )
        for label, weight, printed in zip(self.weights, weights.tolist(), view.story.decimals):
            label.text, label.colour = printed(weight), view.theme.classes[weight >= 0]
        if sample >= 0:
            self.headline.text = say("neuron_sample", n=sample + 1)
            self._forward(w, sample)
            return
        self.headline.text = say("network" if self.hidden else "neuron")
        for label in (*self.values, self.sum, *self.results):
            label.text = ""

    def _forward(self, w: Floats, sample: int) -> None:
        theme, model = self.view.theme, self.model
        x, y = model.task.rows[sample], float(model.task.targets[sample])
        scores = self.view.run.scorer(self.view.run.X[[sample]], exact=True)(w)
        for label, value in zip(self.values, x[:-1].tolist()):
            label.text = short(value)
        score = float(scores[0])
        self.sum.text, side = short(score), 2 * int(model.decide(scores)[0]) - 1
        output, target, right = float(side), y, side == y
        if model.task.classes is not None and model.task.classes.tolist() == [0, 1]:
            output, target = max(0, output), max(0, target)  # as in the user's truth table
        tied = score == 0 and model.tie == "mistake"
        if model.regression:
            output = score
        elif self.soft:
            output, target = sigmoid(score), (y + 1) / 2
        say, right = self.view.say, right and not tied
        texts = say("output"), say("tie") if tied else short(output), say("target"), short(target)
        verdict = theme.ink if model.regression else theme.success if right else theme.failure
        for label, text, colour in zip(
            self.results, texts, (theme.muted, verdict, theme.muted, theme.ink)
        ):
            label.text, label.colour = text, colour
