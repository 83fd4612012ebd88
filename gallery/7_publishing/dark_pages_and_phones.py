"""
Dark pages and phones
=====================

A loop of six seconds in four files. The printed snippet picks one by the reader's screen and
colour scheme.
"""

from perceptron_anim import Perceptron, TrainingRecorder, animate, datasets

X, y = datasets.linear(40, margin=0.1, seed=363)
recorder = TrainingRecorder(Perceptron(start=(3, -3, -3))).fit((2 * X).round(1), y)
loop = animate(recorder, duration=6)
saved = loop.save("run.gif", variants=("dark", "phone"))
print(loop.snippet(saved))
saved  # a notebook shows it  # noqa: B018
