"""
Berkeley: a score for each class
================================

As in CS188, each class has its own weights and the highest score w · f wins. On a mistake the true
class gains the features f, and the class that beat it loses them.
"""

from perceptron_anim import Notation, TrainingRecorder, animate

f = [(2, 1), (0, 4), (-1, -3), (3, 4), (-3, 1), (2, -1), (4, 2), (-1, 3), (0, -4)]
y = ["news", "sport", "travel"] * 3
recorder = TrainingRecorder().fit(f, y)
look = {"notation": Notation(inputs="f"), "title": "The highest score wins"}
animate(recorder, panels=("boundary", "update"), **look).save("multiclass.gif")
