"""
Admissions, with a trail
========================

One line for each epoch stays behind and fades. The boundary starts out of sight, comes in, and
ends with 7 of the 100 applicants on the wrong side. The best line gets only 3 wrong: where classes
overlap, the perceptron does not look for it.
"""

from perceptron_anim import Perceptron, TrainingRecorder, animate, datasets

X, y = datasets.admissions()
learner = Perceptron(learning_rate=0.01, start=(0.15, 0.85, 1.6), tie="positive")
recorder = TrainingRecorder(learner).fit(X, y, epochs=25)
animate(recorder, every="epoch", trail="epoch").save("admissions.gif")
