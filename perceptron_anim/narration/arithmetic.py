"""An update as a table: before + step = after."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..basics.arrays import Floats
from ..run.timeline import Moment
from .digits import short, symbol, vector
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
    history, say = story.history, story.say
    if moment.before == moment.after:
        return _at_rest(story, moment, most)
    rule, row = history.rule, moment.visit or moment.after
    before, after = (history.state(r, working=True) for r in (moment.before, row))
    sample = int(history.sample[row]) if moment.visit else -1
    involved = rule.involved(before, sample) if sample >= 0 else _telling(story, after)
    owners: tuple[str, ...] = ()
    if sample >= 0 and rule.task.multiclass:
        width = before.shape[1]
        owners = tuple(story.class_names[k // width] for k in involved[::width])
    step = say("change")
    details: list[str] = []
    if sample >= 0:
        heading, step, details = _visit(story, row, before, owners)
    elif moment.visit:
        heading = say("recorded", n=row)
    else:
        count = int(history.updates[row] - history.updates[moment.before])
        heading = say("whole_epoch", n=count, epoch=int(history.epoch[row]))
    shown = _fitted(story, involved, most, len(owners) or 1)
    details += [say("working_weights")] * history.reports
    if not (rule.dual and sample >= 0):  # there, what is shown is all that changes
        details += _left_out(
            story, len(shown), len(involved) if owners else before.size, len(owners)
        )
    old, new = before.ravel()[shown].tolist(), after.ravel()[shown].tolist()
    lines = [(say("before"), old), (step, [b - a for a, b in zip(old, new)]), (say("after"), new)]
    return _table(story, heading, details, shown, lines)._replace(owners=owners)


def narrate(story: Story, moment: Moment) -> str:
    """The moment as plain lines, for speaker notes."""
    heading, detail, columns, lines, _ = arithmetic(story, moment)
    sums = [f"{label}: ({', '.join(columns)}) = ({', '.join(row)})" for label, row in lines]
    told = [story.status(moment), *([] if heading == story.verdict else [heading, detail]), *sums]
    return "\n".join(" ".join(line.split()) for line in told if line)


def _at_rest(story: Story, moment: Moment, most: int) -> Arithmetic:
    state = story.history.state(moment.after)
    if story.history.rule.task.multiclass:
        shown = _fitted(story, list(range(state.shape[1])), most)
        lines = list(zip(story.class_names, state[:3, shown].tolist()))
    else:
        shown = _fitted(story, _telling(story, state), most)
        lines = [(story.say("weights_now"), state[shown].tolist())]
    details = [story.standing(moment.after, final=True)]
    details += _left_out(story, len(lines) * len(shown), state.size, state.size // state.shape[-1])
    return _table(
        story, story.verdict if moment.final else story.say("start"), details, shown, lines
    )


def _table(
    story: Story,
    heading: str,
    details: list[str],
    shown: list[int],
    lines: Sequence[tuple[str, list[float]]],
) -> Arithmetic:
    texts = [(label, list(map(story.decimals, values))) for label, values in lines]
    columns = [symbol(story.weight_names[k]) for k in shown]
    return Arithmetic(heading, ",  ".join(details), columns, texts)


def _telling(story: Story, state: Floats) -> list[int]:
    """Which numbers of a state to show when no sample singles any out."""
    rule = story.history.rule
    if rule.dual:
        return [*sorted(np.argsort(-state[:-1], kind="stable")[:3].tolist()), len(state) - 1]
    return list(range(state.shape[-1])) if rule.linear else rule.involved(state, 0)


def _fitted(story: Story, indices: list[int], most: int, groups: int = 1) -> list[int]:
    """The first few weights of each group, and its bias."""
    size, fit_bias, shown = len(indices) // groups, story.history.rule.fit_bias, []
    for start in range(0, len(indices), size):
        *weights, bias = indices[start : start + size]
        shown += weights[: most // groups - fit_bias] + [bias] * fit_bias
    return shown


def _left_out(story: Story, shown: int, total: int, biases: int) -> list[str]:
    total -= 0 if story.history.rule.fit_bias else biases or 1
    return [story.say("some_weights", n=shown, total=total)] * (shown < total)


def _visit(
    story: Story, row: int, before: Floats, owners: tuple[str, ...]
) -> tuple[str, str, list[str]]:
    """A visit's heading, the rule that it applied, and the numbers that went into it."""
    history, rule, say = story.history, story.history.rule, story.say
    sample, moved = int(history.sample[row]), bool(history.updated[row])
    x, y, n = rule.task.rows[sample], float(rule.task.targets[sample]), sample + 1
    with np.errstate(all="ignore"):
        scores = rule.score(before, x[None])
    score, right = float(scores.flat[0]), bool(rule.decide(scores)[0] == (y if owners else y > 0))
    heading = say(_JUDGEMENTS[right, moved], n=n)
    terms = rule.terms(score, y) or {"y": y, say("score"): score}
    if owners:
        terms, best = {}, np.flatnonzero(scores == scores.max())
        if moved and y not in best:
            heading = say("confused", n=n, true=owners[0], rival=owners[1])
        elif moved and len(best) > 1:
            heading = say("tied", n=n, true=owners[0], rival=owners[1])
    elif rule.regression:
        heading = say("residual_of", n=n, residual=short(y - score))
    elif score == 0 and history.fired[row]:
        heading = say("on_the_line", n=n)
    details = [f"x = {vector(x[:-1].tolist())}", *(f"{k} = {short(v)}" for k, v in terms.items())]
    if history.space.mean is not None:
        details[0] = f"{say('standardized')} {details[0]}"
    if history.own_loop or not moved:
        return heading, say("change"), details
    rate = short(history.rate[row], 3 if callable(rule.learning_rate) else 6)
    return heading, rule.rule_at(score, y).replace("{rate}", rate) or say("change"), details
