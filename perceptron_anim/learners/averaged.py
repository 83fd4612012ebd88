"""The averaged perceptron."""

from ..models.reported import Mean
from .perceptron import Perceptron


class Averaged(Perceptron):
    """Trains as the perceptron, and reports the mean of its weights over all visits so far."""

    name = "Averaged perceptron"
    reports = Mean
