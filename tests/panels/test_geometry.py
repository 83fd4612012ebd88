"""What the geometric panels draw, against independent calculations."""

from itertools import product

import numpy as np
import pytest
from matplotlib.figure import Figure
from matplotlib.path import Path
from runs import count, linear_run, pixels, redrawn, rgb, texts

from perceptron_anim import (
    Adaline,
    DeltaRegressor,
    KernelPerceptron,
    Learner,
    Moment,
    Network,
    Notation,
    Panel,
    Perceptron,
    Theme,
    TrainingRecorder,
    animate,
    datasets,
    schedules,
    still,
)
from perceptron_anim.drawing.artists import Shape
from perceptron_anim.drawing.solid import CORNERS, section
from perceptron_anim.panels import default_panels

THRESHOLD = Notation(bias="θ", bias_as="threshold")
LINE = [[1], [2], [4], [5]], [0, 0, 1, 1]


def fit(data, learner=None, epochs=100, **options):
    return TrainingRecorder(learner, **options).fit(*data, epochs=epochs).history


def shown(history, name, **options):
    """A panel, once it has drawn a still."""
    return still(history, panels=[name], **options).scene.panels[0][0]


def lift(X):
    return np.column_stack([X, X.prod(axis=1)])


@pytest.mark.parametrize(
    ("data", "learner", "notation", "state"),
    [
        (datasets.cone(), Perceptron(fit_bias=False), None, lambda a, b: (a, b)),
        (datasets.gate("or"), Perceptron(fit_bias=False, tie="negative"), None, lambda *w: w),
        (LINE, Perceptron(), None, lambda w, b: (w, b)),
        (LINE, Perceptron(), Notation(bias_as="first"), lambda b, w: (w, b)),
        (LINE, Perceptron(), THRESHOLD, lambda w, theta: (w, -theta)),
    ],
)
def test_the_shaded_cone_is_where_all_are_right(data, learner, notation, state):
    panel = shown(fit(data, learner), "weight-space", notation=notation)
    left, bottom, right, top = panel.bounds
    points = np.random.default_rng(0).uniform((left, bottom), (right, top), (2000, 2))
    X, y = map(np.asarray, data)
    rows = np.column_stack([X, np.ones(len(X))])[:, :2]
    right_for_all = [np.array_equal(rows @ state(*point) > 0, y > 0) for point in points]
    assert 0 < sum(right_for_all) < len(points)
    assert panel.region.path.contains_points(points).tolist() == right_for_all


def test_a_fixed_bias_is_no_axis_and_moves_the_lines_off_the_origin():
    history = fit(datasets.gate("and"), Perceptron(1, (0, 0, -1.5), fit_bias=False), 1)
    corners = shown(history, "weight-space").region.path.vertices
    assert sorted(corners.round(9).tolist()) == [[0, 1.5], [1.5, 0], [1.5, 1.5]]


def test_weight_space_says_when_there_is_no_cone():
    picture = still(fit(datasets.xor(30), Perceptron(fit_bias=False), 1), panels=["weight-space"])
    assert picture.scene.panels[0][0].region.path is None
    assert "no region gets all right" in texts(picture.figure)
    assert "all right" not in texts(picture.figure)


def test_a_step_meets_the_lit_line_at_a_right_angle_on_screen():
    history = fit(datasets.cone(), Perceptron(1, (-3, -4), fit_bias=False))
    panel = shown(history, "weight-space", update=2, size=(900, 400))
    row, onto = np.flatnonzero(history.updated)[1], panel.view.ax.transData.transform
    (step,) = np.diff(onto(history.weights[row - 1 : row + 1]), axis=0)
    (line,) = np.diff(onto(panel.lit.path.vertices), axis=0)
    assert abs(step @ line) < 1e-6 * np.hypot(*step) * np.hypot(*line)
    assert panel.lit.path.vertices @ history.X[history.sample[row]] == pytest.approx([0, 0])
    assert panel.corner.path is not None


@pytest.mark.parametrize("learner", [Perceptron(), Perceptron(0.3), KernelPerceptron("linear")])
def test_the_proofs_inequalities_hold_on_every_row(learner):
    history = fit(datasets.li_hang(), learner)
    panel = animate(history, panels=["proof"], every="sample", tween=0).scene.panels[0][0]
    w = learner.learning_rate * fit(datasets.li_hang()).states(range(len(history)))
    best = np.array([0.5, 0.5, -2]) / 4.5**0.5  # Li Hang's example 7.1
    along, length = panel.values
    assert along == pytest.approx(w @ best)
    assert length == pytest.approx(np.linalg.norm(w, axis=1))
    assert panel.count.tolist() == history.updates.tolist()
    assert (panel.slope, panel.root) == pytest.approx(
        learner.learning_rate * np.array([4.5**-0.5, 26**0.5])
    )
    chain = [panel.slope * panel.count, along, length, panel.root * np.sqrt(panel.count)]
    assert (np.diff(chain, axis=0) > -1e-9).all()
    assert "k ≤ (R/γ)² = 117" in texts(panel.view.ax)


