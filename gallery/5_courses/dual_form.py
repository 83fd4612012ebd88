"""
Li Hang: the dual form
======================

Example 2.2 of *Statistical Learning Methods*. A sample's score needs only its row of the Gram
matrix, the labels, the bias, and each α, which counts a sample's mistakes. It ends at α = (2, 0,
5).
"""

from perceptron_anim import KernelPerceptron, TrainingRecorder, animate, datasets

recorder = TrainingRecorder(KernelPerceptron("linear")).fit(*datasets.li_hang())
look = {"xlim": (-1.5, 5), "ylim": (-1.5, 5), "title": "The dual form"}
animate(recorder, panels=("boundary", "update", "dual"), **look).save("dual_form.gif")
