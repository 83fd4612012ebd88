"""One hidden layer, trained by backpropagation one sample at a time."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..basics import checks
from ..basics.arrays import Floats
from ..models.layers import Layers
from ..models.model import Model, sigmoid
from ..schedules import Schedule
from .learner import Learner
from .logistic import log_loss


@dataclass
class Network(Learner):
    """`hidden` tanh units and a sigmoid output p, descending the log loss.

    The state is the hidden layer W row by row, then the output weights v and the bias b.
    """

    hidden: int = 8
    learning_rate: float | Schedule = 0.05
    model: Layers = field(init=False, repr=False, compare=False)

    rule = "− {rate} · ∇loss"
    loss_formula = "−log p(true class)"

    def __post_init__(self) -> None:
        super().__post_init__()
        checks.whole("hidden", self.hidden, 1, 64)

    def update(self, w: Floats, x: Floats, y: float, rate: float) -> Floats:
        W, v, b = self.model.split(w)
        h = np.tanh(W @ x)
        output_error = sigmoid(v @ h + b) - (y + 1) / 2
        hidden_error = output_error * v * (1 - h**2)
        gradient = [(hidden_error[:, None] * x).ravel(), output_error * h, [output_error]]
        return w - rate * np.concatenate(gradient)

    def loss(self, scores: Floats, y: Floats) -> Floats:
        return log_loss(scores, y)

    def initial(self, rng: np.random.Generator) -> Floats:
        """Random lines through the data, so that every unit has something to learn from."""
        X = self.task.rows[:, :-1]
        spread = np.sqrt(X.var(axis=0).sum()) or 1.0
        W = 2 * rng.normal(size=(self.hidden, X.shape[1])) / spread
        biases = -(W * X[rng.integers(len(X), size=self.hidden)]).sum(axis=1)
        v = rng.normal(size=self.hidden) / np.sqrt(self.hidden)
        return np.concatenate([np.column_stack([W, biases]).ravel(), v, [0]])

    def _model(self, **basics: Any) -> Model:
        return Layers(**basics, hidden=self.hidden)
