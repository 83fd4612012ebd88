"""
Your own training loop
======================

Two added lines record a loop that you already have, in NumPy or PyTorch. This one is batch
gradient descent on the log loss, so the line glides where the perceptron's would jump.
"""

import numpy as np

from perceptron_anim import TrainingRecorder, animate, datasets

X, y = datasets.linear(margin=0.1)
w, b = np.array([-1.0, -0.5]), 0.0
recorder = TrainingRecorder().start(X, y, weights=w, bias=b)  # added
for _ in range(40):
    error = 1 / (1 + np.exp(-(X @ w + b))) - y
    w -= 0.3 * X.T @ error / len(X)
    b -= 0.3 * error.mean()
    recorder.record(w, b)  # added
animate(recorder, title="Batch gradient descent").save("loop.gif")
