"""
The proof
=========

Each mistake adds at least γ to w·w*, and at most R² to ‖w‖². The first cannot pass ‖w‖, so the run
must end before the two envelopes meet. The target line is the one that the labels came from.
"""

import numpy as np

from perceptron_anim import TrainingRecorder, animate

X = np.random.default_rng(1).uniform(-1, 1, (60, 2))
score = X @ (1, -2) + 0.5
clear = abs(score) > 0.2
recorder = TrainingRecorder().fit(X[clear], score[clear] > 0)
animate(
    recorder, panels=("boundary", "proof"), truth=(1, -2, 0.5), class_names=("above", "below")
).save("proof.gif")
