"""Each rule against an independent oracle."""

import copy
import pickle

import numpy as np
import pytest
from runs import inside, run_of, states
from sklearn import linear_model, metrics, svm
from sklearn.metrics.pairwise import rbf_kernel

from perceptron_anim import (
    Adaline,
    Averaged,
    DeltaRegressor,
    Hinge,
    KernelPerceptron,
    Logistic,
    Network,
    Perceptron,
    Pocket,
    TrainingRecorder,
    datasets,
)
from perceptron_anim.learners import LEARNERS, make_learner

X, y = map(np.asarray, datasets.moons(40, noise=0.2))
SGD = {"learning_rate": "constant", "shuffle": False, "tol": None}


def trained(learner, data=(X, y), epochs=3):
    return TrainingRecorder(learner).fit(*data, epochs=epochs).history


def final(oracle):
    return [*np.ravel(oracle.coef_), *oracle.intercept_]


@pytest.mark.parametrize("fit_bias", [True, False])
@pytest.mark.parametrize(
    ("learner", "loss", "l2"),
    [
        (Adaline, "squared_error", None),
        *((Logistic, "log_loss", l2) for l2 in (0, 0.3)),
        *((Hinge, "hinge", l2) for l2 in (0, 0.3)),
    ],
)
def test_gradient_rules_match_sgd(learner, loss, l2, fit_bias):
    settings = {"l2": l2} if l2 else {}
    history = trained(learner(0.07, fit_bias=fit_bias, **settings))
    for epochs in (1, 3):
        oracle = linear_model.SGDClassifier(
            loss, alpha=l2 or 0, eta0=0.07, fit_intercept=fit_bias, max_iter=epochs, **SGD
        ).fit(X, y)
        assert states(history)[40 * epochs] == pytest.approx(final(oracle), rel=1e-10)


def test_the_delta_regressor_matches_sgd():
    x, target = datasets.regression()
    oracle = linear_model.SGDRegressor(penalty=None, eta0=0.05, max_iter=3, **SGD).fit(x, target)
    history = trained(DeltaRegressor(), (x, target))
    assert states(history)[-1] == pytest.approx(final(oracle), rel=1e-12)
    assert history.predict(x) == pytest.approx(oracle.predict(x))
    assert 2 * history.loss_at([-1]) == pytest.approx(
        metrics.mean_squared_error(target, oracle.predict(x))
    )


def test_losses_match_scikit_learn():
    for learner in (Hinge(l2=0.2), Logistic(l2=0.2)):
        history = trained(learner)
        w = history.weights[-1]
        scores = X @ w + history.bias[-1]
        if isinstance(learner, Hinge):
            expected = metrics.hinge_loss(y, scores)
        else:
            expected = metrics.log_loss(y, 1 / (1 + np.exp(-scores)))
        assert history.loss_at([-1]) == pytest.approx(expected + 0.1 * w @ w)


def test_adaline_updates_without_mistakes():
    history = trained(Adaline(0.005), datasets.blobs())
    assert history.updated[1:].all()
    assert not history.errors[-100:].any()


def test_averaged_matches_averaged_sgd():
    history = trained(Averaged(start=(1, 2, 3)))
    oracle = linear_model.SGDClassifier(
        "perceptron", penalty=None, eta0=1, average=True, max_iter=3, **SGD
    )
    assert states(trained(Averaged()))[-1] == pytest.approx(final(oracle.fit(X, y)), rel=1e-10)
    working = states(trained(Perceptron(start=(1, 2, 3))))
    assert states(history)[[0, 17]] == pytest.approx(
        np.array([(1, 2, 3), working[1:18].mean(axis=0)])
    )


def test_pocket_reports_the_first_best_so_far():
    pocket, plain = trained(Pocket()), trained(Perceptron())
    best = [plain.errors[: row + 1].argmin() for row in range(len(plain))]
    assert np.array_equal(states(pocket), states(plain)[best])
    assert np.array_equal(pocket.states(range(len(plain)), working=True), states(plain))
    assert pocket.errors[-1] < plain.errors.max()


