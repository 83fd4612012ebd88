"""Wide data, users' own models, and the ways to train besides one sample at a time."""

from functools import partial

import numpy as np
from matplotlib.animation import FuncAnimation
from matplotlib.figure import Figure
from measure import HERE, in_turns, side_by_side, table
from scene import overlapping

import perceptron_anim as pa
from perceptron_anim import TrainingRecorder, animate, datasets


def wide():
    """Recording 2,000 × 784 against the usual NumPy loop that logs each update."""

    def usual(X, y, epochs):
        rows, log = np.column_stack([X, np.ones(len(X))]), []
        w = np.zeros(785 if y.max() == 1 else (10, 785))
        for _ in range(epochs):
            if w.ndim == 1:
                for x, sign in zip(rows, 2 * y - 1):
                    if sign * (w @ x) <= 0:
                        log.append(w := w + sign * x)
                continue
            for x, true in zip(rows, y):
                if (guess := (w @ x).argmax()) != true:
                    w[true] += x
                    w[guess] -= x
                    log.append(w.copy())

    def ours(X, y, epochs):
        assert len(TrainingRecorder().fit(X, y, epochs=epochs).history) == 2000 * epochs + 1

    rng, rows = np.random.default_rng(0), []
    X = rng.random((2000, 784)) * (rng.random((2000, 784)) < 0.2)
    for classes in (2, 10):
        scores = (X - X.mean(axis=0)) @ rng.normal(size=(784, classes))
        y = (scores + rng.normal(size=scores.shape)).argmax(axis=1)
        for epochs in (1, 5, 20):
            mine, theirs = in_turns([partial(job, X, y, epochs) for job in (ours, usual)], 5)
            times = (f"{1000 * seconds:.0f} ms" for seconds in (mine, theirs))
            rows.append((classes, epochs, *times, f"{mine / theirs:.1f}×"))
    table(("Classes", "Epochs", "Ours", "NumPy loop", "Ours takes"), rows)


def batches():
    """Adaline on 10,000 samples for 20 epochs, against the usual vectorised loop."""
    X, y = overlapping(10_000)

    def usual(size):
        rows, signs, w, log = np.column_stack([X, np.ones(len(X))]), 2 * y - 1, np.zeros(3), []
        for start in [*range(0, len(X), size)] * 20:
            x, target = rows[start : start + size], signs[start : start + size]
            log.append(w := w + 0.01 * (target - x @ w) @ x / len(x))

    def ours(size):
        TrainingRecorder(pa.Adaline()).fit(X, y, epochs=20, batch=size)

    rows = []
    for size in (1, 4, 32, 10_000):
        mine, theirs = in_turns([partial(job, size) for job in (ours, usual)])
        times = (f"{1000 * seconds:.0f} ms" for seconds in (mine, theirs))
        rows.append((f"{size:,}", *times, f"{mine / theirs:.1f}×"))
    table(("Batch", "Ours", "NumPy loop", "Ours takes"), rows)


def wide_pictures():
    """Each kind of model on 2,000 × 784 for two epochs: training, and then to a GIF."""
    rng, rows = np.random.default_rng(1), []
    X = rng.integers(256, size=(2000, 784)) * (rng.random((2000, 784)) < 0.3) / 255
    scores = (X - X.mean(axis=0)) @ rng.normal(size=(784, 10))
    two, ten = scores[:, 0] > 0, scores.argmax(axis=1)
    cases = {
        "Perceptron": (pa.Perceptron(), two),
        "Perceptron, ten classes": (pa.Perceptron(), ten),
        "Averaged, ten classes": (pa.Averaged(), ten),
        "Pocket": (pa.Pocket(), two),
        "Voted": (pa.Voted(), two),
        "MIRA, ten classes": (pa.Mira(), ten),
        "Logistic": (pa.Logistic(), two),
        "Kernel": (pa.KernelPerceptron(), two),
        "Network": (pa.Network(), two),
    }

    def save(recorder):
        animate(recorder).save("a.gif")

    for name, (learner, y) in cases.items():
        recorder = TrainingRecorder(learner)
        seconds = in_turns([partial(recorder.fit, X, y, epochs=2), partial(save, recorder)], 1)
        rows.append((name, *(f"{part:.2f} s" for part in seconds)))
    table(("Learner", "Training", "GIF"), rows)


def torch_loop(steps, recorded):
    """Full-batch Adam on a 2-16-16-1 network."""
    import torch
    from torch import nn

    torch.manual_seed(0)
    X, y = (torch.tensor(part).float() for part in datasets.moons())
    layers = nn.Linear(2, 16), nn.Tanh(), nn.Linear(16, 16), nn.Tanh(), nn.Linear(16, 1)
    model = nn.Sequential(*layers)
    optimiser = torch.optim.Adam(model.parameters())
    recorder = TrainingRecorder().start(X, y, weights=model)
    for _ in range(steps):
        optimiser.zero_grad()
        loss = nn.functional.binary_cross_entropy_with_logits(model(X)[:, 0], y)
        loss.backward()
        optimiser.step()
        if recorded:
            recorder.record(model, loss=loss)
    return recorder.history


