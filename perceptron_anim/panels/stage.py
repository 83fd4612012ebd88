"""The box of the space panel: its view, its back walls and the names along its edges."""

from itertools import product

import numpy as np

from ..basics.arrays import Floats
from ..drawing import ticks
from ..drawing.artists import Label, Pen
from ..drawing.layout import Box
from ..drawing.paths import polygons
from ..drawing.solid import CORNERS, eye
from ..drawing.surface import SMALLEST
from ..drawing.theme import mix
from .numbering import box_of
from .view import View

_ELEVATION, _TURN = 15, 24  # degrees
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


class Stage:
    """Turns within a quarter of the compass, so that it keeps its walls and named edges."""

    def __init__(
        self, view: View, names: list[list[str]], low: Floats, high: Floats, normal: Floats
    ) -> None:
        """`names` has ways to name each axis. The turn ends nearly edge on to `normal`'s plane."""
        self.view, theme, k = view, view.theme, view.scale
        self.first, self.last = _turn(normal)
        angles = np.linspace(self.first, self.last, 7).tolist()
        box, right, _, towards = view.box, *eye((self.first + self.last) / 2, _ELEVATION)
        self.named = min(box.width, box.height) > 170 * k and not view.look.hides("ticks")
        numbered = self.named and min(box.width, box.height) > 270 * k
        margins = (48 if numbered else 4, 24, 6, 42 if numbered else 24) if self.named else (2,) * 4
        room = box.inset(*(side * k for side in margins))
        reach = np.max([np.abs(CORNERS @ eye(a, _ELEVATION)[:2].T).max(axis=0) for a in angles], 0)
        self.zoom = max(1e-3, min(room.width / reach[0], room.height / reach[1]) / 2)
        self.centre = np.array([room.left + room.width / 2, room.top + room.height / 2])
        self._turning = list(map(self._projection, angles))
        self._taken: list[list[Box]] = [[] for _ in angles]

        near = np.sign(towards)
        self.walls = np.array([np.insert(_SQUARE, j, -near[j], axis=1) for j in range(3)])
        pen = Pen(mix(theme.grid, theme.muted, 0.3), k, mix(theme.background, theme.grid, 0.35))
        self.backdrop = view.shape(pen, units=True)
        # The middle of each named edge: the two in front on the floor, and the upright on the left.
        edges = np.array([(0, near[1], -1), (near[0], 0, -1), (*-np.sign(right[:2]), 0)])
        self.pinned: list[tuple[Label, Floats, tuple[float, float]]] = []
        sides = np.sign(edges @ right).tolist()
        self.ridge = np.array([edges[2], -near, -edges[2]]) * (1, 1, 0) + (0, 0, 1)
        for j in (2, 0, 1) * numbered:
            for value, text in zip(*ticks.choose(low[j], high[j], 200, lambda _: 42)):
                at = edges[j] + np.eye(3)[j] * (2 * (value - low[j]) / (high[j] - low[j]) - 1)
                shift = (-6 * k, 5 * k) if j == 2 else (sides[j] * 10 * k, 20 * k)
                if j == 2 or at[j] * near[j] < 0.8:  # at the corner it could be either axis's
                    self._pin([text], at, [shift], 1 if j == 2 else 0.5)
        if self.named:
            ups = [(-x * k, -y * k) for y in range(14, 90, 6) for x in (60, 40, 0)]
            self._pin(names[2], self.ridge[0], ups, 0)
            for j in (0, 1):
                steps = product(range(32 + 12 * numbered, 110, 6), (24, 0, 48))
                self._pin(names[j], edges[j], [(sides[j] * x * k, y * k) for y, x in steps], 0.5)

    def _pin(
        self, ways: list[str], point: Floats, shifts: list[tuple[float, float]], align: float
    ) -> None:
        """Add the first of the ways, at the first of the shifts, that stays clear all the turn."""
        view, track = self.view, [self.centre + point @ onto for onto in self._turning]
        label = view.label(0, 0, SMALLEST, view.theme.muted, view.box.width, align=align)
        for label.text in ways:
            own = box_of(view, label).inset(-2, 0, -2)
            for across, down in shifts:
                boxes = [
                    own._replace(left=own.left + x + across, top=own.top + y + down)
                    for x, y in track
                ]
                if all(map(self._clear, boxes, self._taken, self._turning)):
                    self.pinned.append((label, point, (across, down)))
                    self._taken = [[*taken, box] for taken, box in zip(self._taken, boxes)]
                    return
        view.moving.parts.remove(label)

    def _clear(self, box: Box, taken: list[Box], onto: Floats) -> bool:
        """Whether it is in the axes, and off other text and the tops of the walls."""
        if not self.view.box.holds(box) or any(map(box.overlaps, taken)):
            return False
        x, y = (self.centre + self.ridge @ onto).T
        ridge = np.interp(min(box.right, x[1]), x, y)
        return bool(box.right < x[0] or box.top > self.centre[1] or box.bottom < ridge)

    def _projection(self, azimuth: float) -> Floats:
        return eye(azimuth, _ELEVATION)[:2].T * (self.zoom, -self.zoom)

    def _face(self, azimuth: float) -> None:
        self.eye = eye(azimuth, _ELEVATION)
        self._onto = self._projection(azimuth)
        for label, point, (across, down) in self.pinned:
            x, y = self.project(point).tolist()
            label.at = x + across, y + down

    def turn(self, share: float) -> None:
        """Take the view that is this share of the way through the turn."""
        self._face(self.first + share * (self.last - self.first))
        self.backdrop.path = polygons(self.project(self.walls))

    def project(self, points: Floats) -> Floats:
        """From the cube to units."""
        return self.centre + points @ self._onto


def _turn(normal: Floats) -> tuple[float, float]:
    """The first and last azimuth. Almost edge on, a plane is seen to part the samples."""
    normal = np.nan_to_num(normal / (np.abs(normal).max() or 1))
    normal = normal / (np.linalg.norm(normal) or 1)
    ends = [quarter + angle for quarter in (-90, -180) for angle in range(22, 69, 2)]
    last = min(ends, key=lambda end: round(abs(abs(eye(end, _ELEVATION)[2] @ normal) - 0.12), 2))
    return last + (_TURN if last % 90 < 45 else -_TURN), last
