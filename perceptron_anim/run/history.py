"""The public face of a run."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..basics import limits
from ..basics.arrays import Bools, Floats, Ints, blocks, read_only
from ..data.ones import as_given
from ..models.layers import Layers
from ..models.outside import Outside
from ..models.planes import Linear
from .bound import Separator, best_separator
from .log import DualLog
from .record import Run
from .verdict import outcome


class History:
    """A read-only run: row 0 is the start, then a row for each visit or batch."""

    sample: Ints
    """The index of the sample visited; -1 in row 0, for a batch, or where it is not known."""
    epoch: Ints
    """The pass over the data, from 1; 0 in row 0, and where there are no passes."""
    updated: Bools
    """Whether the visit changed the working weights."""
    updates: Ints
    """How many updates there have been, up to and including each row."""
    rate: Floats
    """The learning rate at each visit."""
    X: Floats
    """The samples, in the user's units."""
    classes: NDArray[Any] | None
    """The labels, with the positive one last; None in regression."""
    reports: bool
    """Whether the reported model is another than the working one."""

    def __init__(self, run: Run) -> None:
        self._run, self.classes, self.reports = run, run.task.classes, bool(run.report)
        for name in ("sample", "epoch", "updated", "updates", "rate", "X"):
            setattr(self, name, getattr(run, name))
        if run.names.ones is not None:
            self.X = read_only(np.insert(run.X, run.names.ones, 1, axis=1))

    def __len__(self) -> int:
        return len(self._run)

    def __repr__(self) -> str:
        if self.classes is None:
            standing = f"loss {self.loss_at([-1])[0]:.4g}"
        else:
            standing = f"{self.errors_at([-1])[0]:,} of {len(self.X):,} misclassified"
        counts = f"visits {len(self) - 1:,}, updates {self.updates[-1]:,}"
        ones = self._run.names.ones
        bias = "" if ones is None else f"; column {ones + 1} is the bias input"
        name = "Your loop" if self._run.own_loop else self._run.learner.name
        return f"<{name}: {counts}, {standing}, {self.verdict}{bias}>"

    @property
    def y(self) -> NDArray[Any]:
        """Each sample's label."""
        return self._run.y

    @cached_property
    def weights(self) -> Floats:
        """The reported model's weights, in the space it trains in. For a kernel, every α."""
        return read_only(self.states(np.arange(len(self), dtype=np.int32))[..., :-1])

    @cached_property
    def bias(self) -> Floats:
        """The reported model's bias."""
        log = self._run.log
        if isinstance(log, DualLog):  # spares it an α for every sample in every row
            return read_only(log.changes(self.updates)[:, -1])
        parts = blocks(np.arange(len(self), dtype=np.int32), log.last.size)
        return read_only(np.concatenate([self.states(rows)[..., -1].copy() for rows in parts]))

    @property
    def alpha(self) -> Floats:
        """A kernel perceptron's final α for each sample."""
        if not isinstance(self._run.log, DualLog):
            raise AttributeError("only a kernel perceptron has alpha")
        return self.state(-1)[:-1]

    @cached_property
    def errors(self) -> Ints:
        """How many samples `predict` gets wrong in each row."""
        parts = blocks(np.arange(len(self), dtype=np.int32), 1)
        return read_only(np.concatenate([self.errors_at(rows).astype(np.int32) for rows in parts]))

    @cached_property
    def verdict(self) -> str:
        """ "converged", "not converged", "settled", "stalled", "stopped" or "diverged"."""
        return outcome(self._run).replace("_", " ")

    @property
    def converged(self) -> bool:
        """Whether training has nothing left to do: the verdict is converged or settled."""
        return self.verdict in ("converged", "settled")

    @property
    def diverged(self) -> bool:
        """Whether the weights ran away, or the run stopped as its next state was not finite."""
        return self.verdict == "diverged"

    def state(self, row: int, *, working: bool = False) -> Floats:
        """One row's weights and then its bias. For a kernel, each sample's α and then b."""
        return self._as_given(self._run.weighed.state(row, working=working))

    def states(self, rows: ArrayLike, *, working: bool = False) -> Floats:
        """`state` for many rows."""
        return self._as_given(self._run.weighed.states(rows, working=working))

    def _as_given(self, states: Floats) -> Floats:
        run = self._run.weighed
        if isinstance(run.model, Outside):
            raise ValueError(
                "this model is not linear, so its history has predictions but no weights"
            )
        if run.names.ones is None or run.space.features or not isinstance(run.model, Linear):
            return states
        return as_given(states, run.names.ones)

    def batch(self, row: int) -> Ints:
        """The samples of a row: one, those of its batch, or none."""
        return read_only(self._run.members(row % len(self)))

    def layers(self, row: int = -1) -> tuple[Floats, Floats, float]:
        """A network's hidden weights, a row ending in its bias for each unit; then v; then b."""
        if not isinstance(model := self._run.model, Layers):
            raise ValueError(f"only a Network has layers, not {self._run.learner.name}")
        return model.split(self.state(row))

    @cached_property
    def separator(self) -> Separator | None:
        """The best separator: w* as `state`, γ as `margin`, R as `radius`; or None."""
        return best_separator(self._run)

    def predict(self, X: ArrayLike, row: int = -1) -> NDArray[Any]:
        """The labels that the model in `row` gives to `X`."""
        return self._run.predict(X, row)

    def errors_at(self, rows: ArrayLike, *, working: bool = False, held_out: bool = False) -> Ints:
        """`errors` for these rows only, on the training or the held-out samples."""
        return self._run.errors_at(rows, working=working, held_out=held_out)

    def loss_at(self, rows: ArrayLike, *, held_out: bool = False) -> Floats:
        """The learner's mean loss, penalty included, in these rows."""
        return self._run.loss_at(rows, held_out=held_out)


def run_of(source: Any) -> Run:
    """What lies behind a recorder or a history."""
    history = getattr(source, "history", source)
    if not isinstance(history, History):
        raise ValueError(f"expected a recorder or a history, not {type(source).__name__}")
    return history._run


def as_runs(sources: Sequence[Any]) -> list[Run]:
    """`run_of` each."""
    if not sources:
        raise ValueError("give at least one recorder or history")
    limits.enforce(len(sources), limits.RUNS, "runs")
    return list(map(run_of, sources))
