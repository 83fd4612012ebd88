"""
A threshold, learned or fixed
=============================

The neuron fires when its sum reaches θ. First θ is learned, as the weight of an input of −1. Then
it is held at 0.5, as in many exercise sheets, and only the two weights move.
"""

from perceptron_anim import Notation, Perceptron, TrainingRecorder, animate, datasets

notation = Notation(bias="θ", rate="α", target="t", bias_as="threshold", targets="0/1")
look = {"notation": notation, "panels": ("boundary", "update", "neuron")}
learned, fixed = (
    TrainingRecorder(Perceptron(0.2, (-0.3, 0.7, -0.5), learn, tie="positive"))
    for learn in (True, False)
)
X, t = datasets.gate("and")
animate(learned.fit(X, t), title="AND, with θ learned", **look).save("learned.gif")

# %%
animate(fixed.fit(X, t), title="AND, with θ fixed", **look).save("fixed.gif")
