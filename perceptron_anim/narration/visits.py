"""One visit in words: what the sample was, its score term by term, and what that meant."""

from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from ..basics.arrays import Bools, Floats
from ..basics.rounding import cleared
from ..models.model import sigmoid
from ..models.planes import Linear
from .digits import exact, plain, short, vector
from .story import Story

type Options = tuple[str, ...]  # ways to say one thing, longest first
_MOST_TERMS = 6
# By whether the sample was classified correctly, and whether the weights moved.
_JUDGEMENTS = {
    (False, True): "wrong_side",
    (False, False): "wrong_no_change",
    (True, True): "right_but_moves",
    (True, False): "right_side",
}


class Visit(NamedTuple):
    """The given facts are there from the start; the rest is the answer."""

    question: str
    heading: str
    given: Options
    told: Options  # the same line, with the prediction
    score: list[Options]
    rule: str
    classes: list[int]  # with more than two, the true one and its rival


def visit(story: Story, row: int, before: Floats, after: Floats) -> Visit:
    """What there is to say of the visit in this row."""
    run, say, notation = story.run.working, story.say, story.naming.notation
    model = run.model
    sample, moved = int(run.sample[row]), bool(run.updated[row])
    x, y, n = run.task.rows[sample], float(run.task.targets[sample]), sample + 1
    scores = run.scorer(run.X[[sample]], exact=True)(before)
    score, said = float(scores.flat[0]), int(model.decide(scores)[0])
    heading = say(_JUDGEMENTS[said == run.task.index_of(np.array(y)), moved], n=n)
    formula = run.learner.formula(score, y) * moved
    rate = short(run.rate[row], 3 if callable(run.learner.learning_rate) else 6)
    rate = f"{notation.rate} = {rate}" * ("{rate}" in run.learner.rule and story.naming.shows_rate)
    target, answer = f"{notation.target} = {notation.value(y > 0)}", ""
    classes: list[int] = []
    if run.task.multiclass:
        heading, classes = _contest(story, n, int(y), scores[:, 0], before != after, heading)
        target, lines = f"{notation.target} = {story.class_names[int(y)]}", _scores(story, scores)
    else:
        lines = [_sum(story, before, x, score)]
    tied = score == 0 and not classes and (moved or (run.fired[row] and not run.own_loop))
    if model.regression:
        heading = say("residual_of", n=n, residual=short(cleared(y - score, y)))
        target = f"{notation.target} = {exact(y)}"
    elif tied:
        heading = say("on_the_line", n=n)
    if model.soft and "y" not in run.learner.rule:
        target, answer = f"{notation.share} = {int(y > 0)}", f"p = {short(sigmoid(score))}"
        if notation.share != notation.target:
            target = f"{notation.target} = {notation.value(y > 0)},  {target}"
    elif notation.targets == "0/1" and run.on_mistakes and not classes:
        # Where a tie is a mistake, the rule acts as if it had said the other class.
        answer = f"{notation.prediction} = {int(y < 0) if tied else said}"
    own = run.learner.terms(before, x, y) if run.learner.rule else {}
    answer = ",  ".join(filter(None, [answer, *(f"{k} = {short(v)}" for k, v in own.items())]))
    if tied and model.tie == "mistake" and run.on_mistakes:
        lines[0] = (*(f"{way}: {say('tie_is_wrong')}" for way in lines[0][:1]), *lines[0])
    inputs = f"{notation.inputs} = {vector(x[:-1].tolist())}"
    if run.space.mean is not None:
        inputs = f"{say('standardized')} {inputs}"
    below = f"{notation.inputs}₀ = −1" * (notation.bias_as == "threshold" and model.has_bias)

    def facts(*more: str) -> Options:
        ways = ([inputs, below, target, *more, rate], [inputs, target, *more, rate])
        ways += ([target, *more, rate], [target, *more])  # type: ignore[assignment]
        return tuple(",  ".join(filter(None, way)) for way in ways)

    question = say("question_fit" if model.regression else "question", n=n)
    rule = story.naming.formula(formula) or say("change")
    return Visit(question, heading, facts(), facts(answer), lines, rule, classes)


