"""A user's own loop: its weights or its model as rows, and what its steps reveal of its rule."""

import copy
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from ..basics import checks, limits
from ..basics.arrays import Floats, Ints, plain
from ..basics.rounding import cleared, dot
from ..data.ones import as_bias
from ..learners.estimator import Estimator
from ..learners.learner import Learner
from ..learners.multiclass import contest
from ..models.outside import Outside, as_linear, logit
from ..models.planes import Linear
from ..models.snapshots import Snapshot, probes, snapshot
from .journal import Journal


class Watch:
    """Adds rows that no rule of ours made to a journal."""

    def __init__(self, journal: Journal, ones: int | None) -> None:
        self.journal, self.ones, self.threshold = journal, ones, 0.0
        self.begun = False  # whether row 0 is the user's own
        self._only_on_mistakes = True
        self._spared: set[float] = set()  # labels that it left alone on the line
        self._largest: Any = 0.0  # of each weight
        self._snapshots: list[Snapshot] = []  # of the start and each update, if a model is recorded
        self._first_outputs: Any = None
        self._linear, self._soft, self._epoch_shift = True, False, -1

    @cached_property
    def _probes(self) -> Floats:
        return probes(self.journal.learner.task.rows[:, :-1])

    def set_threshold(self, threshold: float) -> None:
        """The output above which the user's model means the positive class."""
        if self.journal.learner.regression or self.journal.learner.task.multiclass:
            raise ValueError("a threshold is for two classes")
        self.threshold = threshold

    def begin(self, state: Floats) -> None:
        """Make this row 0."""
        if not np.isfinite(state).all():
            raise ValueError(f"the starting weights must be finite, not {state.tolist()}")
        self.journal.restart(state)
        self.begun, self._largest = True, np.abs(state)

    def weights(self, weights: Any, bias: Any) -> Floats:
        """A user's weights and bias, as a state."""
        learner, state = self.journal.learner, np.empty_like(self.journal.log.last)
        # An estimator keeps weights of its own, and would not go on from these.
        if not isinstance(learner.model, Linear) or isinstance(learner, Estimator):
            raise ValueError(
                f"weights of your own need a built-in linear learner, not {learner.name}"
            )
        if self._snapshots:
            raise ValueError("this run has recorded a model, so record the model in every step")
        if any(np.asarray(plain(part)).dtype.kind not in "biuf" for part in (weights, bias)):
            raise ValueError(f"weights and bias must be numbers, not {weights!r} and {bias!r}")
        w, b = np.array(plain(weights), dtype=float), np.array(plain(bias), dtype=float)
        shape = state[..., :-1].shape
        if b.size not in (1, state[..., -1].size):
            raise ValueError(f"bias must have shape {shape[:-1]}, not {b.shape}")
        if self.ones is not None and w.size == state.size:
            moved = as_bias(w.reshape(state.shape), self.ones)
            w, b = moved[..., :-1], b.squeeze() + moved[..., -1]
        if np.squeeze(w).shape != np.squeeze(state[..., :-1]).shape:
            raise ValueError(f"weights must have shape {shape}, with the bias apart, not {w.shape}")
        if (b.any() or self.threshold) and not learner.model.has_bias:
            raise ValueError(
                f"the bias is off, so it and any threshold must be 0, not {b.tolist()}"
            )
        state[..., :-1], state[..., -1] = w.reshape(shape), b.squeeze()
        return state

    def model(self, model: Any, recorder: object) -> tuple[Floats, Snapshot]:
        """A snapshot of a user's model, and its state. The first is also row 0."""
        journal, task, kept = self.journal, self.journal.learner.task, self._snapshots
        if not kept and (journal.visits or journal.learner.reports):
            raise ValueError(
                "to record a model, start a plain TrainingRecorder and record only that"
            )
        taken = snapshot(model, kept[-1] if kept else None, recorder)
        taken.ones = self.ones
        if taken.numbers is not None:
            limits.enforce(
                len(kept) * taken.numbers.size, limits.RECORDED_NUMBERS, "recorded weights"
            )
        if not kept:
            self._first_outputs = self._tried(taken)
        linear = self._linear and isinstance(journal.learner.model, Linear)
        with np.errstate(all="ignore"):
            found = as_linear(taken, task, self._probes) if linear else None
        if found:
            state, self._soft = found
        elif taken.numbers is not None and kept and not np.isfinite(taken.numbers).all():
            state = np.full_like(journal.log.last, np.nan)
        else:
            if kept and taken.numbers is None:
                self._refuse_drift()
            if kept and self._linear:  # it only seemed so, as from a start of zeros
                journal.renumber()
            same = bool(kept) and taken.equals(kept[-1])
            state, self._linear = np.array([len(kept) - same], dtype=float), False
        if not kept:
            self.begin(state)
            kept.append(taken)
        return state, taken

    @np.errstate(all="ignore")
    def _tried(self, taken: Snapshot) -> Any:
        try:
            return taken(self._probes).astype(str)
        except Exception as error:  # the user's own code, which may raise anything
            raise ValueError(
                f"the {type(taken.model).__name__} must take an array of points, here of shape "
                f"{self._probes.shape}, and give a row of outputs for each; it failed: {error}"
            ) from error

    def _refuse_drift(self) -> None:
        if not np.array_equal(self._tried(first := self._snapshots[0]), self._first_outputs):
            raise ValueError(
                f"a copy of the {type(first.model).__name__} no longer gives the outputs that it "
                "gave; keep all its weights in its own attributes, and its outputs free of chance"
            )

    def add(
        self,
        state: Floats,
        samples: Ints | None,
        epoch: Any = None,
        loss: Any = None,
        taken: Snapshot | None = None,
    ) -> None:
        """One row. With no samples it is a step on them all, and so an epoch."""
        journal, before = self.journal, self.journal.log.last
        count = len(journal.learner.task.rows)
        journal.make_room(1)
        if epoch is None:
            epoch = journal.last_epoch + 1 if samples is None else journal.seen // count + 1
        else:
            epoch = checks.whole(
                "epoch", plain(epoch), journal.last_epoch - max(0, self._epoch_shift)
            )
            if self._epoch_shift < 0:  # `range` counts from 0, and pictures from 1
                self._epoch_shift = int(epoch == 0)
            epoch += self._epoch_shift
        if loss is not None:
            if np.size(loss := plain(loss)) != 1 or np.asarray(loss).dtype.kind not in "iuf":
                raise ValueError(f"loss must be one number, not {loss!r}")
            state = state if np.isfinite(loss := float(np.ravel(loss)[0])) else state * np.nan
        if self._linear:
            state = self.noted(
                state, before, samples[0] if samples is not None and len(samples) == 1 else -1
            )
        updates = len(journal.log)
        batch, losses = np.empty(0, int) if samples is None else samples, np.array([loss], float)
        journal.add_batches(
            [batch], epoch, [0], state[None], np.full(1, np.nan), None if loss is None else losses
        )
        self._snapshots += [taken] if taken and len(journal.log) > updates else []

    @np.errstate(all="ignore")
    def noted(self, state: Floats, before: Floats, sample: int) -> Floats:
        """Learn from one step, and return its state without the residue that the loop keeps."""
        self._largest = np.maximum(self._largest, np.abs(state))
        state, (rows, targets, classes) = cleared(state, self._largest), self.journal.learner.task
        margin, y, moved = np.inf, targets[sample], (state != before).any()
        if sample >= 0 and state.ndim > 1:
            _, margin = contest(before, rows[sample], int(y))
        elif sample >= 0 and classes is not None:
            margin = y * dot(before, rows[sample], self.threshold)
        self._only_on_mistakes &= not (moved and margin > 0)
        self._spared |= {y} if margin == 0 and not moved and state.ndim == 1 else set()
        return state

    def described(self) -> Learner:
        """The learner, less all that it would claim of a rule that never ran."""
        seen = copy.copy(self.journal.learner)
        seen.rule, seen.mistake_driven = "", self._only_on_mistakes and self._linear
        seen.loss_formula *= seen.regression
        if not self._linear:
            seen.model = Outside(
                task=seen.task, snapshots=self._snapshots, threshold=self.threshold
            )
            return seen
        bar = float(logit(self.threshold)) if self._soft and self.threshold else self.threshold
        seen.model = replace(seen.model, threshold=bar)
        if self._soft and not (bar or seen.task.multiclass):
            seen.model = replace(seen.model, shading="probability")
        if len(self._spared) == 1:
            seen.model = replace(seen.model, tie="positive" if 1 in self._spared else "negative")
        return seen
