"""
Your own figure
===============

Panels go in axes of your own, beside your own plots and in your matplotlib style. Until the figure
is closed, ``plt.show()`` plays it.
"""

from matplotlib import pyplot as plt

from perceptron_anim import Perceptron, TrainingRecorder, animate, datasets

X, y = datasets.linear(margin=0.1)
recorder = TrainingRecorder(Perceptron(0.2, start=(-1, -0.5, 0))).fit(X, y)
layout = [["boundary", "errors"], ["boundary", "mine"]]
figure, axes = plt.subplot_mosaic(layout, figsize=(9.6, 5.4), layout="constrained")
axes["mine"].hist([X[y == 0, 1], X[y == 1, 1]], stacked=True)
axes["mine"].set_title("$x_2$ alone does not separate them")
animation = animate(
    recorder, ax=axes, panels=["boundary", "errors"], axis_names=["$x_1$", "$x_2$"], mathtext=True
)
figure.legend(loc="outside upper left", ncols=3, frameon=False)
plt.close(figure)  # or a notebook would show a still of it too
animation.save("own_figure.gif")
