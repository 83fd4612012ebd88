"""
Li Hang's example
=================

Example 2.1 of *Statistical Learning Methods*: seven updates lead to w = (1, 1) and b = −3. The
storyboard shows them all for a handout. In the dual form the same run gives α = (2, 0, 5), each
sample's number of mistakes.
"""

from perceptron_anim import KernelPerceptron, TrainingRecorder, animate, datasets, storyboard

X, y = datasets.li_hang()
recorder = TrainingRecorder().fit(X, y)
animate(recorder).save("li_hang.gif")
storyboard(recorder, range(8), theme="print", size=(960, 600)).save("li_hang.png")

print(TrainingRecorder(KernelPerceptron("linear")).fit(X, y).history.alpha)
