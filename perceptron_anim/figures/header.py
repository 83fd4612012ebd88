"""The top of the frame: the title and the legend."""

from collections.abc import Sequence

import numpy as np

from ..drawing.artists import Marks, Pen, Shape, polyline
from ..drawing.layout import Box
from ..panels.boundary.legend import Entry
from ..panels.view import Sheet

_TITLE, _SIZE, _KEY, _GAP, _ROW = 25, 14.5, 22, 20, 23


def draw_header(sheet: Sheet, box: Box, title: str, legend: Sequence[Entry]) -> float:
    """Draw from the top of `box`, and return the height used."""
    widths = [min(sheet.width(text, _SIZE), 170) + _KEY + _GAP for text, _ in legend]
    wanted = sheet.width(title, _TITLE, True)
    beside = sum(widths) + 0.8 * wanted <= box.width
    used = 0.0
    if title:
        room = box.width - sum(widths) * beside
        label = sheet.label(
            box.left, box.top + 24, _TITLE, sheet.theme.ink, room, text=title, bold=True
        )
        sheet.add(label)
        used = 32
    x, y = (
        (box.right - sum(widths) + _GAP, box.top + 21)
        if beside
        else (box.left, box.top + used + 18)
    )
    for (text, key), width in zip(legend, widths):
        if x + width - _GAP > box.right + 1:
            x, y = box.left, y + _ROW
        if isinstance(key, Pen):
            line = sheet.add(Shape(key, sheet.units))
            line.path = polyline((x - 2, y - 5), (x + _KEY - 7, y - 5))
        else:
            sheet.add(Marks([key], sheet.units)).points = np.array([(x + 7, y - 5)])
        sheet.add(
            sheet.label(x + _KEY, y, _SIZE, sheet.theme.ink, width - _KEY - _GAP + 1, text=text)
        )
        x += width
    return max(used, y + 7 - box.top if legend else 0)
