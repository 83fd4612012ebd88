"""The benchmark: python tests/benchmarks/run.py [SECTION...]. It prints Markdown tables."""

import compileall
import os
import shutil
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import imageio_ffmpeg
import numpy as np
from matplotlib.animation import FuncAnimation
from matplotlib.figure import Figure
from measure import HERE, in_turns, megabytes, process, side_by_side, table
from mpl_toolkits.mplot3d.art3d import Poly3DCollection
from others import batches, large_file, pytorch, training, wide, wide_pictures
from PIL import Image, ImageSequence
from scene import overlapping
from sklearn.linear_model import SGDClassifier
from sklearn.neural_network import MLPClassifier

import perceptron_anim as pa
from perceptron_anim import TrainingRecorder, animate, datasets, demos
from perceptron_anim.cli.runs import train
from perceptron_anim.drawing.solid import CORNERS, section
from perceptron_anim.export.formats import FORMATS, NUMBERED
from perceptron_anim.learners import LEARNERS, learner_class
from perceptron_anim.panels import suitable

DEMOS = ("linear", "blobs", "xor", "circles", "moons")
COMMAND = ("-m", "perceptron_anim")


def export(name, suffix, frames):
    return HERE / "contenders.py", name, f"{name}{suffix}", frames


def peers():
    """Whole processes against other ways to make the same animation."""
    rows = []
    for suffix, frames, names in (
        (".gif", 200, ("ours", "tuned", "stock")),
        (".gif", 1000, ("ours", "tuned")),
        (".mp4", 1000, ("ours", "tuned")),
    ):
        costs = side_by_side([export(name, suffix, frames) for name in names], rounds=9)
        for name, (seconds, memory) in zip(names, costs):
            ratio = "" if name == "ours" else f"{seconds / costs[0].seconds:.1f}×"
            facts = (
                f"{seconds:.2f} s",
                ratio,
                f"{megabytes(name + suffix):.2f} MB",
                f"{memory:.0f} MB",
            )
            rows.append((f"{suffix[1:].upper()}, {frames:,} frames", name, *facts))
    table(("Job", "By", "Time", "Ours is faster by", "File", "Peak memory"), rows)


def packages():
    """The 200 frames again, against two packages for making animations."""
    names = "ours", "celluloid", "gif"
    costs = side_by_side([export(name, ".gif", 200) for name in names], rounds=1)
    ratios = (f"{cost.seconds / costs[0].seconds:.0f}×" for cost in costs)
    table(("By", "Ours is faster by"), zip(names, ratios))


def sizes():
    """Against ffmpeg's palette filters, undithered, and gifsicle -O3, on the same frames."""
    rows = []
    for name in DEMOS:
        animation = animate(train({"sources": [name]})[0].recorder)
        animation.save("ours.gif")
        animation.save("frames/%d.png")
        palette = "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none"
        source = ["-v", "error", "-y", "-framerate", "20", "-i", "frames/%d.png", "-lavfi"]
        subprocess.run([imageio_ffmpeg.get_ffmpeg_exe(), *source, palette, "peer.gif"], check=True)
        subprocess.run(["gifsicle", "-O3", "--batch", "peer.gif"], check=True)
        decoded = ImageSequence.Iterator(Image.open("ours.gif"))
        worst = max(
            np.mean((np.asarray(frame.convert("RGB"), np.float32) - drawn[..., :3]) ** 2)
            for frame, drawn in zip(decoded, animation.clip().pictures())
        )
        ours, peer = megabytes("ours.gif"), megabytes("peer.gif")
        psnr = 10 * np.log10(255**2 / worst)
        rows.append(
            (name, f"{ours:.2f} MB", f"{peer:.2f} MB", f"{ours / peer:.2f}", f"{psnr:.1f} dB")
        )
    table(("Demo", "Ours", "ffmpeg and gifsicle", "Ratio", "Worst frame"), rows)


