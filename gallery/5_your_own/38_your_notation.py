"""
Your notation
=============

The weights are θ, the bias θ₀ comes first, and the targets t are 0 and 1. Every sign and formula
follows, and the training is the same.
"""

from perceptron_anim import Notation, Perceptron, TrainingRecorder, animate, datasets

recorder = TrainingRecorder(Perceptron(tie="negative")).fit(*datasets.gate("or"))
notation = Notation(weights="θ", bias="θ₀", target="t", bias_as="first", targets="0/1")
animate(recorder, notation=notation).save("notation.gif")
