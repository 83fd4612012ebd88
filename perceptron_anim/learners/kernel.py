"""The kernel perceptron: the perceptron in its dual form."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from ..basics import checks
from ..basics.arrays import Floats, Ints, blocks
from ..schedules import Schedule
from .learner import Learner, Task
from .linear import dot

KERNELS = ("rbf", "polynomial", "linear")
_TABLE = 200_000  # the most kernel values that are worked out in advance


@dataclass
class KernelPerceptron(Learner):
    """Scores Σ αᵢ yᵢ K(xᵢ, x) + b. A mistake on sample i adds the rate to αᵢ, and rate · y to b.

    `kernel` is "rbf", exp(−gamma · |x − z|²); "polynomial", (x · z + 1) ** degree; or "linear".
    `degree` defaults to 3, and `gamma` to 4 over the features' total variance.
    """

    kernel: str = "rbf"
    gamma: float | None = None
    degree: int | None = None
    learning_rate: float | Schedule = 1.0
    fit_bias: bool = True

    name = "Kernel perceptron"
    loss_formula = "max(0, −y · score)"
    mistake_driven = minds_ties = dual = pairwise = has_bound = True
    _gamma = 0.0

    def __post_init__(self) -> None:
        super().__post_init__()
        checks.choice("kernel", self.kernel, KERNELS)
        for setting, owner in (("gamma", "rbf"), ("degree", "polynomial")):
            if getattr(self, setting) is not None and self.kernel != owner:
                raise ValueError(f"{setting} belongs to the {owner} kernel, not the {self.kernel}")
        if self.gamma is not None:
            checks.positive("gamma", self.gamma)
        if self.degree is not None:
            checks.whole("degree", self.degree, 1, 20)

    def similarity(self, A: Floats, B: Floats) -> Floats:
        a, b = A.T[:-1, :, None], B.T[:-1]
        if self.kernel == "rbf":
            return np.exp(-self._gamma * sum((a_j - b_j) ** 2 for a_j, b_j in zip(a, b)))
        return dot(a, b) if self.kernel == "linear" else (dot(a, b) + 1) ** (self.degree or 3)

    def score(self, w: Floats, rows: Floats) -> Floats:
        support = np.flatnonzero(w[:-1])
        vectors = self.task.rows[support]
        similarities = (self.similarity(part, vectors) for part in blocks(rows, len(support)))
        return np.concatenate([self._weigh(K, w, support) for K in similarities])

    def _weigh(self, K: Floats, w: Floats, support: Ints) -> Floats:
        return (K * (w[support] * self.task.targets[support])).sum(axis=1) + w[-1]

    def update(self, w: Floats, x: int, y: float, rate: float) -> Floats | None:
        """The state is (α₁ … αₙ, b), and `x` is the sample's index."""
        if y * self.score(w, self.task.rows[x : x + 1])[0] > 0:
            return None
        w = w.copy()
        w[x] += rate
        w[-1] += rate * y * self.fit_bias
        return w

    def loss(self, scores: Floats, y: Floats) -> Floats:
        return np.maximum(0, -y * scores)

    def bind(self, task: Task) -> Learner:
        bound = super().bind(task)
        assert isinstance(bound, KernelPerceptron)
        # Chosen once: more samples must not change what the earlier rows meant.
        bound._gamma = self._gamma or self.gamma or 4 / (task.rows.var(axis=0).sum() or 4)
        return bound

    def initial(self, rng: np.random.Generator) -> Floats:
        return np.zeros(len(self.task.rows) + 1)

    def rule_at(self, score: float, y: float) -> str:
        return "+ {rate} · (1, y)" if self.fit_bias else "+ {rate}"

    def names(self) -> list[str]:
        return [*(f"α{i + 1}" for i in range(len(self.task.rows))), "b"]

    def involved(self, w: Floats, sample: int) -> list[int]:
        return [sample, len(w) - 1]

    def operands(self, w: Floats, samples: Ints) -> tuple[Any, Iterable[Any]]:
        return w, samples.tolist()

    def pack(self, states: Floats, samples: Ints) -> Floats:
        """An update changes one α, so three numbers say it all: i, αᵢ and b."""
        return np.column_stack([samples, states[np.arange(len(states)), samples], states[:, -1]])

    def unpack(self, log: Floats) -> Floats:
        w = np.zeros(len(self.task.rows) + 1)
        np.maximum.at(w, log[:, 0].astype(int), log[:, 1])  # an α only grows
        w[-1] = log[-1, 2]
        return w

    def scorer(self, rows: Floats, exact: bool = True) -> Callable[[Floats], Floats]:
        small = len(rows) * len(self.task.rows) <= _TABLE
        sums = self._from_table(rows) if small else self._running(rows)
        if exact or self.kernel != "rbf":
            return lambda w: sums(w)[0]

        def scores(w: Floats) -> Floats:
            """An RBF score fades exponentially. Its share of Σ α K traces a smoother line."""
            signed, unsigned = sums(w)
            return signed / np.maximum(unsigned + abs(w[-1]), 5e-324)

        return scores

    def _from_table(self, rows: Floats) -> Callable[[Floats], tuple[Floats, Floats]]:
        """The scores, added as in training, and Σ α K."""
        table = self.similarity(rows, self.task.rows)

        def sums(w: Floats) -> tuple[Floats, Floats]:
            support = np.flatnonzero(w[:-1])
            K = table.take(support, axis=1)
            return self._weigh(K, w, support), K @ w[support]

        return sums

    def _running(self, rows: Floats) -> Callable[[Floats], tuple[Floats, Floats]]:
        """The same for many rows, adding only what has grown. Subtracting would leave dust."""
        known, totals = np.zeros(len(self.task.rows)), np.zeros((2, len(rows)))
        rows = np.asfortranarray(rows)

        # The same few samples keep being wrong, so their columns are worth keeping.
        @lru_cache(maxsize=min(128, 10 * _TABLE // len(rows)))
        def column(i: int) -> Floats:
            return self.similarity(self.task.rows[i : i + 1], rows)[0]

        def sums(w: Floats) -> tuple[Floats, Floats]:
            if (w[:-1] < known).any():
                known[:], totals[:] = 0, 0
            for i in np.flatnonzero(w[:-1] - known).tolist():
                growth = (w[i] - known[i]) * column(i)
                totals[0] += self.task.targets[i] * growth
                totals[1] += growth
            known[:] = w[:-1]
            return totals[0] + w[-1], totals[1]

        return sums
