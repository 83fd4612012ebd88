"""What matplotlib's users expect of an animation."""

import base64
import re
import subprocess
import sys

import imageio_ffmpeg
import matplotlib.style
import numpy as np
import pytest
from clips import decoded, psnr
from matplotlib.figure import Figure
from PIL import Image
from programs import run
from runs import count, linear_run, pixels, redrawn, rgb, run_of, texts

import perceptron_anim
from perceptron_anim import Panel, Theme, TrainingRecorder, animate, datasets, still, storyboard
from perceptron_anim.learners import LEARNERS
from perceptron_anim.panels import suitable

QUICK = {"tween": 0, "max_frames": 5}


def mosaic(layout="constrained", **options):
    figure = Figure((8, 4.5), layout=layout, **options)
    axes = figure.subplot_mosaic([["boundary", "errors"], ["boundary", "mine"]])
    axes["mine"].plot([0, 1], [0, 1], color="#12ab34", linewidth=9)
    axes["mine"].set_title("Mine")
    figure.suptitle("My figure")
    return figure, axes


def assert_shaded_as_predicted(picture, recorder):
    """All over the axes, wherever a pixel has a region's colour; and nearly all do."""
    image, ax = pixels(picture)[::-1], picture.axes["boundary"]
    left, bottom, right, top = np.round(ax.bbox.padded(-2).extents).astype(int)
    y, x = np.mgrid[bottom:top, left:right] + 0.5
    points = ax.transData.inverted().transform(np.column_stack([x.ravel(), y.ravel()]))
    said = recorder.predict(points).reshape(x.shape)
    shown = [(image[bottom:top, left:right] == rgb(c)).all(-1) for c in picture.scene.theme.regions]
    assert (shown[0] | shown[1]).mean() > 0.85
    assert not (shown[0] & (said == 1)).any()
    assert not (shown[1] & (said == 0)).any()


@pytest.mark.parametrize("layout", [None, "constrained", "tight"])
def test_panels_beside_the_users_own_plots(layout, tmp_path):
    figure, axes = mosaic(layout)
    places = [ax.get_position(original=True).bounds for ax in figure.axes]
    animation = animate(linear_run(), ax=axes, panels=["boundary", "errors"], **QUICK)
    assert (animation.figure, animation.axes["errors"]) == (figure, axes["errors"])
    assert [ax.get_position(original=True).bounds for ax in figure.axes] == places
    assert "Perceptron on linear data" not in texts(figure)
    axes["boundary"].legend()
    frames, _ = decoded(animation.save(tmp_path / "a.gif").path)
    assert frames[0].shape == (450, 800, 3)
    assert all(count(frame, "#12ab34") > 500 for frame in frames)
    assert psnr(pixels(animation), redrawn(figure)) > 45
    assert len(axes["boundary"].get_legend().get_texts()) >= 3


def test_the_users_plots_are_drawn_once_in_a_save(tmp_path, monkeypatch):
    _, axes = mosaic(None)
    animation, draws = animate(linear_run(), ax={"boundary": axes["boundary"]}, tween=0), []
    draw = axes["mine"].draw
    monkeypatch.setattr(axes["mine"], "draw", lambda renderer: draws.append(draw(renderer)))
    assert animation.save(tmp_path / "a.gif").frames == 19
    assert len(draws) == 1


@pytest.mark.parametrize("name", [*suitable(run_of("perceptron", fit_bias=False).history)])
def test_a_panel_paints_only_its_own_axes(name):
    recorder = run_of("perceptron", fit_bias=False)
    figure = Figure((9, 6), facecolor="#fedcba")
    ax = figure.add_axes((0.25, 0.25, 0.5, 0.5), facecolor="none")
    still(recorder, update=3, panels=[name], ax=ax, theme="light")
    image = redrawn(figure)[::-1]
    assert count(image, "#fedcba") < 0.995 * 900 * 600
    assert count(image, "white") < 9000  # no cover in the theme's background
    left, bottom, right, top = np.round(ax.get_tightbbox().padded(2).extents).astype(int)
    image[bottom:top, left:right] = rgb("#fedcba")
    assert count(image, "#fedcba") == 900 * 600


@pytest.mark.parametrize("name", LEARNERS)
def test_every_learner_and_panel_in_subfigures(name):
    recorder = run_of(name)
    names = suitable(recorder.history)
    figure = Figure((14, 7))
    axes = np.concatenate([part.subplots(1, 5) for part in figure.subfigures(2)])
    animation = animate(recorder, panels=names, ax=axes[: len(names)], **QUICK)
    assert np.array_equal(pixels(animation, 2), redrawn(figure))


