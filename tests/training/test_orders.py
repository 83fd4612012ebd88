"""Batches, the orders of mistakes, a fixed bias and a column of ones."""

from functools import partial

import numpy as np
import pytest
from runs import inside, states, texts

from perceptron_anim import (
    Adaline,
    Hinge,
    KernelPerceptron,
    Logistic,
    Perceptron,
    TrainingRecorder,
    animate,
    datasets,
    still,
)
from perceptron_anim.learners import LEARNERS, learner_class, make_learner

X, Y = map(np.asarray, datasets.linear(22, margin=0.1))
Y = np.where(Y.max() == Y, 1, -1)
ROWS = np.column_stack([X, np.ones(len(X))])


def said(recorder, row):
    return " | ".join(texts(still(recorder, step=row).figure)).lower()


@pytest.mark.parametrize("batch", [5, "all"])
def test_a_batch_is_gradient_descent_on_its_mean_loss(batch):
    history = TrainingRecorder(Adaline(0.1)).fit(X, Y, epochs=3, batch=batch).history
    size, w, expected, epochs = 22 if batch == "all" else batch, np.zeros(3), [], []
    for epoch in (1, 2, 3):
        for at in range(0, 22, size):
            rows, y = ROWS[at : at + size], Y[at : at + size]
            w = w + 0.1 * rows.T @ (y - rows @ w) / len(y)
            expected.append(w)
            epochs.append(epoch)
    assert np.allclose(states(history)[1:], expected, 1e-12, 1e-14)
    assert history.epoch[1:].tolist() == epochs
    assert history.batch(1).tolist() == list(range(size))


@pytest.mark.parametrize("name", sorted(set(LEARNERS) - {"kernel"}))
def test_every_rule_takes_batches_and_a_batch_of_one_sample_twice_is_its_own_step(name):
    y = X[:, 0] if learner_class(name).regression else Y
    twice = TrainingRecorder(make_learner(name)).fit(X.repeat(2, 0), y.repeat(2), epochs=1, batch=2)
    once = TrainingRecorder(make_learner(name)).fit(X, y, epochs=1)
    assert np.allclose(twice.history.state(-1, working=True), once.history.state(-1, working=True))
    assert "2 samples" in said(twice, 1)


@pytest.mark.parametrize("fit_bias", [True, False])
@pytest.mark.parametrize("width", [2, 900])
@pytest.mark.parametrize(
    "make", [Adaline, partial(Logistic, l2=0.1), partial(Hinge, l2=0.1), Hinge, Perceptron]
)
def test_a_large_batch_is_the_mean_of_its_samples_steps(make, width, fit_bias):
    """Tenths put some samples exactly on the hinge's margin."""
    rng = np.random.default_rng(0)
    X, y = rng.integers(-9, 10, (100, width)) / 10, rng.integers(2, size=100)
    learner = make(0.01, np.resize([1, 0.5], width + 1), fit_bias)
    history = TrainingRecorder(learner).fit(X, y, epochs=1, batch="all").history
    alone = [TrainingRecorder(learner).fit(X, y, order=[i]).history.state(1) for i in range(100)]
    assert history.state(1) == pytest.approx(np.mean(alone, axis=0), rel=1e-12)


def test_a_kernel_refuses_batches():
    with pytest.raises(ValueError, match="no batches"):
        TrainingRecorder(KernelPerceptron()).fit(X, Y, batch=4)


def test_recorded_batches_have_their_epochs_and_their_loss():
    whole, parts = TrainingRecorder().start(X, Y), TrainingRecorder().start(X, Y)
    for step in range(1, 16):
        whole.record([step, 1], loss=1 / step)
        parts.record([step, 1], sample=range(11) if step % 2 else range(11, 22))
    assert whole.history.epoch.tolist() == list(range(16))
    assert parts.history.epoch[1:].tolist() == [k // 2 + 1 for k in range(15)]
    assert sum(frame.stop for frame in animate(whole, every="epoch").clip().frames) >= 15
    assert "epoch 7" in said(whole, 7) and "loss" in said(whole, 7)


def test_batch_and_single_steps_compare_epoch_by_epoch():
    runs = [TrainingRecorder(Adaline(0.05)).fit(X, Y, epochs=6, batch=b) for b in (1, "all")]
    animation = animate(*runs)
    stops = [frame.key for frame in animation.clip().frames if frame.stop]
    for epoch, key in list(enumerate(stops))[1:6]:
        animation.clip().camera((960, 540))(key)
        words = " ".join(texts(animation.figure)).lower()
        assert words.count(f"epoch {epoch}") >= 1 and f"epoch {epoch + 1}" not in words
    assert "by sample" in words and "batches of 22" in words


@pytest.mark.parametrize("order", ["first-mistake", "random-mistake"])
def test_only_mistakes_are_visited_and_the_bound_holds(order):
    history = TrainingRecorder().fit(X, Y, order=order, seed=3).history
    for before, sample in zip(states(history), history.sample[1:]):
        mistakes = np.flatnonzero(Y * (ROWS @ before) <= 0)
        assert sample in (mistakes[:1] if order == "first-mistake" else mistakes)
    assert (Y * (ROWS @ history.state(-1)) > 0).all() and history.verdict == "converged"
    assert history.updates[-1] <= history.separator.bound
    again, other = (TrainingRecorder().fit(X, Y, order=order, seed=s).history for s in (3, 4))
    assert again.sample.tolist() == history.sample.tolist()
    assert (other.sample.tolist() == history.sample.tolist()) == (order == "first-mistake")


def test_mistakes_are_bounded_by_epochs_and_refused_where_there_are_none():
    data, labels = datasets.xor()
    assert (
        len(TrainingRecorder().fit(data, labels, order="random-mistake", epochs=3).history)
        == 3 * len(data) + 1
    )
    with pytest.raises(ValueError, match="updates on mistakes"):
        TrainingRecorder(Adaline()).fit(X, Y, order="first-mistake")
    with pytest.raises(ValueError, match="random-mistake"):
        TrainingRecorder().fit(X, Y, order="mistake")


def test_a_given_threshold_stays_fixed():
    """The AND table with a threshold of 0.2 and a rate of 0.1, from (0.3, -0.1)."""
    learner = Perceptron(0.1, (0.3, -0.1, -0.2), fit_bias=False, tie="positive")
    history = TrainingRecorder(learner).fit([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1]).history
    assert set(history.bias.tolist()) == {-0.2} and history.epoch[-1] == 5
    assert history.weights[-1] == pytest.approx([0.1, 0.1])


@pytest.mark.parametrize("place", [0, 2])
def test_a_column_of_ones_is_the_bias_input(place):
    data = np.insert(X, place, 1, axis=1)
    for learner in (Perceptron(), Perceptron(fit_bias=False)):
        recorder = TrainingRecorder(learner).fit(data, Y)
        usual = TrainingRecorder().fit(X, Y).history
        assert np.array_equal(
            recorder.history.weights, np.insert(usual.weights, place, usual.bias, 1)
        )
        assert not recorder.history.bias.any()
        assert np.array_equal(recorder.predict(data), Y) and inside(recorder).X.shape == X.shape
    own = TrainingRecorder().start(data, Y).record(np.insert([2.0, 3.0], place, 7))
    assert inside(own).state(-1).tolist() == [2, 3, 7]
