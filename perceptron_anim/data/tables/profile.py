"""What a column looks like, for choosing among columns."""

import re

import numpy as np

from ...basics import limits
from .numerals import is_missing, is_number
from .objects import cell_text
from .table import Column, Table, fold

_ID_NAME = re.compile(
    r"(.*[\W_])?(id|uid|uuid|no|nr)\.?|id[\W_].*|#|n°|№|unnamed: 0|.*(番号|编号|序号|学号)"
    r"|(row|sample|student|patient|subject|participant|customer|passenger|user|record|serial|roll)"
    r"[\W_]?(id|number|num|names?)?|index|idx|key|number|nummer|numéro|obs|name"
)
_AXIS_NAME = re.compile(r"[xy]|(x|feature)[ _]?\d")
_REMARK_NAME = re.compile("(remark|comment|note|description)s?")


class Profile:
    """Judged by the column's different values, or by the first of them if there are many."""

    def __init__(self, table: Table, column: Column, picking: bool) -> None:
        self.column, self.name = column, fold(column.name)
        self.samples = samples = len(table.rows)
        cells = _different(column)
        filled = {fold(cell) for cell in cells if not is_missing(cell)}
        self.empty = cells == {""}
        self.levels = len(filled) if len(filled) <= (100 if picking else limits.CLASSES) else 0
        self.repeats = 0 < self.levels <= max(2, samples / 2)
        # One number is enough, so that faulty cells are reported instead of hiding a feature.
        self.numeric = any(map(is_number, filled)) or not (filled or self.empty)
        self.fractional = self.numeric and bool(re.search(r"[.,]0*[1-9]", " ".join(filled)))
        self.digits = all(re.fullmatch(r"[+-]?\w(\.0)?", cell) for cell in cells)
        self.constant = self.numeric and len(filled) == 1 < samples
        named = _ID_NAME.fullmatch(self.name) or re.search("[a-z](ID|Id)$", column.name)
        index = table.headed and not self.name and column.number == 1  # as pandas and R write it
        self.like_id = bool(named or index) and not self.fractional
        # "student" may also ask a question, to be answered yes or no.
        self.is_id = self.like_id and (self.name.endswith("id") or not len(filled) <= 2 < samples)
        sparse = not (self.numeric or self.empty) and 2 * column.cells.count("") > samples
        self.is_remark = sparse or bool(_REMARK_NAME.fullmatch(self.name) and not self.numeric)
        measures = self.fractional or self.repeats or _AXIS_NAME.fullmatch(self.name)
        self.counts = not measures and samples > 2 and _counts(column)

    def __str__(self) -> str:
        return str(self.column)


def _counts(column: Column) -> bool:
    """Whether it numbers the rows from 0 or 1; in a longer table, in any order."""
    try:
        values = np.array(column.cells if column.numbers is None else column.numbers, dtype=float)
    except ValueError:
        return False
    values = np.sort(values) if len(values) >= 10 else values
    return values[0] in (0, 1) and bool((values == values[0] + np.arange(len(values))).all())


def _different(column: Column) -> set[str]:
    if column.numbers is not None:
        values = np.unique(column.numbers)
        return set(map(cell_text, values[:: len(values) // 300 + 1].tolist()))
    first = set(column.text[:5000].split("\n")[:-1])
    return first if len(first) > 100 else set(column.cells)
