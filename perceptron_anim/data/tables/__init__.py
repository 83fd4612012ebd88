"""Users' own tables, read exactly as written or refused with the place and the cause.

sources ──> text, workbook, toolkits, folders, objects ──> Table ──> choosing ──> numerals, classes
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ...basics import checks
from ..named import Named, named
from ..split import choose_classes
from .choosing import choose, pick_list
from .classes import read_classes
from .numerals import complete_rows, read_numbers
from .sources import read_table
from .table import option


def load(
    source: Any,
    *,
    columns: Sequence[str | int] | str | int | None = None,
    label: str | int | None = None,
    positive: Any = None,
    keep: Sequence[Any] | str | None = None,
    skip_incomplete: bool = False,
    sheet: str | int | None = None,
    encoding: str | None = None,
    regression: bool = False,
    classes: Sequence[Any] = (),
) -> tuple[Named, Named]:
    """Read the samples `X` and their labels `y` from a table.

    `source` is the path of a text table, an .xlsx, ARFF, LIBSVM or .npy file or a folder of images,
    "-" for standard input, an open file, a list of rows, a dict of columns, an array or a frame.
    `columns` (the features), `label` and `sheet` are names or numbers from 1; `columns` also takes
    "all" and ranges such as "1-60". Where they or `encoding` are left out the evident choice is
    made, and `X.note` reports it. `keep` lists the classes to use, and `positive` sets one against
    the rest. `skip_incomplete` leaves out rows with a missing value. With `regression` the label
    is a numeric target. `classes` lets a table of test samples hold just one of these.
    Every refusal is a `ValueError`.
    """
    picking = "keep" if keep is not None else "positive" if positive is not None else ""
    if checks.flag("regression", regression) and picking:
        raise ValueError(f"{option(picking)} names a class, but a numeric target has none")
    table = read_table(source, sheet, encoding, pick_list(columns) + pick_list(label))
    used = choose(table, columns, label, regression, bool(picking), testing=len(classes) > 0)
    if checks.flag("skip_incomplete", skip_incomplete):
        used = complete_rows(table, used)
    *features, target = used
    values = read_numbers(table, used if regression else features)
    y = values.pop() if regression else read_classes(table, target, bool(picking))
    note = "; ".join(table.notes)
    X = named(
        np.column_stack(values),
        [column.name or str(column) for column in features] if table.headed else (),
        source=Path(table.file).stem,
        file=table.file,
        note=note and f"{note[0].upper()}{note[1:]}.",
        image_shape=table.image_shape,
    )
    y = named(y, [target.name or str(target)] if table.headed else (), file=table.file)
    return (X, y) if regression else choose_classes(X, y, keep, positive, classes)
