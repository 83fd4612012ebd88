"""
Your language and your look
===========================

Every phrase can be replaced, a theme sets the colours, and notes added to the axes are saved
with the animation. This one teaches in Spanish.
"""

from perceptron_anim import Perceptron, Theme, TrainingRecorder, animate, datasets

spanish = {
    "misclassified": "mal clasificado",
    "epoch_count": "época {n}",
    "update_count": "paso {n} de {total}",
    "error_count": "{n} de {total} errores",
    "converged": "Converge en {n} pasos",
    "all_correct": "{n} aciertos",
    "errors": "Errores",
    "update": "paso",
}
recorder = TrainingRecorder(Perceptron(0.01, start=(1, -1, 0))).fit(*datasets.blobs())
animation = animate(
    recorder,
    panels=("boundary", "errors"),
    title="El perceptrón",
    class_names=["peras", "manzanas"],
    captions=spanish,
    theme=Theme(background="#fffdf7", accent="#c2185b"),
)
animation.axes["boundary"].annotate("manzanas", (1, 7), (4.5, 8), arrowprops={"arrowstyle": "->"})
animation.save("spanish.gif")
