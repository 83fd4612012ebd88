"""What the panels print and plot is what was recorded."""

from unittest import mock

import numpy as np
import pytest
from clips import psnr
from runs import count, inside, linear_run, pixels, run_of, states, texts

from perceptron_anim import (
    Adaline,
    Averaged,
    DeltaRegressor,
    Network,
    Perceptron,
    TrainingRecorder,
    animate,
    datasets,
    schedules,
    still,
)
from perceptron_anim.drawing import growth
from perceptron_anim.narration.arithmetic import arithmetic
from perceptron_anim.narration.digits import Decimals


def table(run, **when):
    story = still(run, panels=["update"], **when).scene.stories[0]
    return arithmetic(story, story.moments[0])[-1]


def number(text):
    return float(text.replace("−", "-"))


def panel(picture):
    return picture.scene.panels[0][0]


def test_the_nudge_as_printed():
    recorder = TrainingRecorder(Perceptron(0.1, (3, 4, -10))).fit(*datasets.nudge(), epochs=1)
    assert texts(still(recorder, update=1).axes["update"]) == [
        *("Sample 1 was on the wrong side", "x = (4, 5), y = −1, η = 0.1"),
        *("3·4 + 4·5 − 10 = 22 > 0", "w₁", "w₂", "b"),
        *("old w", "+3.0", "+4.0", "−10.0"),
        *("+ η · y · x", "−0.4", "−0.5", "−0.1"),
        *("w", "+2.6", "+3.5", "−10.1"),
        "line: 2.6 x₁ + 3.5 x₂ − 10.1 = 0",
    ]


@pytest.mark.parametrize(
    ("name", "settings", "rule"),
    [
        ("perceptron", {}, "+ y · x"),
        ("pocket", {}, "+ y · x"),
        ("averaged", {"learning_rate": schedules.exponential(1, 1)}, "+ η · y · x"),
        ("adaline", {}, "+ η · (y − ŷ) · x"),
        ("delta-regressor", {}, "+ η · (y − ŷ) · x"),
        ("logistic", {}, "+ η · (t − p) · x"),
        ("logistic", {"l2": 0.5}, "+ η · ((t − p) x − λw)"),
        ("hinge", {}, "+ η · y · x"),
        ("hinge", {"l2": 0.5}, "+ η · (y x − λw)"),
        ("kernel", {}, "+ (1, y)"),
        ("network", {"hidden": 2}, "− η · ∇loss"),
    ],
)
def test_each_learner_states_its_own_rule_and_true_numbers(name, settings, rule):
    history = run_of(name, **settings).history
    shown = table(history, update=1)
    assert shown.lines[1].label[0] == rule
    before, step, after = (np.array(list(map(number, row))) for _, row, _ in shown.lines)
    involved = inside(history).model.telling(history.state(0), 0)
    assert before == pytest.approx(history.state(0, working=True)[involved], abs=0.006)
    assert after == pytest.approx(history.state(1, working=True)[involved], abs=0.006)
    assert before + step == pytest.approx(after, abs=1e-12)


def test_headings_tell_visits_mistakes_and_updates_apart():
    history = TrainingRecorder().fit(*datasets.li_hang()).history
    assert [table(history, step=row).heading for row in (1, 2, 3)] == [
        "Sample 1 was on the boundary",
        "Sample 2 was right: no change",
        "Sample 3 was on the wrong side",
    ]
    gradual = TrainingRecorder(Adaline()).fit(*datasets.li_hang())
    assert table(gradual, step=2).heading == "Sample 2 was right, but w still moves"


def test_multiclass_shows_both_classes_that_move():
    shown = table(TrainingRecorder().fit(*datasets.iris(), order=[0, 100]), update=2)
    assert shown.heading == "Sample 101 is virginica, but setosa won"
    assert [line.label[0] for line in shown.lines] == [
        *("virginica: old w", "+ x", "w", "setosa: old w", "− x", "w")
    ]
    assert [list(map(number, line.cells)) for line in shown.lines[1::3]] == [
        [6, 2.5, 1],
        [-6, -2.5, -1],
    ]
    assert shown.facts[1][0] == "scores  setosa: 9.9,  versicolor: −9.9,  virginica: 0"


