"""Where things go. Lengths are in units, from the top left; a 16:9 frame is 960×540 of them."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

type Extent = tuple[float, float]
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

    def holds(self, other: "Box") -> bool:
        """Whether the other lies wholly inside."""
        across = self.left <= other.left and other.right <= self.right
        return across and self.top <= other.top and other.bottom <= self.bottom

    def towards(self, other: "Box", t: float) -> "Box":
        """The box `t` of the way to the other."""
        return Box(*(a + t * (b - a) for a, b in zip(self, other)))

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


def grids(box: Box, count: int) -> list[list[Box]]:
    """Every `grid` of so many cells."""
    return [grid(box, count, columns) for columns in range(1, count + 1)]


def stack(box: Box, ideals: Sequence[Extent], leasts: Sequence[Extent], gap: float) -> list[Box]:
    """Columns of boxes, in order, that share the room by what each would like."""
    count, layouts = len(ideals), []
    for columns in range(1, count + 1):
        edges = [round(k * count / columns) for k in range(columns + 1)]
        groups = [range(a, b) for a, b in pairwise(edges)]
        widths = [
            [max(sizes[k][0] for k in group) for group in groups] for sizes in (ideals, leasts)
        ]
        boxes = []
        for group, (left, width) in zip(
            groups, _split(box.left, box.width, widths[0], widths[1], gap)
        ):
            heights = [[sizes[k][1] for k in group] for sizes in (ideals, leasts)]
            spans = _split(box.top, box.height, heights[0], heights[1], 0.6 * gap)
            boxes += [Box(left, top, width, height) for top, height in spans]
        layouts.append(boxes)
    return max(layouts, key=lambda boxes: _comfort(boxes, ideals, leasts))


def _split(
    start: float, length: float, ideals: list[float], leasts: list[float], gap: float
) -> Iterator[Extent]:
    """Starts and lengths. Each gets its least, and then a share of the rest by what it lacks."""
    length -= gap * (len(ideals) - 1)
    spare, lacking = length - sum(leasts), sum(ideals) - sum(leasts)
    for ideal, least in zip(ideals, leasts):
        own = least * length / sum(leasts) if spare < 0 else ideal * length / sum(ideals)
        if 0 <= spare < lacking:
            own = least + (ideal - least) * spare / lacking
        yield start, own
        start += own + gap


def _comfort(boxes: Sequence[Box], ideals: Sequence[Extent], leasts: Sequence[Extent]) -> float:
    """First that no text must shrink, then that little must be left out."""
    roomy = sum(map(Box.scale_for, boxes, ideals)) / len(boxes)
    return 10 * min(map(Box.scale_for, boxes, leasts)) + roomy


def arrange(
    box: Box, ideals: Sequence[Extent], leasts: Sequence[Extent], main: int | None
) -> list[Box]:
    """A box for each panel. The `main` one takes a side, as large and square as it can be."""
    gap = _GAP * min(1, math.sqrt(box.width * box.height) / 600)
    if main is None or len(ideals) == 1:
        return stack(box, ideals, leasts, gap)
    others = [[size for k, size in enumerate(sizes) if k != main] for sizes in (ideals, leasts)]

    def merit(boxes: list[Box]) -> float:
        own = boxes[main]
        side = min(own.width / 1.04, own.height) / math.sqrt(box.width * box.height)
        oblong = abs(math.log(own.width / 1.04 / own.height))
        return _comfort(boxes, ideals, leasts) + 0.9 * side - 0.08 * oblong

    layouts = []
    for share in range(28, 71, 3):
        across, down = box.width * share / 100, box.height * share / 100
        beside, below = box.inset(left=across + 1.4 * gap), box.inset(top=down + 0.6 * gap)
        for own, rest in ((box._replace(width=across), beside), (box._replace(height=down), below)):
            layouts.append(stack(rest, others[0], others[1], gap))
            layouts[-1].insert(main, own)
    return max(layouts, key=merit)
