"""Sums that come out as they do by hand: 0.1 + 0.2 − 0.3 is 0, and not 5.6e−17."""

from operator import sub
from typing import Any

import numpy as np

from .arrays import Floats

# The share of its terms below which a sum is rounding. A thousand epochs drift by a third of it.
RESIDUE = 1e-11
_ONE_SUM = 1e-15


def cleared(values: Any, scale: Any) -> Any:
    """Numbers, with 0 for any that is only the residue of cancelling `scale`. Whole ones stay."""
    return values * ((abs(values) >= RESIDUE * abs(scale)) | (values % 1 == 0)) + 0.0


def without_residue(new: Floats, old: Floats) -> Floats:
    """`cleared`, for a state after a step, in which few numbers if any have cancelled."""
    if np.count_nonzero(near := abs(new / old) < RESIDUE) and np.count_nonzero(left := new[near]):
        new = new.copy()
        new[near] = cleared(left, np.broadcast_to(old, new.shape)[near])
    return new


def residue_of(table: Floats) -> Floats:
    """For each column, the size below which a number is a rounded 0. Outliers do not count."""
    return _ONE_SUM * np.sort(np.abs(table), axis=0)[len(table) * 2 // 3]


def total(terms: Floats) -> Floats:
    """The sums along the last axis, exactly 0 where they are zero but for rounding."""
    sums = terms.sum(axis=-1)
    if (np.abs(sums) > RESIDUE * np.abs(terms).sum(axis=-1)).all():
        return sums
    return np.where(np.abs(sums) < _doubt(terms), 0.0, sums)


def levelled(terms: Floats) -> Floats:
    """`total`, with sums along its last axis made equal where they are so but for rounding."""
    sums, doubt = total(terms), _doubt(terms)
    alike = np.abs(sums[..., None] - sums[..., None, :]) < doubt[..., None] + doubt[..., None, :]
    first = (alike | np.eye(sums.shape[-1], dtype=bool)).argmax(axis=-1)
    return np.take_along_axis(sums, first, axis=-1)


def dot(w: Floats, x: Floats, less: Any = 0.0) -> Any:
    """w · x − less, as `total` would give it. For a stack of x and a column `less`, a column."""
    if x.ndim > 1:
        values = x @ w[:, None] - less
        near = values[:, 0] ** 2 <= 4 * RESIDUE**2 * w.dot(w) * np.vecdot(x, x)
        taken_off = np.broadcast_to(less, values.shape)[near]
        values[near, 0] = total(np.hstack([w * x[near], -taken_off]))
        return values
    value = float(w.dot(x)) - less
    if value * value > 4 * RESIDUE**2 * w.dot(w) * x.dot(x):
        return value
    return float(total(np.append(w * x, -less)))


def dots(W: Floats, x: Floats) -> list[float]:
    """w · x for each row w of W, as `levelled` would give them."""
    values, doubt = W.dot(x).tolist(), 4 * RESIDUE * float(np.vdot(W, W) * x.dot(x)) ** 0.5
    ranked = sorted(values)
    if min(filter(None, map(sub, ranked[1:], ranked)), default=doubt) < doubt:
        return levelled(W * x).tolist()
    return values


def _doubt(terms: Floats) -> Floats:
    """Where large terms cancel and leave a small one standing, that one is no residue."""
    sizes = np.abs(terms)
    whole = sizes.sum(axis=-1)
    smallest = sizes.min(axis=-1, initial=np.inf, where=sizes > _ONE_SUM * whole[..., None])
    return np.minimum(smallest / 2, RESIDUE * whole)
