"""A user's own model, recorded in their own loop or trained through partial_fit."""

import copy

import numpy as np
import pytest
from runs import inside, pixels, texts
from sklearn.base import clone
from sklearn.linear_model import SGDClassifier
from sklearn.metrics import log_loss
from sklearn.naive_bayes import GaussianNB
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from perceptron_anim import TrainingRecorder, animate, datasets, still

X, Y = map(np.asarray, datasets.moons(40))
Y01 = (Y.max() == Y).astype(int)
GRID = np.random.default_rng(1).uniform(-2, 3, (200, 2))


@pytest.fixture
def torch():
    torch = pytest.importorskip("torch", reason="PyTorch is not a dependency")
    with torch.random.fork_rng():
        torch.manual_seed(0)
        yield torch


def said(recorder, row=None, **look):
    return " | ".join(texts(still(recorder, step=row, **look).figure))


def trained(torch, model, criterion, decide, X=X, y=Y01, steps=12, **start):
    """A full-batch loop, with what the model itself predicts after each step."""
    inputs, labels = torch.tensor(X, dtype=torch.float32), torch.tensor(y)
    recorder = TrainingRecorder().start(inputs, labels, weights=model, **start)
    optimiser, seen, losses = torch.optim.SGD(model.parameters(), 0.8), [], []
    for _ in range(steps):
        optimiser.zero_grad()
        loss = criterion(model(inputs), labels)
        loss.backward()
        optimiser.step()
        recorder.record(model, loss=loss)
        alone = copy.deepcopy(model).eval().requires_grad_(False)
        seen.append(decide(alone(torch.tensor(GRID, dtype=torch.float32))).ravel().numpy())
        losses.append(loss.item())
    return recorder, seen, losses


@pytest.mark.parametrize("hidden", [False, True])
@pytest.mark.parametrize("head", ["logit", "sigmoid", "two logits", "softmax", "log softmax"])
def test_every_kind_of_output_is_read_as_the_model_means_it(torch, head, hidden):
    nn, F = torch.nn, torch.nn.functional
    width, last, criterion, decide = {
        "logit": (1, [], lambda o, y: F.binary_cross_entropy_with_logits(o[:, 0], y.float()), 0),
        "sigmoid": (
            1,
            [nn.Sigmoid()],
            lambda o, y: F.binary_cross_entropy(o[:, 0], y.float()),
            0.5,
        ),
        "two logits": (2, [], F.cross_entropy, None),
        "softmax": (2, [nn.Softmax(1)], lambda o, y: F.nll_loss(o.log(), y), None),
        "log softmax": (2, [nn.LogSoftmax(1)], F.nll_loss, None),
    }[head]
    body = [nn.Linear(2, 5), nn.Tanh(), nn.Linear(5, width)] if hidden else [nn.Linear(2, width)]
    recorder, seen, losses = trained(
        torch,
        nn.Sequential(*body, *last),
        criterion,
        lambda o: o.argmax(1) if decide is None else (o > decide).long(),
    )
    history = recorder.history
    for row, labels in enumerate(seen, 1):
        assert np.array_equal(history.predict(GRID, row), labels)
    assert history.loss_at(range(1, 13)).tolist() == losses
    assert history.epoch.tolist() == list(range(13))
    assert inside(recorder).model.names() == (["snapshot"] if hidden else ["w1", "w2", "b"])


def test_ten_classes_of_a_network_are_drawn(torch):
    data, labels = map(np.asarray, datasets.blobs(60, classes=10))
    nn, codes = torch.nn, np.unique(labels, return_inverse=True)[1]
    model = nn.Sequential(nn.Linear(2, 8), nn.ReLU(), nn.Linear(8, 10))
    recorder, seen, _ = trained(
        torch, model, nn.CrossEntropyLoss(), lambda o: o.argmax(1), data, codes
    )
    assert np.array_equal(recorder.predict(GRID), seen[-1])
    assert (pixels(animate(recorder), 0) != pixels(animate(recorder))).any()


