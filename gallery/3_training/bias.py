"""
With and without a bias
=======================

Without a bias the line is pinned to the origin, marked by a small circle, and can only turn. No
such line separates these classes. With a bias it slides as well, and converges.
"""

import numpy as np

from perceptron_anim import Perceptron, TrainingRecorder, animate, datasets

X, y = datasets.linear(margin=0.3)
X = X + np.array([0.5, 2])  # away from the origin
learners = [Perceptron(0.2, start=(1, -0.5, 0), fit_bias=on) for on in (False, True)]
runs = [TrainingRecorder(learner).fit(X, y, epochs=4) for learner in learners]
animate(*runs, labels=["No bias", "With a bias"], title="What the bias is for").save("bias.gif")
