"""
For a blog post
===============

A bare loop of six seconds, the data alone to open the post, and the full picture in Spanish
for a phone.
"""

from perceptron_anim import Perceptron, TrainingRecorder, animate, datasets, still

X, y = datasets.linear(40, margin=0.1, seed=363)
recorder = TrainingRecorder(Perceptron(start=(3, -3, -3))).fit((2 * X).round(1), y)
animate(recorder, bare=True, duration=6, size=(640, 360)).save("loop.gif")
still(recorder, hide=["model"], title="Two classes").save("data.png")
animate(recorder, size="phone", duration=12, language="es").save("phone.gif")