def test_counters_stay_true_in_a_thinned_run():
    history = TrainingRecorder().fit(*datasets.xor()).history
    animation = animate(history)
    for k in [k for k, shot in enumerate(animation.shots) if shot.stop][1:-1:9]:
        animation.draw_frame(k)
        before, row, *_ = animation.shots[k].moments[0]
        change = f"{history.errors[before]} → {history.errors[row]}"
        counts = f"update {history.updated[: row + 1].sum():,} of 9,782 · {change} of 200"
        assert f"epoch {history.epoch[row]} · {counts} misclassified" in texts(animation.figure)


@pytest.mark.parametrize(
    ("make", "verdict"),
    [
        (linear_run, "Converged after 18 updates · all 100 classified correctly"),
        (
            lambda: TrainingRecorder().fit(*datasets.linear()),
            "Not converged after 388 updates · 4 of 100 misclassified",
        ),
        (lambda: TrainingRecorder(Adaline(10)).fit(*datasets.blobs()), "Diverged after"),
        (
            lambda: TrainingRecorder(DeltaRegressor(99)).fit(*datasets.regression()),
            "Diverged after",
        ),
        (
            lambda: TrainingRecorder(Network(2, 1e308)).fit(*datasets.blobs(), epochs=1),
            "Stopped after",
        ),
        (
            lambda: TrainingRecorder(Perceptron(start=(1, 1, -3))).fit(*datasets.li_hang()),
            "Converged after 0 updates",
        ),
    ],
)
def test_the_last_frame_gives_the_verdict(make, verdict, tmp_path):
    animation = animate(make(), size=(320, 180), max_frames=40)
    animation.save(tmp_path / "run.gif")
    assert any(verdict in text for text in texts(animation.figure))


def test_settling_on_a_bad_answer_is_not_shown_as_success():
    picture = still(TrainingRecorder(Adaline()).fit(*datasets.xor(), epochs=20))
    assert "Settled within 4,000 updates · 84 of 200 misclassified" in texts(picture.figure)
    assert not count(pixels(picture), picture.scene.theme.success)


def test_the_landscapes_path_only_grows():
    history = TrainingRecorder(DeltaRegressor(1.2)).fit(*datasets.regression(), epochs=30).history
    animation, paths = animate(history, panels=["landscape"]), []
    for k in (100, -1):
        animation.draw_frame(k)
        paths.append(panel(animation).path.path.vertices)
    assert np.array_equal(paths[0][:-1], paths[1][: len(paths[0]) - 1])


def test_averaged_weights_keep_their_decimals_and_an_honest_verdict():
    shown = table(TrainingRecorder(Averaged()).fit(*datasets.li_hang()))
    assert shown.lines == [(("w",), ["+1.72", "+1.72", "−1.28"], "rest")]
    assert shown.heading == "Working weights converged after 7 updates"


def test_the_first_steps_of_a_diverging_run_are_printed_in_full():
    shown = table(
        TrainingRecorder(DeltaRegressor(9, (0.3, 0))).fit([0.5, 1], [1, 2], epochs=999), update=1
    )
    assert [list(map(number, row)) for _, row, _ in shown.lines] == [
        pytest.approx(row, abs=0.01) for row in ([0.3, 0], [3.825, 7.65], [4.125, 7.65])
    ]


def test_digits_do_not_jitter():
    animation = animate(linear_run(), tween=0)
    edges = set()
    for k in range(1, 18):
        animation.draw_frame(k)
        cell = animation.scene.panels[0][1].cells[2][0]
        edges.add(cell.get_window_extent().x0)
    assert len(edges) == 1


@pytest.mark.parametrize(
    ("values", "printed"),
    [
        ([3, -1, 0], ["+3", "−1", "0"]),
        ([0.5, -1.25, 0.1 + 0.2 - 0.3], ["+0.50", "−1.25", "0.00"]),
        ([1.23456e-7, -4e-7], ["+1.23e−7", "−4.00e−7"]),
        ([2.5e9, 1e8], ["+2.5e9", "+0.1e9"]),
    ],
)
def test_decimals(values, printed):
    values = np.array(values, dtype=float)
    assert list(map(Decimals(values, values[:1]), values)) == printed


def test_a_number_that_runs_away_keeps_three_digits():
    usual = np.array([0.3, 2.25])
    assert list(map(Decimals(usual, usual), (7, -1.234e200))) == ["+7.00", "−1.23e200"]


def test_precision_never_collapses_beside_far_larger_weights():
    X, y = datasets.moons()
    shown = table(TrainingRecorder(Network()).fit(X / 1000, y, epochs=2), update=1)
    assert all(len(text.partition(".")[2]) >= 3 for _, row, _ in shown.lines for text in row)


