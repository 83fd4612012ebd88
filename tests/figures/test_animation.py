import csv
import gc
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import matplotlib
import matplotlib.style
import numpy as np
import pptx
import pytest
from clips import decoded, psnr
from matplotlib.animation import AbstractMovieWriter, FuncAnimation
from PIL import Image
from programs import pages, run
from runs import count, linear_run, pixels, redrawn, run_of, states, texts

from perceptron_anim import (
    Adaline,
    Panel,
    Perceptron,
    Pocket,
    Theme,
    TrainingRecorder,
    animate,
    datasets,
    still,
    storyboard,
)
from perceptron_anim.cli.runs import train
from perceptron_anim.drawing.artists import Label
from perceptron_anim.learners import LEARNERS
from perceptron_anim.panels import suitable

SMALL = {"size": (480, 270), "max_frames": 7}


class Collector(AbstractMovieWriter):
    """A matplotlib writer that keeps the frames."""

    def setup(self, fig, outfile, dpi=None):
        super().setup(fig, outfile, dpi)
        self.frames = []

    def grab_frame(self, **options):
        with open(self.outfile, "w+b") as file:  # noqa: PTH123
            self.fig.savefig(file, format="rgba", dpi=self.dpi, **options)
            file.seek(0)
            self.frames.append(np.frombuffer(file.read(), "u1").reshape(*self.frame_size[::-1], 4))

    def finish(self):
        pass


class Bar(Panel):
    heading = "Bias"

    def build(self, ax, view):
        self.history = view.history
        ax.set(xlim=(-1, 1), ylim=(-1, 1))
        (self.bar,) = ax.bar(0, 0, color="#c8e0c0")
        return [self.bar]

    def draw(self, moment):
        self.bar.set_height(self.history.bias[moment.row])


class Redrawn(Panel):
    def build(self, ax, view):
        self.ax = ax

    def draw(self, moment):
        self.ax.set_xlim(0, moment.row + 1)


def assert_one_drawing_path(animation, folder):
    writer = Collector()
    animation.save(folder / "frames.raw", writer=writer)
    clip = animation.clip()
    fast = [p.copy() for p, frame in zip(clip.pictures(), clip.frames) for _ in range(frame.ticks)]
    assert np.array_equal(fast, writer.frames)
    assert not np.array_equal(fast[0], fast[-1])


@pytest.mark.parametrize("name", LEARNERS)
def test_matplotlibs_writers_get_the_same_pixels(name, tmp_path):
    history = run_of(name).history
    animation = animate(history, panels=suitable(history), trail="update", tween=1, hold=0, **SMALL)
    assert isinstance(animation, FuncAnimation)
    assert_one_drawing_path(animation, tmp_path)


@pytest.mark.parametrize("size", [(333, 217), (960, 540)])
def test_notes_and_own_panels_are_saved_above_the_shading(size, tmp_path):
    panels = ["boundary", Bar, Redrawn()]
    animation = animate(linear_run(), panels=panels, size=size, tween=0, hold=0.1, max_frames=5)
    assert list(animation.axes) == ["boundary", "bar", "redrawn"]
    ax = animation.axes["boundary"]
    ax.add_patch(matplotlib.patches.Rectangle((-2, -2), 4, 4, color="#12ab34"))
    ax.annotate("here", (0, 0), (1, 2), arrowprops={})
    animation.figure.text(0.1, 0.5, "█", color="#ab1234", size=40)
    animation.figure.add_axes((0.3, 0.2, 0.1, 0.1), facecolor="#3412ab")
    assert_one_drawing_path(animation, tmp_path)
    frames, _ = decoded(animation.save(tmp_path / "notes.gif").path)
    for colour in ("#12ab34", "#ab1234", "#3412ab"):
        assert min(count(frame, colour) for frame in frames) > 50
    assert max(count(frame, "#c8e0c0") for frame in frames) > 50


@pytest.mark.parametrize("name", LEARNERS)
def test_a_frame_is_the_same_whether_you_jump_or_play_to_it(name):
    history = run_of(name).history
    clip = animate(
        history, panels=suitable(history), trail="epoch", size=(480, 270), max_frames=60
    ).clip()
    played = [frame.copy() for frame in clip.pictures()]
    camera = clip.camera(clip.size)
    for k in np.random.default_rng(0).permutation(len(played)):
        assert np.array_equal(camera(k), played[k])


