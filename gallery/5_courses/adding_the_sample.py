"""
Bishop: the sample is added to w
================================

The construction of figure 4.7 in *Pattern Recognition and Machine Learning*, which Cornell's CS4780
draws too. The wrong sample's vector φ leaves the origin, turns round if t = −1, and is laid on the
tip of w. After 4 updates every sample is right.
"""

from perceptron_anim import Notation, Perceptron, TrainingRecorder, animate

X = [(1, 3), (-3, 1), (4, -1), (-1, 4), (4, 2), (-1, -3), (2, -4), (-4, -3)]
t = [1, -1, 1, 1, 1, -1, -1, -1]
recorder = TrainingRecorder(Perceptron(start=(-4, -1), fit_bias=False)).fit(X, t)
notation = Notation(inputs="φ", target="t")
animate(recorder, notation=notation, title="Add the mistake to w").save("adding_the_sample.gif")
