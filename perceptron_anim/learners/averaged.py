"""The averaged perceptron."""

from collections.abc import Callable

import numpy as np

from ..arrays import Floats, Ints
from .perceptron import Perceptron


class Averaged(Perceptron):
    """Trains as the perceptron, and reports the mean of its weights over all visits so far."""

    name = "Averaged perceptron"

    def report(self, working: Callable[[], Floats], errors: Callable[[], Ints]) -> Floats:
        w = working()
        visits = np.arange(1, len(w))
        # Row 0, the start, is no visit and stays out of the mean.
        return np.concatenate([w[:1], (w[1:].cumsum(axis=0).T / visits).T])