def test_a_short_run_under_a_far_bound_is_not_a_speck():
    panel = shown(fit(datasets.linear(margin=0.02)), "proof")
    assert panel.view.history.separator.bound > 20 * panel.count[-1]
    assert panel.view.in_units(panel.curves.tips.points)[0, 0] > 0.25 * panel.view.box.width


def test_a_planes_section_lies_on_it_and_on_the_box_and_is_convex():
    for w in np.random.default_rng(0).normal(size=(50, 4)):
        polygon = section(CORNERS @ w[:3] + w[3])
        assert (polygon is None) == (abs(w[3]) >= np.abs(w[:3]).sum())
        if polygon is not None:
            assert polygon @ w[:3] + w[3] == pytest.approx(0, abs=1e-9)
            assert (np.isclose(np.abs(polygon), 1).sum(axis=1) >= 2).all()
            edges = np.roll(polygon, -1, axis=0) - polygon
            assert len(set(np.sign(np.cross(edges, np.roll(edges, -1, axis=0)) @ w[:3]))) == 1


@pytest.mark.parametrize(
    "make",
    [
        lambda: fit(datasets.iris(3, keep=("versicolor", "virginica")), None, 4, standardize=True),
        lambda: fit(datasets.xor(40), features=lift),
        lambda: fit(datasets.xor(40), Network(3), 30),
    ],
)
def test_the_planes_sides_are_predicts_and_depth_follows_the_line_of_sight(make):
    history = make()
    panel = shown(history, "space")
    points, polygon = panel.locate(history.state(-1)), section(panel._at_corners(history.state(-1)))
    normal = np.linalg.svd(polygon - polygon[0])[2][-1]
    height, positive = (
        (points - polygon[0]) @ normal,
        history.predict(history.X) == history.classes[1],
    )
    assert len(set((height > 0) == positive)) == 1
    towards, flat = panel.stage.eye[2], panel.stage.project(points)
    hidden = -height / (normal @ towards) > 0  # the way to the viewer meets the plane
    for pile, own in ((panel.behind, hidden), (panel.before, ~hidden)):
        assert pile.points == pytest.approx(flat[own][np.argsort(points[own] @ towards)])


def test_lifted_samples_rise_from_the_floor_and_the_box_turns():
    animation = animate(fit(datasets.xor(40), features=lift), panels=["space"])
    panel, heights = animation.scene.panels[0][0], []
    first = panel.stage.eye[2]
    assert animation.shots[0].moments[0].slide == 0 < animation.shots[9].moments[0].slide < 1
    assert len(animation) <= 300
    for slide in (0, 0.5, 1):
        panel.draw(Moment(0, 0, slide=slide))
        heights.append(panel.shadows.points[:, 1].mean() - panel.before.points[:, 1].mean())
    assert heights == pytest.approx([0, heights[2] / 2, heights[2]], abs=1e-9)
    assert heights[2] > 50
    animation.draw_frame(len(animation) - 1)
    assert 15 < np.degrees(np.arccos(first @ panel.stage.eye[2])) < 30
    assert "φ₃ = x₁x₂" in texts(animation.figure)


def test_hidden_space_holds_the_units_outputs_and_a_straight_boundary():
    history = fit(datasets.moons(30), Network(2), 20)
    panel, (W, v, b) = shown(history, "hidden"), history.layers()
    h = np.tanh(history.X @ W[:, :2].T + W[:, 2])
    assert panel.marks.points == pytest.approx(h)
    assert panel.line.path.vertices @ v + b == pytest.approx([0, 0], abs=1e-9)
    assert np.array_equal(
        Path(panel.fill.path.vertices).contains_points(h), history.predict(history.X)
    )


@pytest.mark.parametrize("learner", [None, Adaline(1e-7), KernelPerceptron(), Network()])
def test_scores_sides_agree_with_predict(learner):
    history = fit(datasets.breast_cancer(), learner, 1)
    panel = shown(history, "scores")
    across = panel.marks.points[:, 0]
    assert np.array_equal(across > 0, history.predict(history.X) == "malignant")
    assert panel.ends[0] < across.min() < across.max() < panel.ends[1]


