"""The way from a user's units to the rows that a learner trains on."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import combinations_with_replacement
from math import comb
from typing import Any

import numpy as np

from ..basics import limits
from ..basics.arrays import Floats, blocks
from ..basics.rounding import residue_of
from .samples import as_features

type FeatureMap = Callable[[Floats], Any]
DEGREES = {"quadratic": 2, "cubic": 3}


def products(width: int, degree: int) -> list[tuple[int, ...]]:
    """The factors of every product of up to `degree` features: x₁, x₂, x₁², x₁x₂, x₂², …"""
    sizes = range(1, degree + 1)
    return [term for size in sizes for term in combinations_with_replacement(range(width), size)]


def polynomial(X: Floats, degree: int) -> Floats:
    """The features' `products`."""
    return np.column_stack([X[:, term].prod(axis=1) for term in products(X.shape[1], degree)])


@dataclass(frozen=True, eq=False)
class Space:
    """Standardise, map to features, then append the bias input: 1, or 0 with no bias."""

    features: str | FeatureMap | None
    fit_bias: bool
    mean: Floats | None = None
    scale: Floats | None = None
    residue: Any = 0.0  # of each feature: the size below which it is 0, as sin π is

    def fitted(self, X: Floats, standardize: bool) -> "Space":
        """This space, measured on the first samples."""
        space = self
        if standardize and len(X) < 2:
            raise ValueError(
                "standardising needs at least two samples to measure in the first batch"
            )
        if standardize:
            constant = np.ptp(X, axis=0) == 0
            mean = np.where(constant, X[0], X.mean(axis=0))
            space = replace(self, mean=mean, scale=np.where(constant, 1, X.std(axis=0)))
        space._refuse_too_many(X)
        return replace(space, residue=residue_of(space.rows(X[:: len(X) // 100 + 1])))

    def rows(self, X: Floats) -> Floats:
        """The learner's view of `X`. A map may be undefined in parts of the plane."""
        with np.errstate(all="ignore"):
            if self.mean is not None and self.scale is not None:
                X = (X - self.mean) / self.scale
            count = len(X)
            if isinstance(self.features, str):
                X = polynomial(X, DEGREES[self.features])
            elif self.features:
                X = np.asarray(self.features(X.copy()), dtype=float)
                if X.ndim not in (1, 2) or len(X) != count:
                    raise ValueError(f"features must return {count} rows, not shape {X.shape}")
        self._clear(rows := self._with_bias(X))
        return rows

    def stored(self, X: Floats) -> tuple[Floats, Floats]:
        """A copy of samples, and their `rows`, in which every feature must be a usable number."""
        if self.features is None and self.mean is None:
            rows = self._with_bias(X)
            return X.copy() if self._clear(rows) else rows[:, :-1], rows  # one array, if it can be
        self._refuse_too_many(X)
        try:
            rows = as_features(self.rows(X))
        except ValueError as error:
            raise ValueError(f"after the feature map, {error}") from error
        if callable(self.features) and not np.allclose(self.rows(X[:1]), rows[:1]):
            raise ValueError(
                "the feature map must treat each sample on its own, or the boundary would mean "
                "nothing; work out means and the like beforehand, or use standardize"
            )
        return X.copy(), rows

    def _with_bias(self, X: Floats) -> Floats:
        """Row by row in memory, unlike a data frame, or each `take` would copy them all."""
        return np.ascontiguousarray(np.column_stack([X, np.full(len(X), float(self.fit_bias))]))

    def _clear(self, rows: Floats) -> bool:
        """Set all residue to 0, and say whether there was any."""
        found = False
        for part in blocks(rows, rows.shape[1]) if np.any(self.residue) else ():
            if (tiny := np.abs(part) < self.residue).any() and part[tiny].any():
                part[tiny], found = 0, True
        return found

    def _refuse_too_many(self, X: Floats) -> None:
        if isinstance(self.features, str):
            count = comb(X.shape[1] + DEGREES[self.features], X.shape[1]) - 1
            advice = "a polynomial kernel needs no such features"
            limits.enforce(count, limits.MAPPED_FEATURES, f"{self.features} features", advice)
            limits.enforce(count * len(X), limits.MAPPED_NUMBERS, "samples × features", advice)