def test_the_module_its_mode_its_gradients_and_the_generator_are_untouched(torch):
    nn = torch.nn
    model = nn.Sequential(nn.Linear(2, 4), nn.BatchNorm1d(4), nn.Dropout(), nn.Linear(4, 1))
    model(torch.tensor(X, dtype=torch.float32)).sum().backward()
    before = copy.deepcopy(model.state_dict()), [p.grad.clone() for p in model.parameters()]
    generator = torch.get_rng_state()
    recorder = TrainingRecorder().start(X, Y).record(model)
    still(recorder).figure.canvas.draw()
    assert model.training and torch.equal(generator, torch.get_rng_state())
    assert all(torch.equal(value, model.state_dict()[name]) for name, value in before[0].items())
    assert all(torch.equal(a, p.grad) for a, p in zip(before[1], model.parameters()))
    expected = model.eval()(torch.tensor(GRID, dtype=torch.float32))[:, 0] > 0
    assert np.array_equal(recorder.predict(GRID) == Y.max(), expected)


def test_only_a_linear_module_gets_sums(torch):
    nn, loss = torch.nn, torch.nn.CrossEntropyLoss()
    bent = nn.Sequential(nn.Linear(2, 3), nn.ReLU(), nn.Linear(3, 2))
    straight, other = (trained(torch, m, loss, lambda o: o)[0] for m in (nn.Linear(2, 2), bent))
    assert "w₁" in said(straight, 3)
    assert "w₁" not in said(other, 3) and "Epoch 3" in said(other, 3).title()
    for panel in ("update", "weights", "neuron"):
        with pytest.raises(ValueError, match=panel):
            animate(other, panels=[panel])
    with pytest.raises(ValueError, match="only your loop"):
        other.step()


class Own:
    def __init__(self, method, output):
        self.w, self.output = np.array([0.3, -1.0, 0.2]), output
        setattr(self, method, self.run)

    def run(self, X):
        return self.output(X @ self.w[:2] + self.w[2], X)


@pytest.mark.parametrize(
    "method, output, linear",
    [
        ("decision_function", lambda z, X: z, True),
        ("predict", lambda z, X: z, True),
        ("predict", lambda z, X: 1 / (1 + np.exp(-z)), True),
        (
            "predict_proba",
            lambda z, X: np.column_stack([1 / (1 + np.exp(z)), 1 / (1 + np.exp(-z))]),
            True,
        ),
        ("predict", lambda z, X: np.where(z > 0, 1, 0), False),
        ("predict", lambda z, X: np.where(z > 0, "yes", "no"), False),
        ("decision_function", lambda z, X: z**3, False),
        ("predict", lambda z, X: 0.5 + np.arctan(z) / np.pi, False),
    ],
)
def test_an_object_of_your_own_is_snapshotted(method, output, linear):
    model, labels = Own(method, output), np.where(Y01, "yes", "no")
    recorder, seen = TrainingRecorder().start(X, labels, weights=model), []
    for _ in range(3):
        model.w += [0.2, 0.5, -0.1]  # in place, so a mere reference would show only the last
        recorder.record(model)
        seen.append(model.w.copy())
    for row, w in enumerate(seen, 1):
        assert np.array_equal(recorder.history.predict(GRID, row) == "yes", GRID @ w[:2] + w[2] > 0)
        assert not linear or np.allclose(recorder.history.state(row), w)
    assert ("w₁" in said(recorder, 2)) == linear


def test_what_cannot_be_read_is_refused_with_the_remedy():
    recorder = TrainingRecorder().start(X, Y)
    with pytest.raises(ValueError, match=r"cannot be snapshotted.*record the weights"):
        recorder.record(lambda X: X[:, 0])
    with pytest.raises(ValueError, match=r"3 outputs.*1 or 2"):
        recorder.record(Own("predict", lambda z, X: np.column_stack([z, z, z]))).predict(X)
    assert recorder.step().history.updates[-1] == 1 and not inside(recorder).own_loop
    unclear = Own("predict", lambda z, X: 0.2 + 0.1 * np.tanh(z))
    with pytest.raises(ValueError, match="threshold="):
        TrainingRecorder().start(X, Y).record(unclear).predict(X)
    settled = TrainingRecorder().start(X, Y01, threshold=0.2).record(unclear)
    assert np.array_equal(settled.predict(GRID), unclear.run(GRID) > 0.2)


def test_a_threshold_serves_an_adaline_with_labels_of_0_and_1():
    data, y = np.array([[0, 0], [0, 1], [1, 0], [1, 1.0]]), np.array([0, 0, 0, 1])
    recorder, w, b = TrainingRecorder().start(data, y, threshold=0.5), np.zeros(2), 0.0
    for _ in range(200):
        error = y - (data @ w + b)
        w, b = w + 0.5 * data.T @ error / 4, b + 0.5 * error.mean()
        recorder.record(w, b, loss=(error**2).mean())
    assert recorder.history.errors_at([-1]).tolist() == [0]
    assert np.array_equal(recorder.predict(GRID), GRID @ w + b > 0.5)


