"""What was recorded. Training and pictures meet here and nowhere else."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..basics import limits
from ..basics.arrays import Bools, Floats, Ints, blocks, read_only
from ..data.features import Space
from ..data.samples import Names, as_features
from ..learners import is_pure
from ..learners.learner import Learner
from ..learners.linear import Penalized
from ..models.model import Model, Scorer, Task
from ..models.planes import Linear
from ..models.reported import Best, Report, Vote
from ..models.votes import Votes
from .log import Log


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """A snapshot: row 0 is the start, then a row for each step. `History` is its public face."""

    sample: Ints
    epoch: Ints
    updated: Bools
    updates: Ints
    rate: Floats  # NaN where the rule did not choose it
    fired: Bools  # the rule acted; for a mistake-driven learner, a mistake
    overflowed: bool  # the next state was not finite
    X: Floats
    held_out: tuple[Floats, Floats] | None
    names: Names
    space: Space
    learner: Learner  # bound to the data
    own_loop: bool  # rows came through `record`, so the rule did not make them
    batches: Mapping[int, Ints]  # the samples of each row that has several
    losses: Floats | None  # as the user recorded them, with NaN for a row that has none
    log: Log
    report: Report | None  # what is shown in place of the working weights

    def __len__(self) -> int:
        return len(self.sample)

    @cached_property
    def model(self) -> Model:
        """What its states mean."""
        voted = isinstance(self.report, Vote)
        return Votes(task=self.task, working=self.working) if voted else self.learner.model

    @cached_property
    def working(self) -> "Run":
        """The same run, showing the weights that the rule works on."""
        return replace(self, report=None) if self.report else self

    @property
    def weighed(self) -> "Run":
        """The run whose states are weights to print: for a vote, the voters."""
        return self.working if isinstance(self.report, Vote) else self

    @property
    def on_mistakes(self) -> bool:
        """Whether a rule of ours made it, one that moves only on a mistake."""
        return self.learner.mistake_driven and is_pure(self.learner) and not self.own_loop

    @property
    def has_loss(self) -> bool:
        """Whether `loss_at` has an answer."""
        return bool(self.learner.loss_formula) or self.losses is not None

    @property
    def lifted(self) -> bool:
        """Whether a feature map takes the samples from a plane into space."""
        widths = self.X.shape[1], self.task.rows.shape[1]
        return isinstance(self.model, Linear) and widths == (2, 4)

    def members(self, row: int) -> Ints:
        """The samples of a row: one, a batch, or none."""
        return self.batches.get(row, self.sample[row, None][self.sample[row, None] >= 0])

    @cached_property
    def visits(self) -> Ints:
        """How many samples have been visited, up to and including each row."""
        sizes = np.ones(len(self), dtype=np.int32)
        for row, samples in self.batches.items():
            sizes[row : row + 1] = len(samples)
        return sizes.cumsum(dtype=np.int32) - 1

    @property
    def task(self) -> Task:
        """The data as the rule saw it."""
        return self.learner.task

    @cached_property
    def y(self) -> NDArray[Any]:
        """Each sample's label."""
        _, targets, classes = self.task
        return targets if classes is None else read_only(classes[self.task.index_of(targets)])

    def row_of(self, updates: Ints) -> Ints:
        """The row in which each of these updates was made."""
        return self.updates.searchsorted(updates.astype(self.updates.dtype))

    def began(self, row: int) -> int:
        """The first row with this row's state, as far as is known. What is cached by it lasts."""
        return row if self.report else int(self.updates.searchsorted(self.updates[row]))

    def state(self, row: int, *, working: bool = False) -> Floats:
        """One row's state."""
        if self.report and not working:
            return read_only(self.report.states(self, np.array([row]))[0])
        return read_only(self.log[int(self.updates[row])])

    def states(self, rows: ArrayLike, *, working: bool = False) -> Floats:
        """`state` for many rows."""
        rows = np.asarray(rows, dtype=np.int32)
        numbers = len(rows) * self.log.last.size
        limits.enforce(numbers, limits.RECORDED_NUMBERS, "weights", "use state(row)")
        if self.report and not working and len(rows):
            return self.report.states(self, rows)
        return self.log.take(self.updates[rows])

    def predict(self, X: ArrayLike, row: int = -1) -> NDArray[Any]:
        """The labels that the model in `row` gives to `X`."""
        scores = self.scorer(as_features(X, self.names, self.X.shape[1]))(self.state(row))
        return scores if self.task.classes is None else self.task.classes[self.model.decide(scores)]

    def scorer(self, X: Floats, *, exact: bool = False) -> Scorer:
        """A function from a state to the scores of these points, given in the user's units.

        Unless `exact`, each may be scaled by a positive factor, which leaves the classes alone.
        """
        with np.errstate(all="ignore"):
            score = self.model.scorer(self.space.rows(X), exact or self.model.regression)
        return np.errstate(all="ignore")(score)

    def errors_at(self, rows: ArrayLike, *, working: bool = False, held_out: bool = False) -> Ints:
        """How many training or held-out samples `predict` gets wrong in these rows."""
        if working and self.report:
            return self.working.errors_at(rows, held_out=held_out)
        if self.model.regression:
            raise ValueError("a regression has no misclassified samples; use loss_at")
        X, targets = self._part(held_out)
        truth, score, decide = self.task.index_of(targets), self.scorer(X), self.model.decide
        return self._series(rows, len(X), lambda w: (decide(score(w)) != truth).sum(-1))

    def loss_at(self, rows: ArrayLike, *, held_out: bool = False) -> Floats:
        """The learner's mean loss, penalty included, in these rows; or the recorded one."""
        if self.losses is not None and not held_out:
            given = np.flatnonzero(~np.isnan(self.losses))  # a row without one has the last before
            places = given.searchsorted(np.asarray(rows) % len(self), "right") - 1
            return self.losses[given[places.clip(0)]]
        if self.own_loop and not self.learner.loss_formula:
            raise ValueError("this loop has no loss; pass loss= to record")
        return self._series(rows, len(self._part(held_out)[0]), self.loss_of(held_out))

    def loss_of(self, held_out: bool = False) -> Scorer:
        """A function from a state, or a stack of linear ones, to the mean loss."""
        X, y = self._part(held_out)
        score, learner = self.scorer(X, exact=True), self.learner

        @np.errstate(all="ignore")
        def loss(w: Floats) -> Floats:
            penalty = learner.penalty(w) if isinstance(learner, Penalized) else 0
            return learner.loss(score(w), y).mean(axis=-1) + penalty

        return loss

    def _part(self, held_out: bool) -> tuple[Floats, Floats]:
        if not held_out:
            return self.X, self.task.targets
        if self.held_out is None:
            raise ValueError("this run has no held-out samples; pass held_out= to fit")
        return self.held_out

    def _series(
        self, rows: ArrayLike, samples: int, measure: Callable[[Floats], Any]
    ) -> NDArray[Any]:
        """Measure each distinct state once, a block at a time, never all samples × all visits."""
        rows = np.asarray(rows)
        same = self.updates[rows] if isinstance(self.report, Best | None) else rows % len(self)
        _, first, spread = np.unique(same, return_index=True, return_inverse=True)
        if isinstance(self.model, Linear):
            parts = blocks(rows[first], max(samples, self.log.last.size))
            states = (self.states(part) for part in parts)
        else:
            states = (self.state(row) for row in rows[first])
        return np.hstack(list(map(measure, states)))[spread]
