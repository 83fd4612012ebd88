"""
Circles, lifted into three dimensions
=====================================

No line parts two rings. With x₁² + x₂² as a third feature the outer ring stands higher, and a plane
is enough. Where it cuts the bowl is the circle on the right.
"""

import numpy as np

from perceptron_anim import TrainingRecorder, animate, datasets


def lift(X):
    return np.column_stack([X, (X**2).sum(axis=1)])


recorder = TrainingRecorder(features=lift).fit(*datasets.circles(noise=0.06, factor=0.5))
animate(recorder, panels=("space", "boundary"), title="One more feature").save("lifting.gif")
