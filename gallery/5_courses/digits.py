"""
Cornell: the weights as a picture
=================================

CS4780's demonstration, on Alpaydin and Kaynak's handwritten digits. Each misread 7 is added to the
weights and each misread 0 is taken away. After 10 updates they show where the two digits differ.
"""

from perceptron_anim import TrainingRecorder, animate, datasets

recorder = TrainingRecorder().fit(*datasets.digits(keep=(0, 7)))
animate(recorder, panels=("image", "scores"), title="Is it a 0 or a 7?").save("digits.gif")