def test_scores_are_distances_and_with_more_classes_margins():
    history = fit(datasets.digits())
    *w, b = history.state(-1)
    distances = (history.X @ w + b) / np.linalg.norm(w)
    assert shown(history, "scores").marks.points[:, 0] == pytest.approx(distances)
    history = fit(datasets.wine(), None, 1, standardize=True)
    across = shown(history, "scores").marks.points[:, 0]
    assert np.array_equal(across > 0, history.predict(history.X) == history.y)


def test_a_model_that_only_scores_is_shown_by_its_score():
    class Squashed(Learner):
        def initial(self, rng):
            return np.zeros(self.task.rows.shape[1])

        def update(self, w, x, y, rate):
            return w + y * x / 100

        def names(self):
            return list("pqrsb")

        def score(self, w, rows):
            return np.tanh(rows @ w / 100)

    history = fit(datasets.iris(4, keep=("setosa", "virginica")), Squashed(), 1)
    panel = shown(history, "scores")
    assert panel.view.ax.get_xlabel() == "score"
    scores = np.tanh((history.X @ history.weights[-1] + history.bias[-1]) / 100)
    assert panel.marks.points[:, 0] == pytest.approx(scores)


def test_a_threshold_moves_the_plane_and_the_distances():
    X, y = datasets.iris(3, keep=("setosa", "virginica"))
    recorder = TrainingRecorder().start(X, y, threshold=2)
    recorder.record([0, 4, 0], -10)
    assert shown(recorder, "scores").marks.points[:, 0] == pytest.approx(np.asarray(X[:, 1]) - 3)
    panel = shown(recorder, "space")
    cut = section(panel._at_corners(recorder.history.state(-1)))
    assert (panel.low + (cut + 1) / 2 * (panel.high - panel.low))[:, 1] == pytest.approx(3)


def test_each_of_a_batch_is_ringed():
    recorder = TrainingRecorder().fit(*datasets.wine(), epochs=1, batch=8)
    panel = shown(recorder, "scores", step=1)
    assert np.array_equal(panel.swarm.ring.points, panel.marks.points[:8])


def test_three_features_take_three_names():
    solid = fit(datasets.iris(3, keep=("setosa", "virginica")))
    assert {"p", "q", "r"} <= set(texts(shown(solid, "space", axis_names=list("pqr")).view.ax))
    with pytest.raises(ValueError, match="one or two names"):
        still(linear_run(), axis_names=list("pqr"))


def test_the_images_add_up_and_are_the_right_way_up():
    X = np.array([[4, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 1]])
    picture = still(fit((X, [1, 0])), update=2, image_shape=(2, 3), panels=["image"])
    tiles, image = picture.scene.panels[0][0].tiles, pixels(picture)
    old, step, new = (4 * tile.values * np.abs(tile.values) for tile in tiles)
    assert (old.ravel().tolist(), step.ravel().tolist()) == (X[0].tolist(), (-X[1]).tolist())
    assert new == pytest.approx(old + step)
    x, y = tiles[2].get_transform().transform(tiles[2].box.corners[0]) + np.array([9, -9])
    assert np.array_equal(image[540 - int(y), int(x)], rgb(Theme().classes[1]))


def test_the_dual_form_of_li_hangs_example():
    panel = shown(fit(datasets.li_hang(), KernelPerceptron("linear")), "dual", update=7)
    assert " ".join(texts(panel.view.ax)).endswith("18 21 6 2 2 21 25 7 3 3 6 7 2 2 0 5")
    assert panel.band.path.vertices[:4].tolist() == [list(c) for c in panel.rows[2].corners]
    history = fit(datasets.moons(40), KernelPerceptron())
    bars = np.vstack([s.path.vertices for s in shown(history, "dual").shapes]).reshape(-1, 5, 2)
    drawn = {round(bar[:4, 0].mean()) - 1: bar[:, 1].max() for bar in bars}
    assert drawn == {i: alpha for i, alpha in enumerate(history.alpha) if alpha}


def test_epochs_count_updates_so_far():
    history = fit(datasets.li_hang())  # samples 1 3, 3, 3, 1 3, 3 and then none
    said = [[a.text for a in shown(history, "epochs", update=k).bars.labels] for k in (5, None)]
    assert said == [["2", "1", "1", "1", "", ""], ["2", "1", "1", "2", "1", "0"]]
    panel = shown(history, "epochs")
    panel.draw(Moment(3, 6, t=0))  # the second epoch's first mistake, before its update
    assert [a.text for a in panel.bars.labels][:3] == ["2", "0", ""]


