"""
Inside a network
================

An edge is as wide as its weight is large: blue if positive, orange if negative. The weights
grow as the boundary winds into the spiral and the loss falls.
"""

from perceptron_anim import Network, TrainingRecorder, animate, datasets

X, y = datasets.spiral()
recorder = TrainingRecorder(Network(hidden=8)).fit(X, y)
panels = ("boundary", "neuron", "loss")
animate(recorder, panels=panels, every="epoch", theme="dark").save("network.gif")
