"""The dual form: a state is an α for each sample, and the score is Σ αᵢ yᵢ K(xᵢ, x) + b."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from ..basics.arrays import Floats, Ints, blocks
from ..basics.rounding import RESIDUE, total
from .model import Model, Scorer

_TABLE = 2_000_000  # the most kernel values that a scorer keeps


@dataclass(frozen=True, eq=False, kw_only=True)
class Dual(Model):
    """`kernel` gives K(a, b) for every row a of A and b of B."""

    kernel: Callable[[Floats, Floats], Floats]
    fades: bool = False  # K is positive, and falls off exponentially

    def similarity(self, A: Floats, B: Floats) -> Floats:
        """The kernel, on rows that end in the bias input."""
        return self.kernel(A[:, :-1], B[:, :-1])

    def score(self, w: Floats, rows: Floats) -> Floats:
        """The scores, term by term."""
        support = np.flatnonzero(w[:-1] != 0)
        signed = w[support] * self.task.targets[support]
        terms = np.full((len(rows), len(support) + 1), w[-1])
        np.multiply(
            self.similarity(rows, self.task.rows.take(support, axis=0)), signed, terms[:, :-1]
        )
        return total(terms)

    def scorer(self, rows: Floats, exact: bool = True) -> Scorer:
        """Carries its sums from one state to the next, and adds only what has grown."""
        if len(rows) == 1:
            return lambda w: self.score(w, rows)
        known, sums = np.zeros(len(self.task.rows)), np.zeros((2, len(rows)))
        rows = np.asfortranarray(rows)

        # The same few samples keep being wrong, so their columns are worth keeping.
        @lru_cache(maxsize=max(_TABLE // 10 // len(rows), min(128, _TABLE // len(rows))))
        def column(i: int) -> Floats:
            return self.similarity(self.task.rows[i : i + 1], rows)[0]

        def scores(w: Floats) -> Floats:
            if (w[:-1] < known).any():  # start again: subtracting would leave residue
                known[:], sums[:] = 0, 0
            for i in np.flatnonzero(w[:-1] != known).tolist():
                growth = (w[i] - known[i]) * column(i)
                sums[0] += self.task.targets[i] * growth
                sums[1] += np.abs(growth)
            known[:] = w[:-1]
            found, size = sums[0] + w[-1], sums[1] + abs(w[-1])
            for near in blocks(np.flatnonzero(np.abs(found) < RESIDUE * size), len(w)):
                found[near] = self.score(w, rows[near])
            # Its share of Σ α K traces a smoother line than a score that fades.
            return found / np.maximum(size, 5e-324) if self.fades and not exact else found

        return scores

    def names(self) -> list[str]:
        return [*(f"α{i + 1}" for i in range(len(self.task.rows))), "b"]

    def telling(self, w: Floats, sample: int | None = None) -> list[int]:
        if sample is None:
            return [*sorted(np.argsort(-w[:-1], kind="stable")[:3].tolist()), len(w) - 1]
        return [sample, len(w) - 1]

    def inputs(self, samples: Ints) -> Iterable[Any]:
        return samples.tolist()
