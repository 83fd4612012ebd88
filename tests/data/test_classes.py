"""Keeping some classes, and setting one against the rest."""

import numpy as np
import pytest
from sklearn.linear_model import Perceptron

from perceptron_anim import TrainingRecorder, datasets

LETTERS = {"a": np.arange(52) / 2, "letter": [chr(97 + i // 2) for i in range(52)]}


def test_classes_are_kept_before_they_are_counted():
    with pytest.raises(ValueError, match=r"26 classes.*--keep"):
        datasets.load(LETTERS)
    X, y = datasets.load(LETTERS, keep=["B", "z"], positive="b")
    assert (X.ravel().tolist(), y.tolist(), y.positive) == ([1, 1.5, 25, 25.5], [*"bbzz"], "b")
    assert X.names == ("a",)
    assert "Kept 4 of 52 samples" in X.note


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"keep": "a,bb"}, "class to keep 'bb'"),
        ({"keep": []}, "no sample"),
        ({"keep": "a,b", "positive": "c"}, "positive class 'c'"),
        ({"keep": "a,b", "regression": True}, "a numeric target has none"),
    ],
)
def test_refused_choices(options, message):
    with pytest.raises(ValueError, match=message):
        datasets.load(LETTERS, **options)


@pytest.mark.parametrize("labels", [np.arange(300) // 2, np.repeat([*"abc"], 4)])
def test_one_against_the_rest_trains_as_two_classes_do(labels):
    X, positive = np.random.default_rng(0).normal(size=(len(labels), 2)), labels[4].item()
    rest = TrainingRecorder().fit(X, labels, positive=positive, epochs=2, held_out=(X, labels))
    pair = TrainingRecorder().fit(X, labels == positive, epochs=2)
    assert rest.history.classes.tolist() == [f"not {positive}", str(positive)]
    assert np.array_equal(rest.history.weights, pair.history.weights)
    rest.partial_fit(X[:3], labels[-3:])
    pair.partial_fit(X[:3], [False] * 3)
    assert np.array_equal(rest.predict(X) == str(positive), pair.predict(X))


def test_an_estimator_takes_one_against_the_rest():
    recorder = TrainingRecorder(Perceptron()).fit([[0], [5], [9]], [1, 2, 3], positive=3)
    assert recorder.predict([[0], [9]]).tolist() == ["not 3", "3"]


def test_the_last_class_stays_positive_in_a_list():
    X, y = datasets.load(LETTERS, positive="z")
    assert TrainingRecorder().fit(X, list(y), epochs=1).history.classes.tolist() == ["not z", "z"]


def test_a_misspelt_positive_label_is_not_one_of_the_rest():
    X, y = datasets.iris()
    with pytest.raises(ValueError, match="differ only by case"):
        TrainingRecorder().fit(X, y, positive="setosa", held_out=(X[:1], ["Setosa"]))
