"""The picture must agree with `predict`, pixel by pixel."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.path import Path
from matplotlib.transforms import Bbox
from runs import count, linear_run, pixels, redrawn, rgb, run_of, texts
from scipy.spatial.distance import cdist
from sklearn.linear_model import SGDClassifier

from perceptron_anim import (
    Adaline,
    DeltaRegressor,
    KernelPerceptron,
    Perceptron,
    Pocket,
    Theme,
    TrainingRecorder,
    animate,
    datasets,
    still,
)
from perceptron_anim.cli.runs import train
from perceptron_anim.drawing.artists import Marks
from perceptron_anim.drawing.regions import Contours, HalfPlanes
from perceptron_anim.drawing.theme import THEMES, luminance
from perceptron_anim.learners import LEARNERS
from perceptron_anim.models.dual import Dual
from perceptron_anim.panels.boundary.arrows import Addition, Direction
from perceptron_anim.panels.boundary.fit import Fit, Residual
from perceptron_anim.panels.boundary.notice import Notice
from perceptron_anim.panels.boundary.shading import Shading

CORNERS = np.array([(-1, -1), (1, 1), (-1, 1), (1, -1)]), [0, 1, 0, 1]


def layer(picture, kind):
    return next(one for one in picture.scene.panels[0][0].layers if isinstance(one, kind))


def assert_shading_is_predict(recorder, slack=0):
    """Fills alone are drawn. Each pixel of a pure fill colour must be of the predicted class."""
    history = recorder.history
    classes = len(history.classes)
    vivid = ("#ff0000", "#0000ff") if classes == 2 else Theme().classes
    picture = still(recorder, panels=["boundary"], size=(480, 400), theme=Theme(regions=vivid))
    ax = picture.axes["boundary"]
    for artist in picture.scene.parts:
        pen = getattr(artist, "pen", None)
        artist.set_visible(
            bool(pen and pen.fill and artist.get_transform() != layer(picture, Shading).view.units)
        )
    left, bottom, right, top = np.round(ax.bbox.extents).astype(int)
    image = pixels(picture)[::-1][bottom:top, left:right].astype(int)
    if classes == 2:  # probability bands are paler and deeper versions of the two
        shown = (image[..., 2] > image[..., 0]).astype(int)
        pure = (image[..., 1] == image.min(axis=-1)) & (
            image[..., ::2].min(axis=-1) == image[..., 1]
        )
    else:
        matches = np.array([(image == rgb(colour)).all(axis=-1) for colour in vivid[:classes]])
        shown, pure = matches.argmax(axis=0), matches.any(axis=0)
    y, x = np.mgrid[bottom:top, left:right] + 0.5
    agrees = np.zeros_like(pure)
    for dx, dy in {(0, 0), (slack, 0), (-slack, 0), (0, slack), (0, -slack)}:
        points = ax.transData.inverted().transform(
            np.column_stack([x.ravel() + dx, y.ravel() + dy])
        )
        predicted = recorder.predict(points[:, : history.X.shape[1]]).reshape(x.shape)
        agrees |= predicted == history.classes[shown]
    assert pure.mean() > 0.95
    assert agrees[pure].all()
    return picture


@settings(max_examples=25)
@given(
    st.tuples(*[st.sampled_from([0, 1, -1, 0.3, -2.7, 1e-9, 40])] * 3),
    st.sampled_from([1, 1e-6, 1e6]),
    st.sampled_from(["mistake", "positive", "negative"]),
)
def test_shading_flips_where_predict_does_for_any_weights(w, scale, tie):
    learner = Perceptron(start=(w[0], w[1], w[2] * scale), tie=tie)
    assert_shading_is_predict(TrainingRecorder(learner).start(CORNERS[0] * scale, CORNERS[1]))


@pytest.mark.parametrize("scale", [1e-6, 1, 1e6])
@pytest.mark.parametrize(
    ("w", "tie", "notice"),
    [
        ((1, 0, 0.2), "mistake", None),
        ((0, -1, 0), "mistake", None),
        ((0, 0, 0), "mistake", "there is no line"),
        ((0, 0, 0), "positive", "there is no line"),
        ((0, 0, 2), "mistake", "there is no line"),
        ((1, 1, -50), "mistake", "the line is outside the view"),
    ],
)
def test_routine_special_cases(w, tie, notice, scale):
    learner = Perceptron(start=(w[0], w[1], w[2] * scale), tie=tie)
    recorder = TrainingRecorder(learner).start(CORNERS[0] * scale, CORNERS[1])
    said = texts(assert_shading_is_predict(recorder).axes["boundary"])
    said = [part for text in said for part in text.split(" · ") if not part.startswith("arrows")]
    assert [text for text in said if text not in set("w1234")] == ([notice] if notice else [])


@pytest.mark.parametrize("name", [name for name in LEARNERS if name != "delta-regressor"])
def test_every_learner_is_shaded_as_it_predicts(name):
    assert_shading_is_predict(
        run_of(name), slack={"kernel": 0.5, "network": 0.5, "voted": 5}.get(name, 0)
    )


@pytest.mark.parametrize(
    ("make", "slack"),
    [
        (lambda: TrainingRecorder(features="cubic").fit(*datasets.moons()), 0.5),
        (lambda: TrainingRecorder(features=np.sin).fit(*datasets.xor(), epochs=1), 0.5),
        (lambda: TrainingRecorder(KernelPerceptron("polynomial")).fit(*datasets.circles()), 0.5),
        (lambda: TrainingRecorder(standardize=True).fit(*datasets.two_lines()), 0),
        (
            lambda: TrainingRecorder(SGDClassifier(random_state=0)).fit(
                *datasets.moons(20), epochs=1
            ),
            0,
        ),
        (lambda: TrainingRecorder(Adaline(10)).fit(*datasets.blobs()), 0),
        (lambda: TrainingRecorder().fit([1, 2, 5, 6], list("aabb")), 0),
        (lambda: TrainingRecorder().start(*datasets.iris()), 0),
        (lambda: TrainingRecorder().fit(*datasets.iris(), order=[0]), 0),
        (lambda: TrainingRecorder(Pocket()).fit(*datasets.blobs(classes=10), epochs=9), 0),
        (
            lambda: TrainingRecorder(features="quadratic").fit(
                *datasets.blobs(classes=4), epochs=9
            ),
            1,
        ),
    ],
)
def test_other_models_are_shaded_as_they_predict(make, slack):
    assert_shading_is_predict(make(), slack)


@pytest.mark.parametrize(
    ("X", "y"),
    [
        ([(0, 0), (1, 1)], [0, 1]),
        ([(2, 2), (2, 2)], [0, 1]),
        ([(0, 0), (0, 0)], [0, 1]),
        ([(5, k) for k in range(6)], [0, 0, 0, 1, 1, 1]),
        ([(25, 2e4), (40, 9e4), (61, 4e4), (33, 7e4)], [0, 1, 0, 1]),
        ([(1990, 2001), (1995, 2020), (2010, 2003)], [0, 1, 1]),
        ([(1e12, 1e-12), (1e12 + 4, 3e-12)], [0, 1]),
    ],
)
def test_awkward_data_fills_the_view(X, y):
    picture = still(TrainingRecorder().fit(X, y, epochs=3))
    ax = picture.axes["boundary"]
    placed = ax.transLimits.transform(X)
    assert ((placed > 0.04) & (placed < 0.96)).all()
    assert np.ptp(placed, axis=0).max() > 0.3 or len(set(X)) == 1
    for axis in (ax.xaxis, ax.yaxis):
        ticks = [
            float(t.get_text().replace("−", "-").replace(",", "")) for t in axis.get_ticklabels()
        ]
        assert ticks == pytest.approx(axis.get_ticklocs(), rel=1e-13, abs=1e-20)
        assert ticks


def test_misclassified_samples_are_hollow_and_classes_differ_in_shape():
    recorder = linear_run()
    picture = still(recorder, update=4)
    marks = picture.axes["boundary"].findobj(Marks)[0]
    symbols = [marks.symbols[kind] for kind in marks.kinds]
    X, y = recorder.history.X, recorder.history.y
    row = np.flatnonzero(recorder.history.updated)[3]
    assert [s.pen.fill == "#ffffff" for s in symbols] == (
        recorder.history.predict(X, row) != y
    ).tolist()
    assert [s.marker for s in symbols] == ["so"[label] for label in y]


def ends(shape):
    """An arrow's tail and tip, as x + yj with y up."""
    corners = shape.path.vertices @ (1, -1j)
    return (corners[0] + corners[-1]) / 2, corners[3]


