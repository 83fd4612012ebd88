"""Paths and words as SVG path data, in few bytes."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path

from ..basics.arrays import Floats

EM = 1000  # the size of a glyph's outline
_FAR = 1e8  # browsers draw nothing of a path that reaches much further
_COMMANDS = {1: ("m", 1), 2: ("l", 1), 3: ("q", 2), 4: ("c", 3)}  # and their numbers of points


class Glyph(NamedTuple):
    """An outline that is the same wherever it stands, and where that is in its word."""

    data: str
    x: int  # of its first point
    y: int
    left: float


def whole(points: Any) -> Any:
    """The points at the nearest whole coordinates."""
    near = np.minimum(np.maximum(points, -_FAR), _FAR)
    return np.rint(near).astype(np.int64)


def path_data(points: Floats, codes: Any) -> str:
    """Whole steps from point to point, which compress far better than places."""
    words: list[str] = []
    x = y = start_x = start_y = owed = 0
    before = ""
    for (to_x, to_y), code in zip(whole(points).tolist(), codes.tolist()):
        if code in _COMMANDS:
            command, count = _COMMANDS[code]
            if command == before == "l" and (to_x, to_y) == (x, y):
                continue
            lead = " " if owed or command == before != "m" else command
            words.append(f"{lead}{to_x - x} {to_y - y}")
            before, owed = command, (owed or count) - 1
            if not owed:
                x, y = to_x, to_y
            if command == "m":
                start_x, start_y = x, y
        elif code:
            words.append("z")
            before, x, y = "z", start_x, start_y
    return "".join(words).replace(" -", "-")


@lru_cache(maxsize=1024)
def spell(text: str, font: FontProperties, math: bool) -> list[Glyph]:
    """The glyphs of a word, with y upwards.

    They are cut from matplotlib's outline of the whole, so that fallback fonts, shaping and
    formulas need no code here. A hole is kept with the contour that spans it.
    """
    points, codes = map(np.array, text_to_path.get_text_path(font, text, math))
    if not len(points):
        return []
    points = points * (EM / text_to_path.FONT_SCALE)
    starts = np.flatnonzero(codes == Path.MOVETO)
    across = np.where(codes == Path.CLOSEPOLY, np.nan, points[:, 0])
    spans: list[tuple[int, float, float]] = []
    for start, left, right in zip(
        starts.tolist(), np.fmin.reduceat(across, starts), np.fmax.reduceat(across, starts)
    ):
        for k, (first, low, high) in enumerate(spans):
            if (left - low) * (right - high) <= 0:
                start, left, right = first, min(left, low), max(right, high)
                del spans[k:]
                break
        spans.append((start, left, right))
    cuts = [start for start, _, _ in spans[1:]]
    return [
        # The nudge stops a half from rounding by its residue, differently in each place.
        Glyph(path_data(own - own[0] + 1e-3, kinds), int(own[0, 0]), int(own[0, 1]), span[1])
        for own, kinds, span in zip(np.split(points, cuts), np.split(codes, cuts), spans)
    ]


@lru_cache(maxsize=1024)
def true_width(text: str, font: FontProperties, math: bool) -> float:
    """The outline's width in ems, spaces included, which hinting makes differ from the pixels'."""
    fenced, fence = (
        text_to_path.get_text_width_height_descent(words, font, math)[0]
        for words in (f"|{text}|", "||")
    )
    return (fenced - fence) / font.get_size_in_points()
