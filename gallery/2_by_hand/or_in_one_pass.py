"""
OR in one pass
==============

With no bias, and a score of 0 counted as negative, the first sample is the only mistake. It
sets w to (0.5, 0.5), and the other three visits change nothing.
"""

from perceptron_anim import Perceptron, TrainingRecorder, animate

X, y = [(1, 1), (1, 0), (0, 0), (0, 1)], [1, 1, 0, 1]
recorder = TrainingRecorder(Perceptron(learning_rate=0.5, fit_bias=False, tie="negative"))
recorder.fit(X, y, epochs=1)
animate(recorder, every="sample", title="OR in one pass").save("or_once.gif")
