"""
A held-out set
==============

The pale samples are never trained on. The kernel bends round every noisy training sample until
it has them all right, while the held-out error stays well above zero: that gap is overfitting.
"""

from perceptron_anim import KernelPerceptron, TrainingRecorder, animate, datasets

X, y = datasets.moons(120, noise=0.3, seed=2)
recorder = TrainingRecorder(KernelPerceptron(gamma=15, fit_bias=False)).fit(X, y, held_out=0.4)
animate(recorder).save("held_out.gif")
