"""An update as a table: before + step = after."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from ..basics.arrays import Floats
from ..basics.rounding import cleared
from ..models.dual import Dual
from ..models.model import sigmoid
from ..run.timeline import Moment
from .digits import Decimals, short, symbol, vector
from .story import Story

# By whether the sample was classified correctly, and whether the weights moved.
_JUDGEMENTS = {
    (False, True): "wrong_side",
    (False, False): "wrong_no_change",
    (True, True): "right_but_moves",
    (True, False): "right_side",
}


class Arithmetic(NamedTuple):
    """Lines of numbers under a heading. At rest there is no step, only the weights."""

    heading: str
    detail: str
    columns: list[str]
    lines: list[tuple[str, list[str]]]
    owners: tuple[str, ...] = ()  # the classes that the two halves of the columns belong to


def arithmetic(story: Story, moment: Moment, most: int = 12) -> Arithmetic:
    """What the moment does to the weights, in at most `most` columns."""
    run, say = story.run, story.say
    if moment.before == moment.after:
        return _at_rest(story, moment, most)
    model, row = run.model, moment.visit or moment.after
    before, after = (run.state(r, working=True) for r in (moment.before, row))
    sample = int(run.sample[row]) if moment.visit else -1
    involved = model.telling(before, sample) if sample >= 0 else model.telling(after)
    step, total = say("change"), before.size
    owners: tuple[str, ...] = ()
    details: list[str] = []
    if sample >= 0:
        heading, step, details, classes = _visit(story, row, before, after)
        involved = [k * len(involved) + j for k in classes or [0] for j in involved]
        owners = tuple(_owner(story, k, (after - before)[k], sample) for k in classes)
        if classes:  # what else there is to show is what else has changed
            moved = set(np.flatnonzero((after != before).any(axis=1)).tolist())
            total = len(moved | set(classes)) * before.shape[1]
    elif moment.visit:
        heading = say("recorded", n=row)
    else:
        count = int(run.updates[row] - run.updates[moment.before])
        heading = say("whole_epoch", n=count, epoch=int(run.epoch[row]))
    if run.task.multiclass and not owners:
        involved, owners = list(range(2 * before.shape[1])), tuple(story.class_names[:2])
    shown = _fitted(story, involved, most, len(owners) or 1)
    details += [say("working_weights")] * bool(run.report)
    if not (isinstance(model, Dual) and sample >= 0):  # there, what is shown is all that changes
        details += _left_out(story, len(shown), total, total // before.shape[-1])
    old, new = before.ravel()[shown].tolist(), after.ravel()[shown].tolist()
    steps = [_format(story, k).change(a, b) for k, a, b in zip(shown, old, new)]
    lines = [(say("before"), old), (step, steps), (say("after"), new)]
    return _table(story, heading, details, shown, lines)._replace(owners=owners)


def _owner(story: Story, k: int, step: Floats, sample: int) -> str:
    """A class's name, signed by whether it moved towards the sample or away."""
    with np.errstate(all="ignore"):
        gain = step @ story.run.task.rows[sample]
    return "+ " * bool(gain > 0) + "− " * bool(gain < 0) + story.class_names[k]


def _format(story: Story, index: int) -> Decimals:
    return story.decimals[index % len(story.decimals)]


def narrate(story: Story, moment: Moment) -> str:
    """The moment as plain lines, for speaker notes."""
    heading, detail, columns, lines, _ = arithmetic(story, moment)
    sums = [f"{label}: ({', '.join(columns)}) = ({', '.join(row)})" for label, row in lines]
    told = [story.status(moment), *([] if heading == story.verdict else [heading, detail]), *sums]
    return "\n".join(" ".join(line.split()) for line in told if line)


