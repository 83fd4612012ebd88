"""
Your own learner
================

A rule is one method. This is the passive-aggressive one: it takes the smallest step that gives
the sample a score of 1 on its own side, so the ringed sample always ends on a dotted line.
"""

from perceptron_anim import LinearLearner, TrainingRecorder, animate, datasets


class PassiveAggressive(LinearLearner):
    name = "Passive-aggressive"
    rule = "+ τ · y · x"
    shading = "margins"

    def update(self, w, x, y, rate):
        shortfall = 1 - y * (w @ x)
        return w + shortfall / (x @ x) * y * x if shortfall > 0 else None


X, y = datasets.linear(margin=0.3)
recorder = TrainingRecorder(PassiveAggressive(start=(-1, -0.5, 0))).fit(X, y, epochs=1)
animate(recorder).save("passive_aggressive.gif")
