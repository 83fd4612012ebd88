"""
Weights that you saved
======================

``replay`` animates a log from any program: here three rows with the bias first, as a textbook
prints them. It takes an array or a table's file in the same way.
"""

from perceptron_anim import TrainingRecorder, animate, datasets

log = [[0.5, -1, 1], [-0.5, 0.2, 1], [-1.5, 1, 1]]
recorder = TrainingRecorder().start(*datasets.gate("and")).replay(log, bias="first")
animate(recorder).save("log.gif")
