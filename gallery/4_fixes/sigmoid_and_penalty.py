"""
A sigmoid, and a penalty
========================

A sigmoid in place of the step gives a probability, shown by the depth of the shading. On
separable data the weights grow without end and the uncertain band narrows. An L2 penalty holds
them back.
"""

from perceptron_anim import Logistic, TrainingRecorder, animate, datasets

X, y = datasets.linear(margin=0.1)
runs = [TrainingRecorder(Logistic(0.05, l2=l2)).fit(X, y, epochs=10) for l2 in (0, 0.1)]
labels = ["No penalty", "l2 = 0.1"]
animate(*runs, labels=labels, panels=("boundary", "weights")).save("sigmoid.gif")
