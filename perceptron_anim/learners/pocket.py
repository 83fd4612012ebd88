"""The pocket algorithm."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..basics.arrays import Floats, Ints
from .perceptron import Perceptron


class Pocket(Perceptron):
    """Trains as the perceptron, and reports the first weights with the fewest errors so far."""

    name = "Pocket perceptron"
    reports = pairwise = True

    def report(
        self, rows: Ints, w: Floats, errors: Callable[[], Ints], carried: Any
    ) -> tuple[Floats, Any]:
        pocket, its_errors = carried or (w[0], np.inf)
        fewest = np.minimum.accumulate(np.append(its_errors, errors()))
        pocketed = np.maximum.accumulate((np.diff(fewest) < 0) * np.arange(1, len(fewest)))
        reported = np.concatenate([[pocket], w])[pocketed]
        return reported, (reported[-1], fewest[-1])
