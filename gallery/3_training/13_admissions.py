"""
Admissions, with a trail
========================

One line for each epoch stays behind and fades. The boundary starts out of sight, comes in, and
turns until it divides the admitted from the rejected as well as their overlap allows.
"""

from perceptron_anim import Perceptron, TrainingRecorder, animate, datasets

X, y = datasets.admissions()
learner = Perceptron(learning_rate=0.01, start=(0.15, 0.85, 1.6), tie="positive")
recorder = TrainingRecorder(learner).fit(X, y, epochs=25)
animate(recorder, every="epoch", trail="epoch").save("admissions.gif")
