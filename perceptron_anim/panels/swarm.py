"""The samples, for panels in which they move."""

import numpy as np

from ..basics.arrays import Floats, Ints
from ..drawing.artists import Marks, Symbol
from ..run.timeline import Moment
from .boundary.marking import marker_size, rings, sample_symbol
from .boundary.plane import MOST_DRAWN, at_most
from .numbering import Numbering
from .view import View


class Swarm:
    """Which samples are drawn, as `X`, and how each is marked. The held-out ones come last."""

    def __init__(self, view: View) -> None:
        self.view, run = view, view.run
        self.drawn = chosen(view, MOST_DRAWN)
        self.X, targets = run.X[self.drawn], run.task.targets[self.drawn]
        if run.held_out:
            kept = at_most(len(run.held_out[0]), MOST_DRAWN // 4)
            self.X = np.vstack([self.X, run.held_out[0][kept]])
            targets = np.append(targets, run.held_out[1][kept])
        self.truth = run.task.index_of(targets).astype(int)
        self.classes = view.story.kinds
        self._usual = self.truth + 2 * self.classes * (np.arange(len(self.X)) >= len(self.drawn))
        self.note = subset(view, self.drawn)

    def symbols(self) -> list[Symbol]:
        """Once the axes has its place."""
        view = self.view
        self.size = marker_size(view, len(self.drawn))
        return [
            sample_symbol(view.theme, kind, self.size, hollow=hollow, held_out=held_out)
            for held_out in (False, True)
            for hollow in (False, True)
            for kind in range(self.classes)
        ]

    def add_pointers(self, *, units: bool = False) -> None:
        """The ring and the numbers, over all that has been added so far."""
        self.ring: Marks = self.view.marks(rings(self.view, self.size), units=units)
        self.numbering, self._units = Numbering(self.view, self.ring.symbols[0].size / 2), units

    def kinds(self, moment: Moment, scores: Floats) -> Ints:
        """Each sample's symbol. While the room is being asked, none is marked as wrong."""
        wrong = (self.view.run.model.decide(scores) != self.truth) & (not moment.asking)
        kinds: Ints = self._usual + self.classes * wrong
        if self.view.look.online:
            kinds[: len(self.drawn)][self.view.story.arrival[self.drawn] > moment.after] = -1
        return kinds

    def current(self, moment: Moment) -> slice:
        """Where in `X` the sample in the spotlight is, if there is one."""
        sample = self.view.run.sample[moment.visit or 0]
        at = int(self.drawn.searchsorted(sample))
        return slice(at, at + int(sample >= 0))

    def point(self, moment: Moment, points: Floats) -> None:
        """Move the ring and the numbers to the samples' present places."""
        members = self.view.run.members(moment.visit or 0)
        ringed = np.isin(self.drawn, members) & (not self.view.look.hides("ring"))
        self.ring.points = points[: len(ringed)][ringed]
        self.ring.kinds = np.full(len(self.ring.points), int(len(members) > 1))
        if self.numbering.labels:
            self.numbering.show(points if self._units else self.view.in_units(points), moment.after)


def chosen(view: View, most: int) -> Ints:
    """All the samples, or a fixed random choice of them and those that will be in the spotlight."""
    visited = view.run.sample[view.rows]
    return np.union1d(at_most(len(view.run.X), most), visited[visited >= 0])


def subset(view: View, drawn: Ints) -> str:
    """What to say if not all the samples are drawn."""
    total = len(view.run.X)
    return view.say("subset", n=len(drawn), total=total) * (len(drawn) < total)
