"""A run in the making, and how one begins."""

import copy
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..basics import checks
from ..basics.arrays import Floats, Growing, plain, read_only
from ..data.features import FeatureMap, Space
from ..data.labels import find_classes, marked_positive
from ..data.ones import as_bias, ones_column
from ..data.samples import Names, as_features, as_labels, as_targets
from ..data.split import hold_out
from ..learners.learner import Learner
from ..models.model import Task
from ..models.reported import Report
from .journal import Journal
from .watching import Watch


@dataclass
class Progress:
    """Everything that `fit` and `start` replace at once, so that a refusal loses nothing."""

    journal: Journal
    watch: Watch
    X: Growing
    rows: Growing
    targets: Growing
    names: Names
    space: Space
    held_out: tuple[Floats, Floats] | None
    unsplit: tuple[Floats, Floats] | None  # the data as given, if part of it was held out
    report: Report | None
    whole_epochs: int = 0  # the rows of `fit`, after which `step` begins another epoch
    own_loop: bool = False  # rows have come through `record` or `replay`


def begin(
    learner: Learner,
    features: str | FeatureMap | None,
    standardize: bool,
    X: Any,
    y: Any,
    seed: int,
    positive: Any = None,
    held_out: Any = None,
    classes: ArrayLike | None = None,
) -> Progress:
    """Check the data, bind the learner to it, and record row 0."""
    names = Names.of(X, y)
    if isinstance(held_out, tuple | list):
        names = names.reading(*held_out)
    start_rng, split_rng = np.random.default_rng(checks.whole("seed", seed)).spawn(2)
    X = as_features(X)
    if not callable(features) and (ones := ones_column(X)) is not None:
        learner, X = _with_bias(learner, ones, X.shape[1]), np.delete(X, ones, axis=1)
        others = names.features[:ones] + names.features[ones + 1 :]
        names = replace(names, features=others, ones=ones)
    labels = as_labels(y, len(X), learner.regression)
    known = None
    if not learner.regression:
        positive = marked_positive(y) if positive is None else positive
        known = find_classes(labels if classes is None else listed(classes), positive)
        known = read_only(known)
    elif positive is not None:
        raise ValueError("a regression has no positive class")
    given = X, as_targets(labels, known)
    X, targets, test = hold_out(*given, known, names, held_out, split_rng)
    unsplit = (given[0].copy(), given[1]) if len(X) < len(labels) else None
    space = Space(features, learner.fit_bias).fitted(X, standardize)
    vectors = len(known) if known is not None and len(known) > 2 else 1
    if _has_bias(learner, len(space.residue) - 1, vectors):
        space = replace(space, fit_bias=True)
    samples, rows, ys = map(Growing, (*space.stored(X), targets))
    rule = learner.bind(Task(rows.values, ys.values, known))
    journal = Journal(rule, rule.initial(start_rng))
    report = rule.reports() if rule.reports else None
    watch = Watch(journal, names.ones)
    return Progress(journal, watch, samples, rows, ys, names, space, test, unsplit, report)


def _with_bias(learner: Learner, ones: int, width: int) -> Learner:
    """The learner, for data whose column of ones is now its bias input."""
    learner = copy.copy(learner)
    learner.fit_bias, start = True, getattr(learner, "start", None)
    if start is not None and not isinstance(start, str):
        given = np.array(plain(start), dtype=float)
        if given.shape[-1] == width + 1:  # a bias as well as the column's weight
            given = given[..., :-1] + np.eye(width)[ones] * given[..., -1:]
        if given.size % width == 0:
            learner.start = as_bias(given.reshape(-1, width), ones)  # type: ignore[attr-defined]
    return learner


def _has_bias(learner: Learner, width: int, classes: int) -> bool:
    """Whether it learns one, or starts with one to hold fixed."""
    start = getattr(learner, "start", None)
    if learner.fit_bias or start is None or isinstance(start, str):
        return learner.fit_bias
    given = np.array(plain(start), dtype=float)
    return given.size == classes * (width + 1) and bool(given.reshape(classes, -1)[:, -1].any())


def listed(classes: Any) -> NDArray[Any]:
    """A list of classes, checked."""
    return as_labels(classes, np.size(classes), regression=False)
