"""
Four losses
===========

The perceptron stops at the first line with no mistake. Hinge loss pushes on until the samples
clear its dotted margins. The squared and log losses learn from every sample, right or wrong.
"""

from perceptron_anim import (
    Adaline,
    Hinge,
    Logistic,
    Perceptron,
    TrainingRecorder,
    animate,
    datasets,
)

X, y = datasets.linear(margin=0.3)
start = (-1, -0.5, 0)
learners = [Perceptron(0.1, start), Hinge(0.2, start), Adaline(0.02, start), Logistic(0.1, start)]
runs = [TrainingRecorder(learner).fit(X, y, epochs=6) for learner in learners]
labels = ["Perceptron loss", "Hinge loss", "Squared loss", "Log loss"]
animate(*runs, labels=labels, title="Four losses", every="sample", size="square").save("losses.gif")
