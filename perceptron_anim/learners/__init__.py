"""Update rules, one a file, and their name table."""

import inspect
from typing import TYPE_CHECKING, Any

from ..basics import checks, lazy

if TYPE_CHECKING:
    from .learner import Learner

LEARNERS = {
    "perceptron": "perceptron.Perceptron",
    "pocket": "pocket.Pocket",
    "averaged": "averaged.Averaged",
    "voted": "voted.Voted",
    "mira": "mira.Mira",
    "adaline": "adaline.Adaline",
    "delta-regressor": "adaline.DeltaRegressor",
    "logistic": "logistic.Logistic",
    "hinge": "hinge.Hinge",
    "kernel": "kernel.KernelPerceptron",
    "network": "network.Network",
}


def learner_class(name: str) -> "type[Learner]":
    """The class that `name` stands for."""
    return lazy.load(LEARNERS[checks.choice("learner", name, LEARNERS)], __package__)


def settings_of(name: str) -> list[str]:
    """The keywords that a learner takes."""
    return list(inspect.signature(learner_class(name)).parameters)


def make_learner(name: str, **settings: Any) -> "Learner":
    """A learner by name. A setting that it does not have is refused."""
    known = settings_of(name)
    for setting in settings:
        if setting not in known:
            raise ValueError(
                f"the {name} learner has no setting {setting!r}; it has {', '.join(known)}"
            )
    return learner_class(name)(**settings)


def is_pure(learner: "Learner") -> bool:
    """Whether its `update` is one of ours that remembers nothing, and so may be called again."""
    home = str(type(learner).update.__module__)
    return home.startswith(f"{__name__}.") and not home.endswith(".estimator")
