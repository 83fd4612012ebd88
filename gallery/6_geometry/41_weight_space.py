"""
Data space beside weight space
==============================

On the left w is a line and each sample a point. On the right they trade places. A mistake moves w
at a right angle to that sample's line, and training ends in the cone where all five are right.
"""

from perceptron_anim import Perceptron, TrainingRecorder, animate, datasets

learner = Perceptron(start=(-3, -4), fit_bias=False)
recorder = TrainingRecorder(learner).fit(*datasets.cone())
animate(recorder, panels=("boundary", "weight-space")).save("weight_space.gif")