def in_data(picture, shape):
    """An arrow's tail and tip in the plane, as x + yj."""
    plane = layer(picture, Addition).plane
    return [complex(*plane.from_units(end.real, -end.imag)) for end in ends(shape)]


@pytest.mark.parametrize("name", ["linear", "blobs", "xor", "circles", "moons", "li-hang"])
def test_x_is_seen_added_to_w_from_the_origin_at_the_datas_own_scale(name):
    recorder = train({"sources": [name]})[0].recorder
    history, animation = recorder.history, animate(recorder)
    arrows, slid = layer(animation, Addition), set()
    for k, ((moment,), _, _) in enumerate(animation.shots):
        animation.draw_frame(k)
        old, new = (complex(*history.weights[row]) for row in moment[:2])
        if abs(now := old + moment.t * (new - old)) > 0.1:
            assert in_data(animation, arrows.new) == pytest.approx([0, now])
        if moment.visit:
            x = complex(*history.X[history.sample[moment.visit]])
            assert in_data(animation, arrows.x) == pytest.approx([0, x])
            assert (arrows.step.path is None) == (moment.slide == 0) or 0 < moment.slide < 0.4
            slid.add(moment.slide)
        if moment.visit and moment.slide == 1:
            tail, tip = in_data(animation, arrows.step)
            assert tip - tail == pytest.approx(new - old)
            assert tail == pytest.approx(old, abs=0.3)  # set aside where it would lie on w
    assert len(slid) > 4


