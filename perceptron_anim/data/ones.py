"""A column of ones among the features, which is the bias input and no feature."""

import numpy as np

from ..basics.arrays import Floats


def ones_column(X: Floats) -> int | None:
    """Which it is, if there is just one, beside other features, in too many rows for chance."""
    found = np.flatnonzero(X[0] == 1)
    found = found[(X[:, found] == 1).all(axis=0)]
    return int(found[0]) if len(found) == 1 and X.shape[1] > 1 and len(X) > 3 else None


def as_bias(weights: Floats, at: int) -> Floats:
    """Weights, with the one at this place along the last axis moved to the end."""
    return np.concatenate([np.delete(weights, at, axis=-1), weights[..., at, None]], axis=-1)


def as_given(states: Floats, at: int) -> Floats:
    """States, with the bias back in its column as a weight, and so a bias of 0."""
    moved = np.concatenate([states[..., :at], states[..., -1:], states[..., at:]], axis=-1)
    moved[..., -1] = 0
    return moved
