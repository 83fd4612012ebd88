"""Ready-made runs, and ways to read their pictures."""

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgb

from perceptron_anim import Perceptron, TrainingRecorder, datasets
from perceptron_anim.drawing.artists import Label
from perceptron_anim.learners import learner_class, make_learner
from perceptron_anim.run.history import run_of as behind


def linear_run():
    """Converges after 18 updates."""
    return TrainingRecorder(Perceptron(0.2, (-1, -0.5, 0))).fit(*datasets.linear(margin=0.1))


def run_of(name, epochs=2, **settings):
    """A short run of a learner from the name table, on data that suits it."""
    data = datasets.regression(30) if learner_class(name).regression else datasets.moons(30)
    return TrainingRecorder(make_learner(name, **settings)).fit(*data, epochs=epochs)


def states(history):
    """Every row's weights and bias."""
    return np.concatenate([history.weights, history.bias[..., None]], axis=-1)


def pixels(picture, frame=-1):
    """One frame's RGB, by the fast path."""
    clip = picture.clip()
    return clip.camera(clip.size)(clip.frames[frame].key)[..., :3].copy()


def redrawn(figure):
    """The figure's RGB, by an ordinary full draw."""
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    return np.asarray(canvas.buffer_rgba())[..., :3].copy()


def rgb(colour):
    return np.round(np.multiply(to_rgb(colour), 255))


def count(image, colour):
    """How many pixels have exactly this colour."""
    return int((image == rgb(colour)).all(axis=-1).sum())


def texts(owner):
    """What the labels of a figure or an axes say now, with padding dropped."""
    return [" ".join(label.text.split()) for label in owner.findobj(Label) if label.text]


def inside(recorder):
    """The run behind a recorder or a history."""
    return behind(recorder)
