"""
All five at once
================

One rule and one clock. The separable sets finish early and turn green; the other three are
still moving when their epochs run out.
"""

from perceptron_anim import Perceptron, TrainingRecorder, animate, datasets

data = [datasets.linear(margin=0.1), datasets.blobs(), datasets.xor(100)]
data += [datasets.circles(), datasets.moons()]
learner = Perceptron(learning_rate=0.1, start=(-1, -0.5, 0))
runs = [TrainingRecorder(learner).fit(X, y, epochs=4) for X, y in data]
animate(*runs, title="One perceptron, five datasets").save("all_five.gif")