def test_the_first_update_names_every_arrow():
    said = texts(still(train({"sources": ["linear"]})[0].recorder, update=1).figure)
    assert {"w", "old w", "x", "+ x", "line before"} <= set(said)


def test_weights_that_do_not_fit_have_one_stated_scale():
    recorder = TrainingRecorder(Perceptron(100)).fit(*datasets.linear(margin=0.1))
    for update in (1, 5):
        picture = still(recorder, update=update)
        (stated,) = (text for text in texts(picture.figure) if text.startswith("arrows × "))
        w = complex(*recorder.history.weights[recorder.history.updated][update - 1])
        tip = in_data(picture, layer(picture, Addition).new)[1]
        assert tip == pytest.approx(float(stated.split()[-1]) * w)


def test_far_from_the_origin_one_steady_arrow_shows_the_direction():
    X, y = datasets.moons(30)
    animation, tails = animate(TrainingRecorder().fit(X + 50, y, epochs=1), tween=0), set()
    for k in range(1, len(animation)):
        animation.draw_frame(k)
        tail, tip = ends(layer(animation, Direction).new)
        tails.add((np.round(tail, 6), round(abs(tip - tail), 6)))
    assert len(tails) == 1
    assert any("direction of w" in text for text in texts(animation.figure))


def test_the_data_fills_its_panel():
    wide = [(0, 20), (60, 25), (90, 0), (140, 40), (170, 30), (200, 70)], [0, 0, 0, 1, 1, 1]
    for runs in ([TrainingRecorder().fit(*wide)], [linear_run()] * 4, [linear_run()] * 6):
        placed = still(*runs).axes["boundary"].transLimits.transform(runs[0].history.X)
        assert np.ptp(placed, axis=0).min() > 0.6


@pytest.mark.parametrize("name", ["and-gate", "or-gate", "admissions", "iris", "two-lines"])
def test_no_notice_covers_a_sample(name):
    recorder = train({"sources": [name]})[0].recorder
    picture = still(recorder, update=0)
    redrawn(picture.figure)
    notice, ax = layer(picture, Notice).label, picture.axes["boundary"]
    assert notice.text
    assert (
        not notice.get_window_extent()
        .padded(5)
        .count_contains(ax.transData.transform(recorder.history.X))
    )


def test_the_xor_gate_shows_a_line_in_most_frames():
    animation, seen = animate(train({"sources": ["xor-gate"]})[0].recorder), []
    for k in range(len(animation)):
        animation.draw_frame(k)
        seen.append(not layer(animation, Shading).absence())
    assert np.mean(seen) > 0.9


@pytest.mark.parametrize("stretch", [1, 1000])
def test_w_is_perpendicular_to_the_line_on_screen(stretch):
    picture = still(
        TrainingRecorder(Perceptron(start=(1, 2 / stretch, 0))).start(
            CORNERS[0] * (1, stretch), CORNERS[1]
        )
    )
    tail, tip = ends(layer(picture, Addition | Direction).new)
    along = np.diff(picture.axes["boundary"].transData.transform([(0, 0), (2, -stretch)]), axis=0)[
        0
    ] @ (1, 1j)
    assert np.angle((tip - tail) / along) == pytest.approx(np.pi / 2, abs=1e-6)


