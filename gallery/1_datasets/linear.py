"""
Separable data
==============

Watch one update at a time. A ring marks a sample on the wrong side. Its arrow x turns round if it
is negative, slides to the tip of w and is added, and the line swings to follow. Misclassified
samples are hollow; after 16 updates none is left.
"""

from perceptron_anim import Perceptron, TrainingRecorder, animate, datasets

X, y = datasets.linear(40, margin=0.1, seed=363)
X = (2 * X).round(1)  # numbers that can be checked by hand
recorder = TrainingRecorder(Perceptron(start=(3, -3, -3))).fit(X, y)
animate(recorder, title="Perceptron on separable data").save("linear.gif")