def batch(story: Story, row: int, before: Floats) -> tuple[str, list[Options], str]:
    """The heading, the facts and the step's name, for a row with several samples."""
    run, say, samples = story.run.working, story.say, story.run.members(row)
    heading = say("whole_batch" if len(samples) == len(run.X) else "batch", n=len(samples))
    facts: list[Options] = []
    if not run.model.regression:
        said = run.model.decide(run.scorer(run.X[samples])(before))
        wrong = said != run.task.index_of(run.task.targets[samples])
        facts.append((say("batch_errors", n=int(wrong.sum())),))
    if "{rate}" not in run.learner.rule:
        return heading, facts, say("change")
    step = story.naming.formula(run.learner.rule).removeprefix("+ ")
    rate = f",  {story.naming.notation.rate} = {short(run.rate[row])}" * story.naming.shows_rate
    return heading, [*facts, (f"{say('mean_step')}:  {step}{rate}", step)], say("mean_step")


def _contest(
    story: Story, n: int, true: int, scores: Floats, changed: Bools, heading: str
) -> tuple[str, list[int]]:
    others = [k for k in range(len(scores)) if k != true]
    rival = max(others, key=lambda k: scores[k])
    names = {"n": n, "true": story.class_names[true], "rival": story.class_names[rival]}
    if scores[rival] < scores[true]:  # an estimator may move a class that has lost anyway
        rival = max(others, key=lambda k: (changed[k].any(), scores[k]))
    elif changed.any():
        heading = story.say("confused" if scores[rival] > scores[true] else "tied", **names)
    return heading, [true, rival]


def _scores(story: Story, scores: Floats) -> list[Options]:
    """Each class's score, four at most to a line. In a tight place, names lose their ends."""
    labels = story.run.task.classes
    assert labels is not None
    names = story.class_names
    if names[0] == story.say("class", label=labels[0]):
        names = list(map(str, labels))
    lines: list[Options] = []
    for part in np.array_split(np.arange(len(names)), -(-len(names) // 4)):
        ways = (
            ",  ".join(f"{names[k][:length]}: {short(scores[k, 0])}" for k in part)
            for length in (30, 7, 4, 2)
        )
        prefix = f"{story.say('scores')}  " * (not lines)
        lines.append(tuple(way for text in ways for way in (prefix + text, text)))
    return lines


def _sum(story: Story, w: Floats, x: Floats, score: float) -> Options:
    """The score against 0 or the threshold. It says ≈ unless the printed terms give it exactly."""
    run, naming = story.run.working, story.naming
    notation, model = naming.notation, run.model
    fitted = model.regression or "ŷ" in run.learner.rule
    name = notation.prediction if fitted else story.say("score")
    bar, value = short(model.threshold), score + model.threshold
    against = "" if fitted or model.soft else f" < {bar}" * (score < 0) + f" > {bar}" * (score > 0)
    brief = f"{name} = {short(value)}{against}"
    if not isinstance(model, Linear) or len(w) > _MOST_TERMS or not np.isfinite(score):
        return (brief,)
    columns = naming.columns(w)
    if (
        notation.bias_as == "threshold"
        and model.has_bias
        and not (fitted or model.soft or model.threshold)
    ):
        columns, value = columns[:-1], cleared(score - w[-1], w[-1])
        threshold = f"{notation.bias} = {plain(story.decimals[-1].rounded(-w[-1]))}"
        against = (
            f" {'<=>'[int(np.sign(score)) + 1]} {threshold}" if score else f" = {notation.bias}"
        )
        brief = f"{notation.weights} · {notation.inputs} = {short(value)}{against}"
    weights = [story.decimals[column.at].rounded(w[column.at]) for column in columns]
    inputs = [exact(x[column.at]) * (not column.is_bias) for column in columns]
    total = sum(a * Decimal(b.replace("−", "-") or 1) for a, b in zip(weights, inputs))
    result = f"≈ {short(value)}"
    if abs(float(total) - value) <= 1e-11 * abs(value) and len(plain(Decimal(total))) <= 9:
        result = f"= {plain(Decimal(total))}"
    terms = signed_sum(zip(weights, (f"·({b})" if "−" in b[:1] else b and f"·{b}" for b in inputs)))
    line = f"{terms} {result}{against}"
    return f"{name} = {line}" if fitted else line, line, line.replace(" ", "\u2009"), brief


def signed_sum(terms: Iterable[tuple[Decimal, str]]) -> str:
    """2 x − 3 y, from each number and what follows it."""
    text = " ".join(f"{'−' if a < 0 else '+'} {plain(abs(a))}{rest}" for a, rest in terms)
    return text.removeprefix("+ ").replace("− ", "−", text.startswith("−"))
