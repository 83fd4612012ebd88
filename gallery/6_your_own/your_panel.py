"""
Your own panel
==============

A panel builds ordinary matplotlib artists once, and then only sets their data. This one plots
each sample's score, signed so that the right side is up. Training ends when every dot is above
zero.
"""

from perceptron_anim import Panel, Perceptron, TrainingRecorder, animate, datasets


class Scores(Panel):
    heading = "y · score"

    def build(self, ax, view):
        self.history = view.history
        ax.set(xlim=(0, 101), ylim=(-3.5, 3.5), xlabel="sample")
        ax.axhline(0, color=view.theme.muted, linewidth=1)
        (self.dots,) = ax.plot([], [], "o", color=view.theme.accent, markersize=3)
        return [self.dots]

    def draw(self, moment):
        run = self.history
        scores = run.X @ run.weights[moment.row] + run.bias[moment.row]
        self.dots.set_data(range(1, 101), (2 * run.y - 1) * scores)


X, y = datasets.linear(margin=0.1)
recorder = TrainingRecorder(Perceptron(0.2, start=(-1, -0.5, 0))).fit(X, y)
animate(recorder, panels=("boundary", "update", Scores)).save("scores.gif")
