import pickle
import tracemalloc

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from runs import inside, states
from sklearn import linear_model
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from perceptron_anim import (
    Adaline,
    Averaged,
    DeltaRegressor,
    KernelPerceptron,
    LinearLearner,
    Perceptron,
    Pocket,
    TrainingRecorder,
    datasets,
    schedules,
)
from perceptron_anim.models import reported
from perceptron_anim.run.log import Log

AND = datasets.gate("and")


@given(
    seed=st.integers(0, 10_000),
    shape=st.tuples(st.integers(2, 8), st.integers(1, 4)),
    lattice=st.booleans(),  # where exact ties are common
    rate=st.sampled_from([1.0, 0.1, 0.37]),
    fit_bias=st.booleans(),
)
def test_matches_scikit_learn_visit_by_visit(seed, shape, lattice, rate, fit_bias):
    rng, rate = np.random.default_rng(seed), 0.5 if lattice else rate  # exact in binary
    X = rng.integers(-2, 3, shape) / 4 if lattice else rng.normal(size=shape)
    y = rng.integers(0, 2, len(X))
    recorder = TrainingRecorder(Perceptron(rate, fit_bias=fit_bias))
    history = recorder.fit(X, y, epochs=2, shuffle=True, seed=seed).history
    oracle = linear_model.Perceptron(eta0=rate, fit_intercept=fit_bias, shuffle=False)
    for state, i in zip(states(history)[1:], history.sample[1:]):
        oracle.partial_fit(X[[i]], y[[i]], classes=[0, 1])
        assert state == pytest.approx([*oracle.coef_[0], oracle.intercept_[0]], rel=0, abs=1e-15)


def test_a_row_for_every_visit():
    history = TrainingRecorder().fit(*datasets.li_hang()).history
    assert history.sample.tolist() == [-1, *[0, 1, 2] * 6]
    assert history.epoch.tolist() == [0, *np.repeat(range(1, 7), 3)]
    assert history.updated.tolist() == [False, *np.diff(states(history), axis=0).any(axis=1)]
    assert history.converged


def test_errors_agree_with_predict_in_every_row():
    X, y = datasets.moons(40)
    for tie in ("mistake", "positive", "negative"):
        history = TrainingRecorder(Perceptron(tie=tie)).fit(X, y, epochs=3).history
        scores = history.weights @ X.T + history.bias[:, None]
        expected = ((scores >= 0 if tie == "positive" else scores > 0) != y).sum(axis=1)
        assert history.errors.tolist() == expected.tolist()
        assert (history.predict(X) != y).sum() == expected[-1]


@pytest.mark.parametrize("count", [3, 100, 9000])
def test_stops_after_the_first_clean_epoch_however_visits_are_batched(count):
    X, y = datasets.linear(count, margin=0.05)
    history = TrainingRecorder().fit(X, y, epochs=2000).history
    busy = history.updated[1:].reshape(-1, count).any(axis=1)
    assert busy[:-1].all()
    assert not busy[-1]


def test_a_sample_on_the_line_is_not_convergence():
    recorder = TrainingRecorder(Perceptron(start=(1, 0, 0))).start([(0, 0), (1, 0)], [0, 1])
    assert recorder.history.errors[0] == 0
    assert not recorder.history.converged


def test_a_mistake_that_changes_nothing_is_no_update():
    learner = Perceptron(start=(1, 0), fit_bias=False)
    history = TrainingRecorder(learner).fit([(0, 0), (1, 0)], [0, 1], epochs=3).history
    assert (len(history), history.updated.sum(), history.converged) == (7, 0, False)


def test_step_order_and_partial_fit_all_equal_fit():
    X, y = datasets.moons(20)
    expected = TrainingRecorder().fit(X, y, epochs=2).history
    stepped = TrainingRecorder().start(X, y)
    for _ in range(40):
        stepped.step()
    ordered = TrainingRecorder().fit(X, y, order=[*range(20)] * 2)
    batched = TrainingRecorder().partial_fit(X[:7], y[:7]).partial_fit(X[7:], y[7:])
    for recorder in (stepped, ordered, batched.partial_fit(X, y)):
        assert np.array_equal(states(recorder.history), states(expected))
        assert recorder.history.epoch.tolist() == expected.epoch.tolist()
        assert recorder.history.sample.tolist() == expected.sample.tolist()


