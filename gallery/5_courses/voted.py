"""
Daumé: voted beside averaged
============================

Two ways to listen to every line so far, from *A Course in Machine Learning*. Each line counts once
for each visit that it lasted. Their vote can bend, while their average is one straight line. Both
settle as the working line goes on jumping.
"""

from perceptron_anim import Averaged, TrainingRecorder, Voted, animate, datasets

X, y = datasets.linear(60, noise=40)
runs = [TrainingRecorder(learner).fit(X, y, epochs=4) for learner in (Voted(), Averaged())]
look = {"title": "Every line has a say", "hide": ["arrows"]}
animate(*runs, panels=["boundary"], duration=12, **look).save("voted.gif")
