"""
The convergence bound
=====================

If some line separates the classes with margin γ, and no sample is further than R from the
origin, a perceptron that starts at zero makes at most (R/γ)² mistakes. The green band is the
widest margin. The run stays well under the bound, and need not end on the best line.
"""

from perceptron_anim import TrainingRecorder, animate, datasets

X, y = datasets.linear(margin=0.1, seed=4)
recorder = TrainingRecorder().fit(X, y)
animate(recorder, panels=("boundary", "update", "margin")).save("bound.gif")
