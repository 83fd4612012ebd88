"""
Cornell: the proof's two inequalities
=====================================

As in CS4780, the samples lie in the unit circle and the target line passes through the origin. Each
mistake adds at least γ to ``w·w*``, and at most R² ≤ 1 to ‖w‖². The first cannot pass ‖w‖, so the
run must end before the two envelopes meet.
"""

import numpy as np

from perceptron_anim import Perceptron, TrainingRecorder, animate

X = np.random.default_rng(18).uniform(-1, 1, (60, 2))
X = X[(np.hypot(*X.T) <= 1) & (abs(X @ (0.6, 0.8)) > 0.1)]
recorder = TrainingRecorder(Perceptron(fit_bias=False)).fit(X, np.sign(X @ (0.6, 0.8)))
animation = animate(recorder, panels=("boundary", "proof"), title="Why the perceptron must stop")
animation.save("the_proof.gif")
