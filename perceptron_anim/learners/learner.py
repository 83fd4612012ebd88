"""What every learner is: a rule from one state to the next, and a way to score points."""

import copy
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ..basics import checks
from ..basics.arrays import Floats, Ints
from ..schedules import Schedule


class Task(NamedTuple):
    """The data as a rule sees it."""

    rows: Floats  # features, then the bias input
    targets: Floats  # ±1; 0, 1, 2… with three or more classes; the value itself in regression
    classes: NDArray[Any] | None

    @property
    def multiclass(self) -> bool:
        """Whether each class needs weights of its own."""
        return self.classes is not None and len(self.classes) > 2


class Learner:
    """The base of all learners. A state is one array of numbers whose last is the bias."""

    name: str = ""  # for titles; the class's own name if empty
    rule: str = ""  # the step, as the update panel prints it; {rate} is filled in
    loss_formula: str = ""  # empty if there is no `loss`
    shading: str = "sides"  # or "probability", or "margins"
    mistake_driven: bool = False  # updates only on mistakes, so a clean epoch ends it
    minds_ties: bool = False  # a tie can be a mistake, and `update` may be called to find out
    regression: bool = False
    linear: bool = False  # the score is state · row
    hidden: int = 0  # units in a hidden layer, described by `layers`
    dual: bool = False  # the state is an α for each sample, logged as (i, αᵢ, b)
    reports: bool = False  # its model is not the working state, but what `report` makes of it
    pairwise: bool = False  # an update costs a look at every sample
    has_bound: bool = False  # Novikoff's theorem covers the rule

    learning_rate: float | Schedule = 1.0
    fit_bias: bool = True
    task: Task  # set by `bind`

    def __post_init__(self) -> None:
        if not callable(self.learning_rate):
            checks.positive("learning rate", self.learning_rate)
        checks.flag("fit_bias", self.fit_bias)

    def bind(self, task: Task) -> "Learner":
        """The rule for this data. It is a copy, so the user's object never changes."""
        if task.multiclass:
            raise ValueError(
                f"{self.title} takes two classes; for more use perceptron, pocket or averaged"
            )
        return self._on(task)

    def _on(self, task: Task) -> Self:
        bound = copy.copy(self)
        bound.task = task
        return bound

    @property
    def title(self) -> str:
        """What a picture calls this learner."""
        return self.name or type(self).__name__

    @property
    def objective(self) -> str:
        """The formula of the loss, with any penalty."""
        return self.loss_formula

    def initial(self, rng: np.random.Generator) -> Floats:
        """The state before any visit."""
        raise NotImplementedError

    def update(self, w: Any, x: Any, y: float, rate: float) -> Any:
        """The state after visiting one sample, or None to leave it. Never change `w` itself."""
        raise NotImplementedError

    def score(self, w: Floats, rows: Floats) -> Floats:
        """A number for each row, positive on the positive side."""
        raise NotImplementedError

    def decide(self, scores: Floats) -> Ints:
        """The index of the class that each score stands for."""
        return scores.argmax(axis=-2) if self.task.multiclass else (scores > 0).view(np.int8)

    def loss(self, scores: Floats, y: Floats) -> Floats:
        """Each sample's loss."""
        raise NotImplementedError

    def penalty(self, w: Floats) -> Any:
        """What the weights themselves add to the mean loss."""
        return 0.0

    def report(
        self, rows: Ints, w: Floats, errors: Callable[[], Ints], carried: Any
    ) -> tuple[Floats, Any]:
        """With `reports`: the reported states of some rows, from their working ones and errors.

        Rows come in order, a batch at a time. What is returned second is `carried` to the next.
        """
        raise NotImplementedError

    def rule_at(self, score: float, y: float) -> str:
        """`rule`, for a learner whose step has more than one form."""
        return self.rule

    def terms(self, score: float, y: float) -> dict[str, float]:
        """The numbers that `rule` is written in, if not just y and the score."""
        return {}

    def names(self) -> list[str]:
        """A name for each number of the state."""
        raise NotImplementedError

    def involved(self, w: Floats, sample: int) -> list[int]:
        """Which numbers of the state an update's arithmetic should show."""
        return list(range(w.size))

    def layers(self, w: Floats) -> tuple[Floats, Floats, float]:
        """With a hidden layer: its weights, a row for each unit; the output weights; the bias."""
        raise NotImplementedError

    def similarity(self, A: Floats, B: Floats) -> Floats:
        """In the dual form: K(a, b) for every row a of A and b of B, without their bias inputs."""
        raise NotImplementedError

    # Seams for speed and memory. A learner of your own can ignore them.

    def operands(self, w: Floats, samples: Ints) -> tuple[Any, Iterable[Any]]:
        """The state and the samples in the form that `update` takes."""
        return w.copy(), self.task.rows[samples]

    def pack(self, states: Floats, samples: Ints) -> Floats:
        """What to store of each new state."""
        return states

    def unpack(self, log: Floats) -> Floats:
        """The state after the last of the stored entries."""
        return log[-1]

    def scorer(self, rows: Floats, exact: bool = True) -> Callable[[Floats], Floats]:
        """`score` for rows that will be scored again and again. Unless `exact`, it may rescale."""
        return lambda w: self.score(w, rows)
