"""The stateful recorder: feeds samples to a learner and keeps a row for every visit."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..basics import checks, limits
from ..basics.arrays import Floats, Growing, Ints, plain, read_only
from ..data.features import DEGREES, FeatureMap, Space
from ..data.labels import Rest, find_classes, marked_positive
from ..data.samples import Names, as_features, as_labels, as_targets
from ..data.split import hold_out
from ..learners.estimator import Estimator
from ..learners.learner import Learner
from ..learners.perceptron import Perceptron
from ..models.model import Task
from ..models.reported import Best, Mean
from ..run.history import History
from ..run.record import Run
from .journal import Journal
from .watching import Habits, as_state

_EPOCHS = 100


@dataclass
class _Progress:
    """Everything that `fit` and `start` replace at once, so that a refusal loses nothing."""

    journal: Journal
    X: Growing
    rows: Growing
    targets: Growing
    names: Names
    space: Space
    held_out: tuple[Floats, Floats] | None
    unsplit: tuple[Floats, Floats] | None  # the data as given, if part of it was held out
    report: Best | Mean | None
    epoch: int = 0
    next_sample: int = 0
    habits: Habits | None = None  # once rows have come through `record`


class TrainingRecorder:
    """Trains a learner one sample at a time and records every visit.

    Args:
        learner: One of this package's learners, or a scikit-learn linear estimator with
            `partial_fit`. The default is `Perceptron()`. The object is never changed.
        features: "quadratic", "cubic", or a function from an array of samples to an array of
            features. The picture stays in the original plane.
        standardize: Train on features with mean 0 and deviation 1, and draw in the user's units.
    """

    def __init__(
        self,
        learner: Any = None,
        *,
        features: str | FeatureMap | None = None,
        standardize: bool = False,
    ) -> None:
        self.learner = Perceptron() if learner is None else learner
        self._as_learner()
        if features is not None and not callable(features):
            checks.choice("features", features, DEGREES)
        self.features = features
        self.standardize = checks.flag("standardize", standardize)
        self._started: _Progress | None = None
        self._history: History | None = None

    def __repr__(self) -> str:
        name = self._as_learner().name or type(self.learner).__name__
        return repr(self.history) if self._started else f"<{name}: no data yet>"

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        *,
        epochs: int = _EPOCHS,
        shuffle: bool = False,
        seed: int = 0,
        order: ArrayLike | None = None,
        positive: Any = None,
        held_out: float | tuple[ArrayLike, ArrayLike] | None = None,
    ) -> Self:
        """Start afresh and train. A mistake-driven learner stops after an epoch with no mistake.

        Args:
            X: A row of features for each sample.
            y: A label for each sample, or a number in regression.
            epochs: The most passes over the samples.
            shuffle: Visit the samples in a new order in each epoch.
            seed: Seeds the shuffling, a random start and the held-out split.
            order: The indices of the samples to visit, in place of epochs.
            positive: The positive class; of more than two, against all the rest. By default the
                last of two in sorted order.
            held_out: Samples to test on and never train on: `(X, y)`, or a fraction of these.
        """
        epochs, shuffle = checks.whole("epochs", epochs), checks.flag("shuffle", shuffle)
        run = self._new_run(X, y, seed, positive, held_out)
        if order is None:
            _train_epochs(run, epochs, np.random.default_rng(seed) if shuffle else None)
        elif shuffle or epochs != _EPOCHS:
            raise ValueError(f"give either order or {'shuffle' if shuffle else 'epochs'}, not both")
        else:
            count = len(run.X)
            samples = _as_indices("order", order, count)
            run.journal.make_room(len(samples))
            _visit(run, samples, np.arange(len(samples)) // count + 1)
        return self._now(run)

    def start(
        self,
        X: ArrayLike,
        y: ArrayLike,
        *,
        weights: Any = None,
        bias: Any = 0.0,
        seed: int = 0,
        classes: ArrayLike | None = None,
    ) -> Self:
        """Set the data and record row 0, ready for `step` or `record`.

        `weights` and `bias` replace the learner's start, for a loop of your own that has one.
        `classes` lists every label, for when some arrive only with a later `partial_fit`.
        """
        run = self._new_run(X, y, seed, classes=classes)
        if weights is not None or np.any(plain(bias)):
            learner, usual = run.journal.learner, run.journal.log.last
            state = as_state(learner, usual, usual[..., :-1] if weights is None else weights, bias)
            if not np.isfinite(state).all():
                raise ValueError(f"the starting weights must be finite, not {state.tolist()}")
            run.journal = Journal(learner, state)
        return self._now(run)

    def step(self) -> Self:
        """Visit the next sample, going round the data in order."""
        run = self._run
        run.journal.make_room(1)
        sample = run.next_sample % len(run.X)
        _visit(run, np.array([sample]), np.array([run.epoch + (sample == 0)]))
        return self._now(run)

    def partial_fit(self, X: ArrayLike, y: ArrayLike, *, classes: ArrayLike | None = None) -> Self:
        """Go on with more samples, visiting each once. The same data again is another epoch."""
        if self._started is None:
            self.start(X, y, classes=classes)
        run, rule = self._run, self._run.journal.learner
        run.names = run.names.reading(X, y)
        X = as_features(X, run.names, run.X.values.shape[1])
        labels = as_labels(y, len(X), rule.regression)
        known = _classes_with(rule.task, labels)
        against_rest = known is not None and isinstance(known[0], Rest)
        if not (classes is None or against_rest) and (
            known is None or set(_listed(classes)) != set(known)
        ):
            raise ValueError(f"classes {classes!r} are not those that training began with")
        targets = as_targets(labels, known)
        if run.unsplit and all(map(np.array_equal, (X, targets), run.unsplit)):
            X, targets = run.X.values, run.targets.values  # what was held out stays out
        run.journal.make_room(len(X))
        if np.array_equal(X, run.X.values) and np.array_equal(targets, run.targets.values):
            first, epoch = 0, run.epoch + 1
        else:
            first, epoch = len(run.X), max(run.epoch, 1)
            limits.enforce(first + len(X), limits.SAMPLES, "samples")
            run.rows.extend(run.space.checked_rows(X))
            run.X.extend(X)
            run.targets.extend(targets)
            run.journal.learner = rule = rule.bind(Task(run.rows.values, run.targets.values, known))
            run.journal.log = run.journal.log.on(rule)
            if isinstance(run.report, Best):  # a pocket's choices depend on all the samples
                run.report = Best()
        self._now(run)
        _visit(run, np.arange(first, first + len(X)), np.full(len(X), epoch))
        return self

    def record(self, weights: Any, bias: Any = 0.0, *, sample: Any = None) -> Self:
        """Add a row from your own loop. Arrays, lists and PyTorch tensors are all copied."""
        run = self._run
        if self.standardize:
            raise ValueError(
                "record cannot tell whether your weights are for the raw or the standardised "
                "features; leave standardize off, and give start the X that your loop trains on"
            )
        journal = run.journal
        state = as_state(journal.learner, journal.log.last, weights, bias)
        journal.make_room(1)
        index, epoch = -1, 0
        if sample is not None:
            (index,) = _as_indices("sample", np.reshape(plain(sample), 1), len(run.X))
            epoch = run.epoch = journal.visits // len(run.X) + 1
        run.habits, before = run.habits or Habits(), journal.log.last
        with np.errstate(all="ignore"):
            state = run.habits.without_residue(state)
            run.habits.note(journal.learner, before, index, (state != before).any())
        row = np.array([index]), np.array([epoch]), np.array([True])
        journal.add(*row, state[None], np.array([np.nan]))
        return self._now(run)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """What the model says of `X` now, in the user's own labels."""
        return self.history.predict(X)

    @property
    def history(self) -> History:
        """Everything recorded so far. Later training does not change it."""
        if self._history is None:
            run, journal = self._run, self._run.journal
            self._history = History(
                Run(
                    sample=journal.sample.values,
                    epoch=journal.epoch.values,
                    updated=journal.updated.values,
                    updates=journal.updates.values,
                    rate=journal.rates,
                    fired=journal.fired.values,
                    overflowed=journal.overflowed,
                    X=run.X.values,
                    held_out=run.held_out,
                    names=run.names,
                    space=run.space,
                    learner=run.habits.described(journal.learner)
                    if run.habits
                    else journal.learner,
                    own_loop=bool(run.habits),
                    log=journal.log,
                    report=run.report,
                )
            )
        return self._history

    @property
    def _run(self) -> _Progress:
        if self._started is None:
            raise ValueError("the recorder has no data yet; call fit or start first")
        return self._started

    def _now(self, run: _Progress) -> Self:
        self._started, self._history = run, None
        return self

    def _as_learner(self) -> Learner:
        return self.learner if isinstance(self.learner, Learner) else Estimator(self.learner)

    def _new_run(
        self,
        X: Any,
        y: Any,
        seed: int,
        positive: Any = None,
        held_out: Any = None,
        classes: ArrayLike | None = None,
    ) -> _Progress:
        learner, names = self._as_learner(), Names.of(X, y)
        if isinstance(held_out, tuple | list):
            names = names.reading(*held_out)
        start_rng, split_rng = np.random.default_rng(checks.whole("seed", seed)).spawn(2)
        X = as_features(X)
        labels = as_labels(y, len(X), learner.regression)
        known = None
        if not learner.regression:
            positive = marked_positive(y) if positive is None else positive
            known = find_classes(labels if classes is None else _listed(classes), positive)
            known = read_only(known)
        elif positive is not None:
            raise ValueError("a regression has no positive class")
        given = X, as_targets(labels, known)
        X, targets, test = hold_out(*given, known, names, held_out, split_rng)
        unsplit = given if len(X) < len(labels) else None
        space = Space(self.features, learner.fit_bias).fitted(X, self.standardize)
        rows, ys = Growing(space.checked_rows(X)), Growing(targets)
        rule = learner.bind(Task(rows.values, ys.values, known))
        journal = Journal(rule, rule.initial(start_rng))
        report = rule.reports() if rule.reports else None
        return _Progress(journal, Growing(X), rows, ys, names, space, test, unsplit, report)


