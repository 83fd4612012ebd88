"""
OR, through the neuron
======================

Follow each row of the truth table through the weights, the sum and the step. Here a score of 0
counts as positive, so the very first visit, (0, 0), is a mistake and lowers the bias to −0.5.
"""

from perceptron_anim import Perceptron, TrainingRecorder, animate, datasets

X, y = datasets.gate("or")
recorder = TrainingRecorder(Perceptron(learning_rate=0.5, tie="positive")).fit(X, y)
animate(recorder, every="sample", panels=("boundary", "neuron", "update")).save("or.gif")
