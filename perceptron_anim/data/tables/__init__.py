"""Users' own tables, read exactly as written or refused with the place and the cause.

sources ──> text, workbook, objects ──> arranging ──> Table ──> choosing ──> numerals, classes
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ...basics import checks
from ..named import Named, named
from .choosing import choose
from .classes import read_classes
from .numerals import read_numbers
from .sources import read_table
from .table import option, pick_list


def load(
    source: Any,
    *,
    columns: Sequence[str | int] | str | int | None = None,
    label: str | int | None = None,
    positive: Any = None,
    sheet: str | int | None = None,
    regression: bool = False,
    classes: Sequence[Any] = (),
) -> tuple[Named, Named]:
    """Read the samples `X` and their labels `y` from a table.

    `source` is the path of a text table or an .xlsx workbook, "-" for standard input, an open
    file, a list of rows, a dict of columns, or a pandas or polars frame. `columns` (the features),
    `label` and `sheet` are names or numbers from 1. Where they are left out the evident choice is
    made, and `X.note` reports it. `positive` names the positive class. With `regression` the label
    is a numeric target. `classes` lets a table of test samples hold just one of these.
    Every refusal is a `ValueError`.
    """
    if checks.flag("regression", regression) and positive is not None:
        raise ValueError(f"{option('positive')} names a class, but a numeric target has none")
    table = read_table(source, sheet, names=pick_list(columns) + pick_list(label))
    features, target = choose(table, columns, label, regression)
    if regression:
        *values, y = read_numbers(table, [*features, target])
    else:
        values = read_numbers(table, features)
        y, positive = read_classes(table, target, positive, classes)
    note = "; ".join(table.notes)
    X = named(
        np.column_stack(values),
        [column.name or str(column) for column in features] if table.headed else (),
        source=Path(table.file).stem,
        file=table.file,
        note=note and f"{note[0].upper()}{note[1:]}.",
    )
    names = [target.name or str(target)] if table.headed else ()
    return X, named(y, names, file=table.file, positive=positive)
