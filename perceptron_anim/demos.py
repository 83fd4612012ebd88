"""The name table of demos: a dataset, and the settings that tell its story."""

import inspect
from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from .basics import checks

if TYPE_CHECKING:
    from .datasets import Dataset

_PERCEPTRONS = ("perceptron", "pocket", "averaged", "voted")
_TWICE, _SHUFFLED = {"epochs": 2}, {"shuffle": True, "epochs": 10}
_STANDARD = {"standardize": True}


class _ByHand(NamedTuple):
    """Forty samples, stretched and rounded to one decimal, so that every digit can be checked."""

    stretch: float
    seed: int
    data: Mapping[str, Any] = {}


class Demo(NamedTuple):
    """Keywords for each stage, all of which a user can override."""

    dataset: str
    summary: str
    data: Mapping[str, Any] = {}
    settings: Mapping[str, Any] = {}  # the learner's
    fit: Mapping[str, Any] = {}
    look: Mapping[str, Any] = {}
    learner: str = "perceptron"
    by_hand: _ByHand | None = None
    space: Mapping[str, Any] = {}  # the recorder's

    def takes(self, setting: str) -> bool:
        """Whether the dataset has this setting."""
        from . import datasets

        return setting in inspect.signature(getattr(datasets, self.dataset)).parameters

    def load(self, **changes: Any) -> "Dataset":
        """The demo's data; the generator's own if anything but the seed is changed."""
        from . import datasets

        make = partial(getattr(datasets, self.dataset), **self.data)
        if not self.by_hand or changes.keys() - {"seed"}:
            return make(**changes)
        X, y = make(40, **{"seed": self.by_hand.seed, **self.by_hand.data, **changes})
        X[:] = (X * self.by_hand.stretch).round(1) + 0.0
        return X, y

    def tuned_for(self, learner: str, *, features: Any = None, fit_bias: bool = True) -> "Demo":
        """The start, rate and length were chosen for one rule, and mean nothing to another."""
        alike = learner == self.learner or {learner, self.learner} <= set(_PERCEPTRONS)
        if not alike or features:
            look = {name: value for name, value in self.look.items() if name != "panels"}
            return self._replace(settings={}, fit={}, look=look)
        if not fit_bias and "start" in self.settings:
            return self._replace(settings={**self.settings, "start": self.settings["start"][:-1]})
        return self


def _start(rate: float, *weights: float, **more: Any) -> dict[str, Any]:
    return {"learning_rate": rate, "start": weights, **more}


def _with_product(X: Any) -> Any:
    return [(a, b, a * b) for a, b in X.tolist()]


def _with_radius(X: Any) -> Any:
    return [(a, b, a * a + b * b) for a, b in X.tolist()]


def _panels(*names: str, **more: Any) -> dict[str, Any]:
    return {"panels": names, **more}


DEMOS = {
    # Chosen so that the first steps are plain to see, and w stays in the plane at the data's scale.
    "linear": Demo(
        "linear",
        "separable: converges",
        {"margin": 0.1},
        _start(1, 3, -3, -3),
        by_hand=_ByHand(2, 363),
    ),
    "blobs": Demo(
        "blobs",
        "two clusters: converges",
        {},
        _start(0.5, -1, 3, -2),
        by_hand=_ByHand(0.6, 2472, {"noise": 1.5}),
    ),
    "xor": Demo(
        "xor", "no line can do it", {}, _start(1, 3, 4, -1), _TWICE, by_hand=_ByHand(2, 64)
    ),
    "circles": Demo(
        "circles",
        "no line can do it",
        {},
        _start(0.5, 3, 3, 3),
        _TWICE,
        by_hand=_ByHand(4, 84, {"factor": 0.5}),
    ),
    "moons": Demo(
        "moons", "a line comes close", {}, _start(0.5, -3, -1, -3), _TWICE, by_hand=_ByHand(4, 132)
    ),
    "spiral": Demo("spiral", "a hidden layer unwinds it", learner="network"),
    "iris": Demo("iris", "three species", fit={"shuffle": True, "epochs": 20}, learner="pocket"),
    "regression": Demo(
        "regression",
        "the delta rule fits a line",
        settings=_start(0.05, 0.3, 0),
        fit={"shuffle": True, "epochs": 10},
        learner="delta-regressor",
    ),
    "admissions": Demo(
        "admissions",
        "a line for each epoch stays behind",
        # The textbook's start: weights in 0..1, and a bias beyond the largest test score.
        settings=_start(0.01, 0.15, 0.85, 1.6, tie="positive"),
        fit={"epochs": 25},
        look={"every": "epoch", "trail": "epoch"},
    ),
    "two-lines": Demo(
        "two_lines",
        "six points, then two unseen ones",
        settings=_start(0.6, 0, 0, 1),
        fit={"epochs": 1},
        look={"every": "sample", "predict": ((9, 19), (9, 64))},
    ),
    "nudge": Demo("nudge", "one update", {}, _start(0.1, 3, 4, -10), {"epochs": 1}),
    "li-hang": Demo("li_hang", "three points, seven updates"),
    "and-gate": Demo("gate", "converges", {"name": "and"}),
    "or-gate": Demo("gate", "converges", {"name": "or"}),
    "nand-gate": Demo("gate", "converges", {"name": "nand"}),
    "xor-gate": Demo(
        "gate", "goes round in circles", {"name": "xor"}, _start(0.5, -1, 1, 0.5), {"epochs": 4}
    ),
    "weight-space": Demo(
        "cone",
        "every sample is a line, and w steps across it",
        settings=_start(1, -3, -4, fit_bias=False),
        look=_panels("boundary", "weight-space"),
    ),
    "proof": Demo("li_hang", "w is squeezed, so it must stop", look=_panels("boundary", "proof")),
    "space": Demo(
        "iris",
        "three features, and a plane",
        {"features": 3, "keep": ("versicolor", "virginica")},
        fit={"shuffle": True, "epochs": 5},
        space=_STANDARD,
    ),
    "lift-xor": Demo(
        "xor",
        "a third feature makes a plane enough",
        look=_panels("space", "boundary"),
        by_hand=_ByHand(1, 64),
        space={"features": _with_product},
    ),
    "lift-circles": Demo(
        "circles",
        "a third feature makes a plane enough",
        {"factor": 0.5, "noise": 0.06},
        look=_panels("space", "boundary"),
        space={"features": _with_radius},
    ),
    "hidden": Demo(
        "gate",
        "two hidden units bend the plane",
        {"name": "xor"},
        {"hidden": 2, "learning_rate": 0.3},
        {"epochs": 100, "seed": 6},
        _panels("boundary", "hidden", every="epoch"),
        "network",
    ),
    "iris-4": Demo("iris", "all four features", {"features": 4}, fit=_SHUFFLED, space=_STANDARD),
    "wine": Demo("wine", "13 features, three classes", fit=_SHUFFLED, space=_STANDARD),
    "breast-cancer": Demo(
        "breast_cancer", "30 features, and the true boundary", fit=_TWICE, space=_STANDARD
    ),
    "digits": Demo("digits", "the weights become a picture"),
    "dual": Demo(
        "li_hang",
        "the dual form, with its Gram matrix",
        settings={"kernel": "linear"},
        look=_panels("boundary", "update", "dual"),
        learner="kernel",
    ),
    "epochs": Demo(
        "linear",
        "fewer updates as the epochs go by",
        {"margin": 0.05, "seed": 3},
        look=_panels("boundary", "epochs", "errors"),
    ),
}


def demo(name: str) -> Demo:
    """The demo of this name."""
    return DEMOS[checks.choice("demo", name.lower(), DEMOS)]
