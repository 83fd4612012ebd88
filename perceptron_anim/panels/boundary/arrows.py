"""The weight vector, and an update as x added to it tip to tail. Points are x + yj, in units."""

from functools import lru_cache
from itertools import chain

import numpy as np

from ...drawing.artists import Pen
from ...drawing.layout import Box
from ...drawing.paths import arrow, polygons
from ...drawing.theme import mix
from ...run.timeline import Moment
from .plane import Plane

type Stroke = tuple[complex, complex]  # an arrow's tail and tip
_SIZE, _FLIP = 17, 0.4  # the share of the slide that turning x round takes
_STRUCK = 3  # samples beside a label, which are as bad as one line through it


def _sweep(stroke: Stroke, x: float, y: float) -> tuple[complex, float, float, complex, float]:
    """The hexagon that a box of half-sides x and y covers as it slides along a stroke.

    That is its middle, half its width and height, a turn that levels it, and half its height then.
    """
    half = (stroke[1] - stroke[0]) / 2
    run, rise = abs(half.real), abs(half.imag)
    return stroke[0] + half, x + run, y + rise, half.conjugate(), x * rise + y * run


class Names:
    """Labels for arrows, each where it hides least."""

    def __init__(self, plane: Plane, count: int) -> None:
        self.plane, view = plane, plane.view
        self.plates = view.shape(Pen(fill=view.theme.background, alpha=0.8, crisp=True), units=True)
        self.labels = [view.label(0, 0, _SIZE, "", 200, align=0.5, bold=True) for _ in range(count)]
        self.width = lru_cache(maxsize=8)(lambda text: view.width(text, _SIZE, True) + 4)

    def spot(
        self, text: str, own: Stroke, others: list[Stroke], taken: list[Box] | None
    ) -> Box | None:
        """Beside an arrow, clear of samples and of the other arrows; never on another label."""
        (tail, tip), k, plane = own, self.plane.view.scale, self.plane
        if abs(tip - tail) < 9:
            return None
        width, height, along = self.width(text), 19 * k, (tip - tail) / abs(tip - tail)
        across = 1j * along * (abs(along.imag) * width / 2 + abs(along.real) * height / 2 + 6 * k)
        ahead = along * (abs(along.real) * width / 2 + abs(along.imag) * height / 2 + 5 * k)
        sides, shares = (across, -across, 1.7 * across, -1.7 * across), (0.6, 0.8, 0.4, 1)
        spots = [tail + u * (tip - tail) + side for side in sides for u in shares]
        if taken is None:  # w, which is named first, and at its tip
            spots = [tip + ahead, tip + ahead - across, tip + ahead + across, *spots[3::4], *spots]
        best, least, room = None, 1 << 30, plane.box
        # The centres at which it would leave the plane, touch a label, or lie across an arrow.
        x, y = width / 2, height / 2
        left, top, right, bottom = room.left + x, room.top + y, room.right - x, room.bottom - y
        barred = [(b.left - x, b.top - y, b.right + x, b.bottom + y) for b in taken or ()]
        arrows = [_sweep(one, x + 2, y + 1) for one in (own, *others) if one[0] != one[1]]
        # Further off, a name is harder to pair with its arrow, but better than one struck through.
        far = (tail + u * (tip - tail) + side * across for side in (2.6, -2.6) for u in shares)
        for rank, at in enumerate(chain(spots, far)):
            if least < (_STRUCK if rank >= len(spots) else 1):
                break
            if not (room.left <= at.real <= room.right and room.top <= at.imag <= room.bottom):
                continue
            u, v = min(right, max(left, at.real)), min(bottom, max(top, at.imag))
            box = Box(u - x, v - y, width, height)
            cost = plane.crowding(box)
            if cost >= least or any(a < u < c and b < v < d for a, b, c, d in barred):
                continue
            for middle, wide, high, turn, thick in arrows:
                gap = complex(u, v) - middle
                if abs(gap.real) < wide and abs(gap.imag) < high and abs((gap * turn).imag) < thick:
                    cost += _STRUCK
            if cost < least:
                best, least = box, cost
        return best

    def show(self, named: list[tuple[str, str, Box | None]]) -> None:
        """Put each text in its colour and box, but for one that would touch an earlier one."""
        shown: list[Box] = []
        for label in self.labels:
            label.text = ""
        for label, (text, colour, box) in zip(self.labels, named):
            if box and not any(map(box.overlaps, shown + self.plane.reserved)):
                label.text, label.colour = text, colour
                label.at = box.left + box.width / 2, box.top + 0.76 * box.height
                shown.append(box)
        # A half-hidden sample would read as a subscript.
        self.plates.path = polygons([box.corners for box in shown if self.plane.crowding(box, 2)])


