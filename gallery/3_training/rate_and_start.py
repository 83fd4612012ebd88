"""
When the rate matters
=====================

From a zero start, the perceptron's learning rate changes nothing that you can see: it only
rescales w, so the top two lines move as one. From any other start, the rate decides how soon
that start is forgotten.
"""

from perceptron_anim import Perceptron, TrainingRecorder, animate, datasets

X, y = datasets.linear(margin=0.1)
settings = [(start, rate) for start in (None, (-1, -0.5, 0)) for rate in (0.05, 1)]
runs = [TrainingRecorder(Perceptron(rate, start)).fit(X, y) for start, rate in settings]
labels = [f"From {start or 'zero'}, rate {rate}" for start, rate in settings]
animate(*runs, labels=labels, size="square").save("rate_and_start.gif")
