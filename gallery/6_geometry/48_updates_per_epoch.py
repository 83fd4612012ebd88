"""
Updates in each epoch
=====================

Two species of Iris. The first epoch with no update ends the run.
"""

from perceptron_anim import TrainingRecorder, animate, datasets

recorder = TrainingRecorder().fit(*datasets.iris(keep=("setosa", "versicolor")))
animate(recorder, panels=("boundary", "update", "epochs")).save("updates_per_epoch.gif")