class Addition:
    """From the origin, at one scale for the whole run, so that w is seen to grow."""

    def __init__(self, plane: Plane) -> None:
        self.plane, view, theme = plane, plane.view, plane.view.theme
        self.origin, self.pale = plane.to_units(0, 0), mix(theme.accent, theme.background, 0.3)
        colours = self.pale, theme.muted, theme.ink, theme.accent
        self.x, self.old, self.new, self.step = (
            view.shape(Pen(fill=c), units=True) for c in colours
        )
        self.names, self.symbol = Names(plane, 4), view.story.weights_symbol
        self.roomy = min(plane.box.width, plane.box.height) > 190
        self.at_rest = lru_cache(maxsize=2)(self._at_rest)
        self.during = lru_cache(maxsize=1)(self._during)

    def _at_rest(self, row: int) -> tuple[complex, Box | None]:
        """The tip of w, and the place of its name, clear of the arrows that led there."""
        run, origin = self.plane.view.run, self.origin
        updates = (max(0, int(run.updates[row]) - back) for back in (0, 1))
        tip, old = (
            self.plane.to_units(*(run.log[k][:2] * self.plane.arrows).tolist()) for k in updates
        )
        others = [(origin, old), (old, tip)] * (old != tip) + self._line(row)
        return tip, self.names.spot(self.symbol, (origin, tip), others, None)

    def _line(self, row: int) -> list[Stroke]:
        """The boundary, if there is one, as a long stroke for names to keep off."""
        w1, w2, b = self.plane.view.run.state(row).tolist()
        if not (square := w1 * w1 + w2 * w2):
            return []
        foot = self.plane.to_units(-b * w1 / square, -b * w2 / square)
        along = 2000 * complex(w2, w1) / square**0.5
        return [(foot - along, foot + along)]

    def _during(
        self, before: int, after: int, sample: int, fleeting: bool
    ) -> tuple[complex, bool, complex, list[tuple[str, str, Box | None]]]:
        """The sample, whether the step opposes it, how far aside the step goes, and the names."""
        view, origin = self.plane.view, self.origin
        (old, first), (new, last) = self.at_rest(before), self.at_rest(after)
        x = self.plane.to_units(*self.plane.samples[sample].tolist()) if sample >= 0 else origin
        flips = ((new - old) * (x - origin).conjugate()).real < 0
        # A step along w itself would lie on top of it, so it is set a little to one side.
        along = old - origin if abs(old - origin) > 1 else new - origin
        turn = (new - old) / along if along else 1j
        aside = 9j * view.scale * along / abs(along) if abs(turn.imag) < 0.08 * abs(turn) else 0j
        if fleeting or not self.roomy:
            return x, flips, aside, []
        notation, step = view.story.naming.notation, view.say("change")
        if sample >= 0 and view.run.on_mistakes:
            rate = f"{notation.rate} " * view.story.naming.shows_rate + "τ " * (
                "τ" in view.run.learner.rule
            )
            step = f"{'+−'[flips]} {rate}{notation.inputs}"
        strokes = [(origin, x), (old + aside, new + aside), (origin, old), (origin, new)]
        strokes += self._line(after)
        texts = notation.inputs, step, view.say("old_weights")
        taken, named = [box for box in (first, last) if box], []
        taken += [Box(x.real - 15, x.imag - 15, 30, 30)] * (sample >= 0)  # the ring
        for k, colour in enumerate((self.pale, view.theme.accent, view.theme.muted)):
            others = strokes[:k] + strokes[k + 1 :]
            box = self.names.spot(texts[k], strokes[k], others, taken)
            taken += [box] if box else []
            named.append((texts[k], view.theme.accent if k == 0 else colour, box))
        return x, flips, aside, named

    def draw(self, moment: Moment) -> None:
        """x stands at its sample, turns round if it must, slides to the tip of w, and w follows."""
        view, origin, t = self.plane.view, self.origin, moment.t
        k = view.scale * (1 if self.roomy else 0.75)
        before, after = map(view.run.began, moment[:2])
        (old, first), (new, last) = self.at_rest(before), self.at_rest(after)
        self.new.path = arrow(origin, old + t * (new - old), 3 * k)
        place = last if t == 1 else first if t == 0 else first and last and first.towards(last, t)
        named = [(self.symbol, view.theme.ink, place or None)]
        self.x.path = self.old.path = self.step.path = None
        if moment.before != moment.after:
            sample = int(view.run.sample[moment.visit or 0])
            x, flips, aside, names = self.during(before, after, sample, moment.fleeting)
            self.x.path, slide = arrow(origin, x, 1.6 * k), 1 if t > 0 else moment.slide
            named += names[:1]
            if new != old and slide > 0:
                turned = min(1, slide / _FLIP) * flips
                gone = max(0, (slide - _FLIP) / (1 - _FLIP)) if flips else slide
                tail, tip = origin + turned * (x - origin), x + turned * (origin - x)
                ends = (a + gone * (b + aside - a) for a, b in ((tail, old), (tip, new)))
                self.step.path = arrow(next(ends), next(ends), 3 * k)
                named += names[1:2] * (slide == 1)
            if new != old and t > 0:
                self.old.path = arrow(origin, old, 2 * k)
                named += names[2:]
        self.names.show(named)