def test_a_stream_may_start_with_one_class():
    signs = TrainingRecorder().partial_fit([(1, 1)], [1]).partial_fit([(-1, -1)], [-1])
    assert signs.predict([(2, 2), (-2, -2)]).tolist() == [1, -1]
    words = TrainingRecorder().partial_fit([(1, 1)], ["b"], classes=["a", "b"])
    with pytest.raises(ValueError, match="'c' is not among the classes: a, b"):
        words.partial_fit([(0, 0)], ["c"])
    assert len(words.history.X) == 1


def test_shuffling_is_seeded_and_visits_each_sample_once_an_epoch():
    X, y = datasets.xor(30)
    first, again, other = (
        TrainingRecorder().fit(X, y, epochs=5, shuffle=True, seed=seed).history.sample[1:]
        for seed in (1, 1, 2)
    )
    assert first.tolist() == again.tolist() != other.tolist()
    assert (np.sort(first.reshape(5, 30)) == np.arange(30)).all()
    assert first[:30].tolist() != first[30:60].tolist()


@pytest.mark.parametrize("pair", [(0, 1), (-1, 1), (False, True), (2.5, 7.0), ("no", "yes")])
def test_any_labels(pair):
    X, y = AND
    labels = [pair[k] for k in y]
    recorder = TrainingRecorder().fit(X, labels)
    assert recorder.predict(X).tolist() == recorder.history.y.tolist() == labels
    assert np.array_equal(states(recorder.history), states(TrainingRecorder().fit(X, y).history))


@pytest.mark.parametrize(("label", "sign"), [(0, -1), (-1, -1), (False, -1), (1, 1), (True, 1)])
def test_one_class_keeps_its_meaning(label, sign):
    history = TrainingRecorder().fit([(1, 2)], [label], epochs=1).history
    assert states(history)[-1].tolist() == [sign, 2 * sign, sign]


def test_choosing_the_positive_class_flips_the_weights():
    usual, flipped = (TrainingRecorder().fit(*AND, positive=p).history for p in (None, 0))
    assert np.array_equal(states(flipped), -states(usual))
    assert flipped.predict(AND[0]).tolist() == AND[1].tolist()


@pytest.mark.parametrize("library", [pd, pl])
def test_frames_bring_their_names(library):
    frame = library.DataFrame({"age": [1, 2, 8], "pay": [1.0, 1.5, 9], "buys": ["n", "n", "y"]})
    recorder = TrainingRecorder().fit(frame[["age", "pay"]], frame["buys"])
    assert (inside(recorder).names.features, inside(recorder).names.target) == (
        ("age", "pay"),
        "buys",
    )
    assert recorder.predict(frame[["age", "pay"]]).tolist() == ["n", "n", "y"]
    with pytest.raises(ValueError, match="the training data has"):
        recorder.predict(frame[["pay", "age"]])
    assert recorder.predict(pd.Series({"age": 8, "pay": 9}, name="ann")).tolist() == ["y"]
    with pytest.raises(ValueError, match="the training data has"):
        recorder.predict(pd.Series({"pay": 9, "age": 8}))


def test_history_is_a_read_only_snapshot():
    X = np.array(AND[0])
    recorder = TrainingRecorder().start(X, AND[1]).step()
    history = recorder.history
    X[:] = 9
    for _ in range(20):
        recorder.step()
    assert (len(history), history.X.max()) == (2, 1)
    for name in ("weights", "bias", "sample", "epoch", "updated", "errors", "X", "y", "classes"):
        with pytest.raises(ValueError, match="read-only"):
            getattr(history, name)[0] = 1


