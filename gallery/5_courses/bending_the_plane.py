"""
A hidden layer bends the plane
==============================

Two hidden units fold the square until a straight line can solve XOR. Not every start gets there:
try ``seed=0``.
"""

from perceptron_anim import Network, TrainingRecorder, animate, datasets

recorder = TrainingRecorder(Network(2, 0.3)).fit(*datasets.gate("xor"), epochs=100, seed=6)
title = "Two hidden units solve XOR"
animate(recorder, panels=("boundary", "hidden"), every="epoch", title=title).save("bending.gif")
