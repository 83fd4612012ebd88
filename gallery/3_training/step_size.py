"""
Step size
=========

The same start on the same bowl. A small rate crawls down one wall. A large one leaps from wall
to wall. The same large rate, decaying, overshoots at first and then settles.
"""

from perceptron_anim import DeltaRegressor, TrainingRecorder, animate, datasets, schedules

X, y = datasets.regression()
X, y = X[-25:], y[-25:]  # the samples that pull hardest
rates = {"Too small": 0.03, "Too large": 2.5, "Decaying": schedules.inverse(2.5, half_life=15)}
learners = [DeltaRegressor(rate, start=[0.3], fit_bias=False) for rate in rates.values()]
runs = [TrainingRecorder(one).fit(X, y, epochs=1, shuffle=True, seed=1) for one in learners]
animation = animate(*runs, labels=list(rates), panels=("landscape", "weights"), title="Step size")
animation.save("step_size.gif")