def test_limits_never_move():
    animation = animate(linear_run(), tween=0)
    limits = set()
    for k in range(len(animation)):
        animation.draw_frame(k)
        limits.add(tuple(ax.axis() for ax in animation.axes.values()))
    assert len(limits) == 1


def test_a_regression_draws_its_line_and_residual():
    X, y = datasets.regression(20)
    history = TrainingRecorder(DeltaRegressor(0.3)).fit(X, y, epochs=1).history
    residual = layer(still(history, step=15), Residual)
    fit = residual.fit
    (x, top), (_, foot) = residual.line.path.vertices
    assert (x, top) == (X[14, 0], y[14])
    assert foot == pytest.approx(history.predict(X[14], 14)[0])
    for x, height in fit.line.path.vertices:
        assert x == pytest.approx((height - history.bias[15]) / history.weights[15, 0])


def test_a_runaway_regression_line_is_in_the_right_place_or_said_to_be_outside():
    def started(*start):
        return still(TrainingRecorder(DeltaRegressor(start=start)).start(*datasets.regression()))

    assert layer(started(4e40, -1e40), Fit).line.path.vertices[:, 0] == pytest.approx([0.25, 0.25])
    assert "the line is outside the view" in texts(started(1, 1e9).figure)


def test_a_kernels_markers_grow_with_alpha():
    history = TrainingRecorder(KernelPerceptron("linear")).fit(*datasets.li_hang()).history
    marks = still(history).axes["boundary"].findobj(Marks)[0]
    two, none, five = (marks.symbols[kind].size for kind in marks.kinds)
    assert none < two < five


def test_online_samples_appear_as_they_arrive():
    recorder = TrainingRecorder().fit(*datasets.moons(20), order=[7, 3, 7, 11])
    picture = still(recorder, step=3, online=True)
    assert np.flatnonzero(picture.axes["boundary"].findobj(Marks)[0].kinds >= 0).tolist() == [3, 7]
    assert any("of 2 misclassified" in text for text in texts(picture.figure))


@pytest.mark.parametrize("trail", ["update", "epoch"])
def test_a_trail_keeps_earlier_lines_fading(trail):
    history = (
        TrainingRecorder(Perceptron(0.1, (1, 0.5, 0))).fit(*datasets.moons(), epochs=4).history
    )
    lines = still(history, trail=trail).scene.panels[0][0].layers[0].trail.lines
    drawn = [line for line in lines if line.path is not None]
    rows = np.flatnonzero(history.updated)[-12:] if trail == "update" else range(0, 401, 100)
    assert len(drawn) == len(rows)
    for line, row in zip(drawn, rows):
        assert line.path.vertices @ history.weights[row] + history.bias[row] == pytest.approx(
            [0, 0], abs=1e-12
        )
    assert lines[0].pen.alpha < lines[-1].pen.alpha


def test_unseen_points_follow_the_line():
    recorder = TrainingRecorder(Perceptron(0.6, (0, 0, 1))).fit(*datasets.two_lines(), epochs=1)
    for update, names in enumerate([("+1", "+1"), ("−1", "−1"), ("+1", "−1")]):
        said = texts(still(recorder, update=update, predict=[(9, 19), (9, 64)]).axes["boundary"])
        assert said[-2:] == [f"(9, 19) → y = {names[0]}", f"(9, 64) → y = {names[1]}"]


def test_a_crowd_is_sampled_and_says_so_while_counts_stay_true():
    X, y = datasets.xor(100_000)
    recorder = TrainingRecorder().fit(X, y, order=range(50))
    picture = still(recorder)
    said = texts(picture.figure)
    assert "2,500 of 100,000 samples drawn" in said
    assert f"{(recorder.predict(X) != y).sum():,} of 100,000 misclassified" in said
    assert count(pixels(picture), picture.scene.theme.regions[0]) > 10_000


@pytest.mark.parametrize("name", THEMES)
def test_a_swinging_boundary_does_not_flash(name):
    levels = list(map(luminance, THEMES[name].resolved(10).regions))
    assert max(levels) - min(levels) < 0.1 or min(levels) >= 0.8


