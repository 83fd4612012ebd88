"""A moment as lines to read: the sample, its score, and old w + step = w."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from ..basics.arrays import Floats
from ..models.dual import Dual
from ..models.outside import Outside
from ..models.planes import Linear
from ..run.timeline import Moment
from .digits import plain, short
from .naming import Column
from .story import MOST_COLUMNS, Story
from .visits import Options, batch, signed_sum, visit


class Line(NamedTuple):
    """A row of the table. Its role is "old", "step", "new" or "rest"."""

    label: Options
    cells: list[str]
    role: str


class Arithmetic(NamedTuple):
    """Facts and a table under a heading. At rest there is no step, only the weights."""

    heading: str
    facts: list[Options]
    columns: list[Column]
    lines: list[Line]
    footer: Options  # the line's equation, or what the table leaves out


def stage(moment: Moment) -> int:
    """How much is told: 0 the question, 1 the score, 2 the step, 3 the new weights."""
    return 3 if moment.t > 0 else 2 if moment.slide > 0 else int(not moment.asking)


def arithmetic(
    story: Story, moment: Moment, most: int = MOST_COLUMNS, blocks: int = 10
) -> list[Arithmetic]:
    """A moment at each `stage`, in at most so many columns and so many classes."""
    run, say, naming = story.run.weighed, story.say, story.naming
    if moment.before == moment.after:
        return [_at_rest(story, moment, most, 3 * blocks)] * 4
    row = moment.visit or moment.after
    before, after = (run.state(r, working=True) for r in (moment.before, row))
    sample = int(run.sample[row]) if moment.visit else -1
    columns = (
        naming.columns(before, sample, most) if sample >= 0 else naming.columns(after, None, most)
    )
    rule, classes = say("change"), [0, 1] * run.task.multiclass
    told: list[Options] = []
    if moment.visit in run.batches:
        heading, told, rule = batch(story, row, before)
        question, asked = heading, []
    elif sample >= 0:
        seen = visit(story, row, before, after)
        question, heading, rule, classes = seen.question, seen.heading, seen.rule, seen.classes
        asked, told = [seen.given], [seen.told, *seen.score]
    else:
        question = heading = say("recorded", n=row) if moment.visit else story.span(moment)
        asked = []
    lines = []
    for k in classes[:blocks] or [None]:  # type: ignore[list-item]
        old, new = (before, after) if k is None else (before[k], after[k])
        step = rule
        if k is not None and "±" in rule:
            step = rule.replace("±", "+" if k == classes[0] else "−")
        lines += _block(story, columns, old, new, step, "" if k is None else story.class_names[k])
    moved = int((before != after).any(axis=-1).sum())
    total = max(moved, len(classes)) if classes else 1
    hidden = _left_out(story, columns, len(lines) // 3, total)
    if isinstance(run.model, Dual) and sample >= 0:  # what is shown is all that changes
        hidden = ""
    footers = [_footer(story, w, hidden, working=True) for w in (before, after)]

    def upto(*roles: str) -> list[Line]:
        return [line if line.role in roles else Line((), [], line.role) for line in lines]

    return [
        Arithmetic(question, asked, columns, upto("old"), footers[0]),
        Arithmetic(heading, told, columns, upto("old"), footers[0]),
        Arithmetic(heading, told, columns, upto("old", "step"), footers[0]),
        Arithmetic(heading, told, columns, lines, footers[1]),
    ]


def narrate(story: Story, moment: Moment) -> str:
    """The moment as plain lines, for speaker notes."""
    if isinstance(story.run.model, Outside):
        return " ".join(next(story.status(moment)).split())
    heading, facts, columns, lines, footer = arithmetic(story, moment)[stage(moment)]
    names = ", ".join(column.symbol for column in columns)
    sums = [f"{label[0]}: ({names}) = ({', '.join(cells)})" for label, cells, _ in lines if cells]
    said = [] if heading == story.verdict else [heading, *(ways[0] for ways in facts)]
    told = [next(story.status(moment)), *said, *sums, *footer[:1]]
    return "\n".join(" ".join(line.split()) for line in told if line)


def _block(
    story: Story, columns: list[Column], old: Floats, new: Floats, rule: str, owner: str
) -> list[Line]:
    """Three rows that add up as printed."""
    pairs = [(float(c.sign * old[c.at]), float(c.sign * new[c.at])) for c in columns]
    steps = [story.decimals[c.at].change(*pair) for c, pair in zip(columns, pairs)]
    before, after, symbol = story.say("before"), story.say("after"), story.weights_symbol
    named = [story.say("old_weights"), symbol]
    if not symbol or story.say.replaced("before") or story.say.replaced("after"):
        named = [before, after]
    first, last = ((f"{owner}: {named[0]}", owner) if owner else (named[0],)), (named[1],)
    rules = rule, rule.replace(" · ", "·"), rule.replace(" ", "").replace("·", "\u2009")
    return [
        Line(first, _cells(story, columns, [a for a, _ in pairs]), "old"),
        Line((*rules, story.say("change")), _cells(story, columns, steps), "step"),
        Line(last, _cells(story, columns, [b for _, b in pairs]), "new"),
    ]


def _cells(story: Story, columns: list[Column], values: Sequence[float | Decimal]) -> list[str]:
    return [story.decimals[column.at](value) for column, value in zip(columns, values)]


def _at_rest(story: Story, moment: Moment, most: int, rows: int) -> Arithmetic:
    run, say, state = story.run.weighed, story.say, story.run.weighed.state(moment.after)
    columns = story.naming.columns(state, None, most)
    names = story.class_names if run.task.multiclass else [story.weights_symbol]
    if not names[0] or (say.replaced("weights_now") and len(names) == 1):
        names = [say("weights_now")]
    lines = [
        Line((name,), _cells(story, columns, [float(c.sign * w[c.at]) for c in columns]), "rest")
        for name, w in zip(names[:rows], np.atleast_2d(state))
    ]
    facts: list[Options] = [(story.standing(moment.after, final=True),)]
    if moment.final and story.hint:
        facts.append((story.hint,))
    elif not moment.final and story.rule:
        facts.append(story.rule)
    footer = _footer(story, state, _left_out(story, columns, len(lines), len(names)))
    return Arithmetic(
        story.verdict if moment.final else say("start"), facts, columns, lines, footer
    )


def _left_out(story: Story, columns: list[Column], rows: int, all_rows: int) -> str:
    total = all_rows * (story.run.log.shape[-1] - (not story.run.learner.model.has_bias))
    shown = rows * len(columns)
    return story.say("some_weights", n=shown, total=total) * (shown < total)


def _footer(story: Story, w: Floats, hidden: str, working: bool = False) -> Options:
    """The line's equation where it is short, or else what must be said of the table."""
    run, naming, say = story.run.weighed, story.naming, story.say
    working = bool(story.run.report) and (working or not run.report)
    remark = ",  ".join(filter(None, [say("working_weights") * working, hidden]))
    if hidden or not isinstance(run.model, Linear) or w.ndim > 1:
        return remark, hidden
    columns, right = naming.columns(w), short(run.model.threshold)
    if (
        naming.notation.bias_as == "threshold"
        and run.model.has_bias
        and not (run.model.regression or run.model.threshold)
    ):
        columns, right = columns[:-1], plain(story.decimals[-1].rounded(-w[-1]))
    terms = [(story.decimals[c.at].rounded(w[c.at]), c) for c in columns]
    if not (run.model.regression or any(a for a, c in terms if not c.is_bias)):
        return (remark,)
    left = signed_sum((a, "" if c.is_bias else f" {naming.terms[c.at]}") for a, c in terms if a)
    equation = f"{left} = {right}"
    if run.model.regression:
        equation = f"{naming.notation.prediction} = {left or 0}"
    name = say("working_line" if working else "line" if story.straight else "boundary")
    if run.space.mean is not None:
        name = f"{name}, {say('standardized')}"
    plainly = equation * (not working and run.space.mean is None)
    return f"{name}:  {equation}", plainly or remark, remark
