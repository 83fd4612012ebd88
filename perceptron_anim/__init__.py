"""Record a perceptron's every update and turn it into a GIF, a video or a slide."""

__version__ = "0.1.0"
