"""The pocket algorithm."""

from collections.abc import Callable

import numpy as np

from ..arrays import Floats, Ints
from .perceptron import Perceptron


class Pocket(Perceptron):
    """Trains as the perceptron, and reports the first weights with the fewest errors so far."""

    name = "Pocket perceptron"
    pairwise = True

    def report(self, working: Callable[[], Floats], errors: Callable[[], Ints]) -> Floats:
        fewest = np.minimum.accumulate(errors())
        improved = np.diff(fewest, prepend=fewest[0]) < 0
        pocketed = np.maximum.accumulate(np.where(improved, np.arange(len(fewest)), 0))
        return working()[pocketed]
