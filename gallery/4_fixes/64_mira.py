"""
MIRA: a step of just the right size
===================================

Where the perceptron adds all of x, MIRA adds τ x: the least that sets the sample right by a
margin of 1.
"""

from perceptron_anim import Mira, TrainingRecorder, animate, datasets

recorder = TrainingRecorder(Mira()).fit(*datasets.linear(24, margin=0.3))
animate(recorder).save("mira.gif")