@pytest.mark.parametrize(
    ("source", "look", "zoom"),
    [
        ("moons", {}, 1),
        ("xor", {"panels": ("errors", "boundary", "update", "weights")}, 1.37),
        ("proof", {"panels": ("proof", "margin", "neuron")}, 0.8),
        ("digits", {"theme": Theme(background="none")}, 1),
        ("breast-cancer", {"size": "phone", "text_scale": 1.5}, 0.5),
    ],
)
def test_retouching_leaves_nothing_of_an_earlier_frame(source, look, zoom):
    animation = animate(train({"sources": [source]})[0].recorder, max_frames=60, **look)
    clip = animation.clip()
    size = tuple(round(side * zoom) for side in clip.size)
    camera = clip.camera(size)
    for frame in clip.frames:
        retouched = camera(frame.key)
        if frame.key % 7 == 3:
            assert np.array_equal(retouched, clip.camera(size)(frame.key))


def test_only_what_has_changed_is_drawn_again():
    animation = animate(linear_run())
    camera, drawn = animation.clip().camera((960, 540)), []
    sweeps = (k for k, shot in enumerate(animation.shots) if 0 < shot.moments[0].t < 1)
    camera(first := next(sweeps))
    with mock.patch.object(Label, "draw", lambda label, renderer: drawn.append(label.text)):
        camera(first + 1)
    assert "w" in drawn
    assert not any("Sample" in text or "update" in text for text in drawn)


def test_the_progress_bar_moves_with_the_words_and_never_back():
    animation = animate(linear_run())
    clip = animation.clip()
    ends = [count(frame[-1:], Theme().accent) for frame in (p[..., :3] for p in clip.pictures())]
    starts = np.cumsum([0] + [frame.ticks for frame in clip.frames[:-1]])
    assert (ends[0], ends[-1]) == (0, 960)
    for k in range(1, len(ends)):
        if clip.narrate(k) != clip.narrate(k - 1):
            assert ends[k] == pytest.approx(960 * starts[k] / starts[-1], abs=1)
        assert ends[k] >= ends[k - 1]


