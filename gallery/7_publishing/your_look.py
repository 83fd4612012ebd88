"""
Your language and your look
===========================

Spanish, Japanese and Chinese are built in, and any phrase can be replaced. A theme sets the
colours, and notes added to the axes are saved with the animation.
"""

from perceptron_anim import Perceptron, Theme, TrainingRecorder, animate, datasets

recorder = TrainingRecorder(Perceptron(0.01, start=(1, -1, 0))).fit(*datasets.blobs())
animation = animate(
    recorder,
    title="El perceptrón",
    language="es",
    captions={"errors": "Frutas mal clasificadas"},
    class_names=["peras", "manzanas"],
    theme=Theme(background="#fffdf7", accent="#c2185b"),
)
arrow = {"arrowstyle": "->"}
animation.axes["boundary"].annotate("manzanas", (-2, 4.5), (-3.5, 1), arrowprops=arrow)
animation.save("spanish.gif")
