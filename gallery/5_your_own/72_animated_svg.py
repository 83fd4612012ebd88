"""
Sharp at any size
=================

An animated SVG plays in an ``<img>``, with no script, and is a fraction of the GIF.
"""

from perceptron_anim import TrainingRecorder, animate, datasets

anim = animate(TrainingRecorder(features="cubic").fit(*datasets.moons()), duration=8)
for saved in (anim.save("moons.anim.svg"), anim.save("moons.gif")):
    print(f"{saved.path}: {saved.bytes:,} bytes")
