"""The averaged perceptron."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..basics.arrays import Floats, Ints
from .perceptron import Perceptron

_HEADROOM = 2**25  # more than the most visits, so a sum cannot overflow; and exact to divide by


class Averaged(Perceptron):
    """Trains as the perceptron, and reports the mean of its weights over all visits so far."""

    name = "Averaged perceptron"
    reports = True

    def report(
        self, rows: Ints, w: Floats, errors: Callable[[], Ints], carried: Any
    ) -> tuple[Floats, Any]:
        # Row 0, the start, is no visit and stays out of the mean.
        start, visits = w[rows == 0], w[rows > 0] / _HEADROOM
        sums = np.concatenate([[np.zeros_like(w[0]) if carried is None else carried], visits])
        sums = sums.cumsum(axis=0)
        return np.concatenate([start, (sums[1:].T / rows[rows > 0]).T * _HEADROOM]), sums[-1]
