"""
Curves from features
====================

The rule is unchanged, but it sees products of the inputs, so its line is a curve in the plane.
Quadratic features solve XOR and the circles. The moons need cubic ones.
"""

from perceptron_anim import TrainingRecorder, animate, datasets

runs = [
    TrainingRecorder(features="quadratic").fit(*datasets.xor()),
    TrainingRecorder(features="quadratic").fit(*datasets.circles()),
    TrainingRecorder(features="cubic").fit(*datasets.moons()),
]
labels = ["XOR, quadratic", "Circles, quadratic", "Moons, cubic"]
animate(*runs, labels=labels, title="The same rule on more features").save("features.gif")
