"""
Regression by the delta rule
============================

With no step function, the neuron fits a line, here one through the origin. Each sample pulls in
proportion to its residual. After 100 epochs w is 1.706, near the least-squares slope of 1.754.
"""

from perceptron_anim import DeltaRegressor, TrainingRecorder, animate, datasets

X, y = datasets.regression()
learner = DeltaRegressor(learning_rate=0.05, start=[0.3], fit_bias=False)
recorder = TrainingRecorder(learner).fit(X, y, epochs=100)
animate(recorder, panels=("boundary", "update", "landscape")).save("delta_rule.gif")
