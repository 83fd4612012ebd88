"""Every visit at full precision. Its columns are a stored format, and no notation changes them."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from ..basics.arrays import Ints
from ..data.labels import class_name
from ..models.outside import Outside
from .log import DualLog
from .record import Run

type Columns = dict[str, list[Any]]


def where_known(samples: Ints, values: Sequence[Any]) -> list[Any]:
    """A column about each row's sample, blank in a row that has none."""
    return [value if i >= 0 else "" for value, i in zip(values, samples.tolist())]


def columns(run: Run, rows: Ints) -> tuple[Columns, Columns]:
    """For these rows, what was given of each step, and what came of it."""
    sample, run = run.sample[rows], run.weighed
    of_sample = partial(where_known, sample)
    labels = run.y[sample].tolist()
    given = {
        "step": rows.tolist(),
        "epoch": run.epoch[rows].tolist(),
        "sample": (sample + 1).tolist(),
        **{f"x{j}": of_sample(x.tolist()) for j, x in enumerate(run.X[sample].T, 1)},
        "label": of_sample([class_name(y) if isinstance(y, bool) else y for y in labels]),
    }
    rates = zip(run.rate[rows].tolist(), rows)
    results = {
        "updated": run.updated[rows].astype(int).tolist(),
        "rate": [rate if row and rate == rate else "" for rate, row in rates],
    }
    if run.losses is not None:
        results["loss"] = [loss if loss == loss else "" for loss in run.losses[rows].tolist()]
    if isinstance(run.model, Outside):
        return given, results
    if isinstance(run.log, DualLog):
        # A column for every α would be samples × visits. An update changes just one.
        alpha, bias = run.log.changes(run.updates[rows]).T.tolist()
        alpha = [value if new else "" for value, new in zip(alpha, run.updated[rows])]
        return given, results | {"alpha": alpha, "b": bias}
    for prefix in ("", "working_") if run.report else ("",):
        states = run.states(rows, working=bool(prefix)).reshape(len(rows), -1)
        results |= {prefix + name: w for name, w in zip(run.model.names(), states.T.tolist())}
    return given, results
