"""Copies of a user's model, which stay as they are while the original trains on."""

import copy
import inspect
import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from ..basics.arrays import Floats, plain

METHODS = ("decision_function", "predict_proba", "predict", "__call__")


def is_model(thing: Any) -> bool:
    """Whether it scores points, as against being numbers."""
    return any(hasattr(thing, name) for name in METHODS)


def snapshot(model: Any, earlier: "Snapshot | None" = None, shared: Any = None) -> "Snapshot":
    """A copy of the model as it is now. Should it hold `shared`, that is not copied."""
    if inspect.isroutine(model) or isinstance(model, partial | type):
        raise ValueError(
            "a function or a class cannot be snapshotted, since its weights live elsewhere; record "
            "the weights, or an object that holds them and has a predict or __call__ method"
        )
    try:
        if hasattr(model, "named_parameters"):
            return Torch(model, earlier if isinstance(earlier, Torch) else None)
        return Snapshot(model, shared)
    except (TypeError, RuntimeError) as error:
        raise ValueError(f"cannot copy the {type(model).__name__}: {error}") from error


class Snapshot:
    """Any object with one of `METHODS`."""

    numbers: Floats | None = None  # all its parameters, where they are known
    ones: int | None = None  # where it expects a column of ones

    def __init__(self, model: Any, shared: Any = None) -> None:
        final = model[-1] if hasattr(model, "steps") else model
        # scikit-learn's MLP lists its every loss, which would make the copies quadratic.
        spared = {id(getattr(final, "loss_curve_", shared)): [], id(shared): shared}
        self.model = copy.deepcopy(model, spared)
        self.method = next(name for name in METHODS if hasattr(model, name))
        self.classes = getattr(model, "classes_", None)

    def __call__(self, X: Floats) -> Any:
        """Its outputs, as a row for each point."""
        X, names = self._given(X), getattr(self.model, "feature_names_in_", None)
        if names is not None:  # it was trained on a frame, and would warn of an array
            import pandas

            X = pandas.DataFrame(X, columns=names)
        found = np.asarray(plain(getattr(self.model, self.method)(X)))
        if not found.ndim or len(found) != len(X) or found.ndim > 2:
            raise ValueError(f"{self.method} gave shape {found.shape} for {len(X)} points")
        return found.reshape(len(X), -1)

    def equals(self, other: "Snapshot") -> bool:
        """Whether they are known to be the same."""
        return (own := self._contents) is not None and own == other._contents

    @property
    def _contents(self) -> bytes | None:
        if self.numbers is not None:
            return self.numbers.tobytes()
        with suppress(pickle.PicklingError, AttributeError, TypeError):  # as of a lambda
            own = vars(self.model).values()
            return pickle.dumps([v.item() if isinstance(v, np.generic) else v for v in own])
        return None

    def _given(self, X: Floats) -> Floats:
        return X if self.ones is None else np.insert(X, self.ones, 1, axis=1)

    def declared(self, width: int) -> Floats | None:
        """Its weights, a row ending in the bias for each output, if it says that it has any."""
        return coefficients(self.model) if hasattr(self.model, "coef_") else None

    def squashes(self, X: Floats) -> bool | None:
        """Whether its last step makes a probability; None if it does not say."""
        return {"predict_proba": True, "decision_function": False}.get(self.method)


class Torch(Snapshot):
    """A PyTorch module: one spare copy for a whole run, and its parameters as one array."""

    def __init__(self, module: Any, earlier: "Torch | None") -> None:
        import torch

        self.method, self.classes = "__call__", None
        own = [*module.parameters(), *module.buffers()]
        self.shapes = [tensor.shape for tensor in own]
        if earlier and earlier.shapes == self.shapes:
            self.model, self.shapes = earlier.model, earlier.shapes
        else:
            # An activation that it keeps is part of a graph, which cannot be copied.
            held = (value for part in module.modules() for value in vars(part).values())
            spared = {id(v): v.detach() for v in held if torch.is_tensor(v) and not v.is_leaf}
            self.model = copy.deepcopy(module, spared).cpu().eval()
            for parameter in self.model.parameters():
                parameter.detach_()
        with torch.no_grad():
            flat = torch.cat([tensor.reshape(-1) for tensor in own]).cpu()
        self.numbers = (flat if flat.dtype == torch.float64 else flat.float()).numpy()

    def _forward(self, X: Floats, traced: bool = False) -> Any:
        import torch

        own = [*self.model.parameters(), *self.model.buffers()]
        parts = torch.tensor(self.numbers).split([tensor.numel() for tensor in own])
        for tensor, part in zip(own, parts):
            tensor.copy_(part.view_as(tensor))
        with torch.set_grad_enabled(traced):
            return self.model(
                torch.tensor(self._given(X), dtype=own[0].dtype, requires_grad=traced)
            )

    def __call__(self, X: Floats) -> Any:
        return self._forward(X).double().numpy().reshape(len(X), -1)

    def declared(self, width: int) -> Floats | None:
        if len(self.shapes) > 2:
            return None
        parts = np.split(np.array(self.numbers, dtype=float), [self.shapes[0].numel()])
        first = len(parts[0]) >= len(parts[1])
        (W, b), shape = parts if first else parts[::-1], self.shapes[not first]
        W = W.reshape(shape[0] if len(shape) > 1 else 1, -1)
        W = W if W.shape[1] == width else W.T
        return np.column_stack([W, np.resize(b, len(W))]) if len(b) in (0, 1, len(W)) else None

    def squashes(self, X: Floats) -> bool | None:
        step = self._forward(X[:2], traced=True).grad_fn
        while step and step.name().startswith(("View", "Squeeze", "Unsqueeze", "Select", "Slice")):
            step = step.next_functions[0][0]
        name = step.name() if step else ""
        if name.startswith(("Sigmoid", "Softmax")):
            return True
        return False if name.startswith(("Addmm", "Mm", "Mv", "Tanh", "LogSoftmax")) else None


def coefficients(model: Any) -> Floats:
    """A linear estimator's weights, as a row ending in the bias for each output."""
    W = np.atleast_2d(model.coef_)
    return np.column_stack([W, np.broadcast_to(getattr(model, "intercept_", 0), len(W))])


def probes(X: Floats) -> Floats:
    """A few of the samples, and some points well beyond them."""
    some = X[:: len(X) // 12 + 1]
    reach = np.ptp(some, axis=0) + (np.ptp(some, axis=0) == 0)
    return np.vstack(
        [some, some[0] + reach * np.random.default_rng(0).uniform(-3, 3, (12, len(reach)))]
    )


def affine(function: Callable[[Floats], Any], points: Floats) -> Floats | None:
    """The matrix that a function is on these points, with the constants last; None if it bends."""
    step = 2.0 ** np.round(np.log2(np.ptp(points, axis=0) / 8))
    with np.errstate(all="ignore"):
        values = np.asarray(
            function(np.vstack([np.zeros(len(step)), np.diag(step), points])), float
        )
        constant, *others = values[: len(step) + 1]
        slopes = np.where(np.isclose(others, constant, 1e-14, 0), 0, others - constant).T / step
        size = np.abs(values).max()
        straight = np.allclose(
            points @ slopes.T + constant, values[len(step) + 1 :], 0, 1e-9 * size
        )
    return np.column_stack([slopes, constant]) if straight and np.isfinite(size) else None
