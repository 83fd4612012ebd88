"""
The bias as w₀, and 0/1 targets
===============================

Many courses put the bias first, as the weight of a constant input, and write the step as η (t − ŷ)
x. The notation changes every sign and formula, and never the training.
"""

from perceptron_anim import Notation, Perceptron, TrainingRecorder, animate, datasets

learner = Perceptron(0.5, start=(0.3, 0.9, 0.1), tie="negative")
recorder = TrainingRecorder(learner).fit(*datasets.gate("and"))
notation = Notation(bias="w₀", target="t", bias_as="first", targets="0/1")
panels = ("boundary", "update", "neuron")
animate(recorder, panels=panels, notation=notation, title="Learning AND").save("bias_first.gif")
