"""
The explorer
============

In a notebook, ``explore()`` gives controls for the learning rate, the bias, the epochs and the
number of samples, over a picture that follows them. This script moves them itself and
saves what they show.
"""

from perceptron_anim import explore

explorer = explore("moons", "pocket")
explorer.controls["samples"].value = 40
explorer.controls["epochs"].value = 8
explorer.save("explorer.gif")
explorer  # a notebook shows it  # noqa: B018