def test_residue_in_the_data_prints_as_zero(tmp_path):
    recorder = TrainingRecorder().fit([(-1, np.sin(np.pi)), (1, 1)], [0, 1])
    assert table(recorder, update=1).facts[0][0].startswith("x = (−1, 0)")
    assert "e-16" not in animate(recorder).save(tmp_path / "a.md").path.read_text()


def test_curves_plot_the_recorded_series():
    history = TrainingRecorder(Adaline()).fit(*datasets.moons(), epochs=1, held_out=0.2).history
    test, signs = inside(history).held_out
    wrong = ((history.weights @ test.T + history.bias[:, None] > 0) != (signs > 0)).mean(axis=1)
    expected = {"errors": [history.errors / 80 * 100, wrong * 100], "weights": states(history).T}
    for name, series in expected.items():
        chart = panel(still(history, panels=[name])).chart
        assert chart.x.tolist() == list(range(81))
        assert chart.y == pytest.approx(np.array(series))


@pytest.mark.parametrize("name", ["errors", "loss", "weights"])
def test_a_chart_shows_the_past_and_nothing_of_the_future(name):
    """What is drawn is exactly what stroking the recorded points so far would give."""
    history = TrainingRecorder(Network(2)).fit(*datasets.spiral(), epochs=20).history
    animation = animate(history, panels=[name], tween=0)
    chart = panel(animation).chart
    for k in (0, 1, 150, 299):
        image, row = pixels(animation, k), animation.shots[k].moments[0].after
        assert chart.curves.points[0, chart.curves.count - 1, 0] == row
        chart.curves.points[:, chart.curves.count :] = np.nan
        with mock.patch.object(growth, "_STRIDE", np.inf):
            assert psnr(image, pixels(animation, k)) > (99 if k == 0 else 40)
        animation = animate(history, panels=[name], tween=0)
        chart = panel(animation).chart


def test_an_axis_in_powers_of_ten_says_so():
    narrow, plain = (
        still(TrainingRecorder().fit(*data), panels=["margin"]).axes["margin"]
        for data in (datasets.linear(), datasets.li_hang())
    )
    assert (narrow.get_ylabel(), plain.get_ylabel()) == ("log scale", "")


def test_an_edge_widens_as_its_weight_grows():
    recorder = TrainingRecorder().start([(1, 1), (-1, 0)], [1, 0], weights=[1, 1])
    animation, widths = animate(recorder.record([2, 9]), panels=["neuron"], tween=0), []
    for k in (0, 1):
        animation.draw_frame(k)
        corners = panel(animation).edges[1].path.vertices
        widths.append(np.linalg.norm(corners[0] - corners[3]))
    assert widths[0] < widths[1]


def test_the_neuron_shows_the_forward_pass():
    recorder = TrainingRecorder(Perceptron(0.1, (3, -4, 10))).fit(*datasets.nudge(), epochs=1)
    picture = still(recorder, update=1, panels=["neuron"])
    assert texts(picture.axes["neuron"]) == [
        *("Forward pass, sample 1", "x₁", "x₂", "1", "4", "5", "+3.0", "−4.0", "+10.0", "Σ"),
        *("2", "output", "+1", "target", "−1"),
    ]
    negative, positive = (count(pixels(picture), colour) for colour in picture.scene.theme.classes)
    assert 0 < 2 * negative < positive


def test_the_neuron_shows_a_hidden_layer():
    history = run_of("network", hidden=5).history
    neuron = panel(still(history, update=9, panels=["neuron"]))
    weights = history.state(8)
    assert [len(edge.path.vertices) // 5 for edge in neuron.edges] == [
        (weights < 0).sum(),
        (weights > 0).sum(),
    ]


def test_the_landscape_is_the_learners_own_loss_and_shows_overshoot():
    X, y = datasets.regression()
    learner = DeltaRegressor(2.1, [0.3], fit_bias=False)
    history = TrainingRecorder(learner).fit(X, y, order=[99] * 6).history
    picture = still(history, panels=["landscape"])
    w, loss = panel(picture).path.path.vertices[:7].T
    assert w == pytest.approx(history.weights[:, 0])
    assert loss == pytest.approx(((y - np.outer(w, X)) ** 2).mean(axis=1) / 2)
    low, high = picture.axes["landscape"].get_xlim()
    assert low < w[0] < 1.75 < w[1] < high
