"""
The dual form
=============

Li Hang's example again. A sample's score needs only its row of the Gram matrix, the labels, the
bias, and each α, which counts a sample's mistakes. It ends at α = (2, 0, 5).
"""

from perceptron_anim import KernelPerceptron, TrainingRecorder, animate, datasets

recorder = TrainingRecorder(KernelPerceptron("linear")).fit(*datasets.li_hang())
animate(recorder, panels=("boundary", "update", "dual")).save("dual_form.gif")