@pytest.mark.parametrize(
    ("settings", "gram"),
    [
        ({"kernel": "linear"}, metrics.pairwise.linear_kernel(X)),
        (
            {"kernel": "polynomial", "degree": 2},
            metrics.pairwise.polynomial_kernel(X, degree=2, gamma=1),
        ),
        ({"gamma": 1.5}, metrics.pairwise.rbf_kernel(X, gamma=1.5)),
    ],
)
def test_a_kernel_is_the_perceptron_in_its_feature_space(settings, gram):
    values, vectors = np.linalg.eigh(gram)
    features = vectors * np.sqrt(values.clip(0))
    oracle = linear_model.Perceptron(shuffle=False, tol=None, max_iter=3).fit(features, y)
    history = trained(KernelPerceptron(**settings))
    scores = inside(history).scorer(X, exact=True)(history.state(-1))
    assert scores == pytest.approx(oracle.decision_function(features), abs=1e-6)
    assert (
        history.alpha.tolist()
        == np.bincount(history.sample[history.updated], minlength=40).tolist()
    )


def test_a_kernel_scores_many_points_alike_in_any_order():
    history = trained(KernelPerceptron())
    points = np.random.default_rng(0).normal(size=(6000, 2))
    score, rows = (
        inside(history).scorer(points, exact=True),
        np.column_stack([points, np.ones(6000)]),
    )
    for row in (30, 120, 5, 0, 80):
        state = history.state(row)
        assert score(state) == pytest.approx(inside(history).model.score(state, rows), abs=1e-12)


@pytest.mark.parametrize("width", [2, 8, 9, 50])
def test_the_rbf_kernel_matches_scikit_learn_at_any_width(width):
    X = np.random.default_rng(0).normal(size=(30, width))
    run = inside(TrainingRecorder(KernelPerceptron(gamma=0.1)).fit(X, X[:, 0] > 0).history)
    similarity = run.model.similarity(run.task.rows[:4], run.task.rows)
    assert similarity == pytest.approx(rbf_kernel(X[:4], X, gamma=0.1), rel=1e-12)


def test_a_kernel_can_go_on_with_more_samples():
    recorder = TrainingRecorder(KernelPerceptron(gamma=2)).partial_fit(X[:9], y[:9])
    whole = trained(KernelPerceptron(gamma=2), epochs=1)
    assert recorder.partial_fit(X[9:], y[9:]).history.alpha.tolist() == whole.alpha.tolist()


def test_backpropagation_matches_numerical_gradients():
    history = trained(Network(hidden=3, learning_rate=0.2), epochs=1)

    def loss(w, x, label):
        hidden = np.tanh(w[:9].reshape(3, 3) @ [*x, 1])
        p = 1 / (1 + np.exp(-(w[9:12] @ hidden + w[12])))
        return -np.log(p if label else 1 - p)

    for row in (1, 2, 25, 40):
        w, i = states(history)[row - 1], row - 1
        slope = [
            (loss(w + h, X[i], y[i]) - loss(w - h, X[i], y[i])) / 2e-6 for h in 1e-6 * np.eye(13)
        ]
        assert states(history)[row] == pytest.approx(w - 0.2 * np.array(slope), abs=1e-8)


@pytest.mark.parametrize("classes", [3, 10])
def test_multiclass_follows_the_textbook(classes):
    points, labels = datasets.blobs(60, classes=classes, seed=1)
    history = trained(Perceptron(0.5), (points, labels))
    W = np.zeros((classes, 3))
    for state, i in zip(states(history)[1:], history.sample[1:]):
        x = np.array([*points[i], 1])
        others = [k for k in range(classes) if k != labels[i]]
        rival = max(others, key=lambda k: W[k] @ x)
        if W[rival] @ x >= W[labels[i]] @ x:
            W[labels[i]] += 0.5 * x
            W[rival] -= 0.5 * x
        assert np.array_equal(state, W)
    assert (
        history.predict(points).tolist() == (points @ W[:, :2].T + W[:, 2]).argmax(axis=1).tolist()
    )


