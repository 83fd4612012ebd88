"""
XOR
===

Opposite quadrants share a class, so no line can do well. The updates keep cancelling each
other, and the line thrashes with about half of the samples wrong.
"""

from perceptron_anim import Perceptron, TrainingRecorder, animate, datasets

X, y = datasets.xor()
recorder = TrainingRecorder(Perceptron(learning_rate=0.1, start=(1, 0.5, 0)))
animate(recorder.fit(X, y, epochs=2)).save("xor.gif")
