"""The name table of demos: a dataset, and the settings that tell its story."""

import inspect
from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from .basics import checks

if TYPE_CHECKING:
    from .datasets import Dataset

_PERCEPTRONS = ("perceptron", "pocket", "averaged")
_TWICE = {"epochs": 2}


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
            return self._replace(settings={}, fit={})
        if not fit_bias and "start" in self.settings:
            return self._replace(settings={**self.settings, "start": self.settings["start"][:-1]})
        return self


def _start(rate: float, *weights: float, **more: Any) -> dict[str, Any]:
    return {"learning_rate": rate, "start": weights, **more}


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
}


def demo(name: str) -> Demo:
    """The demo of this name."""
    return DEMOS[checks.choice("demo", name.lower(), DEMOS)]
