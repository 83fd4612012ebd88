"""Mistakes so far against the convergence bound."""

import math
import re

import numpy as np
from matplotlib.axes import Axes

from ..drawing.surface import SMALLEST
from ..narration.digits import padded, short
from ..run.bound import is_perceptron
from ..run.record import Run
from ..run.timeline import Moment
from .chart import Chart, Series
from .panel import BuiltIn
from .view import View


class Margin(BuiltIn):
    """Where the theorem's conditions do not hold, it says so and draws no bound."""

    name = "margin"
    ideal, least = (400, 200), (290, 120)

    def unfit(self, run: Run) -> str | None:
        return (
            None
            if is_perceptron(run)
            else "needs the two-class perceptron rule, which the bound is about"
        )

    def build(self, ax: Axes, view: View) -> None:
        self.view, run, say = view, view.run, view.say
        self.mistakes = np.cumsum(run.fired, dtype=np.int32)[view.rows]
        self.bound: int | None = None
        if not (best := view.story.separator):
            note = say("no_separator")
        elif run.state(0).any():
            note = say("nonzero_start")
        elif len(run) > 1 and np.ptp(run.rate[1:]):
            note = say("varying_rate")
        else:
            self.bound = math.floor(best.bound * (1 + 1e-9))  # a tight bound must survive rounding
            radius, margin = short(best.radius, 4), short(best.margin, 4)
            note = f"R = {radius},  γ = {margin},  (R/γ)² = {short(best.bound, 6)}"
        series = [Series(self.mistakes, view.theme.ink)]
        self.chart = Chart(view, series, top=52, clock="sample", ceiling=self.bound, whole=True)
        self.headline, box = view.heading(), view.outer
        colour = view.theme.success if self.bound else view.theme.muted
        label = view.label(
            box.left, box.top + 39 * view.scale, SMALLEST, colour, box.width, text=""
        )
        # Its first part goes before any of it is cut off.
        view.say_one_of(label, [] if view.titled else [note, re.split(",  |: ", note)[-1]])

    def draw(self, moment: Moment) -> None:
        count = padded(
            f"{self.mistakes[self.view.story.index[moment.row]]:,}", f"{self.mistakes[-1]:,}"
        )
        bound = self.bound if (self.bound or 0) < 1e9 else short(float(self.bound or 0))
        self.headline.text = self.view.say(
            "mistakes_of" if bound else "mistakes", n=count, bound=bound
        )
        self.chart.draw(moment)
