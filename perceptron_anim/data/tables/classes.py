"""A label column's values: booleans, numbers or words."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...basics import limits
from ..labels import class_name, find_classes
from .numerals import is_missing, is_number, is_truths, read_numbers, refuse_cell
from .table import Column, Table, fold, option

_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff"))


def read_classes(
    table: Table, column: Column, positive: Any, known: Sequence[Any]
) -> tuple[NDArray[Any], Any]:
    """The labels, and the class that `positive` names."""
    cells = column.cells
    counts = Counter(cells)
    if len(counts) > 10 * limits.CLASSES:  # more than odd spellings could explain
        advice = f"choose another label with {option('label')}, or use the delta regressor"
        limits.enforce(len(counts), limits.CLASSES, f"classes in {column}", advice)
    for cell in filter(is_missing, counts):
        raise refuse_cell(table, column, cells.index(cell), "")
    codes = {cell: code for code, cell in enumerate(counts)}
    indices = np.fromiter(map(codes.__getitem__, cells), np.intp, len(cells))
    # Each spelling is read once, in a table that holds the row where it first appears.
    firsts = [table.rows[cells.index(cell)] for cell in counts]
    short = Table(separator=table.separator, headed=table.headed, rows=firsts, notes=table.notes)
    spellings = Column(column.number, column.name, list(counts))
    values = _values(short, spellings, counts)

    try:
        classes = list(known) if set(values) <= set(known) else find_classes(values).tolist()
    except ValueError as error:
        meant = [i for i, value in enumerate(values.tolist()) if repr(value) in str(error)]
        if len(meant) < 2 or values.dtype.kind not in "UO":
            raise ValueError(f"the label {column}: {error}") from None
        rarer = min(reversed(meant), key=list(counts.values()).__getitem__)
        raise short.refusal(spellings, rarer, f"is the rarer spelling: {error}") from None
    first, *others = counts.values()
    if not table.headed and first == 1 and len(others) > 1 and min(others) > 1:
        problem = "is no other row's label; give the table a header of words to make that clear"
        raise table.refusal(column, 0, problem)
    if positive is not None:
        positive = _match(positive, classes)
        find_classes(values, positive)
    return values[indices], positive


def _values(table: Table, spellings: Column, counts: Counter[str]) -> NDArray[Any]:
    if is_truths(spellings):
        return np.array([cell.lower() == "true" for cell in counts])
    numerals = sum(count for cell, count in counts.items() if is_number(cell))
    words = [cell for cell in counts if not is_number(cell)]
    if not words:
        (numbers,) = read_numbers(table, [spellings])
        whole = (numbers == np.trunc(numbers)).all() and abs(numbers).max() < 2**53
        return numbers.astype(np.int64) if whole else numbers
    if 2 * numerals > counts.total() and len(counts) > 2:
        problem = "is not like the other labels; write them all as numbers or all as words"
        raise table.refusal(spellings, list(counts).index(words[0]), problem)
    names = [unicodedata.normalize("NFC", cell).translate(_INVISIBLE) for cell in counts]
    # Fixed-width strings would give every sample the room of the longest.
    return np.array(names, dtype=str if max(map(len, names)) <= 30 else object)


def _match(positive: Any, classes: list[Any]) -> Any:
    """The class that `positive` spells, in any letter case, or as 1, +1 or 1.0."""
    for label in classes:
        with suppress(TypeError, ValueError):
            if fold(class_name(label)) == fold(positive) or label == float(positive):
                return label
    return positive