@pytest.mark.parametrize(
    ("X", "y", "options", "message"),
    [
        ([(1, 2), (3, np.nan)], [0, 1], {}, "row 2, column 2: 'nan'"),
        ([(1, 2), (None, 1)], [0, 1], {}, "row 2, column 1: 'None'"),
        ([(1, "two")], [0], {}, "row 1, column 2: 'two'"),
        (np.ma.array([(1, 2)], mask=[(0, 1)]), [0], {}, "row 1, column 2"),
        (pd.DataFrame({"a": pd.array([1, None])}), [0, 1], {}, "row 2, column 'a'"),
        ([(1, 2), (3,)], [0, 1], {}, "differ in length"),
        ([], [], {}, "a row of features"),
        ([(1, 2)], [0, 1], {}, "one label for each of 1"),
        ([(1, 2), (3, 4)], [0, np.nan], {}, "row 2"),
        ([(1, 2), (3, 4)], ["a", np.nan], {}, "row 2: nan is not a label"),
        ([(1, 2), (3, 4)], ["a", 1], {}, "mixes text and numbers"),
        ([(1, 2), (3, 4)], ["Yes", "yes "], {}, "differ only by case or spaces"),
        ([(1, 2), (3, 4)], ["yes", "yes."], {}, "or a full stop"),
        ([(1, 2)], ["cat"], {}, "not clear which side"),
        (np.zeros((11, 2)), range(11), {}, "11 classes is over the limit"),
        (np.broadcast_to(0, (1_000_001, 2)), [], {}, "1,000,001 samples"),
        (*AND, {"epochs": 5_000_001}, "visits is over the limit"),
        (*AND, {"epochs": -1}, "epochs must be a whole number"),
        (*AND, {"order": [0, 4]}, "order has 4, but the samples are 0 to 3"),
        (*AND, {"order": [0.5]}, "whole numbers"),
        (*AND, {"order": [0], "shuffle": True}, "either order or shuffle"),
        (*AND, {"order": [0], "epochs": 5}, "either order or epochs"),
        (AND[0], np.ma.array([0, 0, 1, 1], mask=[0, 1, 0, 0]), {}, "y, row 2"),
        (np.array([1, 2], "datetime64[ns]"), [0, 1], {}, "dates or times"),
        (pl.DataFrame({"a": pl.Series([1, 2], dtype=pl.Date), "b": [1.0, 2]}), [0, 1], {}, "dates"),
        (*AND, {"held_out": 1.5}, "fraction between 0 and 1"),
        (*AND, {"positive": "maybe"}, "unknown positive class"),
    ],
)
def test_bad_input_is_refused_and_loses_nothing(X, y, options, message):
    recorder = TrainingRecorder().fit(*AND)
    before = recorder.history
    with pytest.raises(ValueError, match=message):
        recorder.fit(X, y, **options)
    assert recorder.history is before


@pytest.mark.parametrize("learner", [Pocket(), KernelPerceptron()])
def test_quadratic_work_is_refused_in_advance(learner):
    with pytest.raises(ValueError, match="samples × visits is over the limit"):
        TrainingRecorder(learner).fit(*datasets.xor(50_000))


@pytest.mark.parametrize("options", [{}, {"standardize": True}, {"features": "quadratic"}])
@pytest.mark.parametrize("data", [datasets.moons, datasets.xor, datasets.regression])
@pytest.mark.parametrize("held_out", [None, 0.2, "pair"])
def test_a_run_keeps_its_own_copy_of_the_data(options, data, held_out):
    """The moons hold sin π, which training takes as 0."""

    def recorded(spoil):
        X, y, X_test, y_test = (np.array(part, dtype=float) for part in (*data(), *data(10)))
        learner = DeltaRegressor() if data is datasets.regression else Adaline()
        recorder = TrainingRecorder(learner, **options)
        recorder.fit(X, y, epochs=1, held_out=(X_test, y_test) if held_out == "pair" else held_out)
        for array in (X, y, X_test, y_test) if spoil else ():
            array[:] = 0
        history = recorder.partial_fit(*data()).history
        return history.X, history.y, history.weights, history.loss_at([-1], held_out=bool(held_out))

    assert all(map(np.array_equal, recorded(True), recorded(False)))
    assert held_out == 0.2 or np.array_equal(recorded(True)[0], data()[0])


def test_a_frames_columns_are_stored_row_by_row():
    """Or every block of visits would copy them all."""
    X, y = datasets.xor()
    history = TrainingRecorder().fit(np.asfortranarray(X), y, epochs=1).history
    assert inside(history).task.rows.flags.c_contiguous


