"""Freund and Schapire's voted perceptron."""

from ..models.reported import Vote
from .perceptron import Perceptron


class Voted(Perceptron):
    """Trains as the perceptron. Every w so far votes, once for each visit that it lasted."""

    name = "Voted perceptron"
    loss_formula = ""
    reports = Vote
