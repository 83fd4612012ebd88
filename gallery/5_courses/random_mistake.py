"""
Caltech: a random mistake each step
===================================

The PLA of *Learning From Data*. A target line labels the samples, and each step picks any sample
that is wrong. After 9 updates the line agrees with the target on all 20, without being the target.
"""

import numpy as np

from perceptron_anim import Notation, TrainingRecorder, animate

X = np.random.default_rng(27).uniform(-4, 4, (20, 2)).round(1)
y = np.sign(X @ (-1, 2) - 1.25)
recorder = TrainingRecorder().fit(X, y, order="random-mistake")
notation = Notation(bias="w₀", bias_as="first")
animation = animate(recorder, truth=(-1, 2, -1.25), notation=notation, title="PLA and its target")
animation.save("random_mistake.gif")
