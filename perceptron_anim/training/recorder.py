"""The stateful recorder: feeds samples to a learner and keeps a row for every visit."""

from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..basics import checks, limits
from ..basics.arrays import plain
from ..data.features import DEGREES, FeatureMap
from ..data.labels import Rest
from ..data.samples import LARGEST, as_features, as_labels, as_targets
from ..learners.estimator import Estimator
from ..learners.learner import Learner
from ..learners.perceptron import Perceptron
from ..models.model import Task
from ..models.reported import Best
from ..models.snapshots import is_model
from ..run.history import History
from ..run.record import Run
from . import orders
from .progress import Progress, begin, listed
from .watching import Watch

_EPOCHS = 100


class TrainingRecorder:
    """Trains a learner one sample at a time and records every visit.

    Args:
        learner: One of this package's learners, or a scikit-learn estimator with
            `partial_fit`, alone or at the end of a pipeline. The default is `Perceptron()`.
            The object is never changed.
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
        self._started: Progress | None = None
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
        order: ArrayLike | str | None = None,
        batch: int | str = 1,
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
            order: The indices of the samples to visit, in place of epochs; or "random-mistake" or
                "first-mistake", to visit only mistakes, at most `epochs` × samples of them.
            batch: How many samples make one step, the mean of their own; or "all".
            positive: The positive class; of more than two, against all the rest. By default the
                last of two in sorted order.
            held_out: Samples to test on and never train on: `(X, y)`, or a fraction of these.
        """
        epochs, shuffle = checks.whole("epochs", epochs), checks.flag("shuffle", shuffle)
        run, rng = self._new_run(X, y, seed, positive, held_out), np.random.default_rng(seed)
        size = (
            len(run.X) if batch == "all" else checks.whole('batch, unless it is "all",', batch, 1)
        )
        clashes = {"shuffle": shuffle, "batch": batch != 1, "epochs": epochs != _EPOCHS}
        for name, given in clashes.items() if order is not None else ():
            if given and not (name == "epochs" and isinstance(order, str)):
                raise ValueError(f"give either order or {name}, not both")
        if order is None:
            orders.in_epochs(run.journal, epochs, rng if shuffle else None, size)
            run.whole_epochs = run.journal.visits
        elif isinstance(order, str):
            orders.by_mistakes(run.journal, order, epochs, rng)
        else:
            orders.as_listed(run.journal, order)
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
        threshold: float | None = None,
    ) -> Self:
        """Set the data and record row 0, ready for `step`, `record` or `replay`.

        Args:
            weights: With `bias`, replaces the learner's start; or your model before training.
            classes: Every label, for when some arrive only with a later `partial_fit`.
            threshold: The output above which your own model or weights mean the positive class.
        """
        run = self._new_run(X, y, seed, classes=classes)
        watch = run.watch
        if threshold is not None:
            watch.set_threshold(checks.number("threshold", threshold, -LARGEST, LARGEST))
        if is_model(weights):
            self._watch(run).model(weights, self)
        elif weights is not None or np.any(plain(bias)):
            usual = run.journal.log.last[..., :-1]
            watch.begin(watch.weights(usual if weights is None else weights, bias))
        run.own_loop = threshold is not None or is_model(weights)
        return self._now(run)

    def step(self) -> Self:
        """Visit the next sample, going round the data in order."""
        run, journal = self._trainable, self._run.journal
        journal.make_room(1)
        last = -1 if run.whole_epochs == journal.visits else int(journal.sample.values[-1])
        sample = (last + 1) % len(run.X)
        journal.visit(np.array([sample]), np.array([journal.last_epoch + (sample == 0)]))
        return self._now(run)

    def partial_fit(self, X: ArrayLike, y: ArrayLike, *, classes: ArrayLike | None = None) -> Self:
        """Go on with more samples, visiting each once. The same data again is another epoch."""
        if self._started is None:
            self.start(X, y, classes=classes)
        run, rule = self._trainable, self._run.journal.learner
        run.names = run.names.reading(X, y)
        X = as_features(X, run.names, run.X.values.shape[1])
        labels = as_labels(y, len(X), rule.regression)
        known = _classes_with(rule.task, labels)
        against_rest = known is not None and isinstance(known[0], Rest)
        if not (classes is None or against_rest) and (
            known is None or set(listed(classes)) != set(known)
        ):
            raise ValueError(f"classes {classes!r} are not those that training began with")
        targets = as_targets(labels, known)
        if run.unsplit and all(map(np.array_equal, (X, targets), run.unsplit)):
            X, targets = run.X.values, run.targets.values  # what was held out stays out
        run.journal.make_room(len(X))
        if np.array_equal(X, run.X.values) and np.array_equal(targets, run.targets.values):
            first, epoch = 0, run.journal.last_epoch + 1
        else:
            first, epoch = len(run.X), max(run.journal.last_epoch, 1)
            limits.enforce(first + len(X), limits.SAMPLES, "samples")
            run.rows.extend(run.space.stored(X)[1])
            run.X.extend(X)
            run.targets.extend(targets)
            run.journal.learner = rule = rule.bind(Task(run.rows.values, run.targets.values, known))
            run.journal.log = run.journal.log.on(rule)
            if isinstance(run.report, Best):  # a pocket's choices depend on all the samples
                run.report = Best()
        self._now(run)
        run.journal.visit(np.arange(first, first + len(X)), np.full(len(X), epoch))
        return self

    def record(
        self,
        model: Any = None,
        bias: Any = 0.0,
        *,
        weights: Any = None,
        loss: Any = None,
        sample: Any = None,
        epoch: Any = None,
    ) -> Self:
        """Add a row from your own loop. What you pass is copied, and never changed.

        Args:
            model: A PyTorch module, or an object with `decision_function`, `predict_proba`,
                `predict` or `__call__`; or just the `weights`, with `bias` apart.
            loss: Your loss at this step, for the `loss` panel.
            sample: The index of the step's sample, or a list for a batch. With none, it is a step
                on them all.
            epoch: Counted from 0 or from 1. By default it follows from the samples so far.
        """
        run, model = self._run, weights if model is None else model
        samples = None
        if sample is not None:
            samples = orders.as_indices("sample", np.ravel(plain(sample)), len(run.X))
        watch = self._watch(run)
        state, taken = (
            watch.model(model, self) if is_model(model) else (watch.weights(model, bias), None)
        )
        watch.add(state, samples, epoch, loss, taken)
        run.own_loop = True
        return self._now(run)

    def replay(self, log: Any, bias: str = "last") -> Self:
        """After `start`, add weights that were saved earlier. The first row is the start.

        Args:
            log: A row for each step: a list, an array, a frame or a table's file, or a trace.
            bias: "last" or "first" in each row, unless a header names it.
        """
        from .replaying import replay

        run = self._run
        checks.choice("place of the bias", bias, ("last", "first"))
        file = replay(run.watch, log, bias, run.X.values)
        run.names, run.own_loop = replace(run.names, files=run.names.files | {file} - {""}), True
        return self._now(run)

    def _watch(self, run: Progress) -> Watch:
        if self.standardize:
            raise ValueError(
                "record cannot tell whether your weights are for the raw or the standardised "
                "features; leave standardize off, and give start the X that your loop trains on"
            )
        return run.watch

    @property
    def _trainable(self) -> Progress:
        run = self._run
        if run.journal.log.shape == (1,) and run.own_loop:
            raise ValueError("this run records a model of your own, which only your loop can train")
        return run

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
                    rate=journal.rates.values,
                    fired=journal.fired.values,
                    overflowed=journal.overflowed,
                    X=run.X.values,
                    held_out=run.held_out,
                    names=run.names,
                    space=run.space,
                    learner=run.watch.described() if run.own_loop else journal.learner,
                    own_loop=run.own_loop,
                    batches=journal.batches,
                    losses=None if journal.losses is None else journal.losses.values,
                    log=journal.log,
                    report=run.report,
                )
            )
        return self._history

    @property
    def _run(self) -> Progress:
        if self._started is None:
            raise ValueError("the recorder has no data yet; call fit or start first")
        return self._started

    def _now(self, run: Progress) -> Self:
        self._started, self._history = run, None
        return self

    def _as_learner(self) -> Learner:
        return self.learner if isinstance(self.learner, Learner) else Estimator(self.learner)

    def _new_run(self, *data: Any, **more: Any) -> Progress:
        return begin(self._as_learner(), self.features, self.standardize, *data, **more)


def _classes_with(task: Task, labels: NDArray[Any]) -> NDArray[Any] | None:
    """Labels that were all 1 leave open whether the other class is 0 or -1."""
    classes = task.classes
    if classes is None or classes.tolist() != [0, 1] or labels.dtype.kind not in "if":
        return classes
    settles = (labels == -1).any() and (task.targets > 0).all()
    return np.array([-1, 1], dtype=labels.dtype) if settles else classes
