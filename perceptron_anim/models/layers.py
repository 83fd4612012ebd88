"""A hidden layer of tanh units under one output."""

from dataclasses import dataclass

import numpy as np

from ..basics.arrays import Floats, blocks
from .model import Model, Scorer


@dataclass(frozen=True, eq=False, kw_only=True)
class Layers(Model):
    """The state is the hidden layer W row by row, then the output weights v and the bias b."""

    hidden: int
    soft = True

    def split(self, w: Floats) -> tuple[Floats, Floats, float]:
        """W, with a row for each unit; v; and b."""
        end = len(w) - self.hidden - 1
        return w[:end].reshape(self.hidden, -1), w[end:-1], w[-1]

    def activations(self, w: Floats, rows: Floats) -> Floats:
        """h, with a row for each sample and a column for each unit."""
        return np.tanh(self.split(w)[0] @ rows.T).T

    def scorer(self, rows: Floats, exact: bool = True) -> Scorer:
        def scores(w: Floats) -> Floats:
            _, v, b = self.split(w)
            parts = blocks(rows, len(v))
            return np.concatenate([v @ self.activations(w, part).T + b for part in parts])

        return scores

    def names(self) -> list[str]:
        inputs = [*(f"w{j}" for j in range(1, self.task.rows.shape[1])), "b"]
        units = range(1, self.hidden + 1)
        return [*(f"{w}[h{k}]" for k in units for w in inputs), *(f"v{k}" for k in units), "b"]

    def telling(self, w: Floats, sample: int | None = None) -> list[int]:
        return list(range(len(w) - self.hidden - 1, len(w)))
