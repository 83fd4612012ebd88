"""
Curves from a kernel
====================

In the dual form each mistake raises that sample's α, and its marker grows. The boundary is
built from those samples alone, and solves all three sets.
"""

from perceptron_anim import KernelPerceptron, TrainingRecorder, animate, datasets

data = [datasets.xor(), datasets.circles(), datasets.moons()]
runs = [TrainingRecorder(KernelPerceptron("rbf")).fit(X, y) for X, y in data]
animate(*runs).save("kernel.gif")
