"""What every model can do, and the model of a learner that scores points itself."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..basics.arrays import Floats, Ints

if TYPE_CHECKING:
    from ..learners.learner import Learner

type Scorer = Callable[[Floats], Floats]


class Task(NamedTuple):
    """The data as a rule sees it."""

    rows: Floats  # features, then the bias input
    targets: Floats  # ±1; 0, 1, 2… with three or more classes; the value itself in regression
    classes: NDArray[Any] | None

    @property
    def multiclass(self) -> bool:
        """Whether each class needs weights of its own."""
        return self.classes is not None and len(self.classes) > 2

    def index_of(self, targets: Floats) -> Ints:
        """Each target's position in `classes`."""
        return (targets if self.multiclass else targets > 0).astype(np.int8)


@dataclass(frozen=True, eq=False, kw_only=True)
class Model:
    """A state is one array of numbers whose last is the bias."""

    task: Task
    has_bias: bool = True
    fixed_bias: bool = False  # it has one, but training leaves it alone
    shading: str = "sides"
    threshold: float = 0.0  # taken off a user's outputs, so that a score's sign decides
    tie: str = "negative"  # what a score of 0 is; a "mistake" predicts negative too

    @property
    def stepped(self) -> bool:
        """Whether its scores jump, as votes and bare labels do."""
        return False

    @property
    def regression(self) -> bool:
        """Whether the score is itself the answer."""
        return self.task.classes is None

    @property
    def soft(self) -> bool:
        """Whether σ(score) is a probability."""
        return self.shading == "probability"

    def scorer(self, rows: Floats, exact: bool = True) -> Scorer:
        """A function from a state to a score for each row. Unless `exact`, it may rescale them."""
        raise NotImplementedError

    def decide(self, scores: Floats) -> Ints:
        """The index of the class that each score stands for."""
        if self.task.multiclass:
            # The first of the highest. `argmax` is several times slower across this axis.
            count = scores.shape[-2]
            highest = scores == scores.max(axis=-2, keepdims=True)
            return -(highest * np.arange(count, 0, -1, dtype=np.int8)[:, None]).max(axis=-2) % count
        return (scores >= 0 if self.tie == "positive" else scores > 0).view(np.int8)

    def names(self) -> list[str]:
        """A name for each number of a state."""
        raise NotImplementedError

    def telling(self, w: Floats, sample: int | None = None) -> list[int]:
        """Which numbers of a state to show, for a visit to this sample or at rest."""
        return list(range(w.shape[-1]))

    def inputs(self, samples: Ints) -> Iterable[Any]:
        """What a rule is given for each of these samples."""
        return self.task.rows[samples]


@dataclass(frozen=True, eq=False, kw_only=True)
class Own(Model):
    """The `score` and `names` of a user's learner."""

    learner: "Learner"

    def scorer(self, rows: Floats, exact: bool = True) -> Scorer:
        return lambda w: self.learner.score(w, rows)

    def names(self) -> list[str]:
        return self.learner.names()


def sigmoid(score: Any) -> Any:
    """1 / (1 + e⁻ˢ), in a form that cannot overflow."""
    return (1 + np.tanh(score / 2)) / 2