@pytest.mark.parametrize(
    ("estimator", "data"),
    [
        (linear_model.SGDClassifier("modified_huber", random_state=0), (X[:12], y[:12])),
        (linear_model.Perceptron(), (X[:12], np.array(["a", "b", "c"] * 4))),
        (linear_model.SGDRegressor(fit_intercept=False), datasets.regression(12)),
    ],
)
def test_a_scikit_learn_estimator_is_followed_and_left_unchanged(estimator, data):
    before, oracle = pickle.dumps(estimator), copy.deepcopy(estimator)
    history = trained(estimator, data, epochs=1)
    assert pickle.dumps(estimator) == before
    classes = {} if history.classes is None else {"classes": np.unique(data[1])}
    for row in range(1, 13):
        oracle.partial_fit(data[0][row - 1 : row], data[1][row - 1 : row], **classes)
        assert history.weights[row].ravel().tolist() == oracle.coef_.ravel().tolist()
    assert history.predict(data[0]).tolist() == pytest.approx(oracle.predict(data[0]).tolist())


def test_asking_for_the_verdict_does_not_train_an_estimator():
    points, labels = [(2, 0), (0, 2), (-2, -2)], [0, 1, 2]
    recorder = TrainingRecorder(linear_model.Perceptron()).fit(points, labels)
    visits = inside(recorder).learner._clone.t_
    assert recorder.history.converged
    assert inside(recorder).learner._clone.t_ == visits


def test_an_estimator_honours_the_positive_class():
    recorder = TrainingRecorder(linear_model.Perceptron()).fit(*datasets.gate("or"), positive=0)
    assert recorder.predict(datasets.gate("or")[0]).tolist() == [0, 1, 1, 1]
    assert (recorder.history.weights[-1] < 0).all()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Perceptron(np.nan), "learning rate must be a finite number above 0, not nan"),
        (lambda: Perceptron(0), "above 0"),
        (lambda: Perceptron(tie="postive"), "did you mean 'positive'"),
        (lambda: Perceptron(start=(1, np.inf, 0)), "finite numbers"),
        (lambda: Perceptron(fit_bias="no"), "True or False"),
        (lambda: trained(Perceptron(start=(1, 2))), r"start needs 3 numbers \(w1, w2, b\)"),
        (lambda: trained(Perceptron(tie="positive"), datasets.iris()), "needs two classes"),
        (lambda: trained(Logistic(), datasets.iris()), "takes two classes"),
        (lambda: Hinge(l2=-1), "l2 must be"),
        (lambda: KernelPerceptron("linear", gamma=1), "gamma belongs to the rbf kernel"),
        (lambda: Network(hidden=0), "hidden must be"),
        (lambda: make_learner("adaline", tie="mistake"), "adaline learner has no setting 'tie'"),
        (lambda: make_learner("network", start="random"), "has no setting 'start'"),
        (lambda: TrainingRecorder(svm.SVC()), "with partial_fit"),
        (lambda: TrainingRecorder(Perceptron), "such as Perceptron"),
    ],
)
def test_bad_settings_are_refused(make, message):
    with pytest.raises(ValueError, match=message):
        make()


@pytest.mark.parametrize("name", LEARNERS)
def test_every_learner_keeps_the_contract(name):
    recorder = run_of(name)
    history = recorder.history
    assert len(history) == len(history.weights) == len(history.bias) == 61
    assert len(inside(history).learner.names()) == history.state(0, working=True).size
    assert not inside(history).has_loss or np.isfinite(history.loss_at(range(61))).all()
    assert vars(recorder.learner) == vars(make_learner(name))
    assert np.array_equal(states(run_of(name).history), states(history))
    assert np.array_equal(states(pickle.loads(pickle.dumps(history))), states(history))
