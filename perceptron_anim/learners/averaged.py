"""The averaged perceptron."""

from collections.abc import Callable

import numpy as np

from ..arrays import Floats, Ints
from .perceptron import Perceptron

_HEADROOM = 2**25  # more than the most visits, so a sum cannot overflow; and exact to divide by


class Averaged(Perceptron):
    """Trains as the perceptron, and reports the mean of its weights over all visits so far."""

    name = "Averaged perceptron"

    def report(self, working: Callable[[], Floats], errors: Callable[[], Ints]) -> Floats:
        w = working()
        visits = np.arange(1, len(w))
        # Row 0, the start, is no visit and stays out of the mean.
        sums = (w[1:] / _HEADROOM).cumsum(axis=0)
        return np.concatenate([w[:1], (sums.T / visits).T * _HEADROOM])