def test_named_writers_work_with_no_ffmpeg_on_the_path(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    animation = animate(linear_run(), tween=0, hold=0.5, **SMALL)
    animation.save(tmp_path / "a.gif", writer="pillow")
    assert sum(decoded(tmp_path / "a.gif")[1]) == 800
    animation.save(tmp_path / "a.mp4", writer="ffmpeg")
    assert b"avc1" in (tmp_path / "a.mp4").read_bytes()
    assert animation.to_jshtml().count("data:image/png") == 16


def test_the_same_input_gives_the_same_bytes_whatever_the_users_settings(tmp_path):
    def gif():
        return animate(linear_run(), **SMALL).save(tmp_path / "a.gif").path.read_bytes()

    first = gif()
    hostile = {
        "savefig.bbox": "tight",
        "text.usetex": True,
        "font.size": 30,
        "figure.autolayout": True,
    }
    with matplotlib.style.context(["dark_background", hostile]):
        assert gif() == first
    script = "from runs import *; from perceptron_anim import animate; import sys\n"
    script += f"animate(linear_run(), **{SMALL}).save(sys.argv[1])"
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONHASHSEED": "7"}
    subprocess.run([sys.executable, "-c", script, tmp_path / "b.gif"], env=environment, check=True)
    assert (tmp_path / "b.gif").read_bytes() == first


def test_the_process_is_left_as_it_was(tmp_path):
    from matplotlib import pyplot

    def snapshot():
        random = np.random.get_state()[1].tolist()  # noqa: NPY002
        return dict(matplotlib.rcParams), pyplot.get_fignums(), random, gc.isenabled(), np.geterr()

    before = snapshot()
    recorder = TrainingRecorder(Perceptron(start="random")).fit(*datasets.blobs(), shuffle=True)
    animate(recorder, **SMALL).save(tmp_path / "a.gif")
    assert snapshot() == before


def test_training_does_not_import_matplotlib():
    script = "import sys, perceptron_anim as p; assert 'numpy' not in sys.modules\n"
    script += "p.TrainingRecorder().fit(*p.datasets.xor()); assert 'matplotlib' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], check=True)


def test_it_plays_in_a_window():
    pytest.importorskip("tkinter")
    script = """
import matplotlib; matplotlib.use("tkagg")
from matplotlib import pyplot
from perceptron_anim import TrainingRecorder, animate, datasets
animation, seen = animate(TrainingRecorder().fit(*datasets.li_hang()), tween=0), set()
draw = animation.draw_frame
def spy(k):
    seen.add(k)
    if len(seen) == 8:
        animation.figure.canvas.manager.window.after(1, pyplot.close)
    return draw(k)
animation.draw_frame = spy
animation.show()
print(sorted(seen), pyplot.get_fignums(), animation.encode(".gif")[:6])
"""
    said = run("xvfb-run", "-a", sys.executable, "-c", script)
    assert said == f"{list(range(8))} [] b'GIF89a'\n"


@pytest.mark.parametrize("theme", ["light", "dark", "print"])
@pytest.mark.parametrize("name", ["perceptron", "logistic", "network"])
def test_a_gif_is_42_db_from_the_drawn_frames(name, theme, tmp_path):
    animation = animate(run_of(name), theme=theme, max_frames=20)
    frames, _ = decoded(animation.save(tmp_path / "a.gif").path)
    assert min(map(psnr, frames, animation.clip().pictures())) >= 42


def test_numbered_frames_are_the_drawn_frames(tmp_path):
    animation = animate(linear_run(), **SMALL)
    animation.save(tmp_path / "frames/f-%04d.png")
    files = sorted((tmp_path / "frames").iterdir())
    assert [file.name for file in files] == [f"f-{k:04d}.png" for k in range(len(animation))]
    assert np.array_equal(Image.open(files[3]), pixels(animation, 3))


def rows_of(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_the_trace_has_every_visit_at_full_precision(tmp_path):
    history = linear_run().history
    rows = rows_of(animate(history, **SMALL).save(tmp_path / "trace.csv").path)
    assert [[float(row[name]) for name in ("w1", "w2", "b")] for row in rows] == states(
        history
    ).tolist()
    assert [int(row["step"]) for row in rows] == list(range(len(history)))
    assert [int(row["sample"]) for row in rows] == (history.sample + 1).tolist()
    assert [int(row["updated"]) for row in rows] == history.updated.tolist()


@pytest.mark.parametrize("name", LEARNERS)
def test_every_learner_has_a_trace(name, tmp_path):
    history = run_of(name).history
    rows = rows_of(animate(history, **SMALL).save(tmp_path / "trace.csv").path)
    assert [float(row["b"]) for row in rows] == history.bias.tolist()


def test_a_comparisons_trace_names_its_runs_and_labels_stay_text(tmp_path):
    runs = [TrainingRecorder(one).fit([(0, 1), (1, 0)], ["=1+1", "b"]) for one in (None, Pocket())]
    rows = rows_of(animate(*runs, **SMALL).save(tmp_path / "trace.csv").path)
    assert {row["run"] for row in rows} == {"Perceptron", "Pocket perceptron"}
    assert {row["label"] for row in rows} == {"", "'=1+1", "b"}


def loaded_while_open(path):
    with path.open() as file:
        return datasets.load(file)


def loaded_and_sliced(path):
    X, y = datasets.load(path)
    return X[:2], y[[0, 1]]


@pytest.mark.parametrize("load", [datasets.load, loaded_while_open, loaded_and_sliced])
@pytest.mark.parametrize("use", ["fit", "labels", "held_out", "partial_fit", "predict"])
def test_the_trace_cannot_overwrite_the_data(use, load, tmp_path):
    (data := tmp_path / "data.csv").write_text("a,b,label\n1,2,x\n5,1,y\n")
    (X, y), typed = load(data), ([(0, 1), (1, 0)], ["x", "y"])
    pairs = {"fit": (X, y), "labels": (typed[0], y)}
    recorder = TrainingRecorder().fit(
        *pairs.get(use, typed), held_out=(X, y) if use == "held_out" else None
    )
    if use == "partial_fit":
        recorder.partial_fit(X, y)
    animation = animate(recorder, predict=X if use == "predict" else None, **SMALL)
    with pytest.raises(ValueError, match="is the input file"):
        animation.save(data)
    assert data.read_text().startswith("a,b")


def test_step_slides_have_every_update_even_in_a_thinned_animation(tmp_path):
    animate(linear_run(), **SMALL).save(tmp_path / "talk.pptx", steps=True)
    slides = pptx.Presentation(tmp_path / "talk.pptx").slides
    notes = [slide.notes_slide.notes_text_frame.text for slide in slides]
    assert len(notes) == 20
    assert all(f"update {k} of 18" in notes[k] for k in range(19))
    assert "old w: (w₁, w₂, b) = (−1.000, −0.500, 0.000)" in notes[1]


def test_the_description_tells_the_run():
    assert animate(linear_run(), **SMALL).description == (
        "Animation: Perceptron on linear data. A decision boundary moves among 100 samples of 2"
        " classes. Converged after 18 updates, all 100 classified correctly."
        " It ends at w = (0.246, 0.918), b = 0."
    )


def test_a_comparison_labels_what_differs():
    X, y = datasets.moons()
    runs = [TrainingRecorder(Perceptron(rate, (1, 0, 0))).fit(X, y, epochs=1) for rate in (0.1, 1)]
    animation = animate(*runs, **SMALL)
    assert (animation.scene.title, animation.scene.labels) == (
        "Perceptron on moons",
        ["Rate 0.1", "Rate 1"],
    )
    assert [list(axes) for axes in animation.run_axes] == [["boundary", "errors"]] * 2
    assert animation.run_axes[0]["errors"].axis() == animation.run_axes[1]["errors"].axis()
    assert animate(runs[0], runs[0], **SMALL).scene.labels == ["Run 1", "Run 2"]


def test_a_storyboard_shows_the_chosen_updates(tmp_path):
    board = storyboard(TrainingRecorder().fit(*datasets.li_hang()), [0, 1, 7])
    assert {"Start", "Update 7: sample 3", "w = (1, 1), b = −3; 0 wrong"} <= set(
        texts(board.figure)
    )
    assert len(storyboard(linear_run()).run_axes) == 6
    assert np.array_equal(Image.open(board.save(tmp_path / "a.png").path), redrawn(board.figure))
    with pytest.raises(ValueError, match="a still picture is saved as"):
        board.save(tmp_path / "a.gif")


def test_a_pdf_looks_like_the_png(tmp_path):
    picture = still(linear_run(), update=6, panels=["boundary", "update", "margin"])
    (page,) = pages(picture.save(tmp_path / "a.pdf").path, (960, 540))
    blurred = (np.asarray(Image.fromarray(image).reduce(10)) for image in (page, pixels(picture)))
    assert psnr(*blurred) > 30


def test_a_theme_can_be_adjusted():
    theme = Theme.named("dark").replace(accent="lime")
    image = pixels(still(linear_run(), update=2, theme=theme))
    assert count(image, "lime") > 100
    assert image[0, 0].tolist() == [0x12, 0x15, 0x1C]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"fps": 0}, "fps must be"),
        ({"hold": np.nan}, "hold must be"),
        ({"size": (5000, 3000)}, "from 64 to 4,096"),
        ({"size": "slid"}, "did you mean 'slide'"),
        ({"max_frames": 20_001}, "20,000"),
        ({"tween": 500}, "does not fit in max_frames"),
        ({"every": "visit"}, "Choose from: update, sample, epoch"),
        ({"panels": ["bondary"]}, "did you mean 'boundary'"),
        ({"panels": []}, "at least one panel"),
        ({"panels": ["errors", "errors"]}, "listed twice"),
        ({"panels": ["errors"], "trail": "epoch"}, "drawn in the boundary panel"),
        (
            {"panels": ["margin"]},
            "this run: boundary, update, errors, loss, weights, neuron, scores, epochs$",
        ),
        ({"panels": ["landscape"]}, "one or two weights"),
        ({"predict": [(1, 2, 3)]}, "has 2 features, but this has 3"),
        ({"labels": ["a", "b"]}, "one label for each of 1"),
    ],
)
def test_bad_settings_are_refused(options, message):
    with pytest.raises(ValueError, match=message):
        animate(TrainingRecorder(Adaline()).fit(*datasets.li_hang(), epochs=1), **options)


