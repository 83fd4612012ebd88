"""
For a blog post
===============

A bare loop of six seconds, and the data alone to open the post.
"""

from perceptron_anim import Perceptron, TrainingRecorder, animate, datasets, still

X, y = datasets.linear(40, margin=0.1, seed=363)
recorder = TrainingRecorder(Perceptron(start=(3, -3, -3))).fit((2 * X).round(1), y)
animate(recorder, bare=True, duration=6, size=(640, 360)).save("loop.gif")

# %%
still(recorder, hide=["model"], title="Two classes").save("data.png")
