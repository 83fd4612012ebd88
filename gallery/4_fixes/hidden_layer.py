"""
Curves from a hidden layer
==========================

Each faint line is one hidden unit. Backpropagation moves them all, and the output neuron bends
its boundary between them. All three sets end with 97% or more right.
"""

from perceptron_anim import Network, TrainingRecorder, animate, datasets

data = [datasets.xor(), datasets.circles(), datasets.moons()]
runs = [TrainingRecorder(Network(hidden=8)).fit(X, y) for X, y in data]
animate(*runs, every="epoch", panels=("boundary", "loss")).save("hidden_layer.gif")