def test_runs_are_checked():
    for runs, message in (
        ((), "at least one"),
        ([linear_run()] * 7, "limit of 6"),
        (["x"], "not str"),
    ):
        with pytest.raises(ValueError, match=message):
            animate(*runs)


def test_saving_from_several_threads(tmp_path):
    one, other = animate(linear_run(), **SMALL), animate(run_of("kernel"), **SMALL)
    expected = [picture.encode(".gif") for picture in (one, one, other, other)]
    with matplotlib.rc_context({"font.size": 30, "lines.linewidth": 9}):
        before = dict(matplotlib.rcParams)
        with ThreadPoolExecutor(4) as pool:
            jobs = [
                pool.submit(picture.save, tmp_path / f"{k}.gif")
                for k, picture in enumerate((one, one, other, other))
            ]
        assert dict(matplotlib.rcParams) == before
    assert [job.result().path.read_bytes() for job in jobs] == expected


def test_alt_text_speaks_only_of_what_is_drawn():
    wide = TrainingRecorder().fit(np.eye(5), [0, 1, 0, 1, 1])
    fit = run_of("delta-regressor")
    for picture in (
        animate(wide),
        animate(linear_run(), panels=["errors"]),
        animate(fit, panels=["loss"]),
    ):
        assert "boundary" not in picture.description
        assert "line moves" not in picture.description
    assert "moves" not in animate(TrainingRecorder().start(*datasets.moons())).description


def test_false_is_no_words():
    options = {"title": False, "labels": [False], "axis_names": [None, False]}
    picture = still(linear_run(), **options)
    assert not {"False", "None"} & {*texts(picture.figure), picture.axes["boundary"].get_xlabel()}
    assert np.array_equal(
        pixels(picture), pixels(still(linear_run(), title="", axis_names=["", ""]))
    )


@pytest.mark.parametrize(
    ("ticks", "labels"),
    [([-1, 0, 1], ["−1", "0", "1"]), ([0.25, 1], ["0.25", "1.00"]), ([2], ["2"])],
)
def test_a_users_ticks_get_their_own_labels(ticks, labels):
    picture = still(linear_run())
    picture.axes["boundary"].set_xticks(ticks)
    redrawn(picture.figure)
    assert [label.get_text() for label in picture.axes["boundary"].get_xticklabels()] == labels
