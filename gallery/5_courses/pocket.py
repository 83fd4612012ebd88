"""
Caltech: the pocket
===================

No line separates these classes, so the PLA of *Learning From Data* stops wherever it happens to be,
with 15 samples wrong. The pocket makes the same updates, keeps the best line so far, and ends with
4 wrong.
"""

from perceptron_anim import Perceptron, Pocket, TrainingRecorder, animate, datasets

X, y = datasets.linear(60, noise=40)
runs = [
    TrainingRecorder(learner).fit(X, y, epochs=1, order="random-mistake", seed=17)
    for learner in (Perceptron(), Pocket())
]
look = {"labels": ["PLA", "Pocket"], "title": "Keep the best line so far", "hide": ["arrows"]}
animate(*runs, captions={"errors": "In-sample errors"}, **look).save("pocket.gif")
