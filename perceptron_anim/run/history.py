"""What was recorded. Training and drawing meet here and nowhere else."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..basics import limits
from ..basics.arrays import Bools, Floats, Growing, Ints, blocks, read_only
from ..data.features import Space
from ..data.samples import Names, as_features
from ..learners.learner import Learner


@dataclass
class Reported:
    """The reported states worked out so far. A run's snapshots share it, so none starts over."""

    states: Growing
    carried: Any = None


@dataclass(frozen=True, eq=False, repr=False)
class History:
    """A read-only run: row 0 is the start, then one row for each sample visit."""

    sample: Ints
    """The index of the sample visited; -1 in row 0."""
    epoch: Ints
    """The pass over the data, from 1; 0 in row 0."""
    updated: Bools
    """Whether the visit changed the working weights."""
    updates: Ints
    """How many updates there have been, up to and including each row."""
    rate: Floats
    """The learning rate at each visit."""
    diverged: bool
    """Whether the run stopped because its next state was not finite."""
    X: Floats
    """The samples, in the user's units."""
    held_out: tuple[Floats, Floats] | None
    names: Names
    space: Space
    learner: Learner  # as the user gave it
    rule: Learner  # bound to the data
    fired: Bools  # the rule acted; for a mistake-driven learner, a mistake
    log: Floats  # the start and each update, packed by the rule
    own_loop: bool  # rows came through `record`, so the rule did not make them
    reported: Reported

    def __len__(self) -> int:
        return len(self.sample)

    def __repr__(self) -> str:
        if self.rule.regression:
            standing = f"loss {self.loss_at([-1])[0]:.4g}"
        else:
            standing = f"{self.errors_at([-1])[0]:,} of {len(self.X):,} misclassified"
        outcome = "diverged" if self.diverged else "not " * (not self.converged) + "converged"
        counts = f"visits {len(self) - 1:,}, updates {len(self.log) - 1:,}"
        return f"<{self.learner.title}: {counts}, {standing}, {outcome}>"

    @property
    def classes(self) -> NDArray[Any] | None:
        """The labels, with the positive one last; None in regression."""
        return self.rule.task.classes

    @cached_property
    def y(self) -> NDArray[Any]:
        """Each sample's label."""
        targets = self.rule.task.targets
        return targets if self.classes is None else read_only(self.classes[self.index_of(targets)])

    @cached_property
    def weights(self) -> Floats:
        """The reported model's weights, in the space it trains in. For a kernel, every α."""
        return self._every_state[..., :-1]

    @cached_property
    def bias(self) -> Floats:
        """The reported model's bias."""
        if self.rule.dual:  # spares it an α for every sample in every row
            return read_only(self.log[:, -1][self.updates])
        return self._every_state[..., -1]

    @property
    def alpha(self) -> Floats:
        """A kernel perceptron's final α for each sample."""
        if not self.rule.dual:
            raise AttributeError(f"only a kernel perceptron has alpha, not a {self.learner.title}")
        return self.state(-1)[:-1]

    @cached_property
    def errors(self) -> Ints:
        """How many samples `predict` gets wrong in each row."""
        # Unless another model is reported, only an update changes the count.
        rows = np.arange(len(self)) if self.reports else np.append(0, np.flatnonzero(self.updated))
        counts = np.concatenate([self.errors_at(part).astype(np.int32) for part in blocks(rows, 1)])
        return read_only(counts if self.reports else counts[self.updates])

    @cached_property
    def converged(self) -> bool:
        """Whether training has nothing left to do.

        For a mistake-driven learner, no sample would be a mistake now. For the others, the
        steps of the last whole epoch cancelled, and moved the weights by under 0.01%.
        """
        rule, w, count = self.rule, self.state(-1, working=True), len(self.X)
        if self.diverged:
            return False
        if not rule.mistake_driven:
            if len(self) <= count or len(np.unique(self.sample[-count:])) < count:
                return False
            path = self.log[self.updates[-1 - count] :]
            with np.errstate(all="ignore"):
                net, travelled = np.abs(w - path[0]).sum(), np.abs(np.diff(path, axis=0)).sum()
                # A tiny rate also moves them little, but all one way.
                return bool(
                    np.inf > travelled
                    and net <= min(1e-4 * np.abs(w).sum(), 0.01 * travelled + 1e-12)
                )
        if self.errors_at([-1], working=True)[0]:
            return False
        if not rule.minds_ties:
            return True
        w, xs = rule.operands(w, np.arange(count))
        with np.errstate(all="ignore"):
            return all(rule.update(w, x, y, 1.0) is None for x, y in zip(xs, rule.task.targets))

    @property
    def reports(self) -> bool:
        """Whether the reported model is another than the working one."""
        return self.learner.reports

    def state(self, row: int, *, working: bool = False) -> Floats:
        """One row's weights and then its bias. For a kernel, each sample's α and then b."""
        if self.reports and not working:
            return self._reported[row]
        return self.rule.unpack(self.log[: self.updates[row] + 1])

    def states(self, rows: ArrayLike, *, working: bool = False) -> Floats:
        """`state` for many rows."""
        rows = np.asarray(rows)
        if self.reports and not working:
            return self._reported[rows]
        if self.rule.linear:
            return self.log[self.updates[rows]]
        limits.enforce(
            len(rows) * self.state(0).size, limits.RECORDED_NUMBERS, "weights", "use state(row)"
        )
        return np.array([self.state(row, working=True) for row in rows])

    def predict(self, X: ArrayLike, row: int = -1) -> NDArray[Any]:
        """The labels that the model in `row` gives to `X`."""
        scores = self.scorer(as_features(X, self.names, self.X.shape[1]))(self.state(row))
        return scores if self.classes is None else self.classes[self.rule.decide(scores)]

    def scorer(self, X: Floats, *, exact: bool = False) -> Callable[[Floats], Floats]:
        """A function from a state to the scores of these points, given in the user's units.

        Unless `exact`, each may be scaled by a positive factor, which leaves the classes alone.
        """
        with np.errstate(all="ignore"):
            score = self.rule.scorer(self.space.rows(X), exact or self.rule.regression)

        def scores(w: Floats) -> Floats:
            with np.errstate(all="ignore"):
                return score(w)

        return scores

    def index_of(self, targets: Floats) -> Ints:
        """Each target's position in `classes`."""
        return (targets if self.rule.task.multiclass else targets > 0).astype(np.int8)

    def errors_at(self, rows: ArrayLike, *, working: bool = False, held_out: bool = False) -> Ints:
        """`errors` for these rows only, on the training or the held-out samples."""
        if self.classes is None:
            raise ValueError("a regression has no misclassified samples; use loss_at")
        X, targets = self._part(held_out)
        truth, score = self.index_of(targets), self.scorer(X)
        return self._series(
            rows, len(X), working, lambda w: (self.rule.decide(score(w)) != truth).sum(axis=-1)
        )

    def loss_at(self, rows: ArrayLike, *, held_out: bool = False) -> Floats:
        """The learner's mean loss, penalty included, in these rows."""
        return self._series(rows, len(self._part(held_out)[0]), False, self.loss_of(held_out))

    def loss_of(self, held_out: bool = False) -> Callable[[Floats], Floats]:
        """A function from a state, or a stack of linear ones, to the mean loss."""
        X, y = self._part(held_out)
        score = self.scorer(X, exact=True)

        def loss(w: Floats) -> Floats:
            with np.errstate(all="ignore"):
                return self.rule.loss(score(w), y).mean(axis=-1) + self.rule.penalty(w)

        return loss

    def _part(self, held_out: bool) -> tuple[Floats, Floats]:
        if not held_out:
            return self.X, self.rule.task.targets
        if self.held_out is None:
            raise ValueError("this run has no held-out samples; pass held_out= to fit")
        return self.held_out

    def _series(
        self, rows: ArrayLike, samples: int, working: bool, measure: Callable[[Floats], Any]
    ) -> NDArray[Any]:
        """Measure each distinct state once, a block at a time, never all samples × all visits."""
        rows = np.asarray(rows)
        same = self.updates[rows] if working or not self.reports else rows
        _, first, spread = np.unique(same, return_index=True, return_inverse=True)
        if self.rule.linear:
            states = (self.states(part, working=working) for part in blocks(rows[first], samples))
        else:
            states = (self.state(row, working=working) for row in rows[first])
        return np.hstack(list(map(measure, states)))[spread]

    @cached_property
    def _every_state(self) -> Floats:
        if self.reports:
            return self._reported
        return read_only(self.states(np.arange(len(self), dtype=np.int32)))

    @cached_property
    def _reported(self) -> Floats:
        known = self.reported
        for rows in blocks(np.arange(len(known.states), len(self)), 1):
            w, errors = self.states(rows, working=True), partial(self.errors_at, rows, working=True)
            states, known.carried = self.learner.report(rows, w, errors, known.carried)
            known.states.extend(states)
        return known.states.values[: len(self)]