def test_a_pickle_holds_no_spare_room():
    rng = np.random.default_rng(0)
    recorder = TrainingRecorder().fit(rng.normal(size=(10, 300)), np.arange(10), epochs=1)
    assert len(pickle.dumps(recorder)) < 2 * recorder.history.weights.nbytes


def test_no_data_yet():
    assert repr(TrainingRecorder()) == "<Perceptron: no data yet>"
    with pytest.raises(ValueError, match="call fit or start first"):
        TrainingRecorder().step()


@pytest.mark.parametrize(("name", "degree"), [("quadratic", 2), ("cubic", 3)])
def test_features_and_standardizing_match_scikit_learn(name, degree):
    X, y = datasets.moons(40, noise=0.1)
    X = X * (10, 1000) + 2000
    mapped = PolynomialFeatures(degree, include_bias=False).fit_transform(
        StandardScaler().fit_transform(X)
    )
    oracle = linear_model.Perceptron(shuffle=False, tol=None, max_iter=3).fit(mapped, y)
    recorder = TrainingRecorder(features=name, standardize=True).fit(X, y, epochs=3)
    assert recorder.history.weights[-1] == pytest.approx(oracle.coef_[0])
    assert recorder.predict(X).tolist() == oracle.predict(mapped).tolist()


def test_a_feature_map_of_your_own():
    X, y = datasets.circles()
    recorder = TrainingRecorder(features=lambda X: (X**2).sum(axis=1)).fit(X, y)
    assert recorder.predict([(0, 0), (2, 0)]).tolist() == [1, 0]
    with pytest.raises(ValueError, match="after the feature map"):
        TrainingRecorder(features=np.log).fit(X, y)


def test_standardizing_a_constant_feature():
    X = [(0.1, k) for k in range(7)]
    history = TrainingRecorder(standardize=True).fit(X, [0, 0, 0, 1, 1, 1, 1]).history
    assert history.converged
    assert not history.weights[:, 0].any()


def test_a_schedule_is_a_function_of_the_step():
    history = (
        TrainingRecorder(Perceptron(lambda step: 1 / (step + 1)))
        .fit(*datasets.gate("xor"), epochs=3)
        .history
    )
    moved = np.flatnonzero(history.updated)
    assert np.abs(np.diff(history.bias))[moved - 1] == pytest.approx(1 / moved)
    with pytest.raises(ValueError, match="learning rate at step 2"):
        TrainingRecorder(Perceptron(lambda step: 1 - step)).fit(*AND)


@pytest.mark.parametrize("decay", schedules.DECAYS.values())
def test_decays_halve_at_their_half_life(decay):
    assert [decay(0.8, 30)(step) for step in (0, 30)] == pytest.approx([0.8, 0.4])


def test_a_diverging_run_stops_at_its_last_finite_state():
    X, y = datasets.blobs()
    recorder = TrainingRecorder(Adaline(10)).fit(X, y)
    history = recorder.history
    assert history.diverged
    assert not history.converged
    assert np.isfinite(states(history)).all()
    i, w = len(history.sample[1:]) % 100, states(history)[-1]
    with np.errstate(all="ignore"):
        assert not np.isfinite(
            w + 10 * (2 * y[i] - 1 - w @ [*X[i], 1]) * np.array([*X[i], 1])
        ).all()
    assert len(recorder.step().history) == len(history)
    assert history.loss_at([-1])[0] == np.inf
    assert recorder.predict(X).tolist() == (X @ (w[:2] / 1e300) + w[2] / 1e300 > 0).tolist()


def test_held_out_samples_are_never_trained_on():
    X, y = datasets.moons(noise=0.1)
    history = TrainingRecorder(standardize=True).fit(X, y, epochs=2, held_out=0.2).history
    test, signs = inside(history).held_out
    assert (len(history.X), (signs > 0).sum(), (signs < 0).sum()) == (80, 10, 10)
    assert sorted([*history.X.tolist(), *test.tolist()]) == sorted(X.tolist())
    alone = TrainingRecorder(standardize=True).fit(history.X, history.y, epochs=2)
    assert np.array_equal(states(alone.history), states(history))
    assert history.errors_at([-1], held_out=True) == (alone.predict(test) != (signs > 0)).sum()


