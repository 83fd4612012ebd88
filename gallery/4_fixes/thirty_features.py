"""
Thirty features
===============

Wolberg, Street and Mangasarian's breast cancer data has no plane to be drawn in. Each sample stands
at its distance from the present boundary, so the line is the true one and every sample is on the
side that the model puts it.
"""

from perceptron_anim import TrainingRecorder, animate, datasets

recorder = TrainingRecorder(standardize=True).fit(*datasets.breast_cancer(), epochs=2)
animate(recorder).save("thirty_features.gif")
