"""A user's own model: what its outputs mean, and its weights if it is linear."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..basics.arrays import Floats
from ..data.ones import as_bias
from .model import Model, Scorer, Task, sigmoid
from .snapshots import Snapshot, affine, probes

_WIDEST = 100  # features, up to which a model that declares no weights is probed for them


@dataclass(frozen=True, eq=False, kw_only=True)
class Outside(Model):
    """A state is the number of a snapshot. There is none before an estimator's first step."""

    snapshots: Sequence[Snapshot | None]

    def scorer(self, rows: Floats, exact: bool = True) -> Scorer:
        X, classes = rows[:, :-1], self.task.classes

        def scores(w: Floats) -> Floats:
            if (model := self.snapshots[int(w[0])]) is None:
                return np.zeros((len(classes), len(X)) if self.task.multiclass else len(X))  # type: ignore[arg-type]
            outputs = model(X)
            if classes is None:
                return oriented(outputs.astype(float), model.classes, self.task)
            if self.gives == "labels":
                return _one_hot(outputs[:, 0], self.task)
            bar, outputs = self.threshold, outputs.astype(float)
            if self.gives == "probabilities":  # as log odds, which trace a smoother line
                both = outputs if outputs.shape[1] > 1 else np.hstack([1 - outputs, outputs])
                outputs, bar = np.log(np.nan_to_num(both).clip(1e-17)), logit(bar or 0.5)
            return oriented(outputs, model.classes, self.task, bar)

        return scores

    @property
    def stepped(self) -> bool:
        return any(self.snapshots) and not self.regression and self.gives == "labels"

    @cached_property
    def gives(self) -> str:
        """Scores, probabilities or labels: by what the model says, and else by what it does."""
        models = [model for model in self.snapshots if model]
        models, points = models[:: -(len(models) // 12 + 1)], probes(self.task.rows[:, :-1])
        squashes, outputs = models[0].squashes(points), models[0](points)
        if squashes is not None or outputs.shape[1] > 1:  # of several, the largest wins either way
            return "probabilities" if squashes else "scores"
        outputs = np.array([model(points) for model in models])
        if outputs.dtype.kind not in "f" or (outputs == outputs.round()).all():
            known = _places(outputs.ravel(), self.task) >= 0
            if known.all() and not self.threshold:
                return "labels"
        if outputs.dtype.kind not in "fiub":
            raise ValueError(
                f"the model predicts {outputs.flat[0]!r}, which is not among the classes"
            )
        if self.threshold or outputs.min() < 0 or outputs.max() > 1:
            return "scores"
        if ((outputs.min(axis=1) < 0.5) & (outputs.max(axis=1) > 0.5)).any():
            return "probabilities"
        raise ValueError(
            "the model's outputs could be scores or probabilities; give start the threshold= above "
            "which they mean the positive class"
        )

    def names(self) -> list[str]:
        return ["snapshot"]

    def telling(self, w: Floats, sample: int | None = None) -> list[int]:
        return []


def logit(p: Any) -> Any:
    """The score whose sigmoid is p."""
    return np.log(p) - np.log1p(-p)


def oriented(outputs: Floats, own: Any, task: Task, bar: float = 0) -> Floats:
    """Our scores, from a column for each output. `own` are the model's classes, if it says."""
    classes, count = task.classes, outputs.shape[1]
    expected = (1,) if classes is None else (len(classes),) if task.multiclass else (1, 2)
    if count not in expected:
        wanted = " or ".join(map(str, expected))
        raise ValueError(
            f"the model has {count} outputs for each point, and this data needs {wanted}"
        )
    if classes is None:
        return outputs[:, 0]
    order = np.arange(len(classes))
    if own is not None and set(np.ravel(own).tolist()) == set(classes.tolist()):
        order = np.array(list(map(np.ravel(own).tolist().index, classes.tolist())))
    if task.multiclass:
        return outputs.T[order]
    scores = outputs[:, 0] if count == 1 else outputs[:, 1] - outputs[:, 0]
    return (scores - bar) * (2 * order[1] - 1) + 0.0


def _places(labels: Any, task: Task) -> Any:
    """Each label's place among the classes, which a model may have coded as 0, 1, 2… or ±1."""
    assert task.classes is not None
    places = {label: k for k, label in enumerate(task.classes.tolist())}
    codes: dict[Any, int] = {k: k for k in range(len(places))} | (
        {} if task.multiclass else {-1: 0}
    )
    found, spread = np.unique(labels, return_inverse=True)
    return np.array([(codes | places).get(label, -1) for label in found.tolist()])[spread]


def _one_hot(labels: Any, task: Task) -> Floats:
    places = _places(labels, task)
    if task.classes is not None and task.multiclass:
        return (places == np.arange(len(task.classes))[:, None]).astype(float)
    return np.where(places > 0, 1.0, -1.0)


def as_linear(model: Snapshot, task: Task, points: Floats) -> tuple[Floats, bool] | None:
    """Its state, if it is linear on these points, and whether it goes on to a probability."""
    W = model.declared(points.shape[1] + (model.ones is not None))
    if W is None and model.numbers is not None:
        return None
    outputs = model(points)
    if outputs.dtype.kind != "f":
        return None
    soft = False
    if W is not None and model.ones is not None and W.shape[1] == points.shape[1] + 2:
        W = as_bias(W[:, :-1], model.ones) + np.eye(W.shape[1] - 1)[-1] * W[:, -1:]
    if W is not None and W.shape[1] == points.shape[1] + 1:
        z = points @ W[:, :-1].T + W[:, -1]
        shifted = np.exp(z - z.max(axis=1, keepdims=True))
        p = sigmoid(z) if len(W) == 1 else shifted / shifted.sum(axis=1, keepdims=True)
        forms = z, p, np.hstack([1 - p, p]), np.log(p)
        slack = 1e-4 * np.array([np.abs(z).max(), 1, 1, 1 + np.abs(z).max()])
        found = [
            f.shape == outputs.shape and np.allclose(f, outputs, 0, s) for f, s in zip(forms, slack)
        ]
        W, soft = W if any(found) else None, not found[0] and any(found[1:3])
    elif points.shape[1] > _WIDEST:
        return None
    elif (W := affine(model, points)) is None and not task.multiclass:
        W, soft = affine(lambda X: logit(model(X)[:, -1:]), points), True
    return None if W is None else (oriented(W.T, model.classes, task), soft)
