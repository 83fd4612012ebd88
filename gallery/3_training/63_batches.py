"""
Sample by sample, or all at once
================================

Adaline at one rate, on one clock. In an epoch, stochastic descent takes a step for each sample and
batch descent takes a single one, their mean, so its loss falls smoothly but later.
"""

from perceptron_anim import Adaline, TrainingRecorder, animate, datasets

X, y = datasets.linear(margin=0.1)
learner = Adaline(0.05, start=(-1, -0.5, 0))
runs = [TrainingRecorder(learner).fit(X, y, epochs=25, batch=batch) for batch in (1, "all")]
animate(*runs, panels=("boundary", "loss")).save("batches.gif")
