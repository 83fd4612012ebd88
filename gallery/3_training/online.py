"""
Online learning
===============

The samples arrive one at a time and each is seen once. Most land on the right side and change
nothing, and mistakes grow rarer as the stream goes on.
"""

from perceptron_anim import TrainingRecorder, animate, datasets

X, y = datasets.linear(60, margin=0.1, seed=13)
recorder = TrainingRecorder()
for x, label in zip(X, y):
    recorder.partial_fit([x], [label])
animate(recorder, every="sample", online=True, title="Online learning").save("online.gif")
