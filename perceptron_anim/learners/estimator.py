"""A scikit-learn linear estimator as the learner."""

from typing import Any

import numpy as np

from ..basics.arrays import Floats
from ..models.model import Model
from ..models.planes import Linear, PerClass
from .linear import LinearLearner


class Estimator(LinearLearner):
    """Feeds a clone of the estimator one sample at a time through `partial_fit`."""

    rule = "partial_fit"

    def __init__(self, estimator: Any) -> None:
        if isinstance(estimator, type) or not hasattr(estimator, "partial_fit"):
            raise ValueError(
                "the learner must be a Learner, such as Perceptron(), or a scikit-learn linear "
                f"estimator with partial_fit, not {estimator!r}"
            )
        from sklearn.base import is_regressor

        super().__init__()
        self.estimator, self.name = estimator, type(estimator).__name__
        self.learning_rate = np.nan  # the estimator's own business
        self.regression = is_regressor(estimator)
        self.loss_formula = "½ (y − ŷ)²" if self.regression else ""
        self.mistake_driven = (
            getattr(estimator, "loss", None) == "perceptron"
            and estimator.penalty is None
            and not estimator.average
        )

    def __repr__(self) -> str:
        return repr(self.estimator)

    def _model(self, **basics: Any) -> Model:
        return (PerClass if self.task.multiclass else Linear)(**basics)

    def initial(self, rng: np.random.Generator) -> Floats:
        from sklearn.base import clone

        self._clone = clone(self.estimator)
        self._partial_fit(self.task.rows[0], self.task.targets[0])
        if not hasattr(self._clone, "coef_"):
            raise ValueError(f"{self.name} is not a linear model: it has no coef_")
        self._clone = clone(self.estimator)
        return super().initial(rng)

    def update(self, w: Floats, x: Floats, y: float, rate: float) -> Floats | None:
        try:
            self._partial_fit(x, y)
        except ValueError as error:
            if "overflow" in str(error):  # scikit-learn's way to say that it diverged
                return np.full_like(w, np.inf)
            raise
        new = np.column_stack([np.atleast_2d(self._clone.coef_), self._clone.intercept_])
        classes = self.task.classes
        if classes is not None and classes[-1] != self._clone.classes_[-1]:
            new = 0.0 - new  # the user named the other class positive
        return None if (new == w).all() else new.reshape(w.shape)

    def loss(self, scores: Floats, y: Floats) -> Floats:
        return (y - scores) ** 2 / 2

    def _partial_fit(self, x: Floats, y: float) -> None:
        classes = self.task.classes
        if classes is None:
            self._clone.partial_fit(x[None, :-1], [y])
        else:
            label = classes[[int(y) if self.task.multiclass else int(y > 0)]]
            self._clone.partial_fit(x[None, :-1], label, classes=np.sort(classes))
