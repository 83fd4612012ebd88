"""Setting samples aside: to test on, or because their class is not wanted."""

from collections.abc import Sequence
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..basics.arrays import Floats, read_only
from .labels import find_classes, kept_rows, match_class, refuse_look_alikes
from .named import Named, named
from .samples import Names, as_features, as_labels, as_targets


def choose_classes(
    X: Named, y: Named, keep: Any = None, positive: Any = None, known: Sequence[Any] = ()
) -> tuple[Named, Named]:
    """A dataset with only the classes in `keep`, and with `positive` marked among them.

    Test samples need not hold all the `known` classes.
    """
    # Labels may carry the mark of an earlier positive class.
    labels = np.asarray(y) if y.positive is None else np.array(y.tolist())
    if keep is not None:
        refuse_look_alikes(np.unique(labels))
        rows = kept_rows(labels, keep, known)
        X, labels = named(X[rows], **vars(X)), labels[rows]
        X.note = f"{X.note} Kept {len(X):,} of {len(rows):,} samples.".lstrip()
    present = [*set(labels.tolist()), *known]
    classes = find_classes(np.array(present), positive).tolist()
    positive = y.positive if positive is None else match_class(positive, present + classes)
    return X, named(labels, y.names, file=y.file, positive=positive)


def hold_out(
    X: Floats,
    targets: Floats,
    classes: NDArray[Any] | None,
    names: Names,
    held_out: Any,
    rng: np.random.Generator,
) -> tuple[Floats, Floats, tuple[Floats, Floats] | None]:
    """The training samples and targets, in their order, and then the held-out pair."""
    if held_out is None:
        return X, targets, None
    if isinstance(held_out, tuple | list) and len(held_out) == 2:
        test = as_features(held_out[0], names, X.shape[1])
        labels = as_labels(held_out[1], len(test), classes is None)
        return X, targets, (read_only(test.copy()), read_only(as_targets(labels, classes)))
    if not (isinstance(held_out, Real) and 0 < float(held_out) < 1):
        raise ValueError(f"held-out must be data or a fraction between 0 and 1, not {held_out!r}")
    groups = np.zeros(len(X)) if classes is None else targets
    aside = np.zeros(len(X), dtype=bool)
    for group in np.unique(groups):  # each class gives its share, and keeps at least one
        members = rng.permutation(np.flatnonzero(groups == group))
        aside[members[: min(round(float(held_out) * len(members)), len(members) - 1)]] = True
    if not aside.any():
        raise ValueError(f"{held_out} of {len(X)} samples leaves nothing to hold out")
    return X[~aside], targets[~aside], (read_only(X[aside]), read_only(targets[aside]))
