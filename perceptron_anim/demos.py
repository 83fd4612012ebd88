"""The name table of demos: a dataset, and the settings that tell its story."""

import inspect
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from .basics import checks

if TYPE_CHECKING:
    from .datasets import Dataset

_PERCEPTRONS = ("perceptron", "pocket", "averaged")


class Demo(NamedTuple):
    """Keywords for each stage, all of which a user can override."""

    dataset: str
    summary: str
    data: Mapping[str, Any] = {}
    settings: Mapping[str, Any] = {}  # the learner's
    fit: Mapping[str, Any] = {}
    look: Mapping[str, Any] = {}
    learner: str = "perceptron"

    def takes(self, setting: str) -> bool:
        """Whether the dataset has this setting."""
        from . import datasets

        return setting in inspect.signature(getattr(datasets, self.dataset)).parameters

    def load(self, **changes: Any) -> "Dataset":
        """The demo's data."""
        from . import datasets

        return getattr(datasets, self.dataset)(**{**self.data, **changes})

    def tuned_for(self, learner: str, *, features: Any = None, fit_bias: bool = True) -> "Demo":
        """The start, rate and length were chosen for one rule, and mean nothing to another."""
        alike = learner == self.learner or {learner, self.learner} <= set(_PERCEPTRONS)
        if not alike or features:
            return self._replace(settings={}, fit={})
        if not fit_bias and "start" in self.settings:
            return self._replace(settings={**self.settings, "start": self.settings["start"][:-1]})
        return self


def _gate(name: str, summary: str, epochs: int = 100) -> Demo:
    return Demo("gate", summary, {"name": name}, fit={"epochs": epochs})


def _start(rate: float, *weights: float, **more: Any) -> dict[str, Any]:
    return {"learning_rate": rate, "start": weights, **more}


DEMOS = {
    "linear": Demo("linear", "separable: converges", {"margin": 0.1}, _start(0.2, -1, -0.5, 0)),
    "blobs": Demo("blobs", "two clusters: converges", {}, _start(0.02, 1.2, -1, 0)),
    "xor": Demo("xor", "no line can do it", {}, _start(0.1, 1, 0.5, 0), {"epochs": 2}),
    "circles": Demo("circles", "no line can do it", {}, _start(0.1, 1, 0.5, 0), {"epochs": 2}),
    "moons": Demo("moons", "a line comes close", {}, _start(0.1, 1, 0.5, 0), {"epochs": 4}),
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
    "and-gate": _gate("and", "converges"),
    "or-gate": _gate("or", "converges"),
    "nand-gate": _gate("nand", "converges"),
    "xor-gate": _gate("xor", "goes round in circles", epochs=4),
}


def demo(name: str) -> Demo:
    """The demo of this name."""
    return DEMOS[checks.choice("demo", name.lower(), DEMOS)]