class Direction:
    """One steady arrow, at right angles to the line on screen, where w cannot be drawn true."""

    def __init__(self, plane: Plane) -> None:
        self.plane, view, box = plane, plane.view, plane.box
        self.reach = reach = 0.13 * min(box.width, box.height)
        left, bottom, right, top = plane.bounds
        x, y = (left + right) / 2, (bottom + top) / 2
        self.field = plane.field(np.array([(x, y), (right, y), (x, top)]))
        side, floor = 2 * reach + 44 * view.scale, box.height - plane.strip
        places = [
            Box(across * (box.width - side), down * (floor - side), side, side)
            for down in (0, 1, 0.5)
            for across in (0, 1, 0.5)
        ]
        place = min(places, key=plane.crowding)
        self.foot = complex(place.left + side / 2, place.top + side / 2)
        self.new, self.names = view.shape(Pen(fill=view.theme.ink), units=True), Names(plane, 1)

    def draw(self, moment: Moment) -> None:
        """Turn it."""
        box, view = self.plane.box, self.plane.view
        middle, right, top = self.field.during(moment).tolist()
        slope = complex((right - middle) / box.width, (middle - top) / box.height)
        way = slope / abs(slope) if 0 < abs(slope) < np.inf else 0
        self.new.path = arrow(self.foot, self.foot + way * self.reach, 3 * view.scale)
        symbol, at = view.story.weights_symbol, self.foot + way * (self.reach + 12 * view.scale)
        width, height = self.names.width(symbol), 19 * view.scale
        place = Box(at.real - width / 2, at.imag - height / 2, width, height) if way else None
        self.names.show([(symbol, view.theme.ink, place)])
