"""Where things go. Lengths are in units, from the top left; a 16:9 frame is 960×540 of them."""

import math
from collections.abc import Sequence
from typing import NamedTuple

Extent = tuple[float, float]
_GAP = 22


class Box(NamedTuple):
    """A rectangle."""

    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        """The right edge."""
        return self.left + self.width

    @property
    def bottom(self) -> float:
        """The bottom edge."""
        return self.top + self.height

    @property
    def corners(self) -> list[tuple[float, float]]:
        """The corners, going round."""
        left, top, right, bottom = self.left, self.top, self.right, self.bottom
        return [(left, top), (right, top), (right, bottom), (left, bottom)]

    def overlaps(self, other: "Box") -> bool:
        """Whether the two share any area."""
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def inset(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> "Box":
        """The box with these margins taken off."""
        width, height = self.width - left - right, self.height - top - bottom
        return Box(self.left + left, self.top + top, width, height)

    def scale_for(self, ideal: Extent) -> float:
        """How much something of the `ideal` size must shrink to fit."""
        return min(1, self.width / ideal[0], self.height / ideal[1])


def grid(box: Box, count: int, columns: int, gap: float = _GAP) -> list[Box]:
    """`count` equal cells, row by row, with a short last row centred."""
    rows = math.ceil(count / columns)
    width, height = (box.width + gap) / columns, (box.height + 0.6 * gap) / rows
    cells = []
    for k in range(count):
        row, column = divmod(k, columns)
        shift = max(0, (row + 1) * columns - count) / 2
        left, top = box.left + (column + shift) * width, box.top + row * height
        cells.append(Box(left, top, width - gap, height - 0.6 * gap))
    return cells


def tile(box: Box, ideals: Sequence[Extent], gap: float = _GAP) -> list[Box]:
    """The grid in which the worst-fitting thing has the most room."""

    def room(cells: list[Box]) -> float:
        return min(min(c.width / w, c.height / h) for c, (w, h) in zip(cells, ideals))

    count = len(ideals)
    return max((grid(box, count, columns, gap) for columns in range(1, count + 1)), key=room)


def arrange(box: Box, ideals: Sequence[Extent], main: int | None) -> list[Box]:
    """A box for each panel. The `main` one takes a side, as large and square as it can be."""
    gap = _GAP * min(1, math.sqrt(box.width * box.height) / 600)
    if main is None or len(ideals) == 1:
        return tile(box, ideals, gap)
    others = [ideal for k, ideal in enumerate(ideals) if k != main]

    def merit(boxes: list[Box]) -> float:
        own, *rest = boxes
        side = min(own.width / 1.04, own.height) / math.sqrt(box.width * box.height)
        oblong = abs(math.log(own.width / 1.04 / own.height))
        return min(map(Box.scale_for, rest, others)) + 0.8 * side - 0.08 * oblong

    layouts = []
    for share in range(34, 71, 2):
        across, down = box.width * share / 100, box.height * share / 100
        beside, below = box.inset(left=across + 1.6 * gap), box.inset(top=down + 0.6 * gap)
        layouts.append([box._replace(width=across), *tile(beside, others, gap)])
        layouts.append([box._replace(height=down), *tile(below, others, gap)])
    own, *rest = max(layouts, key=merit)
    return [*rest[:main], own, *rest[main:]]
