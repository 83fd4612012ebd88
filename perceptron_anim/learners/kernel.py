"""The kernel perceptron: the perceptron in its dual form."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..basics import checks
from ..basics.arrays import Floats, squared_distances
from ..models.dual import Dual
from ..models.model import Model
from ..schedules import Schedule
from .learner import Learner

KERNELS = ("rbf", "polynomial", "linear")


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
    mistake_driven = True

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
        self.rule = "+ {rate} · (1, y)" if self.fit_bias else "+ {rate}"

    def initial(self, rng: np.random.Generator) -> Floats:
        return np.zeros(len(self.task.rows) + 1)

    def update(self, w: Floats, x: int, y: float, rate: float) -> Floats | None:
        """The state is (α₁ … αₙ, b), and `x` is the sample's index."""
        if y * self.score(w, self.task.rows[[x]])[0] > 0:
            return None
        w = w.copy()
        w[x] += rate
        w[-1] += rate * y * self.fit_bias
        return w

    def loss(self, scores: Floats, y: Floats) -> Floats:
        return np.maximum(0, -y * scores)

    def _similarity(self, A: Floats, B: Floats) -> Floats:
        if self.gamma:
            return np.exp(-self.gamma * squared_distances(A, B))
        return A @ B.T if self.kernel == "linear" else (A @ B.T + 1) ** (self.degree or 3)

    def _model(self, **basics: Any) -> Model:
        if self.kernel == "rbf":  # chosen once: more samples must not change what earlier rows mean
            self.gamma = self.gamma or 4 / (self.task.rows.var(axis=0).sum() or 4)
        return Dual(**basics, tie="mistake", kernel=self._similarity, fades=self.kernel == "rbf")
