"""A scikit-learn estimator, or a pipeline that ends in one, as the learner."""

import pickle
from typing import Any

import numpy as np

from ..basics.arrays import Floats
from ..models.model import Model
from ..models.outside import Outside, oriented
from ..models.planes import Linear, PerClass
from ..models.snapshots import Snapshot, affine, coefficients, probes
from .linear import LinearLearner
from .logistic import log_loss


class Estimator(LinearLearner):
    """Feeds a clone through `partial_fit`. A pipeline's earlier steps are fitted just once."""

    rule = "partial_fit"

    def __init__(self, estimator: Any) -> None:
        is_pipeline = hasattr(estimator, "steps") and not isinstance(estimator, type)
        self.estimator, self.final = estimator, estimator[-1] if is_pipeline else estimator
        if isinstance(self.final, type) or not hasattr(self.final, "partial_fit"):
            raise ValueError(
                "the learner must be a Learner, such as Perceptron(), or a scikit-learn estimator "
                f"with partial_fit, not {self.final!r}"
            )
        from sklearn.base import is_regressor

        super().__init__()
        self.name, self.regression = type(self.final).__name__, is_regressor(self.final)
        self.learning_rate = np.nan  # the estimator's own business
        self.mistake_driven = (
            getattr(self.final, "loss", None) == "perceptron"
            and self.final.penalty is None
            and not self.final.average
        )
        self.footprint = 0  # of a snapshot, in numbers
        self._snapshots: list[Snapshot | None] = []

    def __repr__(self) -> str:
        return repr(self.estimator)

    def initial(self, rng: np.random.Generator) -> Floats:
        self._clone = self._fresh(int(rng.integers(2**31)))
        return np.zeros(1) if isinstance(self.model, Outside) else super().initial(rng)

    def update(self, w: Floats, x: Floats, y: Any, rate: float) -> Floats | None:
        """One call of `partial_fit`, on a sample or on a whole batch."""
        try:
            self._partial_fit(np.atleast_2d(x), np.atleast_1d(y))
        except ValueError as error:
            if "overflow" in str(error) or "non-finite" in str(error):  # it has diverged
                return np.full_like(w, np.inf)
            raise
        if isinstance(self.model, Outside):
            self._snapshots.append(_Piped(self._clone, self._transform))
            return w + 1
        W = coefficients(self._clone)
        W = W if self._matrix is None else W @ self._matrix
        new = oriented(W.T, getattr(self._clone, "classes_", None), self.task)
        return None if (new == w).all() else new

    def loss(self, scores: Floats, y: Floats) -> Floats:
        if self.task.multiclass:
            return -scores[y.astype(int), np.arange(len(y))]
        return (y - scores) ** 2 / 2 if self.regression else log_loss(scores, y)

    def _model(self, **basics: Any) -> Model:
        if not self._snapshots:
            self._try_out()
        if self._linear:
            return (PerClass if self.task.multiclass else Linear)(**basics)
        return Outside(**basics, snapshots=self._snapshots)

    def _try_out(self) -> None:
        """One step shows whether it is linear in the user's units."""
        from sklearn.base import clone

        X, self._transform, self._matrix = self.task.rows[:, :-1], np.asarray, None
        if piped := self.final is not self.estimator and len(self.estimator) > 1:
            steps = clone(self.estimator[:-1]).fit(X, self._labels(self.task.targets))
            self._transform = steps.transform
            if (matrix := affine(steps.transform, probes(X))) is not None:
                self._matrix = np.vstack([matrix, np.eye(1, X.shape[1] + 1, X.shape[1])])
        self._clone, self._snapshots = self._fresh(0), [None]
        with np.errstate(all="ignore"):
            self._partial_fit(self.task.rows[:1], self.task.targets[:1])
        self._linear = hasattr(self._clone, "coef_") and (self._matrix is not None or not piped)
        self.footprint = 0 if self._linear else len(pickle.dumps(self._clone)) // 8
        if self.regression:
            self.loss_formula = "½ (y − ŷ)²"
        elif not self._linear and Snapshot(self._clone).method == "predict_proba":
            self.loss_formula = "−log p(true class)"

    def _fresh(self, seed: int) -> Any:
        """A clone that leaves NumPy's global generator alone."""
        from sklearn.base import clone

        fresh = clone(self.final)
        unseeded = getattr(fresh, "random_state", 0) is None
        return fresh.set_params(random_state=seed) if unseeded else fresh

    def _labels(self, targets: Floats) -> Any:
        classes = self.task.classes
        return (
            targets if classes is None else np.array(classes.tolist())[self.task.index_of(targets)]
        )

    def _partial_fit(self, rows: Floats, targets: Floats) -> None:
        classes = self.task.classes
        more = {} if classes is None else {"classes": np.sort(np.array(classes.tolist()))}
        self._clone.partial_fit(self._transform(rows[:, :-1]), self._labels(targets), **more)


class _Piped(Snapshot):
    """A copy of the last step alone, behind the earlier ones, which never change."""

    def __init__(self, final: Any, transform: Any) -> None:
        super().__init__(final)
        self.transform = transform

    def __call__(self, X: Floats) -> Any:
        return super().__call__(self.transform(X))
