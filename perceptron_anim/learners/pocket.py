"""The pocket algorithm."""

from ..models.reported import Best
from .perceptron import Perceptron


class Pocket(Perceptron):
    """Trains as the perceptron, and reports the first weights with the fewest errors so far."""

    name = "Pocket perceptron"
    reports = Best
