"""
Two blobs
=========

The line starts with every sample on its wrong side. Small steps turn it round, and the error
count stays flat until the line reaches the blobs, then collapses.
"""

from perceptron_anim import Perceptron, TrainingRecorder, animate, datasets

X, y = datasets.blobs()
recorder = TrainingRecorder(Perceptron(learning_rate=0.01, start=(1, -1, 0))).fit(X, y)
animate(recorder).save("blobs.gif")