def _at_rest(story: Story, moment: Moment, most: int) -> Arithmetic:
    state = story.run.state(moment.after)
    if story.run.task.multiclass:
        shown = _fitted(story, list(range(state.shape[1])), most)
        lines = list(zip(story.class_names, state[:3, shown].tolist()))
    else:
        shown = _fitted(story, story.run.model.telling(state), most)
        lines = [(story.say("weights_now"), state[shown].tolist())]
    details = [story.standing(moment.after, final=True)]
    details += [story.hint] * bool(moment.final and story.hint)
    details += _left_out(story, len(lines) * len(shown), state.size, state.size // state.shape[-1])
    return _table(
        story, story.verdict if moment.final else story.say("start"), details, shown, lines
    )


def _table(
    story: Story,
    heading: str,
    details: list[str],
    shown: list[int],
    lines: Sequence[tuple[str, Sequence[float | Decimal]]],
) -> Arithmetic:
    texts = [
        (label, [_format(story, k)(value) for k, value in zip(shown, values)])
        for label, values in lines
    ]
    columns = [symbol(story.weight_names[k]) for k in shown]
    return Arithmetic(heading, ",  ".join(details), columns, texts)


def _fitted(story: Story, indices: list[int], most: int, groups: int = 1) -> list[int]:
    """The first few weights of each group, and its bias."""
    size, fit_bias, shown = len(indices) // groups, story.run.model.has_bias, []
    for start in range(0, len(indices), size):
        *weights, bias = indices[start : start + size]
        shown += weights[: most // groups - fit_bias] + [bias] * fit_bias
    return shown


def _left_out(story: Story, shown: int, total: int, biases: int) -> list[str]:
    total -= 0 if story.run.model.has_bias else biases or 1
    return [story.say("some_weights", n=shown, total=total)] * (shown < total)


def _visit(
    story: Story, row: int, before: Floats, after: Floats
) -> tuple[str, str, list[str], list[int]]:
    """A visit's heading, its rule, the numbers that went in, and with more classes the two."""
    run, model, say = story.run, story.run.model, story.say
    sample, moved = int(run.sample[row]), bool(run.updated[row])
    x, y, n = run.task.rows[sample], float(run.task.targets[sample]), sample + 1
    scores = run.scorer(run.X[[sample]], exact=True)(before)
    score, said = float(scores.flat[0]), model.decide(scores)[0]
    right = said == run.task.index_of(np.array(y))
    heading, terms, classes = say(_JUDGEMENTS[right, moved], n=n), {"y": y, say("score"): score}, []
    if run.task.multiclass:
        true, scores = int(y), scores[:, 0]
        others = [k for k in range(len(scores)) if k != true]
        rival = max(others, key=lambda k: scores[k])
        names = {"n": n, "true": story.class_names[true], "rival": story.class_names[rival]}
        if moved and scores[rival] >= scores[true]:
            heading = say("confused" if scores[rival] > scores[true] else "tied", **names)
        if scores[rival] < scores[true]:  # an estimator may move a class that has lost anyway
            rival = max(others, key=lambda k: ((before[k] != after[k]).any(), scores[k]))
        terms, classes = {}, [true, rival]
    elif model.regression:
        heading = say("residual_of", n=n, residual=short(cleared(y - score, y)))
    elif score == 0 and (moved or (run.fired[row] and not run.own_loop)):
        heading = say("on_the_line", n=n)
    if model.regression or "ŷ" in run.learner.rule:
        terms = {"y": y, "ŷ": score}
    elif model.soft and "y" not in run.learner.rule:
        terms = {"t": (y + 1) / 2, "p": sigmoid(score)}
    shown = vector(x[:-1].tolist())
    details = [f"x = {shown}", *(f"{k} = {short(v)}" for k, v in terms.items())]
    if run.space.mean is not None:
        details[0] = f"{say('standardized')} {details[0]}"
    rate = short(run.rate[row], 3 if callable(run.learner.learning_rate) else 6)
    formula = run.learner.formula(score, y).replace("{rate}", rate) * (moved and not run.own_loop)
    return heading, formula or say("change"), details, classes
