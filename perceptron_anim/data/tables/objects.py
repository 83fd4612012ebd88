"""Tables that are already in Python: rows, dicts of columns, arrays and frames."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from ...basics import limits
from .arranging import arrange
from .table import Column, Row, Table, pack, quote, tidy


def read_object(table: Table, source: Any, names: list[str]) -> None:
    """Fill `table`. Frames are known by their methods, so that neither library is imported."""
    if hasattr(type(source), "get_columns"):
        fill(table, [(series.name, series) for series in source.get_columns()])
    elif hasattr(source, "items"):
        fill(table, source.items())
    elif isinstance(source, np.ndarray) and source.dtype.names:
        fill(table, [(name, source[name]) for name in source.dtype.names])
    elif isinstance(source, np.ndarray) and source.dtype.kind in "iuf":
        if source.ndim != 2:
            raise ValueError(f"an array needs a row for each sample, not the shape {source.shape}")
        table.headed = False
        fill(table, (("", column) for column in source.T))
    elif not (_is_series(source) or isinstance(source, Iterator)):
        kinds = "a path, an open file, a list of rows, a dict of columns or a data frame"
        raise ValueError(f"cannot read a table from {type(source).__name__}; give {kinds}")
    elif isinstance(source, list) and source and all(isinstance(r, Mapping) for r in source):
        keys = dict.fromkeys(key for record in source for key in record)
        fill(table, [(key, [record.get(key) for record in source]) for key in keys])
    else:
        arrange(table, _rows(source), names)


def cell_text(value: Any) -> str:
    """A value as text that reads back exactly."""
    if isinstance(value, float | np.floating):
        text = repr(float(value))
        return text + "0" if text[-4:-3] == "." else text  # 1.234 could be taken for 1234
    if isinstance(value, bytes):  # as NumPy and SciPy keep words
        return value.decode(errors="replace")
    return "" if value is None else str(value)


def fill(table: Table, columns: Iterable[tuple[Any, Any]]) -> None:
    """Take names and their values. Numbers become text only for a label or a message."""
    for number, (name, values) in enumerate(columns, 1):
        if not _is_series(values):
            raise ValueError(f"column {quote(str(name))} must be a list of values")
        if table.columns and len(values) != len(table.rows):
            other = f"{table.columns[0]} has {len(table.rows):,}"
            raise ValueError(f"column {quote(str(name))} has {len(values):,} values, but {other}")
        limits.enforce(len(values), limits.SAMPLES, "samples")
        limits.enforce(len(table.columns), limits.COLUMNS, "or more features")
        table.rows = range(1, len(values) + 1)
        array = np.asarray(values if hasattr(values, "dtype") else ())
        numeric = array.shape == (len(values),) and array.dtype.kind in "iuf"
        numbers = array if numeric and not np.ma.is_masked(values) else None
        table.columns.append(Column(number, tidy(str(name)), _pieces(values), numbers))


def _pieces(values: Any) -> Iterator[str]:
    yield pack(map(cell_text, values.tolist() if hasattr(values, "tolist") else values))


def _rows(source: Iterable[Any]) -> Iterator[Row]:
    for number, row in enumerate(source, 1):
        if not _is_series(row):
            raise ValueError(f"row {number} must be a list of cells, not {quote(str(row))}")
        yield number, list(map(cell_text, row))


def _is_series(values: Any) -> bool:
    """Whether `values` has a length and an order."""
    unfit = isinstance(values, str | bytes | Mapping | set) or getattr(values, "ndim", 1) == 0
    return not unfit and hasattr(values, "__len__") and hasattr(values, "__iter__")
