"""
Raschka: Adaline by batch and by sample
=======================================

Two species of Fisher's irises, standardised. In an epoch, batch descent takes one step, the mean
over all the samples. Stochastic descent takes a small step for each, and its loss falls sooner.
"""

from perceptron_anim import Adaline, TrainingRecorder, animate, datasets

X, y = datasets.iris(4, keep=("setosa", "versicolor"))
X, names = X[:, [0, 2]], ["sepal length", "petal length"]
runs = [
    TrainingRecorder(Adaline(rate, start=(1, -1, 0.5)), standardize=True).fit(
        X, y, epochs=20, batch=batch, shuffle=True
    )
    for rate, batch in [(0.5, "all"), (0.02, 1)]
]
look = {"labels": ["By batch, η = 0.5", "By sample, η = 0.02"], "title": "Adaline, two ways"}
animation = animate(*runs, panels=("boundary", "loss"), axis_names=names, hide=["arrows"], **look)
animation.save("batches.gif")
