"""
Circles
=======

Any line that cuts the inner ring cuts the outer one too. The error count hovers around 50 of
100, which is what guessing gives.
"""

from perceptron_anim import Perceptron, TrainingRecorder, animate, datasets

X, y = datasets.circles()
recorder = TrainingRecorder(Perceptron(learning_rate=0.1, start=(1, 0.5, 0)))
animate(recorder.fit(X, y, epochs=2)).save("circles.gif")