def scenes():
    """Cost a frame, from `animate` to a finished GIF of up to 300 frames, dearest first."""
    X, y = overlapping()

    def run(learner=None, data=(X, y), epochs=30, **options):
        return TrainingRecorder(learner, **options).fit(*data, epochs=epochs).history

    plain, fitted = run(), run(pa.DeltaRegressor(), datasets.regression())
    network, many = run(pa.Network()), datasets.blobs(classes=10, noise=2)
    curved = run(data=many, features="cubic", standardize=True)
    wide = run(pa.Network(hidden=64))
    cases = {"default": ([plain], {})}
    for name in list(LEARNERS)[1:]:
        kind = learner_class(name)
        cases[name] = [fitted if kind.regression else run(kind())], {}
    for name in suitable(plain)[1:]:
        cases[f"boundary and {name}"] = [plain], {"panels": ("boundary", name)}
    cases["boundary and landscape"] = [fitted], {"panels": ("boundary", "landscape")}
    cases |= {
        "scikit-learn estimator": ([run(SGDClassifier(random_state=0), epochs=9)], {}),
        "MLPClassifier": ([run(MLPClassifier(random_state=0), epochs=3)], {}),
        "batches": ([TrainingRecorder(pa.Adaline()).fit(X, y, epochs=30, batch=10).history], {}),
        "random mistakes": ([TrainingRecorder().fit(X, y, order="random-mistake").history], {}),
        "cubic features": ([run(features="cubic")], {}),
        "logistic, cubic features": ([run(pa.Logistic(), features="cubic")], {}),
        "ten classes": ([run(data=many)], {}),
        "ten classes, cubic features": ([curved], {}),
        "ten classes, cubic features, all panels": ([curved], {"panels": suitable(curved)}),
        "ten classes, cubic features, trail": ([curved], {"trail": "update"}),
        "network of 64 units": ([wide], {}),
        "network of 64 units, all panels": ([wide], {"panels": suitable(wide)}),
        "network of 64 units, cubic features": ([run(pa.Network(hidden=64), features="cubic")], {}),
        "network, 100,000 samples": ([run(pa.Network(), overlapping(100_000), epochs=1)], {}),
        "kernel, 5,000 samples": ([run(pa.KernelPerceptron(), overlapping(5000), epochs=1)], {}),
        "all panels": ([plain], {"panels": suitable(plain)}),
        "network, all panels": ([network], {"panels": suitable(network)}),
        "trail": ([plain], {"trail": "update"}),
        "network, trail": ([network], {"trail": "update"}),
        "online": ([plain], {"online": True, "every": "sample"}),
        "100,000 samples": ([run(data=overlapping(100_000), epochs=1)], {}),
        "two runs": ([plain] * 2, {}),
        "six runs": ([plain] * 6, {}),
        "1920×1080": ([plain], {"size": "slide"}),
    }

    frames = {}

    def save(name):
        runs, options = cases[name]
        frames[name] = animate(*runs, tween=0, **options).save("a.gif").frames

    seconds = in_turns([partial(save, name) for name in cases])
    each = {name: 1000 * total / frames[name] for name, total in zip(cases, seconds)}
    ranked = sorted(each, key=each.get, reverse=True)
    rows = [
        (name, f"{each[name]:.1f} ms", f"{each[name] / each['default']:.1f}×") for name in ranked
    ]
    table(("Scene", "A frame", "Of the default"), rows)


