"""
The weights as a picture
========================

Each misread 7 is added to the weights and each misread 0 is taken away, until they show where the
two digits differ.
"""

from perceptron_anim import TrainingRecorder, animate, datasets

recorder = TrainingRecorder().fit(*datasets.digits(keep=(0, 7)))
animate(recorder).save("digits.gif")
