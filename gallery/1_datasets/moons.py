"""
Moons
=====

A line gets most of the samples right, but the tips of the moons interlock. Mending one tip
breaks the other, so the line rocks for ever.
"""

from perceptron_anim import Perceptron, TrainingRecorder, animate, datasets

X, y = datasets.moons()
recorder = TrainingRecorder(Perceptron(learning_rate=0.1, start=(1, 0.5, 0)))
animate(recorder.fit(X, y, epochs=4)).save("moons.gif")
