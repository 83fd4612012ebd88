"""
Berkeley: MIRA and its τ
========================

Where CS188's multiclass perceptron moves two classes by all of f, MIRA moves them by τ f: the least
that puts the true class ahead of its rival by 1.
"""

from perceptron_anim import Mira, Notation, TrainingRecorder, animate

f = [(2, 1), (0, 4), (-1, -3), (3, 4), (-3, 1), (2, -1), (4, 2), (-1, 3), (0, -4)]
y = ["news", "sport", "travel"] * 3
recorder = TrainingRecorder(Mira()).fit(f, y)
look = {"notation": Notation(inputs="f"), "title": "MIRA: a step of just the right size"}
animate(recorder, panels=("boundary", "update"), **look).save("mira.gif")