def test_held_out_samples_stay_out_of_another_epoch():
    X, y = datasets.moons()
    again = TrainingRecorder().fit(X, y, epochs=1, held_out=0.2).partial_fit(X, y).history
    twice = TrainingRecorder().fit(X, y, epochs=2, held_out=0.2).history
    assert np.array_equal(states(again), states(twice))


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda r: r.fit(*AND).partial_fit(*AND, classes=[5, 6]), "not those that training began"),
        (lambda r: r.start(*AND, classes=[0, 1, np.nan]), "row 3"),
        (lambda r: r.start(*AND).record([1, 1], None), "must be numbers"),
        (lambda _: TrainingRecorder(standardize=True).partial_fit([(1, 2)], [1]), "two samples"),
        (lambda _: TrainingRecorder(features=lambda X: X - X.mean(0)).fit(*AND), "on its own"),
        (lambda _: TrainingRecorder(linear_model.Perceptron()).start(*AND, bias=1), "built-in"),
    ],
)
def test_what_would_be_silently_wrong_is_refused(act, message):
    with pytest.raises(ValueError, match=message):
        act(TrainingRecorder())


def test_a_starting_bias_alone():
    assert states(TrainingRecorder().start(*AND, bias=3).history).tolist() == [[0, 0, 3]]


def test_crawling_is_not_settling():
    crawl, rest = (Adaline(rate, start=(1, 1, 1)) for rate in (1e-9, 0.01))
    assert not TrainingRecorder(crawl).fit(*datasets.moons()).history.converged
    assert TrainingRecorder(rest).fit(*datasets.moons()).history.converged


def test_record_copies_weights_that_change_in_place():
    w = np.zeros(2)
    recorder = TrainingRecorder().start(*AND, weights=[5, 6], bias=7)
    for i in range(3):
        w += 1
        recorder.record(w, -i, sample=i)
    history = recorder.record(w[None], [-2]).history
    assert states(history).tolist() == [[5, 6, 7], [1, 1, 0], [2, 2, -1], [3, 3, -2], [3, 3, -2]]
    assert history.sample.tolist() == [-1, 0, 1, 2, -1]
    assert history.updated.tolist() == [False, True, True, True, False]
    with pytest.raises(ValueError, match=r"weights must have shape \(2,\)"):
        recorder.record([1, 2, 3])
    assert recorder.record([np.nan, 0]).history.diverged


def test_record_takes_pytorch_parameters():
    torch = pytest.importorskip("torch", reason="PyTorch is not a dependency")
    X, y = (torch.tensor(np.array(part), dtype=torch.float32) for part in AND)
    model = torch.nn.Linear(2, 1)
    optimiser, seen = torch.optim.SGD(model.parameters(), 0.1), []
    recorder = TrainingRecorder().start(X, y)
    for i in torch.arange(4):
        optimiser.zero_grad()
        ((model(X[i]) - y[i]) ** 2).sum().backward()
        optimiser.step()
        recorder.record(model.weight, model.bias, sample=i)
        seen.append([*model.weight[0].tolist(), model.bias.item()])
    assert states(recorder.history)[1:].tolist() == seen


def test_record_takes_anything_shaped_like_a_tensor_that_requires_grad():
    class Tensor:
        detach = None

        def __init__(self, values):
            self.tolist = lambda: values

        def __array__(self, *_, **__):
            raise RuntimeError("requires grad")

    recorder = TrainingRecorder().start(*AND).record(Tensor([[1, 2]]), Tensor([3]))
    recorder.record([Tensor(4), Tensor(5)], Tensor(6), sample=Tensor(1))
    assert states(recorder.history)[1:].tolist() == [[1, 2, 3], [4, 5, 6]]


def test_a_rule_that_works_in_place_is_refused():
    class InPlace(LinearLearner):
        def update(self, w, x, y, rate):
            w += y * x
            return w

    with pytest.raises(ValueError, match="must return a new array"):
        TrainingRecorder(InPlace()).fit(*AND)


