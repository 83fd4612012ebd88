"""Novikoff's proof as the run goes: kγ ≤ w·w* ≤ ‖w‖ ≤ R√k."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.path import Path

from ..basics import limits
from ..basics.arrays import Floats
from ..drawing.artists import Pen, Symbol
from ..drawing.growth import Growth
from ..drawing.layout import Box
from ..drawing.surface import SMALLEST
from ..drawing.theme import mix
from ..models.dual import Dual
from ..narration.digits import padded, short
from ..run.bound import best_separator, is_perceptron, squeeze
from ..run.record import Run
from ..run.timeline import Moment
from .framing import frame
from .numbering import box_of
from .panel import BuiltIn, Entry
from .view import View

_FAR = 5  # a bound more than this many times the run's length calls for log scales


class Proof(BuiltIn):
    """On log scales both envelopes are straight, so a short run and a far bound fit together."""

    name = "proof"
    ideal, least = (420, 320), (270, 150)

    def unfit(self, run: Run) -> str | None:
        if not is_perceptron(run) or (run.sample[run.fired] < 0).any():
            return "needs the two-class perceptron rule, one sample at a time"
        if run.working.state(0).any() or run.model.fixed_bias:
            return "needs a start of zeros and no fixed bias, as the theorem does"
        if len(run) > 1 and np.ptp(run.rate[1:]):
            return "needs a constant learning rate, as the theorem does"
        if isinstance(run.model, Dual) and len(run.X) > limits.KERNEL_MARGIN_SAMPLES:
            return f"takes up to {limits.KERNEL_MARGIN_SAMPLES:,} samples with a kernel"
        return None if best_separator(run) else "needs classes that can be separated"

    def legend(self, view: View) -> Sequence[Entry]:
        return [(name, Pen(colour, 2.4)) for name, colour in zip(_names(view), _colours(view))][
            ::-1
        ]

    def build(self, ax: Axes, view: View) -> None:
        self.view, run, say, theme, k = view, view.run, view.say, view.theme, view.scale
        best = view.story.separator
        assert best
        self.count = np.cumsum(run.fired)[view.rows]
        rate = float(run.rate[1]) if len(run) > 1 else 1.0
        self.slope, self.root, bound = rate * best.margin, rate * best.radius, best.bound
        self.values = squeeze(run, best, view.rows)
        self.log = bound > max(30, _FAR * int(self.count[-1]))
        eta = view.story.naming.notation.rate * (view.story.naming.shows_rate or rate != 1)
        (along, length), lower, upper = _names(view), f"k{eta}γ", f"{eta}R√k"

        counts = np.geomspace(1, bound, 2) if self.log else np.linspace(0, 1, 80) ** 2 * bound
        x, floor, ceiling = self._scaled(counts, self.slope * counts, self.root * np.sqrt(counts))
        wide, tall = x[-1] - x[0], floor[-1] - floor[0]
        bounds = x[0] - wide / 40, floor[0] - tall / 25, x[-1] + wide / 30, floor[-1] + tall / 9
        ticks = [_powers(*bounds[j::2]) if self.log else {"whole": not j} for j in (0, 1)]
        scale = view.fitting([say("log_scale"), say("log")], view.place().height - 100 * k)
        names = [say("mistake_count") + f" ({say('log')})" * self.log, scale * self.log]
        frame(view, lambda _: bounds, names, top=54, right=8, gap=2, x=ticks[0], y=ticks[1])
        box = view.outer
        chain = f"{lower} ≤ {along} ≤ {length} ≤ {upper}"
        view.heading(view.fitting([chain, chain.replace(" ", "")], box.width, bold=True))
        self.numbers = view.label(box.left, box.top + 41 * k, SMALLEST, theme.ink, box.width)
        self.numbers.set_visible(not view.titled)

        edges = [np.column_stack([x, y]) for y in (floor, ceiling)]
        between = view.shape(Pen(fill=mix(theme.background, theme.grid, 0.6)), moves=False)
        between.path = Path(np.vstack([edges[0], edges[1][::-1]]))
        for edge, colour in zip(edges, _colours(view)):
            view.shape(Pen(colour, 1.7 * k, dashes=(6 * k, 4 * k)), moves=False).path = Path(edge)
        view.marks([Symbol("o", 10 * k, Pen(fill=theme.ink))], moves=False).points = edges[0][-1:]
        self._annotate(bound, lower, upper)
        across, *heights = self._scaled(self.count.astype(float), *self.values)
        pens = [Pen(colour, 2.2 * k) for colour in _colours(view)]
        dots = [Symbol("o", 9 * k, Pen(fill=colour)) for colour in _colours(view)]
        self.curves = view.add(Growth(pens, dots, across, np.array(heights), view.data, ax.bbox))

    def _scaled(self, counts: Floats, *heights: Floats) -> list[Floats]:
        """Onto the axes. Log scales have no place for the start."""
        if not self.log:
            return [counts, *heights]
        return [np.log10(counts.clip(1)), *(np.log10(np.where(h > 0, h, np.nan)) for h in heights)]

    def _annotate(self, bound: float, lower: str, upper: str) -> None:
        """Name the envelopes from outside, where no curve can go, and the point where they meet."""
        view, k, (along, length) = self.view, self.view.scale, _names(self.view)
        counts = np.array([bound, *(bound ** np.array([0.5, 0.45]))])
        counts = counts if self.log else bound * np.array([1, 0.45, 0.4])
        heights = np.append(self.slope * counts[:2], self.root * np.sqrt(counts[2]))
        spots = view.in_units(np.column_stack(self._scaled(counts, heights))).tolist()
        meeting, colours = "k ≤ (R/γ)²", _colours(view)
        notes = (
            ([f"{meeting} = {short(bound, 4)}", meeting], view.theme.ink, (-8, -9), 1),
            ([f"{along} ≥ {lower}", lower], colours[0], (8, 17), 0),
            ([f"{length} ≤ {upper}", upper], colours[1], (-8, -7), 1),
        )
        inside, taken = view.box.inset(top=-8 * k), list[Box]()
        for (x, y), (ways, colour, (dx, dy), align) in zip(spots, notes):
            label = view.label(x + dx * k, y + dy * k, SMALLEST, colour, 999, text="", align=align)
            for label.text in (*ways, ""):
                box = box_of(view, label)
                if label.text and inside.holds(box) and not any(map(box.overlaps, taken)):
                    taken.append(box)
                    break

    def draw(self, moment: Moment) -> None:
        view = self.view
        before, after = (view.story.index[row] for row in moment[:2])
        self.curves.show(before, after, moment.t)
        now = view.story.index[moment.row]
        count = int(self.count[now])
        terms = [self.slope * count, *self.values[:, now], self.root * math.sqrt(count)]
        # Where two are equal, rounding must not print them out of order.
        chain = " ≤ ".join(map(short, np.maximum.accumulate(terms).tolist()))
        counter = padded(f"{count:,}", f"{self.count[-1]:,}")
        view.say_one_of(self.numbers, [f"k = {counter}:   {chain}", chain, f"k = {counter}"])


def _names(view: View) -> tuple[str, str]:
    w = view.story.naming.notation.weights
    return f"{w}·{w}*", f"‖{w}‖"


def _colours(view: View) -> tuple[str, str]:
    theme = view.theme
    return theme.muted if theme.success == theme.ink else theme.success, theme.accent


def _powers(low: float, high: float) -> dict[str, object]:
    """Ticks for an axis of logarithms."""
    steps = (1,) if high - low > 2.5 else (1, 3)
    values = [m * 10.0**e for m in steps for e in range(math.floor(low), math.ceil(high))]
    return {"named": {math.log10(value): short(value) for value in values}}
