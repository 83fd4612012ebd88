"""The updates as a table for readers, in their notation, with or without the answers."""

from functools import partial
from typing import Any

import numpy as np

from ..basics.arrays import Ints
from ..basics.rounding import residue_of
from ..basics.typesetting import Formula
from ..models.model import sigmoid
from ..models.outside import Outside
from ..run.log import DualLog
from ..run.trace import Columns, where_known
from .story import Story


def readable(story: Story, rows: Ints) -> tuple[Columns, Columns]:
    """For these rows, what is given of each step, and what a student would work out."""
    run, say, naming = story.run.working, story.say, story.naming
    notation, sample = naming.notation, run.sample[rows]
    of_sample = partial(where_known, sample)
    given: Columns = {
        say("step"): rows.tolist(),
        say("epoch"): run.epoch[rows].tolist(),
        say("sample_number"): of_sample((sample + 1).tolist()),
    }
    X = run.X[sample]
    X[np.abs(X) < residue_of(run.X[:: len(run.X) // 100 + 1])] = 0
    for name, symbol, x in zip(naming.given, naming.inputs, X.T.tolist()):
        given[_fresh(name, given) or Formula(symbol)] = of_sample(x)
    kinds = run.task.index_of(run.task.targets[sample]).tolist()
    if any(naming.keys) or run.task.multiclass:
        label = _fresh(naming.given[-1] or say("label"), given)
        given[label] = of_sample([story.class_names[k] for k in kinds])
    if not run.task.multiclass:
        signs = [_target(story, k) for k in kinds]
        targets = run.task.targets[sample].tolist() if run.model.regression else signs
        given[Formula(notation.target)] = of_sample(targets)

    scores = [
        run.scorer(run.X[[i]], exact=True)(run.state(row - 1, working=True))
        for row, i in zip(rows.tolist(), sample.tolist())
    ]
    answers = {name: of_sample(values) for name, values in _judged(story, scores).items()}
    return given, answers | _weights(story, rows)


def _fresh(name: str, columns: Columns) -> str:
    """A user's column may be called "step" too."""
    return _fresh(f"{name} ", columns) if name in columns else name


def _target(story: Story, kind: int) -> int:
    return kind if story.naming.notation.targets == "0/1" else 2 * kind - 1


def _judged(story: Story, scores: list[Any]) -> Columns:
    """The score that each sample met, and the prediction."""
    model, say, notation = story.run.working.model, story.say, story.naming.notation
    said, hat = [int(model.decide(some)[0]) for some in scores], Formula(notation.prediction)
    if isinstance(model, Outside) and not model.regression:
        return {hat: [story.class_names[k] for k in said]}
    if story.run.task.multiclass:
        names = (f"{say('score')}, {name}" for name in story.class_names)
        each = {name: [float(some[k, 0]) for some in scores] for k, name in enumerate(names)}
        ties = [(some == some.max()).sum() > 1 for some in scores]
        return each | {hat: [say("tie") if t else story.class_names[k] for k, t in zip(said, ties)]}
    values = [float(some[0]) for some in scores]
    if model.regression or "ŷ" in story.run.learner.rule:
        return {hat: values}
    name = say("score")
    if notation.bias_as == "threshold" and model.has_bias and story.weights_symbol:
        name = Formula(f"{notation.weights}·{notation.inputs} − {notation.bias}")
    if model.soft:
        return {name: values, Formula("p"): [float(sigmoid(value)) for value in values]}
    tied = [value == 0 and model.tie == "mistake" for value in values]
    return {
        name: [value + model.threshold for value in values],
        hat: [say("tie") if t else _target(story, k) for k, t in zip(said, tied)],
    }


def _weights(story: Story, rows: Ints) -> Columns:
    run, naming = story.run.weighed, story.naming
    if isinstance(run.model, Outside):
        return {}
    if isinstance(run.log, DualLog):  # an update changes just one α
        alpha, bias = run.log.changes(run.updates[rows]).T
        column = naming.column(run.log.shape[0] - 1)
        changed = [value if row else "" for value, row in zip(alpha.tolist(), rows)]
        return {Formula("α"): changed, Formula(column.symbol): (column.sign * bias + 0.0).tolist()}
    names, width = run.model.names(), run.log.shape[-1]
    columns = [c for c in map(naming.column, range(width)) if run.model.has_bias or not c.is_bias]
    if naming.notation.bias_as == "first":
        columns.sort(key=lambda column: column.at != width - 1)
    found: Columns = {}
    for working in (True, False) if run.report else (False,):
        states = run.states(rows, working=working).reshape(len(rows), -1, width)
        for k, own in enumerate(states.swapaxes(0, 1)):
            for at, symbol, _, sign, _ in columns:
                unit = names[at].partition("[")[2].rstrip("]")
                owners = [story.class_names[k] if run.task.multiclass else unit]
                owners += [story.say("working_weights")] * working
                name = Formula(symbol, ", ".join(filter(None, owners)))
                found[name] = (sign * own[:, at] + 0.0).tolist()
    return found
