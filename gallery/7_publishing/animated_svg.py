"""
Sharp at any size
=================

An animated SVG plays in an ``<img>``, with no script and no font. It has the GIF's frames and
timing.
"""

from perceptron_anim import TrainingRecorder, animate, datasets

anim = animate(TrainingRecorder(features="cubic").fit(*datasets.moons()), duration=8)
saved = anim.save("moons.anim.svg")
print(anim.snippet(saved, "html"))
saved  # a notebook shows it  # noqa: B018