def _train_epochs(run: _Progress, epochs: int, rng: np.random.Generator | None) -> None:
    count = len(run.X)
    run.journal.make_room(epochs * count, "use fewer epochs or samples")
    until_clean = count if run.journal.learner.mistake_driven else 0
    while run.epoch < epochs:
        # Short epochs go several to a batch, more as the run goes on, to spread the overhead.
        batch = min(epochs - run.epoch, run.epoch + 1, 8192 // count + 1)
        samples = np.tile(np.arange(count), (batch, 1))
        samples = rng.permuted(samples, axis=1) if rng else samples
        numbers = np.repeat(np.arange(batch) + run.epoch + 1, count)
        going = _visit(run, samples.ravel(), numbers, until_clean)
        run.next_sample = 0
        if not going:
            break


def _visit(run: _Progress, samples: Ints, epochs: Ints, until_clean: int = 0) -> bool:
    going = run.journal.visit(samples, epochs, until_clean)
    run.epoch = int(run.journal.epoch.values[-1])
    run.next_sample = int(run.journal.sample.values[-1]) + 1
    return going


def _classes_with(task: Task, labels: NDArray[Any]) -> NDArray[Any] | None:
    """Labels that were all 1 leave open whether the other class is 0 or -1."""
    classes = task.classes
    if classes is None or classes.tolist() != [0, 1] or labels.dtype.kind not in "if":
        return classes
    settles = (labels == -1).any() and (task.targets > 0).all()
    return np.array([-1, 1], dtype=labels.dtype) if settles else classes


def _listed(classes: Any) -> NDArray[Any]:
    return as_labels(classes, np.size(classes), regression=False)


def _as_indices(name: str, values: Any, count: int) -> Ints:
    limits.enforce(len(values) if hasattr(values, "__len__") else 0, limits.VISITS, "visits")
    indices = np.asarray(plain(values))
    if indices.ndim != 1 or (indices.size and indices.dtype.kind not in "iu"):
        raise ValueError(f"{name} must hold whole numbers, the indices of samples")
    outside = indices[(indices < 0) | (indices >= count)]
    if len(outside):
        raise ValueError(f"{name} has {outside[0]}, but the samples are 0 to {count - 1}")
    return indices.astype(np.int32)
