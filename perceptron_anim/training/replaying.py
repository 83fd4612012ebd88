"""Weights that were saved earlier: an array, a list, a table, or this package's own trace."""

import os
import re
from typing import Any

import numpy as np

from ..basics.arrays import Floats, plain
from ..data.ones import as_bias
from ..data.tables.numerals import read_numbers
from ..data.tables.sources import read_table
from ..data.tables.table import Table, fold, listing
from ..models.dual import Dual
from ..models.planes import Linear
from .watching import Watch

_BIAS = re.compile(r"b|bias|intercept|(w|theta|θ|beta)_?0")
_COUNTER = re.compile(r"|step|iter(ation)?|update|index|t|k|n|unnamed: 0")
_EXTRAS = ("epoch", "sample", "loss", "rate")


def replay(watch: Watch, log: Any, bias: str, X: Floats) -> str:
    """Add the log's rows, the first as the start unless there is one. Returns its file, if any."""
    journal, file = watch.journal, ""
    extras: dict[str, Floats] = {}
    if isinstance(log, str | os.PathLike) or hasattr(log, "columns") or hasattr(log, "read"):
        table = read_table(log, None, None, ["step", "epoch"])
        names, file = [fold(column.name) for column in table.columns], table.file
        extras = {name: _numbers(table, names.index(name)) for name in _EXTRAS if name in names}
        if "updated" in names and "label" in names:
            states, watch.begun = _of_trace(watch, table, names, extras, X), False
        else:
            extras.pop("sample", None)  # which may count from 0 or from 1
            kept = [
                k
                for k, name in enumerate(names)
                if name not in _EXTRAS and not (table.headed and _COUNTER.fullmatch(name))
            ]
            biases = [place for place, k in enumerate(kept) if _BIAS.fullmatch(names[k])]
            values = np.column_stack(read_numbers(table, [table.columns[k] for k in kept]))
            # Weights numbered from 0 may well have a bias of another name beside them.
            named = [place for place in biases if names[kept[place]][-1] != "0"] or biases
            states = _fitted(watch, values, named[0] if len(named) == 1 else bias)
    else:
        states = _fitted(watch, _array(log), bias)
    first = int(not (watch.begun or journal.visits))
    journal.make_room(len(states))
    if first:
        watch.begin(states[0])
    count, states = len(states) - first, states[first:]
    samples, epochs, losses, rates = (
        extras[name][first:] if name in extras else np.full(count, np.nan)
        for name in ("sample", "epoch", "loss", "rate")
    )
    visited, counted = np.nan_to_num(samples).astype(int) - 1, np.nan_to_num(epochs).astype(int)
    counted += "sample" not in extras and counted.any() and not counted[0]  # it counts from 0
    if isinstance(journal.learner.model, Linear):
        for before, state, sample in zip([journal.log.last, *states], states, visited.tolist()):
            watch.noted(state, before, sample)
    fired = np.ones(count, bool)
    journal.add(visited, counted, fired, states, rates, losses if "loss" in extras else None)
    return file


def _array(log: Any) -> Floats:
    """Rows of numbers. One may also be a pair of weights and bias."""
    try:
        rows = [plain(row) for row in log]
        if (
            rows
            and isinstance(rows[0], tuple | list)
            and len(rows[0]) == 2
            and np.ndim(plain(rows[0][0]))
        ):
            rows = [np.column_stack([np.atleast_2d(plain(w)), np.ravel(plain(b))]) for w, b in rows]
        return np.array(rows, dtype=float).reshape(len(rows), -1)
    except (TypeError, ValueError):
        raise ValueError(
            "a log must have a row of numbers for each step, all of one length"
        ) from None


def _fitted(watch: Watch, values: Floats, bias: str | int) -> Floats:
    """The log as states, with each bias moved to the end."""
    shape, model = watch.journal.log.shape, watch.journal.learner.model
    *classes, width = shape
    size = int(np.prod(shape))
    if values.shape[1] == size:
        at = {"first": 0, "last": width - 1}.get(bias, bias) if watch.ones is None else watch.ones  # type: ignore[arg-type]
        states = as_bias(values.reshape(-1, *shape), int(at))
    elif not model.has_bias and values.shape[1] == size - size // width:
        states = np.insert(values.reshape(-1, *classes, width - 1), width - 1, 0, axis=-1)
    else:
        rows = model.task.rows
        raise ValueError(
            f"the log has shape {values.shape}, but data of shape {rows[:, :-1].shape} needs "
            f"{size} numbers in each row: {listing(model.names(), 8)}. "
            "With no bias, use fit_bias=False"
        )
    if states[..., -1].any() and not model.has_bias:
        raise ValueError("the log has a bias, but the bias is off")
    return states


def _numbers(table: Table, at: int) -> Floats:
    """A column, with NaN where a cell is empty."""
    column = table.columns[at]
    if column.numbers is not None:
        return column.numbers.astype(float)
    try:
        return np.array([cell.replace(",", ".") or "nan" for cell in column.cells], dtype=float)
    except ValueError as error:
        raise ValueError(f"in the log's column {column}: {error}") from None


def _of_trace(
    watch: Watch, table: Table, names: list[str], extras: dict[str, Floats], X: Floats
) -> Floats:
    """The working states of a trace, which must be of this data and this kind of learner."""
    learner = watch.journal.learner
    if "run" in names:
        raise ValueError("this trace compares several runs; keep the rows of one, and drop 'run'")
    visited, samples = extras["sample"] > 0, extras["sample"].astype(int) - 1
    inputs = [k for k, name in enumerate(names) if re.fullmatch(r"x\d+", name)]
    seen = np.column_stack([_numbers(table, k) for k in inputs])[visited]
    if (
        seen.shape[1] != X.shape[1]
        or samples.max() >= len(X)
        or not np.allclose(seen, X[samples[visited]], 1e-6, 1e-12)
    ):
        shape = (int(samples.max()) + 1, len(inputs))
        raise ValueError(
            f"the trace is of other samples, of shape {shape}, than these of shape {X.shape}"
        )
    prefix = "working_" * bool(
        learner.reports and any(name.startswith("working_") for name in names)
    )
    dual = isinstance(learner.model, Dual)
    wanted = ["alpha", "b"] if dual else [fold(prefix + name) for name in learner.model.names()]
    found = [
        name
        for name in names[names.index("rate") + 1 :]
        if name.startswith(prefix) and name != "loss"
    ]
    if found != wanted:
        raise ValueError(
            f"the trace has the weights {listing(found, 8)}, and a {learner.name} has "
            f"{listing(wanted, 8)}; replay it with the learner and the features that made it"
        )
    values = np.column_stack([_numbers(table, names.index(name)) for name in wanted])
    if not dual:
        return values.reshape(-1, *watch.journal.log.shape)
    watch.journal.make_room(len(values))
    states = np.zeros((len(values), len(X) + 1))
    states[np.arange(len(values)), samples] = np.nan_to_num(values[:, 0])
    states = np.maximum.accumulate(states)  # an α only grows
    states[:, -1] = values[:, 1]
    return states
