"""Numbers as people write them: either decimal mark, grouped thousands, a currency sign."""

import re
from collections.abc import Sequence
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .table import INCOMPLETE, Column, Table, quote

UNCOMPUTED = "=…"  # stands for a formula whose result is not in the workbook

_OTHER = {".": ",", ",": "."}
_UNITS = "$€£¥￥%"
_PLAIN = str.maketrans("−–－．’\xa0\u2009\u202f", "---.'   ")


def _numeral(mark: str) -> str:
    grouped = rf"[1-9]\d?\d?(?:[{_OTHER[mark]} ']\d\d\d)++"
    return rf"[+-]?(?:(?:{grouped}|\d++)(?:[{mark}]\d*+)?|[{mark}]\d++)(?:[eE][+-]?\d++)?"


_NUMBER = rf"(?:-?[{_UNITS}] ?)?(?:{_numeral('.')}|{_numeral(',')})(?: ?[{_UNITS}])?"
_TRUTH = "(?i:true|false)"
_MISSING = r"(?i:|n/?a|<na>|nat|null|\?|[+-]?(?:nan|inf|infinity|∞)|#[a-z/0]+[!?]|#n/a)"


def is_number(cell: str) -> bool:
    """Whether a cell could be a feature's value; true and false count as 1 and 0."""
    return bool(re.fullmatch(f"{_NUMBER}|{_TRUTH}", cell.strip().translate(_PLAIN)))


def starts_as_number(cell: str) -> bool:
    return bool(re.match(r"\W?\d", cell))


def is_missing(cell: str) -> bool:
    """Whether a cell is empty or a program's way of saying that it has no value."""
    return cell == UNCOMPUTED or bool(re.fullmatch(_MISSING, cell))


def complete_rows(table: Table, columns: Sequence[Column]) -> list[Column]:
    """These columns, once the rows in which one has a missing value have left the table."""
    gaps = np.zeros(len(table.rows), dtype=bool)
    for column in columns:
        if column.numbers is not None:
            gaps |= ~np.isfinite(column.numbers)
        elif marks := set(re.findall(f"(?m)^{_MISSING}$", column.text)):
            gaps |= [cell in marks for cell in column.cells]
    if gaps.all():
        raise ValueError("every row has a missing value in a column that is used")
    table.skipped(list(compress(table.rows, gaps)), "incomplete")
    table.rows = list(compress(table.rows, ~gaps))
    return [column.where(~gaps) for column in columns]


def refuse_cell(table: Table, column: Column, index: int, problem: str) -> ValueError:
    """The error for an unusable cell: `problem`, unless there is more to say."""
    cell = column.cells[index]
    if cell == UNCOMPUTED:
        problem = "is a formula without a saved result; open the file in a spreadsheet and save it"
    elif is_missing(cell):
        kind = "is infinite" if re.search("(?i)inf|∞", cell) else "marks a missing value"
        problem = f"{'is a spreadsheet error' if cell[:1] == '#' else kind}; {INCOMPLETE}"
    return table.refusal(column, index, problem)


def read_numbers(table: Table, columns: Sequence[Column]) -> list[NDArray[np.float64]]:
    """The columns' values. They are read together, since one may show how to read another."""
    texts = {column: _bare(table, column) for column in columns if column.numbers is None}
    readings = {column: _marks(table, column, text) for column, text in texts.items()}
    shown = {marks for marks in readings.values() if len(marks) == 1}
    values = []
    for column in columns:
        cells: Any = column.numbers
        if cells is None:
            text, marks = texts[column], readings[column]
            mark = _settle(table, column, text, shown) if len(marks) == 2 else marks or "."
            for separator in _OTHER[mark] + " '":
                text = text.replace(separator, "")
            cells = text.replace(mark, ".").split("\n")
        values.append(np.asarray(cells, dtype=np.float64))
        if not (finite := np.isfinite(values[-1])).all():
            raise refuse_cell(table, column, int(finite.argmin()), "is too large to compute with")
    return values


def _bare(table: Table, column: Column) -> str:
    """A column's text without the unit that all its numbers share, and with truths as digits."""
    text = column.text.translate(_PLAIN)
    if re.match(_TRUTH, text):
        return re.sub("(?im)^false$", "0", re.sub("(?im)^true$", "1", text))
    for unit in _UNITS:
        # Without its sign, a lone 50% among fractions would be a hundred times too large.
        if unit in text and _misfit(rf"(?:.*[{unit}].*|\D*)", text) is None:
            table.notes.append(f"dropped the {unit} sign in {column}")
            return re.sub(rf"(?m)^(-?)[{unit}] ?| ?[{unit}]$", r"\1", text)
    return text


def _misfit(pattern: str, text: str) -> int | None:
    """The index of the first line that does not match."""
    found = re.search(rf"\n(?!{pattern}(?:\n|\Z))", "\n" + text)
    return None if found is None else text.count("\n", 0, found.start())


def _marks(table: Table, column: Column, text: str) -> str:
    """The decimal marks with which every cell is a number; none if it makes no difference."""
    marks = ".," if "." in text or "," in text else "."
    misfits = {mark: _misfit(_numeral(mark), text) for mark in marks}
    faults = sorted(index for index in misfits.values() if index is not None)
    if len(faults) < len(marks):
        return "".join(mark for mark in marks if misfits[mark] is None) if marks != "." else ""
    problem = "is not a number"
    if faults[0] < faults[-1] and is_number(text.split("\n")[faults[-1]]):
        other = f"{quote(column.cells[faults[0]])} in row {table.rows[faults[0]]}"
        problem = f"is not written like {other}; use one decimal mark and one unit in a column"
    raise refuse_cell(table, column, faults[-1], problem)


def _settle(table: Table, column: Column, text: str, shown: set[str]) -> str:
    """The decimal mark of a column such as 1,234 or 1.234, which reads either way."""
    place = min(text.find(mark) for mark in ".," if mark in text)
    written, index = text[place], text.count("\n", 0, place)
    cell = text.split("\n")[index]
    decimal, whole = cell.replace(",", "."), cell.replace(written, "")
    if len(shown) == 1:
        (mark,) = shown
    elif not shown and "," not in text and table.separator in ("", ","):
        mark = "."  # other separators are also used where a point groups thousands
    else:
        fix = f"remove the thousands separators, or if these are decimals write it as {cell}0"
        raise table.refusal(column, index, f"could mean {decimal} or {whole}; {fix}")
    if mark != written:
        table.notes.append(f"read {cell} in {column} as {whole}")
    return mark
