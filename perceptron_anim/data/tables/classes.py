"""A label column's values: booleans, numbers or words."""

import unicodedata
from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...basics import limits
from .numerals import is_missing, is_number, read_numbers, refuse_cell
from .table import Column, Table, option

_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff"))


def read_classes(table: Table, column: Column, picking: bool) -> NDArray[Any]:
    """The labels. Any number of classes will do while some are yet to be picked from them."""
    cells = column.cells
    counts = Counter(cells)
    if len(counts) > 10 * limits.CLASSES and not picking:  # more than odd spellings could explain
        advice = f"choose another {option('label')} or some to --keep, or use the delta regressor"
        limits.enforce(len(counts), limits.CLASSES, f"classes in {column}", advice)
    for cell in filter(is_missing, counts):
        raise refuse_cell(table, column, cells.index(cell), "")
    codes = {cell: code for code, cell in enumerate(counts)}
    indices = np.fromiter(map(codes.__getitem__, cells), np.intp, len(cells))
    # Each spelling is read once, in the row where it first appears.
    firsts = np.unique(indices, return_index=True)[1].tolist()
    short = replace(table, rows=[table.rows[i] for i in firsts])
    values = _values(short, Column(column.number, column.name, list(counts)), counts)
    first, *others = counts.values()
    if table.separator and not table.headed and first == 1 and len(others) > 1 and min(others) > 1:
        problem = "is no other row's label; give the table a header of words to make that clear"
        raise table.refusal(column, 0, problem)
    return values[indices]


def _values(short: Table, spellings: Column, counts: Counter[str]) -> NDArray[Any]:
    if {cell.lower() for cell in counts} <= {"true", "false"}:
        return np.array([cell.lower() == "true" for cell in counts])
    words = [cell for cell in counts if not is_number(cell)]
    if not words:
        (numbers,) = read_numbers(short, [spellings])
        whole = (numbers == np.trunc(numbers)).all() and abs(numbers).max() < 2**53
        return numbers.astype(np.int64) if whole else numbers
    if 2 * sum(map(counts.__getitem__, words)) < counts.total() and len(counts) > 2:
        problem = "is not like the other labels; write them all as numbers or all as words"
        raise short.refusal(spellings, list(counts).index(words[0]), problem)
    names = [unicodedata.normalize("NFC", cell).translate(_INVISIBLE) for cell in counts]
    # Fixed-width strings would give every sample the room of the longest.
    return np.array(names, dtype=str if max(map(len, names)) <= 30 else object)
