"""
Pocket and averaged
===================

On overlapping classes the perceptron's line never rests. Pocket keeps the best line so far, and
averaging reports the mean of them all. Their working lines thrash faintly behind.
"""

from perceptron_anim import Averaged, Perceptron, Pocket, TrainingRecorder, animate, datasets

X, y = datasets.linear(noise=40)
learners = [Perceptron(), Pocket(), Averaged()]
runs = [TrainingRecorder(learner).fit(X, y, epochs=8) for learner in learners]
animate(*runs, title="Three answers to noise").save("pocket.gif")
