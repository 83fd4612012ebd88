"""What every learner is: a rule from one state to the next."""

import copy
from typing import Any

import numpy as np

from ..basics import checks
from ..basics.arrays import Floats
from ..models.model import Model, Own, Task
from ..models.outside import Outside
from ..models.planes import PerClass
from ..models.reported import Report
from ..schedules import Schedule


class Learner:
    """The base of all learners. A state is one array of numbers whose last is the bias."""

    name: str = ""
    """For titles. By default the class's own name."""
    rule: str = ""
    """The step, as the update panel prints it; `{rate}` is filled in."""
    loss_formula: str = ""
    """The formula of `loss`, if there is one."""
    shading: str = "sides"
    """Or "probability", or "margins"."""
    mistake_driven: bool = False
    """Whether an epoch with no update ends training."""
    regression: bool = False
    """Whether y is a number to fit."""
    reports: type[Report] | None = None  # the model to show, if not the working weights

    learning_rate: float | Schedule = 1.0
    fit_bias: bool = True
    task: Task  # these two are set by `bind`
    model: Model

    def __post_init__(self) -> None:
        if not callable(self.learning_rate):
            checks.positive("learning rate", self.learning_rate)
        checks.flag("fit_bias", self.fit_bias)

    def initial(self, rng: np.random.Generator) -> Floats:
        """The state before any visit."""
        raise NotImplementedError

    def update(self, w: Floats, x: Any, y: float, rate: float) -> Floats | None:
        """The state after visiting one sample, or None to leave it. Never change `w` itself."""
        raise NotImplementedError

    def score(self, w: Floats, rows: Floats) -> Floats:
        """A number for each row, positive on the positive side."""
        return self.model.scorer(rows)(w)

    def names(self) -> list[str]:
        """A name for each number of the state."""
        return self.model.names()

    def loss(self, scores: Floats, y: Floats) -> Floats:
        """Each sample's loss."""
        raise NotImplementedError

    def formula(self, score: float, y: float) -> str:
        """`rule`, for a learner whose step has more than one form."""
        return self.rule

    def terms(self, w: Floats, x: Floats, y: float) -> dict[str, float]:
        """Any numbers of its own that `rule` is written in, by their symbols."""
        return {}

    def bind(self, task: Task) -> "Learner":
        """The rule for this data. It is a copy, so the user's object never changes."""
        bound = copy.copy(self)
        bound.name, bound.task = self.name or type(self).__name__, task
        has_bias = bool(task.rows[0, -1])
        fixed = has_bias and not self.fit_bias
        bound.model = bound._model(
            task=task, has_bias=has_bias, fixed_bias=fixed, shading=self.shading
        )
        if task.multiclass and not isinstance(bound.model, PerClass | Outside):
            raise ValueError(
                f"{bound.name} takes two classes; for more use the perceptron, pocket, averaged, "
                "voted or mira"
            )
        return bound

    def _model(self, **basics: Any) -> Model:
        for needed in ("score", "names"):
            if getattr(type(self), needed) is getattr(Learner, needed):
                raise ValueError(f"{self.name} needs a {needed} method, or LinearLearner as base")
        return Own(**basics, learner=self)
