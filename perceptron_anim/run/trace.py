"""A run as a table of steps."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ..basics.arrays import blocks
from ..basics.rounding import residue_of
from ..data.labels import class_name
from .log import DualLog
from .record import Run
from .timeline import stops


def table(
    runs: Sequence[Run], labels: Sequence[str], brief: bool
) -> tuple[list[str], Iterator[list[Any]]]:
    """Column names and rows: every visit, or with `brief` the start and the updates."""
    heads = [list(_columns(run, np.arange(1), brief)) for run in runs]
    names = list(dict.fromkeys(name for head in heads for name in head))
    if len(runs) > 1:
        names.insert(0, "run")

    def rows() -> Iterator[list[Any]]:
        for run, label in zip(runs, labels):
            for block in blocks(stops(run, "update" if brief else "sample"), len(names)):
                columns = {"run": [label] * len(block), **_columns(run, block, brief)}
                yield from map(list, zip(*(columns.get(name, [""] * len(block)) for name in names)))

    return names, rows()


def _columns(run: Run, rows: Any, brief: bool) -> dict[str, list[Any]]:
    sample = run.sample[rows]

    def of_sample(values: list[Any]) -> list[Any]:
        return [value if i >= 0 else "" for value, i in zip(values, sample.tolist())]

    X = run.X[sample]
    if brief:
        X[np.abs(X) < residue_of(run.X[:: len(run.X) // 100 + 1])] = 0
    labels = run.y[sample].tolist()
    columns = {
        "step": rows.tolist(),
        "epoch": run.epoch[rows].tolist(),
        "sample": (sample + 1).tolist(),
        **{f"x{j}": of_sample(x.tolist()) for j, x in enumerate(X.T, 1)},
        "label": of_sample([class_name(y) if isinstance(y, bool) else y for y in labels]),
    }
    if not brief:
        columns["updated"] = run.updated[rows].astype(int).tolist()
        columns["rate"] = [
            rate if row and rate == rate and not run.own_loop else ""
            for rate, row in zip(run.rate[rows].tolist(), rows)
        ]
    if isinstance(run.log, DualLog):
        # A column for every α would be samples × visits. An update changes just one.
        alpha, bias = run.log.changes(run.updates[rows]).T.tolist()
        alpha = [value if new else "" for value, new in zip(alpha, run.updated[rows])]
        return columns | {"alpha": alpha, "b": bias}
    for prefix in ("", "working_") if run.report else ("",):
        states = run.states(rows, working=bool(prefix)).reshape(len(rows), -1)
        columns |= {prefix + name: w for name, w in zip(run.model.names(), states.T.tolist())}
    return columns