def test_runs_and_storyboards_take_a_list_of_axes():
    axes = Figure().subplots(1, 2)
    assert animate(linear_run(), run_of("kernel"), ax=axes).run_axes == [
        {"boundary": a} for a in axes
    ]
    axes = Figure().subplots(1, 2)
    assert storyboard(linear_run(), [1, 2], ax=axes).run_axes == [{"boundary": a} for a in axes]


def test_what_the_user_has_set_on_their_axes_is_kept():
    ax = Figure().subplots()
    ax.set(xlim=(-9, 9), xticks=[-5, 5], xlabel="mine", title="Mine")
    picture = still(linear_run(), ax=ax, axis_names=["a", "b"])
    assert_shaded_as_predicted(picture, linear_run())
    assert (ax.get_xlim(), ax.get_xticks().tolist()) == ((-9, 9), [-5, 5])
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("mine", "b")


def test_pyplot_show_plays_an_animation_that_has_no_name():
    pytest.importorskip("tkinter")
    script = """
import gc, matplotlib; matplotlib.use("tkagg")
from matplotlib import pyplot
from perceptron_anim import *
seen = set()
class Spy(Panel):
    def build(self, ax, view): return []
    def draw(self, moment):
        seen.add(moment.row)
        if len(seen) == 8: figure.canvas.manager.window.after(1, pyplot.close)
figure, axes = pyplot.subplots(1, 2)
animate(TrainingRecorder().fit(*datasets.li_hang()), panels=["boundary", Spy], ax=axes, tween=0)
gc.collect(); pyplot.show(); print(len(seen))
"""
    assert run("xvfb-run", "-a", sys.executable, "-c", script) == "8\n"


@pytest.mark.parametrize("xlim", [(-10, 10), (0, 1), (3, -3)])
@pytest.mark.parametrize("features", [None, "quadratic"])
def test_limits_given_before_or_set_after(xlim, features):
    recorder = TrainingRecorder(features=features).fit(*datasets.linear(40, margin=0.1))
    before, after = still(recorder, xlim=xlim, ylim=(-6, None)), still(recorder)
    assert before.axes["boundary"].get_xlim() == xlim
    after.axes["boundary"].set(xlim=xlim, ylim=before.axes["boundary"].get_ylim())
    assert np.array_equal(redrawn(after.figure), pixels(before))
    if not features:
        assert_shaded_as_predicted(after, recorder)


def test_a_charts_limits_and_scale_can_be_changed():
    picture = still(run_of("adaline"), panels=["loss"])
    usual = pixels(picture)
    picture.axes["loss"].set(xlim=(10, 30), yscale="log")
    assert not np.array_equal(pixels(picture), usual)
    assert picture.axes["loss"].get_xticks().min() >= 10
    assert np.array_equal(pixels(picture), redrawn(picture.figure))


def test_a_figure_given_another_size_is_laid_out_again(tmp_path):
    resized, square = (animate(linear_run(), size=size, **QUICK) for size in ("blog", (720, 720)))
    resized.figure.set_size_inches(7.2, 7.2)
    assert resized.save(tmp_path / "a.gif").size == (720, 720)
    assert psnr(pixels(resized), pixels(square)) > 45


def test_save_takes_matplotlibs_keywords(tmp_path):
    animation, calls = animate(linear_run(), hold=0, **QUICK), []
    saved = animation.save(
        tmp_path / "a.gif",
        fps=5,
        dpi=50,
        metadata={"artist": "A. N. Other"},
        progress_callback=lambda *call: calls.append(call),
    )
    frames, durations = decoded(saved.path)
    assert (frames[0].shape, durations) == ((270, 480, 3), [200] * 5)
    assert calls == [(k, 5) for k in range(5)]
    assert b"A. N. Other" in Image.open(saved.path).info["comment"]
    assert still(linear_run()).save(tmp_path / "a.png", dpi=200).size == (1920, 1080)
    with pytest.raises(ValueError, match="codec is for matplotlib's save"):
        animation.save(tmp_path / "a.mp4", codec="vp9")


