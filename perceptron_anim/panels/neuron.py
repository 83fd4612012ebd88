"""The model as a diagram, with the current sample flowing through it."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.path import Path

from ..basics.arrays import Floats
from ..drawing.artists import Label, Pen, Symbol
from ..drawing.paths import arrow, polygons
from ..drawing.surface import SMALLEST
from ..models.layers import Layers
from ..models.model import sigmoid
from ..models.planes import Linear
from ..narration.digits import exact, short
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
    ideal, least = (420, 200), (310, 125)

    def unfit(self, run: Run) -> str | None:
        if not isinstance(run.model, Linear | Layers) or run.task.multiclass:
            return "needs a linear model with one output, or a network"
        if run.task.rows.shape[1] > _MOST_INPUTS:
            return f"has room for {_MOST_INPUTS - 1} features"
        return None

    def build(self, ax: Axes, view: View) -> None:
        self.view, k, model, naming = view, view.scale, view.run.model, view.story.naming
        ax.set_axis_off()
        box = view.place().inset(top=26 * k)
        self.headline = view.heading()
        self.box = box._replace(width=min(box.width, 520 * k), height=min(box.height, 300 * k))
        self.middle = self.box.top + self.box.height / 2
        self.hidden = model.hidden if isinstance(model, Layers) else 0
        self.first = naming.notation.bias_as == "first" and model.has_bias

        start, end = 74 * k, self.box.width - 150 * k
        inputs = self._column(start, model.task.rows.shape[1] - (not model.has_bias))
        total = np.array([end, self.middle])
        # Edges go in the order of the state, in which each bias is last.
        feeders = self._column(0.4 * start + 0.6 * end, self.hidden + 1) if self.hidden else inputs
        into_hidden = [(a, b) for b in feeders[: self.hidden] for a in inputs]
        self.ends = np.array(into_hidden + [(a, total) for a in feeders])
        self.signs = np.array([naming.column(at).sign for at in range(len(self.ends))])
        along = self.ends[:, 1] - self.ends[:, 0]
        self.across = along[:, ::-1] * (1, -1) / np.linalg.norm(along, axis=1, keepdims=True)
        self.thickest = (4.5 if self.hidden else min(9, 30 / len(inputs))) * k
        # One scale for the run, so that an edge widens as its weight grows.
        states = (view.run.states(view.rows, working=working) for working in (False, True))
        self.largest = max(np.abs(some).max() for some in states) or 1
        self.edges = [view.shape(Pen(fill=c), units=True) for c in view.theme.classes[:2]]
        one = "−1" if naming.notation.bias_as == "threshold" else "1"
        if self.hidden:
            self._nodes(feeders[:-1], "o", min(16 * k, 0.85 * self.box.height / len(feeders)))
            self._inputs(feeders[-1:], [one], len(feeders))
        self.values = self._inputs(inputs, [*naming.terms, one], len(inputs))
        self._weights(len(inputs))
        self._output(total)

    def _column(self, x: float, count: int) -> Floats:
        """The centres of `count` nodes. The last is the bias input's, which may stand on top."""
        pitch = min(self.box.height / count, 62 * self.view.scale)
        y = self.middle + (np.arange(count) - (count - 1) / 2) * pitch
        return np.column_stack([np.full(count, x), np.roll(y, -self.first)])

    def _inputs(self, points: Floats, names: list[str], count: int) -> list[Label]:
        """Named nodes where there is room for names, and a label for each one's value."""
        view, k = self.view, self.view.scale
        pitch, widest = self.box.height / count, max(view.width(n, SMALLEST) for n in names)
        node = min(max(30 * k, widest + 6 * k), 0.95 * pitch)
        self._nodes(points, "o", node)
        if pitch < 18 * k:
            return []
        for name, (x, y) in zip(names, points):
            self._text(x, y, SMALLEST, node, 0.5).text = name * (view.width(name, SMALLEST) < node)
        right = points[0, 0] - node / 2 - 4 * k
        return [self._text(right, y, SMALLEST, right, 1) for y in points[:, 1]]

    def _weights(self, inputs: int) -> None:
        """Where there is room, each weight stands on its edge."""
        view, k, story = self.view, self.view.scale, self.view.story
        spots = self.ends[:, 0] + (self.ends[:, 1] - self.ends[:, 0]) * 0.46
        final = zip(story.decimals, view.run.state(-1).tolist(), self.ends)
        width = max(view.width(printed(-abs(w)), SMALLEST) for printed, w, _ in final) + 6 * k
        roomy = (
            0.54 * self.box.height / inputs >= 17 * k and width < np.ptp(self.ends[..., 0]) - 34 * k
        )
        spots = spots[: len(spots) * (roomy and not self.hidden)]
        corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (width / 2, 8.5 * k)
        plates = view.shape(Pen(fill=view.theme.background, crisp=True), units=True)
        plates.path = polygons(spots[:, None] + corners)
        self.weights = [self._text(x, y, SMALLEST, width + 12 * k, 0.5) for x, y in spots]

    def _output(self, total: Floats) -> None:
        """The sum, the activation, and the output against the target."""
        view, k, middle = self.view, self.view.scale, self.middle
        gate, end = total + np.array([48 * k, 0]), total[0] + 84 * k
        wire = view.shape(Pen(fill=view.theme.muted), units=True, moves=False)
        wire.path = arrow(complex(*total), complex(end, middle), 1.5 * k)
        self._nodes(total[None], "o", 34 * k)
        self._nodes(gate[None], "s", 38 * k)
        self._activation(gate, k)
        self._text(total[0], middle, 19, 30 * k, 0.5).text = "Σ"
        self.sum = self._text(total[0] + 10 * k, middle + 32 * k, SMALLEST, 86 * k, 0.5)
        lines = ((-22, SMALLEST), (0, 18), (24, SMALLEST), (43, 18))
        self.results = [
            self._text(end + 4 * k, middle + dy * k, size, 62 * k, 0) for dy, size in lines
        ]

    def _text(self, x: float, y: float, size: float, room: float, align: float) -> Label:
        """A label centred on `y`."""
        view = self.view
        return view.label(x, y + 0.36 * size * view.scale, size, view.theme.ink, room, align=align)

    def _nodes(self, points: Floats, marker: str, size: float) -> None:
        view = self.view
        pen = Pen(view.theme.muted, min(1.5 * view.scale, size / 6), view.theme.background)
        view.marks([Symbol(marker, size, pen)], units=True).points = points

    def _activation(self, centre: Floats, k: float) -> None:
        model, x = self.view.run.model, np.linspace(-1, 1, 21)
        y = np.tanh(3 * x) if model.soft else x
        if not (model.soft or model.regression):
            x, y = np.array([-1.0, 0, 0, 1]), np.array([-1.0, -1, 1, 1])
        curve = self.view.shape(Pen(self.view.theme.ink, 1.8 * k), units=True)
        curve.path = Path(centre + np.column_stack([11 * x, -8 * y]) * k)

    def draw(self, moment: Moment) -> None:
        view, run, say = self.view, self.view.run, self.view.say
        sample = int(run.sample[moment.visit]) if moment.visit else -1
        w = run.state(moment.before, working=True) if sample >= 0 else run.state(moment.row)
        weights = w[: len(self.ends)] * self.signs
        half = (0.06 + np.abs(weights) / self.largest) * self.thickest / 2
        side = (self.across * half[:, None])[:, None]
        bands = np.concatenate([self.ends + side, self.ends[:, ::-1] - side], axis=1)
        for edges, positive in zip(self.edges, (False, True)):
            edges.path = polygons(bands[(weights >= 0) == positive])
        for label, weight, printed in zip(self.weights, weights.tolist(), view.story.decimals):
            label.text, label.colour = printed(weight), view.theme.classes[weight >= 0]
        for label in (*self.values, self.sum, *self.results):
            label.text = ""
        self.headline.text = say("network" if self.hidden else "neuron")
        if sample >= 0:
            self.headline.text = say("neuron_sample", n=sample + 1)
            self._forward(w, sample, moment.asking)

    def _forward(self, w: Floats, sample: int, asking: bool) -> None:
        view, run, theme, model = self.view, self.view.run, self.view.theme, self.view.run.model
        y, value = float(run.task.targets[sample]), view.story.naming.notation.value
        for label, x in zip(self.values, run.task.rows[sample, :-1].tolist()):
            view.say_one_of(label, (exact(x), short(x, 2), short(x, 1), ""))
        scores = run.scorer(run.X[[sample]], exact=True)(w)
        score, said = float(scores[0]), bool(model.decide(scores)[0])
        tied = score == 0 and model.tie == "mistake"
        output, target = view.say("tie") if tied else value(said), value(y > 0)
        verdict = theme.success if said == (y > 0) and not tied else theme.failure
        if model.regression:
            output, target, verdict = short(score), short(y), theme.ink
        elif model.soft:
            output = short(sigmoid(score))
        self.sum.text = short(score + model.threshold) * (not asking)
        texts = view.say("output"), "?" if asking else output, view.say("target"), target
        colours = theme.muted, theme.ink if asking else verdict, theme.muted, theme.ink
        for label, text, colour in zip(self.results, texts, colours):
            label.text, label.colour = text, colour
