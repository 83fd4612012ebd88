"""
One nudge
=========

The point (4, 5) is negative but scores +22. One update takes 0.1 · (4, 5, 1) off the weights
(3, 4, −10) and leaves (2.6, 3.5, −10.1). The line moves towards the point without reaching it.
"""

from perceptron_anim import Perceptron, TrainingRecorder, animate, datasets

X, y = datasets.nudge()
recorder = TrainingRecorder(Perceptron(learning_rate=0.1, start=(3, 4, -10)))
animate(recorder.fit(X, y, epochs=1), panels=("boundary", "update", "neuron")).save("nudge.gif")