def test_html5_video_needs_no_ffmpeg_on_the_path(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    (data,) = re.findall('base64,([^"]+)', animate(linear_run(), hold=0, **QUICK).to_html5_video())
    (tmp_path / "a.mp4").write_bytes(base64.b64decode(data))
    assert imageio_ffmpeg.count_frames_and_secs(tmp_path / "a.mp4")[0] == 5


def test_jshtml_has_the_whole_run():
    animation = animate(linear_run(), size=(320, 180))
    with matplotlib.rc_context({"animation.embed_limit": 0.1}):
        page = animation.to_jshtml()
    assert page.count("data:image/png") == sum(shot.ticks for shot in animation.shots)


def test_the_matplotlib_theme_follows_the_style():
    with matplotlib.style.context(["dark_background", {"font.family": "DejaVu Serif"}]):
        picture = still(linear_run(), theme="matplotlib")
        first, second = matplotlib.rcParams["axes.prop_cycle"].by_key()["color"][:2]
    image = pixels(picture)
    assert image[0, 0].tolist() == [0, 0, 0]
    assert min(count(image, first), count(image, second)) > 500
    assert picture.scene.sheet.face.families[0] == "DejaVu Serif"


def test_mathtext_is_typeset_only_when_asked(tmp_path):
    words = {"title": r"$\alpha_1$", "axis_names": ["$x_1$", "$x_2$"]}
    plain, typeset = (still(linear_run(), **words, mathtext=on) for on in (False, True))
    wide, narrow = (
        np.ptp(np.nonzero(pixels(p)[:42, :300].min(-1) < 99)[1]) for p in (plain, typeset)
    )
    assert 15 < narrow < 35 < 120 < wide
    assert typeset.axes["boundary"].xaxis.label.get_parse_math()
    assert "DejaVuSans-Oblique" in typeset.save(tmp_path / "a.svg").path.read_text()
    with pytest.raises(ValueError, match=r"cannot typeset \$\\nope\$"):
        still(linear_run(), title=r"$\nope$", mathtext=True)


@pytest.mark.parametrize("suffix", ["png", "apng", "webp"])
def test_a_transparent_background(suffix, tmp_path):
    animation = animate(linear_run(), theme=Theme(background="none"), **QUICK)
    with Image.open(animation.save(tmp_path / f"a.{suffix}").path) as image:
        image.seek(getattr(image, "n_frames", 1) - 1)
        frame = image.convert("RGBA")
    assert (np.asarray(frame)[:, 520:, 3] == 0).mean() > 0.9
    on_white = Image.alpha_composite(Image.new("RGBA", frame.size, "white"), frame)
    assert psnr(on_white, pixels(animate(linear_run(), **QUICK))) > 40


def test_transparency_in_other_formats(tmp_path):
    animation = animate(linear_run(), theme=Theme(background="none"), **QUICK)
    assert re.search(r'"patch_1">\s*<path[^>]*fill: none', animation.encode(".svg").decode())
    for suffix in ("gif", "mp4", "pdf", "html"):
        with pytest.raises(ValueError, match="cannot have a transparent background"):
            animation.save(tmp_path / f"a.{suffix}")


def test_a_users_panel_has_its_own_legend_entries():
    class Keyed(Panel):
        def legend(self, view):
            return [("my curve", "#12ab34")]

        def build(self, ax, view):
            return []

        def draw(self, moment):
            pass

    picture = still(linear_run(), panels=[Keyed])
    assert "my curve" in texts(picture.figure)
    assert count(pixels(picture), "#12ab34") > 10


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (lambda ax: {"ax": ax, "panels": ["boundary", "errors"]}, "2 panels for 1 axes"),
        (lambda ax: {"ax": {"bondary": ax}}, "did you mean 'boundary'"),
        (lambda ax: {"ax": {"errors": ax}, "panels": ["loss"]}, "no axes for the loss panel"),
        (lambda ax: {"ax": [ax, ax]}, "axes of its own"),
        (lambda ax: {"ax": [ax, Figure().subplots()]}, "all in one figure"),
        (lambda ax: {"ax": ax.figure}, "not Figure"),
        (lambda ax: {"ax": ax, "size": "slide"}, "set its figsize"),
        (lambda ax: {"ax": ax.set_xscale("log") or ax}, "needs linear axes"),
        (lambda _: {"xlim": (1, 1)}, "two different numbers"),
        (lambda _: {"ylim": 3}, "two different numbers"),
        (lambda _: {"xlim": (0, 1), "panels": ["errors"]}, "drawn in the boundary panel"),
    ],
)
def test_what_does_not_fit_is_refused(options, message):
    with pytest.raises(ValueError, match=message):
        animate(linear_run(), **options(Figure().subplots()))


def test_a_trace_needs_no_figure_and_has_no_frame_limit(tmp_path):
    script = "import sys; from perceptron_anim.cli import main\n"
    script += "main('xor --samples 200 --epochs 300 --max-frames none -q -o t.csv'.split())\n"
    script += "assert 'matplotlib' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], check=True, cwd=tmp_path)
    assert len((tmp_path / "t.csv").read_text().splitlines()) == 60_002
    direct = perceptron_anim.trace(linear_run()).save(tmp_path / "a.csv").path.read_bytes()
    assert direct == animate(linear_run()).save(tmp_path / "b.csv").path.read_bytes()
