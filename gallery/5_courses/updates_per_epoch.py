"""
Raschka: updates in each epoch
==============================

Two species of Fisher's irises, with 0/1 targets and η = 0.1 as in *Machine Learning with PyTorch
and Scikit-Learn*. The epochs take 2, 2, 3, 2 and 1 updates, and the first with none ends the run.
"""

from perceptron_anim import Notation, Perceptron, TrainingRecorder, animate, datasets

X, y = datasets.iris(4, keep=("setosa", "versicolor"))
X, names = X[:, [0, 2]], ["sepal length (cm)", "petal length (cm)"]
recorder = TrainingRecorder(Perceptron(0.1, tie="positive")).fit(X, y)
look = {"axis_names": names, "notation": Notation(targets="0/1"), "title": "Two species of iris"}
view = {"panels": ("boundary", "update", "epochs"), "xlim": (-1, 7.5), "ylim": (-2, 6)}
animate(recorder, **view, **look).save("updates_per_epoch.gif")
