"""Setting samples aside to test on."""

from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..basics.arrays import Floats, read_only
from .samples import Names, as_features, as_labels, as_targets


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
        return X, targets, (read_only(test), read_only(as_targets(labels, classes)))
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
