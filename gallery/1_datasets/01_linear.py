"""
Separable data
==============

Watch one update at a time. A ring marks a sample on the wrong side. A fraction of it is added to
w, or taken off if it is negative, and the line swings round to follow. Misclassified samples are
hollow; after 18 updates none is left.
"""

from perceptron_anim import Perceptron, TrainingRecorder, animate, datasets

X, y = datasets.linear(margin=0.1)
recorder = TrainingRecorder(Perceptron(learning_rate=0.2, start=(-1, -0.5, 0))).fit(X, y)
animate(recorder).save("linear.gif")