def _redrawn(history, frames):
    """scikit-learn's display in a FuncAnimation, scoring the same snapshots."""
    from sklearn.inspection import DecisionBoundaryDisplay

    figure = Figure((9.6, 5.4), dpi=100)
    ax, X = figure.add_subplot(), history.X
    edges = zip(X.min(axis=0) - 0.3, X.max(axis=0) + 0.3)
    xx0, xx1 = np.meshgrid(*(np.linspace(low, high, 100) for low, high in edges))
    grid = np.column_stack([xx0.ravel(), xx1.ravel()])
    counted = "n_classes" in DecisionBoundaryDisplay.__init__.__code__.co_varnames

    def draw(row):
        ax.clear()
        response = history.predict(grid, row).reshape(xx0.shape)
        more = {"n_classes": 2} if counted else {}
        DecisionBoundaryDisplay(xx0=xx0, xx1=xx1, response=response, **more).plot(ax=ax, alpha=0.3)
        ax.scatter(*X.T, c=history.y)
        ax.set_title(f"step {row}")

    rows = np.linspace(0, len(history) - 1, frames).astype(int).tolist()
    FuncAnimation(figure, draw, rows).save("stock.gif", writer="pillow", fps=20)


def pytorch():
    """Recording 10,000 steps of a small network, and its GIF."""
    bare, recorded = in_turns([partial(torch_loop, 10_000, on) for on in (False, True)])
    script = f"import sys; sys.path.append({str(HERE)!r}); import others; others.torch_loop"
    less, more = side_by_side([("-c", f"{script}(10_000, {on})") for on in (False, True)], 1)
    history = torch_loop(10_000, True)
    frames = animate(history).save("a.gif").frames
    jobs = lambda: animate(history).save("a.gif"), partial(_redrawn, history, frames)
    ours, theirs = in_turns(jobs, 1)
    rows = [
        (
            "The loop, recorded and bare",
            f"{recorded:.1f} s, {bare:.1f} s",
            f"{recorded / bare:.2f}×",
        ),
        ("Memory added", f"{more.megabytes - less.megabytes:.0f} MB", ""),
        (
            f"GIF of {frames} frames, ours and redrawn",
            f"{ours:.1f} s, {theirs:.1f} s",
            f"{theirs / ours:.1f}×",
        ),
    ]
    table(("Job", "Cost", "Ratio"), rows)


def training():
    """Each way to train, on ten times the visits or the features."""
    from sklearn.neural_network import MLPClassifier

    def fit(learner, data, **options):
        history = TrainingRecorder(learner).fit(*data, **options).history
        return history.verdict, history.errors_at([-1])

    def broad(features):
        rng = np.random.default_rng(0)
        return rng.normal(size=(1000, features)), rng.integers(2, size=1000)

    data = overlapping(1000)
    jobs = {
        "Adaline": lambda k: fit(pa.Adaline(), data, epochs=5 * k),
        "Adaline, batches of 32": lambda k: fit(pa.Adaline(), data, epochs=5 * k, batch=32),
        "Adaline, one batch": lambda k: fit(pa.Adaline(), data, epochs=5 * k, batch="all"),
        "Random mistakes": lambda k: fit(None, data, epochs=5 * k, order="random-mistake"),
        "MIRA": lambda k: fit(pa.Mira(), data, epochs=5 * k),
        "Voted": lambda k: fit(pa.Voted(), data, epochs=5 * k),
        "MLPClassifier, batches of 100": lambda k: fit(
            MLPClassifier(), data, epochs=5 * k, batch=100
        ),
        "Replay": lambda k: (
            TrainingRecorder()
            .start(*data)
            .replay(np.random.default_rng(0).normal(size=(5000 * k, 3)))
        ),
        "Features, 200 and 2,000, to GIF": lambda k: animate(
            TrainingRecorder().fit(*broad(200 * k), epochs=1)
        ).save("a.gif"),
    }
    rows = []
    for name, job in jobs.items():
        small, large = in_turns([partial(job, k) for k in (1, 10)])
        rows.append((name, f"{small:.2f} s", f"{large:.2f} s", f"{large / small:.1f}×"))
    table(("Job", "5,000 visits", "50,000", "Step"), rows)


def large_file():
    """The command on 7,000 rows of ten overlapping classes, against the moons demo."""
    rng = np.random.default_rng(3)
    y = rng.integers(10, size=7000)
    X = rng.uniform(-10, 10, (10, 2))[y] + rng.normal(size=(7000, 2)) * 1.5
    np.savetxt("ten.csv", np.column_stack([X, y]), "%.4g", ",", header="a,b,label", comments="")
    commands = [("-m", "perceptron_anim", name, "-o", "a.gif") for name in ("ten.csv", "moons")]
    file, demo = (cost.seconds for cost in side_by_side(commands, 3))
    table(("File", "Demo", "Ratio"), [(f"{file:.2f} s", f"{demo:.2f} s", f"{file / demo:.1f}×")])
