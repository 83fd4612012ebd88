"""A run as a table of steps."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ..basics.arrays import blocks
from ..data.labels import class_name
from .history import History
from .timeline import stops


def table(
    histories: Sequence[History], labels: Sequence[str], brief: bool
) -> tuple[list[str], Iterator[list[Any]]]:
    """Column names and rows: every visit, or with `brief` the start and the updates."""
    heads = [list(_columns(history, np.arange(1), brief)) for history in histories]
    names = list(dict.fromkeys(name for head in heads for name in head))
    if len(histories) > 1:
        names.insert(0, "run")

    def rows() -> Iterator[list[Any]]:
        for history, label in zip(histories, labels):
            for block in blocks(stops(history, "update" if brief else "sample"), len(names)):
                columns = {"run": [label] * len(block), **_columns(history, block, brief)}
                yield from map(list, zip(*(columns.get(name, [""] * len(block)) for name in names)))

    return names, rows()


def _columns(history: History, rows: Any, brief: bool) -> dict[str, list[Any]]:
    sample = history.sample[rows]

    def of_sample(values: list[Any]) -> list[Any]:
        return [value if i >= 0 else "" for value, i in zip(values, sample.tolist())]

    labels = history.y[sample].tolist()
    columns = {
        "step": rows.tolist(),
        "epoch": history.epoch[rows].tolist(),
        "sample": (sample + 1).tolist(),
        **{f"x{j}": of_sample(x.tolist()) for j, x in enumerate(history.X[sample].T, 1)},
        "label": of_sample([class_name(y) if isinstance(y, bool) else y for y in labels]),
    }
    if not brief:
        columns["updated"] = history.updated[rows].astype(int).tolist()
        columns["rate"] = [
            rate if row and rate == rate and not history.own_loop else ""
            for rate, row in zip(history.rate[rows].tolist(), rows)
        ]
    if history.rule.dual:
        # A column for every α would be samples × visits. An update changes just one.
        _, alpha, bias = history.log[history.updates[rows]].T.tolist()
        alpha = [value if new else "" for value, new in zip(alpha, history.updated[rows])]
        return columns | {"alpha": alpha, "b": bias}
    for prefix in ("", "working_") if history.reports else ("",):
        states = history.states(rows, working=bool(prefix)).reshape(len(rows), -1)
        columns |= {prefix + name: w for name, w in zip(history.rule.names(), states.T.tolist())}
    return columns