@pytest.mark.parametrize(
    ("data", "learner", "expected"),
    [
        (datasets.iris(3, keep=("setosa", "virginica")), None, "space update errors"),
        (datasets.iris(3), None, "scores update errors"),
        (datasets.iris(4), None, "scores update errors"),
        (datasets.breast_cancer(), Network(3), "scores update errors"),
        (datasets.digits(), None, "image scores errors"),
        (datasets.digits((1, 2, 3)), None, "image errors"),
        ((np.eye(4), np.arange(4.0)), DeltaRegressor(), "weights update loss"),
    ],
)
def test_defaults_follow_the_data(data, learner, expected):
    assert default_panels(fit(data, learner, 1)) == expected.split()


def test_the_target_line_is_drawn_where_it_is_and_named():
    picture = still(linear_run(), truth=(1, 2, -0.5), panels=["boundary"])
    shapes = picture.axes["boundary"].findobj(Shape)
    (line,) = (shape for shape in shapes if shape.pen.stroke == Theme().success)
    assert line.path.vertices @ (1, 2) == pytest.approx([0.5, 0.5])
    assert "target line" in texts(picture.figure)
    solid = fit(datasets.iris(3, keep=("setosa", "virginica")))
    panel = shown(solid, "space", truth=(0, 1, 0, -3))
    assert (panel.low + (panel.truth + 1) / 2 * (panel.high - panel.low))[:, 1] == pytest.approx(3)
    fitted = still(fit(datasets.regression(), DeltaRegressor(), 1), truth=(1.5, 0))
    assert count(pixels(fitted)[100:], Theme().success) > 100


def test_small_sets_number_their_samples_as_they_arrive():
    history = fit(datasets.gate("and"))
    assert {"1", "2", "3", "4"} <= set(texts(still(history).axes["boundary"]))
    early = texts(still(history, step=2, online=True).axes["boundary"])
    assert set(early) & set("1234") == {"1", "2"}
    assert "1" not in texts(still(linear_run()).axes["boundary"])


@pytest.mark.parametrize(
    ("learner", "options", "message"),
    [
        (None, {"panels": ["weight-space"]}, "two weights"),
        (Perceptron(1, (1, 1, 1)), {"panels": ["proof"]}, "start of zeros"),
        (Perceptron(schedules.inverse(1, 9)), {"panels": ["proof"]}, "constant learning rate"),
        (None, {"panels": ["proof"]}, "can be separated"),
        (None, {"panels": ["space"]}, "three features"),
        (Network(3), {"panels": ["hidden"]}, "space shows three"),
        (None, {"panels": ["image"]}, "needs image_shape"),
        (None, {"panels": ["dual"]}, "kernel perceptron"),
        (None, {"image_shape": (8, 8)}, "64 pixels, but a sample has 2"),
        (None, {"image_shape": (2,)}, "rows and columns"),
        (None, {"truth": (1, 2)}, "needs 3 numbers"),
        (None, {"truth": (0, 0, 1)}, "no line"),
        (None, {"truth": (1, np.nan, 1)}, "each number of truth"),
        (None, {"truth": (1, 1, 1), "panels": ["errors"]}, "boundary panel"),
    ],
)
def test_what_does_not_suit_is_refused(learner, options, message):
    with pytest.raises(ValueError, match=message):
        still(fit(datasets.gate("xor"), learner, 2), **options)


class Scores(Panel):
    """A user's own, in 3-D, under a name that a built-in panel has too."""

    heading, projection = "Mine", "3d"

    def build(self, ax, view):
        self.ax = ax
        return [ax.scatter(*np.array(list(product((0, 1), repeat=3))).T)]

    def draw(self, moment):
        self.ax.view_init(20, moment.row)


def test_a_users_panel_can_be_3d():
    animation = animate(linear_run(), panels=["boundary", Scores], max_frames=4)
    assert animation.axes["scores"].name == "3d"
    assert len(animation.figure.axes) == 2
    assert np.array_equal(pixels(animation, 2), redrawn(animation.figure))
    ax = Figure().add_subplot(projection="3d")
    assert still(linear_run(), panels=[Scores], ax=ax).axes == {"scores": ax}
    with pytest.raises(ValueError, match='projection="3d"'):
        still(linear_run(), panels=[Scores], ax=Figure().subplots())