def geometry():
    """CPU time a frame for each geometric panel, and `space` against mplot3d with stock `save`."""
    X, y = overlapping()

    def run(learner=None, data=(X, y), **options):
        return TrainingRecorder(learner, **options).fit(*data, epochs=30).history

    lifted = run(features=lambda X: np.column_stack([X, X.prod(axis=1)]))
    cases = {
        "default": (run(), None),
        "weight-space": (run(pa.Perceptron(fit_bias=False)), ("boundary", "weight-space")),
        "proof": (run(data=datasets.linear()), ("boundary", "proof")),
        "space": (lifted, ("space", "boundary")),
        "space alone": (lifted, ("space",)),
        "hidden": (run(pa.Network(2)), ("boundary", "hidden")),
        "scores": (run(data=datasets.breast_cancer(), standardize=True), None),
        "image": (run(data=datasets.digits((3, 8))), None),
        "image, ten classes": (run(data=datasets.digits(None)), None),
        "dual": (run(pa.KernelPerceptron()), ("boundary", "dual")),
        "epochs": (run(), ("boundary", "epochs")),
    }
    frames = {"mplot3d": 100}

    def save(name):
        if name == "mplot3d":
            return _with_mplot3d(lifted, frames[name])
        history, panels = cases[name]
        tween = max(0, 200 // history.updates[-1] - 1)  # so that a short run has frames enough
        frames[name] = animate(history, panels=panels, tween=int(tween)).save("a.gif").frames
        return None

    def cpu(name):
        start = time.process_time()
        save(name)
        return time.process_time() - start

    names = [*cases, "mplot3d"]
    seconds = np.median([[cpu(name) for name in names] for _ in range(3)], axis=0)
    each = {name: 1000 * total / frames[name] for name, total in zip(names, seconds)}
    rows = [(name, f"{ms:.1f} ms", f"{ms / each['default']:.1f}×") for name, ms in each.items()]
    table(("Scene", "A frame", "Of the default"), rows)
    print(f"\n`space` is {each['mplot3d'] / each['space alone']:.1f}× as fast as mplot3d.")


def _with_mplot3d(history, frames):
    """The scene of `space`, with artists that are made once and then changed."""
    figure = Figure((9.6, 5.4), dpi=100)
    ax = figure.add_subplot(projection="3d", xlabel="x₁", ylabel="x₂", zlabel="x₁x₂")
    points = np.column_stack([history.X, history.X.prod(axis=1)])
    low, high, rows = points.min(axis=0), points.max(axis=0), np.flatnonzero(history.updated)
    for kind, marker in enumerate("so"):
        ax.scatter(*points[history.y == kind].T, marker=marker)
    ax.scatter(*history.X.T, low[2], s=8, color="silver")
    ring = ax.plot([], [], [], "o", ms=16, mfc="none")[0]
    ax.add_collection3d(plane := Poly3DCollection([points[:3]], alpha=0.5, edgecolor="black"))
    status = figure.suptitle("")

    def draw(k):
        w = history.state(rows[k])
        cut = section((low + (CORNERS + 1) / 2 * (high - low)) @ w[:3] + w[3])
        plane.set_verts([points[:3] if cut is None else low + (cut + 1) / 2 * (high - low)])
        ring.set_data_3d(*points[history.sample[rows[k]], :, None])
        status.set_text(f"update {k + 1}")
        ax.view_init(15, -60 + 24 * k / frames)

    FuncAnimation(figure, draw, frames).save("stock.gif", writer="pillow", fps=20)


def formats():
    """Whole processes in every moving format, as the frames grow."""
    rows = []
    for suffix in (key for key, form in FORMATS.items() if form.moving):
        name = "-frames/%d.png" if suffix == NUMBERED else suffix
        costs = side_by_side([export("ours", name, frames) for frames in (50, 200, 2000)], rounds=1)
        cells = [f"{seconds:.1f} s, {memory:.0f} MB" for seconds, memory in costs]
        rows.append((f"`{suffix}`", *cells, f"{costs[2].seconds / costs[1].seconds:.1f}×"))
    table(("Format", "50 frames", "200 frames", "2,000 frames", "Last step"), rows)


def lessons():
    """Whole processes that join a title card and an animation, twice and twenty times."""
    script = "from perceptron_anim import *; run = TrainingRecorder().fit(*datasets.li_hang())\n"
    script += "lesson(*['Title', animate(run, tween=4)] * {}).save('a{}')"
    rows = []
    for suffix in (".gif", ".mp4", ".html", ".pptx", ".beamer.tex", ".pdf"):
        costs = side_by_side([("-c", script.format(n, suffix)) for n in (2, 20)], rounds=1)
        cells = (f"{seconds:.1f} s, {memory:.0f} MB" for seconds, memory in costs)
        rows.append((f"`{suffix}`", *cells, f"{costs[1].seconds / costs[0].seconds:.1f}×"))
    table(("Format", "4 parts", "40 parts", "Step"), rows)


def growth():
    """Ten times the samples or the visits, and the largest inputs."""
    for count in (10_000, 100_000, 1_000_000):
        columns = np.column_stack(overlapping(count))
        np.savetxt(f"{count}.csv", columns, "%.5g", ",", header="a,b,label", comments="")
    visits = "import perceptron_anim as p; run = p.TrainingRecorder(); data = p.datasets.xor()\n"
    visits += "h = run.fit(*data, epochs={}).history; h.weights, h.bias, h.errors"
    series = {
        "Samples: CSV to GIF, one epoch": [
            (*COMMAND, f"{count}.csv", "--epochs", 1, "-o", "a.gif")
            for count in (10_000, 100_000, 1_000_000)
        ],
        "Visits: record, and read every array": [("-c", visits.format(n)) for n in (50, 500, 5000)],
        "Visits: command to GIF": [
            (*COMMAND, "xor", "--samples", 200, "--epochs", n, "-o", "a.gif")
            for n in (50, 500, 5000)
        ],
        "Visits: command to CSV": [
            (*COMMAND, "xor", "--samples", 200, "--epochs", n, "-o", "a.csv")
            for n in (50, 500, 5000)
        ],
    }
    rows = []
    for name, commands in series.items():
        costs = side_by_side(commands, rounds=1)
        steepest = max(costs[k + 1].seconds / costs[k].seconds for k in (0, 1))
        rows.append((name, *(f"{s:.1f} s, {m:.0f} MB" for s, m in costs), f"{steepest:.1f}×"))
    table(("Job", "10,000", "100,000", "1,000,000", "Steepest step"), rows)


def recording():
    """Against the usual NumPy loop, on 200,000 visits."""

    def usual(X, y):
        w, kept = np.zeros(3), []

        def predict(x):
            return 1 if np.dot(w, x) > 0 else 0

        rows = np.column_stack([X, np.ones(len(X))])
        for _ in range(200_000 // len(X)):
            for x, label in zip(rows, y):
                w = w + 0.1 * (label - predict(x)) * x
                kept.append(w)

    def ours(X, y):
        assert len(TrainingRecorder().fit(X, y, epochs=200_000 // len(X)).history) == 200_001

    rows = []
    for name, data in {"overlapping": overlapping(), "XOR, half updates": datasets.xor()}.items():
        fast, slow = in_turns([partial(job, *map(np.asarray, data)) for job in (ours, usual)], 7)
        rows.append((name, f"{fast * 5:.2f} µs", f"{slow * 5:.2f} µs", f"{slow / fast:.1f}×"))
    table(("Data", "Ours, a visit", "NumPy loop", "Faster by"), rows)


def command():
    """Whole processes, once each: every demo and format, and every learner and order on a file."""
    X, y = overlapping(20_000)
    np.savetxt("big.csv", np.column_stack([X, y]), "%.5g", ",", header="a,b,label", comments="")
    np.savetxt("log.csv", np.random.default_rng(0).normal(size=(20_000, 3)).cumsum(0), "%.5g", ",")
    trainers = [f"--learner {name}" for name in LEARNERS if not learner_class(name).regression]
    trainers += ["--order random-mistake", "--order first-mistake", "--replay log.csv"]
    trainers += ["--learner adaline --batch 32", "--learner logistic --batch all"]
    groups = {
        "Demos": [f"{name} -o a.gif" for name in demos.DEMOS],
        "Formats": [f"xor -o a{suffix.replace('%', '-%')}" for suffix in FORMATS],
        "20,000 rows": [f"big.csv {flags} -o a.gif" for flags in trainers],
    }
    for name, lines in groups.items():
        costs = side_by_side([(*COMMAND, *line.split()) for line in lines], rounds=1)
        ranked = sorted(zip(costs, lines), reverse=True)
        rows = [(f"`{line}`", f"{s:.1f} s", f"{memory:.0f} MB") for (s, memory), line in ranked]
        table((name, "Time", "Peak memory"), rows)


def interfaces():
    """Start-up, the demos, the explorer and the site."""
    commands = {
        "`import numpy`": ("-c", "import numpy"),
        "`import perceptron_anim`": ("-c", "import perceptron_anim"),
        "`--help`": (*COMMAND, "--help"),
        **{f"`{name} -o a.gif`": (*COMMAND, name, "-o", "a.gif") for name in DEMOS},
    }
    costs = side_by_side(commands.values(), rounds=5)
    rows = [(name, f"{cost.seconds:.2f} s") for name, cost in zip(commands, costs)]
    controls = pa.explore().controls
    moves = {"step": (1, 9), "learning_rate": (0.05, 0.3), "samples": (100, 200)}
    for learner in ("perceptron", "kernel", "network"):
        controls["learner"].value, slowest = learner, dict.fromkeys(moves, 0)
        for controls["dataset"].value in DEMOS:
            for name, values in moves.items():
                seconds = in_turns(
                    [partial(setattr, controls[name], "value", v) for v in values], 5
                )
                slowest[name] = max(slowest[name], *seconds)
        step = slowest.pop("step")
        rows.append(
            (
                f"Explorer, {learner}: step, other controls",
                f"{step * 1e3:.0f} ms, {max(slowest.values()) * 1e3:.0f} ms",
            )
        )
    for folder in ("docs", "gallery"):
        shutil.copytree(
            HERE.parents[1] / folder, folder, ignore=shutil.ignore_patterns("_build", "gallery")
        )
    for name in ("Site, from clean", "Site, nothing changed"):
        rows.append((name, f"{process('-m', 'sphinx', '-W', '-q', 'docs', 'site').seconds:.0f} s"))
    table(("Job", "Time"), rows)


if __name__ == "__main__":
    drawing = peers, packages, sizes, scenes, geometry, formats, lessons, growth, large_file
    learning = recording, wide, wide_pictures, batches, training, pytorch
    sections = {f.__name__: f for f in (*drawing, *learning, command, interfaces)}
    compileall.compile_dir(Path(pa.__file__).parent, quiet=1)  # as pip does on installing
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in sys.argv[1:] or sections:
            print(f"\n## {name}\n\n{sections[name].__doc__}")
            sections[name]()
