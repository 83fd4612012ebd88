"""
The convergence bound
=====================

If some line separates the classes with margin γ, and no sample is further than R from the
origin, a perceptron that starts at zero makes at most (R/γ)² mistakes. Both are measured with the
bias's constant input, 1, as a third coordinate. The run stays well under the bound, and need not
end on the line with the widest margin, which is drawn in green.
"""

from perceptron_anim import TrainingRecorder, animate, datasets

X, y = datasets.linear(margin=0.1, seed=4)
recorder = TrainingRecorder().fit(X, y)
animate(recorder, panels=("boundary", "update", "margin")).save("bound.gif")
