"""
Two lines and two unseen points
===============================

Positive samples lie near y = 2x + 1 and negative ones on y = 7x + 1. Only visits 3 and 5 change
the weights. The stars were never trained on; watch their labels follow the line until (9, 19)
is positive and (9, 64) negative.
"""

from perceptron_anim import Perceptron, TrainingRecorder, animate, datasets

X, y = datasets.two_lines()
recorder = TrainingRecorder(Perceptron(learning_rate=0.6, start=(0, 0, 1))).fit(X, y, epochs=1)
animate(recorder, every="sample", predict=[(9, 19), (9, 64)]).save("two_lines.gif")
