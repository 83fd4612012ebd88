import numpy as np
import pytest
from runs import texts

from perceptron_anim import (
    Adaline,
    DeltaRegressor,
    LinearLearner,
    Logistic,
    Network,
    TrainingRecorder,
    datasets,
    still,
)
from perceptron_anim.cli import main

HOMES = [(25, 52e3), (30, 61e3), (38, 48e3), (55, 50e3), (60, 63e3), (49, 70e3)], [0, 0, 0, 1, 1, 1]


def own_loop(data, epochs, fires=np.greater, with_samples=True):
    (X, y), w, b = data, np.zeros(2), 0.0
    recorder = TrainingRecorder().start(X, y)
    for i in [*range(len(X))] * epochs:
        error = y[i] - fires(w @ X[i] + b, 0)
        w, b = w + error * X[i], b + error
        recorder.record(w, b, sample=i if with_samples else None)
    return recorder


@pytest.mark.parametrize("gate", ["and", "or", "nand"])
@pytest.mark.parametrize("fires", [np.greater, np.greater_equal])
def test_a_loop_that_stands_still_has_converged_whichever_way_it_breaks_ties(gate, fires):
    X, y = datasets.gate(gate)
    recorder = own_loop((X, y), 12, fires)
    assert recorder.predict(X).tolist() == y.tolist()
    verdict = f"Converged after {recorder.history.updates[-1]} updates · all 4 classified correctly"
    assert verdict in texts(still(recorder).figure)


def test_other_loops():
    assert own_loop(datasets.gate("xor"), 9).history.verdict == "not converged"
    assert own_loop(datasets.gate("and"), 12, with_samples=False).history.verdict == "converged"
    gliding = TrainingRecorder().start(*datasets.gate("or"))
    for step in range(1, 9):
        gliding.record([step, step], -step / 2)
    assert gliding.history.verdict == "stopped"


def test_a_loops_weights_cannot_be_read_when_standardizing():
    with pytest.raises(ValueError, match="raw or the standardised"):
        TrainingRecorder(standardize=True).start(*HOMES).record([1, 0], -40)


def test_a_rule_that_would_still_move_has_not_converged():
    class Margin(LinearLearner):
        mistake_driven = True

        def update(self, w, x, y, rate):
            return w + rate * y * x if y * (w @ x) < 99 else None

    history = TrainingRecorder(Margin()).fit(*datasets.blobs(), epochs=1).history
    assert (history.errors[-1], history.verdict) == (0, "stopped")


@pytest.mark.parametrize(
    ("learner", "data", "epochs", "verdict", "hint"),
    [
        (DeltaRegressor(2), datasets.regression(), 3, "diverged", "Try a smaller learning rate"),
        (DeltaRegressor(2), datasets.regression(), 1, "diverged", "Try a smaller learning rate"),
        (Adaline(), HOMES, 1, "diverged", "Try standardising the features"),
        (Network(), HOMES, 100, "stalled", "Try standardising the features"),
        (Logistic(), HOMES, 100, "stopped", None),  # it thrashes, but its steps do not grow
        (DeltaRegressor(0.9), datasets.regression(), 3, "stopped", None),
        (Adaline(), datasets.moons(), 100, "settled", None),
    ],
)
def test_gradient_runs(learner, data, epochs, verdict, hint):
    recorder = TrainingRecorder(learner).fit(*data, epochs=epochs)
    history, said = recorder.history, " ".join(texts(still(recorder).figure))
    assert (history.diverged, history.converged) == (verdict == "diverged", verdict == "settled")
    assert repr(recorder).endswith(f", {verdict}>")
    assert verdict.capitalize() in said
    assert hint in said if hint else "Try" not in said


def test_the_command_gives_the_hints(here, capsys):
    main(["regression", "--learning-rate", "2", "--epochs", "3", "-o", "t.csv"])
    said = capsys.readouterr().out
    assert "Diverged after 300 updates" in said
    assert "Try a smaller --learning-rate" in said
    np.savetxt("homes.csv", np.column_stack(HOMES), "%d", ",")
    main(["homes.csv", "--learner", "network", "-o", "t.csv"])
    said = capsys.readouterr().out
    assert "Stalled within 600 updates" in said
    assert "try --standardize" in said