def peak_megabytes(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def test_memory_is_under_100_bytes_a_visit_with_every_series():
    X, y = datasets.xor()

    def work():
        history = TrainingRecorder().fit(X, y, epochs=1000).history
        assert len(history.errors) == len(history.weights) == len(history.bias) == 200_001

    assert peak_megabytes(work) < 20


def test_a_kernel_stores_no_alphas_but_those_that_change():
    X, y = datasets.xor(2000, noise=1)
    recorder = TrainingRecorder(KernelPerceptron())
    assert peak_megabytes(lambda: recorder.fit(X, y, epochs=1).history.errors) < 8


@pytest.mark.parametrize("learner", [Pocket, Averaged])
@pytest.mark.parametrize("classes", [2, 3])
def test_asking_between_steps_changes_nothing_and_starts_nothing_over(
    learner, classes, monkeypatch
):
    X, y = datasets.blobs(20, noise=6, classes=classes)
    whole = TrainingRecorder(learner()).fit(X, y, order=np.arange(60) % 20).history.weights
    take, taken = Log.take, []

    def counted(self, entries):
        taken.extend(entries)
        return take(self, entries)

    monkeypatch.setattr(Log, "take", counted)
    monkeypatch.setattr(reported, "_SPAN", 4)
    recorder, snapshots = TrainingRecorder(learner()).start(X, y), []
    for step in range(60):
        snapshots.append(recorder.step().history)
        if step % 3:
            recorder.predict(X)
    assert len(taken) < 6 * 60
    for history in snapshots[::-1]:
        assert np.array_equal(history.weights, whole[: len(history)])


@pytest.mark.parametrize("learner", [Pocket, Averaged])
def test_asking_before_more_samples_arrive_changes_nothing(learner):
    X, y = datasets.xor(60)
    asked, unasked = (TrainingRecorder(learner()).fit(X[:9], y[:9], epochs=3) for _ in range(2))
    early = asked.history
    weights = early.weights.copy()
    for recorder in (asked, unasked):
        recorder.partial_fit(X[9:], y[9:])
    assert np.array_equal(asked.history.weights, unasked.history.weights)
    assert np.array_equal(early.weights, weights)


@pytest.mark.parametrize(
    "change",
    [
        lambda y: y[:80],
        lambda y: y.copy()[:80],
        lambda y: y[np.arange(100) < 80],
        lambda y: np.array(y)[:80],
        lambda y: y.astype(str)[:80],
        lambda y: np.concatenate([y[:40], y[40:80]]),
        lambda y: y.tolist()[:80],
        lambda y: pd.Series(y, dtype=object)[:80],
        lambda y: pickle.loads(pickle.dumps(y))[:80],
        lambda y: train_test_split(y, train_size=80, shuffle=False)[0],
    ],
)
def test_the_positive_class_goes_wherever_the_labels_go(change):
    X, y = datasets.admissions()
    history = TrainingRecorder().fit(X[:80], change(y), epochs=0).history
    assert history.classes.tolist() == ["rejected", "admitted"]


def test_a_numeric_positive_class_survives_slicing_but_not_arithmetic():
    X, y = datasets.load({"x": [1, 2, 3.5, 4], "label": [0, 0, 1, 1]}, positive=0)
    for labels, positive in ((y[::-1], 0), (pickle.loads(pickle.dumps(y)), 0), (1 - y, 1)):
        assert TrainingRecorder().fit(X, labels).history.classes[-1] == positive


class Halved(Perceptron):
    def update(self, w, x, y, rate):
        return w + rate / 2 * y * x if y * (w @ x) <= 0 else None


def test_a_perceptrons_subclass_trains_by_its_own_rule_or_is_refused():
    own, usual = (TrainingRecorder(one).fit(*AND).history for one in (Halved(), Perceptron(0.5)))
    assert np.array_equal(states(own), states(usual))
    with pytest.raises(ValueError, match="Halved takes two classes"):
        TrainingRecorder(Halved()).fit(*datasets.iris())


@pytest.mark.parametrize("decay", schedules.DECAYS.values())
@pytest.mark.parametrize("learner", [Averaged, KernelPerceptron, Adaline])
def test_a_recorder_pickles_and_goes_on(learner, decay):
    X, y = datasets.moons(20)
    recorder = TrainingRecorder(learner(learning_rate=decay(0.1))).fit(X, y, epochs=1)
    assert len(recorder.history.errors) == 21
    twin = pickle.loads(pickle.dumps(recorder))
    assert np.array_equal(*(states(one.partial_fit(X, y).history) for one in (recorder, twin)))
