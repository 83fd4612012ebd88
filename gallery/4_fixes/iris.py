"""
Three species of iris
=====================

Each class has its own weights, and the highest score wins. A mistake moves the true class
towards the sample and its rival away. Two species overlap, so the pocket keeps the best regions
so far.
"""

from perceptron_anim import Pocket, TrainingRecorder, animate, datasets

X, y = datasets.iris()
recorder = TrainingRecorder(Pocket(), standardize=True).fit(X, y, epochs=5, shuffle=True)
animate(recorder).save("iris.gif")
