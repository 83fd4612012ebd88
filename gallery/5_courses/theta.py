"""
MIT: θ and θ₀
=============

The perceptron as 6.390 writes it: the normal θ and the offset θ₀ start at zero, and a mistake adds
y x to one and y to the other.
"""

from perceptron_anim import Notation, TrainingRecorder, animate

X, y = [(1, 3), (3, -1), (-2, 1), (4, 2), (-1, -2), (0, 1)], [1, -1, -1, 1, -1, -1]
recorder = TrainingRecorder().fit(X, y)
notation = Notation(weights="θ", bias="θ₀")
animate(recorder, notation=notation, title="A separator θ · x + θ₀ = 0").save("theta.gif")
