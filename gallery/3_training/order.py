"""
Order matters
=============

The same samples, the same rule, three orders. Each run stops at the first line that makes no
mistake, so they take different numbers of updates and end on different lines.
"""

from perceptron_anim import TrainingRecorder, animate, datasets

X, y = datasets.linear(30, margin=0.12, seed=2)
runs = [TrainingRecorder().fit(X, y, shuffle=True, seed=seed) for seed in (0, 1, 2)]
animate(*runs, labels=["Shuffle A", "Shuffle B", "Shuffle C"]).save("order.gif")
