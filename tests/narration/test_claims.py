"""Random combinations of learner, data and options: every word and number in a frame is true."""

import re
from decimal import Decimal

import numpy as np
import pytest
from runs import texts
from sklearn import linear_model

from perceptron_anim import Notation, TrainingRecorder, animate, datasets
from perceptron_anim.learners import LEARNERS, make_learner

NAMES = np.array(["ash", "elm", "fir", "oak"])
ESTIMATORS = {
    "sk-perceptron": linear_model.Perceptron(),
    "sk-sgd": linear_model.SGDClassifier(random_state=0),
}


def number(text):
    return Decimal(text.replace("−", "-").replace(",", ""))


def draw(seed):
    """A trained recorder, its data, and keywords for `animate`."""
    rng = np.random.default_rng(seed)

    def pick(*choices):
        return choices[rng.integers(len(choices))]

    name = [*LEARNERS, *ESTIMATORS, "loop"][seed % (len(LEARNERS) + 3)]
    many = name in ("perceptron", "pocket", "averaged", *ESTIMATORS)
    classes, count, width = pick(2, 3, 4) if many else 2, pick(5, 9, 24), pick(1, 2, 2, 2, 4)
    X = pick(rng.normal(size=(count, width)), rng.integers(-9, 10, (count, width)) / 10)
    X = X * pick(1, 1, 1, 1e-3, 300)
    y = NAMES[pick(np.arange(count), X[:, 0].argsort().argsort() * classes // count) % classes]
    y = X[:, 0] + rng.normal(size=count) if name == "delta-regressor" else y
    look = {"every": pick("update", "update", "sample", "epoch"), "tween": pick(0, 1, None)}
    look["online"] = width <= 2 and name != "delta-regressor" and pick(False, False, True)
    look["notation"] = pick(
        Notation(),
        Notation("θ", "θ₀", "α", bias_as="first", targets="0/1"),
        Notation(bias="θ", target="d", bias_as="threshold", targets=pick("0/1", "±1")),
    )
    look["ask"] = look["every"] != "epoch" and pick(False, False, True)
    if name == "loop":
        recorder, w = TrainingRecorder().start(X, y), np.zeros(width + 1)
        for i in [*range(count)] * 3:
            w = w + (int(y[i] == "elm") - (w @ [*X[i], 1] > 1e-12)) * np.array([*X[i], 1])
            recorder.record(w[:-1], w[-1], sample=i)
        return recorder, X, y, look
    settings = {"learning_rate": pick(1, 0.1, 0.37)}
    if name in ("perceptron", "pocket", "averaged"):
        settings |= {"start": pick(None, "random"), "fit_bias": pick(True, True, False)}
        settings |= {"tie": pick("mistake", "positive", "negative")} if classes == 2 else {}
    learner = ESTIMATORS.get(name) or make_learner(name, **settings)
    space = {"features": pick(None, None, "quadratic"), "standardize": pick(False, False, True)}
    fit = {"epochs": pick(1, 2, 4), "shuffle": pick(False, True)}
    fit |= {"positive": pick("ash", "elm")} if classes == 2 and y.dtype.kind == "U" else {}
    return TrainingRecorder(learner, **space).fit(X, y, **fit), X, y, look


def check_counts(said, history, X, y, moment, online):
    came = np.isin(np.arange(len(X)), history.sample[: moment.after + 1]) | (not online)

    def wrong(row):
        return int((history.predict(X, row) != y)[came].sum())

    claims = 0
    for line in said:
        for old, new, total in re.findall(r"(?:(\d+) → )?(\d+) of (\d+) misclassified", line):
            assert (int(new), int(total)) == (wrong(moment.row), came.sum())
            assert not old or int(old) == wrong(moment.before)
            claims += 1
        for total in re.findall(r"all (\d+) classified correctly", line):
            assert (wrong(moment.after), int(total)) == (0, came.sum())
            claims += 1
    assert claims or not came.any() or came.sum() == 1


def check_clock(said, history, moment):
    line = " ".join(said)
    for count, total in re.findall(r"update (\d+) of (\d+)", line):
        assert int(count) == history.updated[: moment.after + 1].sum()
        assert int(total) == history.updated.sum()
    for count in re.findall(r"Skipping through (\d+)", line):
        assert int(count) == history.updated[moment.before + 1 : moment.after + 1].sum()
    for epoch in re.findall(r"[Ee]poch (\d+)", line):
        assert int(epoch) == max(1, history.epoch[moment.after])


def check_verdict(said, history, X, y):
    (word, count), *_ = re.findall(
        r"([A-Z][a-z ]+) (?:after|within) (\d+) update", " · ".join(said)
    )
    assert int(count) == history.updated.sum()
    assert word.lower().removeprefix("working weights ") == history.verdict
    if word == "Converged":
        assert (history.predict(X) == y).all()
    if word == "Not converged":
        assert history.errors_at([-1], working=True)[0]
    if word == "Diverged" and history.classes is None:
        assert history.loss_at([-1]) > 100 * history.loss_at([0])


def check_heading(heading, history, X, y, moment):
    i, moved = history.sample[moment.visit], history.updated[moment.visit]
    assert heading.startswith(f"Sample {i + 1} ")
    if history.reports or history.classes is None:
        return
    (said,) = history.predict(X[[i]], moment.before)
    if names := re.search(r"is (\w+), (?:but (\w+) won|tied with)", heading):
        assert names[1] == y[i]
        assert names[2] is None or names[2] == said != y[i]
    elif "boundary" not in heading:
        assert ("was right" in heading) == (said == y[i])
        assert ("no change" in heading) != moved


def check_sums(panel, history, y, moment, notation):
    """The printed columns, each by its weight's name and class, before and after."""
    heads = [cell.text for cell in panel.heads if cell.text]
    rows = [[number(cell.text) for cell in cells if cell.text] for cells in panel.cells]
    printed = {}, {}
    for top in range(0, len(rows) - 2, 3):
        before, step, after = rows[top : top + 3]
        assert bool(after) == (moment.t > 0)  # not before the line moves
        for old, change, new in zip(before, step, after):
            assert abs(old + change - new) <= abs(change) * Decimal("1e-7")  # exact, unless runaway
        owner = panel.labels[top].text.partition(":")[0] * (len(history.state(0).shape) > 1)
        if owner and moment.visit and not top:
            assert owner == y[history.sample[moment.visit]]
        for row, values, found in zip(
            (moment.before, moment.visit or moment.after), (before, after), printed
        ):
            state = history.state(row, working=True)
            own = state[history.classes.tolist().index(owner)] if owner else state
            for name, value in zip(heads, values):
                digits = name[1:].translate(str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789"))
                if name == notation.bias:
                    true = -own[-1] if notation.bias_as == "threshold" else own[-1]
                else:
                    true = own[(len(own) - 9 if name[0] == "v" else 0) + int(digits) - 1]
                last = value.as_tuple().exponent if value else 0
                assert abs(Decimal(true) - value) <= Decimal("0.50001").scaleb(last)
                found[name, owner] = value
    return printed


def evaluated(text):
    """The value of a printed sum of products."""
    text = re.sub(r"[\d.]+(e-?\d+)?", r"Decimal('\g<0>')", "".join(text.split()).replace("−", "-"))
    return eval(text.replace("·", "*"))


def check_score(said, history, X, y, moment, notation):
    """The terms give the result, the comparison holds, and the target is the sample's."""
    i = history.sample[moment.visit]
    for line in said:
        if found := re.fullmatch(
            r"(?:\S+ = )?([-−+·()\d.e ]+·[-−+·()\d.e ]+) ([=≈]) ([−\d.e]+)(.*)", line
        ):
            terms, result = evaluated(found[1]), number(found[3])
            assert found[2] == "≈" or terms == result
            if against := re.match(r" ([<>]) (?:\S+ = )?(\S+)$", found[4]):
                bar = number(against[2])
                assert found[2] == "≈" or (result < bar if against[1] == "<" else result > bar)
                if not history.reports:
                    positive = history.predict(X[[i]], moment.before)[0] == history.classes[1]
                    assert positive == (against[1] == ">")
        target = re.search(rf"(?:^|, ){notation.target} = ([−+]?\d)(?:,|$)", line)
        if target and history.classes is not None:
            assert target[1] == notation.value(y[i] == history.classes[1])


@pytest.mark.parametrize("seed", range(144))
def test_every_claim(seed):
    recorder, X, y, look = draw(seed)
    history, animation = recorder.history, animate(recorder, max_frames=60, **look)
    (panel,) = (one for one in animation.scene.panels[0] if one.name == "update")
    printed = {}
    for k, shot in enumerate(animation.shots):
        animation.draw_frame(k)
        (moment,), said = shot.moments, texts(animation.figure)
        check_clock(said, history, moment)
        if history.classes is not None:
            check_counts(said, history, X, y, moment, look["online"])
        if moment.final:
            check_verdict(said, history, X, y)
        if moment.asking:
            assert panel.headline.text.endswith("?")
            assert not any(re.search("[<>≈→]", text) for text in said)
        elif moment.visit:
            check_heading(panel.headline.text, history, X, y, moment)
            check_score(texts(animation.axes["update"]), history, X, y, moment, look["notation"])
        if moment.before != moment.after:
            rows = moment.before, moment.visit or moment.after
            for row, column in zip(rows, check_sums(panel, history, y, moment, look["notation"])):
                for key, value in column.items():  # one update's after is the next one's before
                    assert printed.setdefault((history.updates[row], key), value) == value


def test_an_estimator_names_the_right_species():
    X, y = datasets.iris()
    recorder = TrainingRecorder(linear_model.Perceptron()).fit(X, y, epochs=1, shuffle=True)
    animation = animate(recorder, tween=0)
    for k, shot in enumerate(animation.shots[1:], 1):
        animation.draw_frame(k)
        check_heading(
            animation.scene.panels[0][1].headline.text, recorder.history, X, y, *shot.moments
        )


def test_online_counts_take_in_the_sample_that_has_just_come():
    recorder = TrainingRecorder().fit([(1, 1), (2, 1), (-1, 1)], [1, 1, 0], epochs=1)
    animation = animate(recorder, online=True, every="sample", tween=1)
    animation.draw_frame(len(animation) - 2)
    said = " ".join(texts(animation.figure))
    assert "Sample 3 was on the wrong side" in said
    assert "1 → 0 of 3" in said
