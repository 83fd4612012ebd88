"""
Berkeley and Hinton: weight space
=================================

The two views of CS189, and the feasible cone of Hinton's lectures. On the left w is a line and each
sample a point. On the right they trade places. A mistake moves w at a right angle to that sample's
line, and training ends in the cone where all five are right.
"""

from perceptron_anim import Perceptron, TrainingRecorder, animate, datasets

recorder = TrainingRecorder(Perceptron(start=(-3, -4), fit_bias=False)).fit(*datasets.cone())
title = "Points become lines, and the line a point"
animate(recorder, panels=("boundary", "weight-space"), title=title).save("weight_space.gif")