@pytest.mark.parametrize(
    "estimator, linear",
    [
        (MLPClassifier((6,), learning_rate_init=0.1, random_state=0), False),
        (GaussianNB(), False),
        (make_pipeline(StandardScaler(), SGDClassifier(random_state=0, shuffle=False)), True),
        (make_pipeline(PolynomialFeatures(), SGDClassifier(random_state=0, shuffle=False)), False),
    ],
)
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_an_estimator_learns_as_it_does_alone_in_the_users_units(estimator, linear):
    data, grid, labels = X * [100, 0.1] + 50, GRID * [100, 0.1] + 50, np.where(Y01, "b", "a")
    recorder = TrainingRecorder(estimator).fit(data, labels, epochs=2, batch=8)
    alone = clone(estimator)
    piped = hasattr(alone, "steps")
    final, transform = (alone[-1], alone[:-1].fit(data).transform) if piped else (alone, np.asarray)
    for row in range(1, 11):
        part = slice((row - 1) % 5 * 8, ((row - 1) % 5 + 1) * 8)
        final.partial_fit(transform(data[part]), labels[part], classes=["a", "b"])
        assert np.array_equal(recorder.history.predict(grid, row), final.predict(transform(grid)))
    assert not hasattr(estimator[-1] if piped else estimator, "classes_")
    assert ("w₁" in said(recorder, 3)) == linear
    if isinstance(final, MLPClassifier):
        expected = log_loss(labels, final.predict_proba(data))
        assert recorder.history.loss_at([-1]) == pytest.approx([expected])


def test_a_pipeline_of_your_own_loop_is_recorded_whole():
    model = make_pipeline(
        StandardScaler(), MLPClassifier((4,), max_iter=1, warm_start=True, random_state=0)
    )
    recorder, seen = TrainingRecorder().start(X, Y), []
    model[0].fit(X)
    for _ in range(4):
        model[-1].partial_fit(model[0].transform(X), Y, classes=np.unique(Y))
        recorder.record(model, loss=model[-1].loss_)
        seen.append(model.predict(GRID))
    assert all(np.array_equal(recorder.history.predict(GRID, k), s) for k, s in enumerate(seen, 1))
    assert len(model[-1].loss_curve_) == 4
    assert "loss" in said(recorder).lower()


def test_a_linear_module_is_found_however_it_is_written(torch):
    class ByHand(torch.nn.Module):
        def __init__(self):
            super().__init__()
            self.b = torch.nn.Parameter(torch.tensor([3.0]))
            self.w = torch.nn.Parameter(torch.tensor([[1.0], [2.0]]))

        def forward(self, x):
            self.kept = x @ self.w + self.b
            return self.kept

    model = ByHand()
    model(torch.ones(1, 2))
    assert TrainingRecorder().start(X, Y).record(model).history.state(-1).tolist() == [1, 2, 3]
    with pytest.raises(ValueError, match=r"must take an array of points.*cannot be multiplied"):
        TrainingRecorder().start(X, Y).record(torch.nn.Linear(3, 1))


class Textbook:
    def __init__(self):
        self.w, self.b = np.array([0.1, 0.2]), 0.0

    def predict(self, X):
        return np.where(X @ self.w + self.b >= 0, 1, 0)


def test_a_step_that_leaves_an_object_alone_is_no_update():
    model, mistakes = Textbook(), []
    recorder = TrainingRecorder().start(X, Y01, weights=model)
    for i, x in enumerate(X):
        mistakes.append(error := Y01[i] - model.predict(x))
        model.w, model.b = model.w + error * x, model.b + error
        recorder.record(model, sample=i)
    assert recorder.history.updated[1:].tolist() == [error != 0 for error in mistakes]


def test_an_object_whose_weights_live_elsewhere_is_refused():
    w = np.array([1.0, 0.0])

    class Borrowing:
        def __call__(self, X):
            return np.sin(X @ w)

    recorder = TrainingRecorder().start(X, Y, weights=Borrowing())
    w[1] = 3
    with pytest.raises(ValueError, match="in its own attributes"):
        recorder.record(Borrowing())