def test_the_print_theme_is_grey():
    assert not np.ptp(pixels(still(linear_run(), update=3, theme="print")), axis=-1).any()


def strokes(path):
    """A path's straight pieces, as pairs of ends."""
    ends = np.stack([path.vertices[:-1], path.vertices[1:]], axis=1)
    return ends[path.codes[1:] != Path.MOVETO]


@pytest.mark.parametrize("seed", range(8))
def test_traced_borders_between_classes_are_the_exact_ones_drawn_once(seed):
    """Twice, the old line's dashes would fill each other's gaps."""
    centres = np.random.default_rng(seed).uniform(-1, 1, (6, 2))
    exact, traced = (
        strokes(regions.highest(-cdist(centres, regions.probes, "sqeuclidean")).border)
        for regions in (HalfPlanes((-1, -1, 1, 1)), Contours((-1, -1, 1, 1), 100, 100))
    )
    shares = np.linspace(0, 1, 200)[:, None, None]
    wanted = (exact[:, 0] + shares * (exact[:, 1] - exact[:, 0])).reshape(-1, 2)
    drawn = (traced[:, 0] + shares[::20] * (traced[:, 1] - traced[:, 0])).reshape(-1, 2)
    assert cdist(wanted[np.abs(wanted).max(axis=1) < 1], drawn).min(axis=1).max() < 0.03

    def length(ends):
        inside = np.abs(ends.mean(axis=1)).max(axis=1) < 1.039
        return np.linalg.norm(ends[inside, 1] - ends[inside, 0], axis=1).sum()

    assert length(traced) == pytest.approx(length(exact), rel=0.12)


def test_a_wide_network_draws_the_units_with_most_say_and_says_so():
    recorder = run_of("network", hidden=40)
    picture = still(recorder)
    assert "16 of 40 hidden units" in texts(picture.figure)
    w = recorder.history.weights[-1]
    strongest = w[:120].reshape(40, 3)[np.argsort(np.abs(w[120:]))[-16:]]
    lines = strokes(layer(picture, Shading).guides.path)
    assert len(lines) == 16
    for ends in lines:
        assert np.abs(strongest[:, :2] @ ends.T + strongest[:, 2:]).max(axis=1).min() < 1e-9
    assert "hidden unit" in texts(still(run_of("network", hidden=16)).figure)


@pytest.mark.parametrize("look", [{}, {"trail": "update"}, {"tween": 0}, {"every": "epoch"}])
def test_a_kernel_scores_the_plane_about_once_an_update(look, monkeypatch):
    """Going back a row starts the sum again, which would make every frame cost the whole run."""
    history = (
        TrainingRecorder(KernelPerceptron()).fit(*datasets.xor(600, noise=1), epochs=2).history
    )
    clip, columns = animate(history, size=(480, 270), max_frames=40, **look).clip(), []
    similarity = Dual.similarity

    def counted(self, A, B):
        columns.append(len(B) > 2000)
        return similarity(self, A, B)

    monkeypatch.setattr(Dual, "similarity", counted)
    list(clip.pictures())
    assert 0 < sum(columns) <= history.updates[-1]


def test_names_that_would_only_flicker_are_left_out():
    def names(fps):
        animation = animate(train({"sources": ["xor"]})[0].recorder, tween=0, fps=fps)
        animation.draw_frame(1)
        return {"w", "old w"} & set(texts(animation.axes["boundary"]))

    assert (names(2), names(20)) == ({"w", "old w"}, {"w"})


@pytest.mark.parametrize("demo", ["linear", "li-hang", "and-gate", "xor-gate"])
def test_no_arrow_runs_through_a_name_while_the_picture_rests(demo):
    animation = animate(train({"sources": [demo]})[0].recorder)
    addition, read = layer(animation, Addition), set()
    for k, frame in enumerate(animation.clip().frames):
        if frame.ticks < 3:
            continue
        animation.draw_frame(k)
        paths = [one.path for one in (addition.x, addition.old, addition.new, addition.step)]
        for label in filter(lambda label: label.text, addition.names.labels):
            (x, baseline), half = label.at, addition.names.width(label.text) / 2 - 2
            letters = Bbox([(x - half, baseline - 11), (x + half, baseline)])
            assert not any(path and path.intersects_bbox(letters) for path in paths), (
                k,
                label.text,
            )
            read.add(label.text)
    assert {"w", "old w", "x"} < read
