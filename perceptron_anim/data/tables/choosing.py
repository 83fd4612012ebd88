"""Which columns are the features and which is the label."""

import csv
import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from ...basics import checks
from .numerals import starts_as_number
from .profile import Profile
from .table import Column, Table, fold, listing, option, quote, tidy

_SURE_LABELS = {"label", "labels", "target"}
_LIKELY_LABELS = {"class", "category", "outcome", "result", "species"}


def choose(
    table: Table, columns: Any, label: Any, regression: bool, picking: bool, testing: bool
) -> list[Column]:
    """The features and then the label, as asked for or else as evident, which is noted."""
    names = [fold(column.name) for column in table.columns]
    every = list(map(fold, pick_list(columns))) == ["all"] and "all" not in names
    if table.image_shape:
        if label is not None or not (every or columns is None):
            raise ValueError("a folder of images has no columns or label to choose")
        return table.columns
    features = [] if columns is None or every else _find(table, columns, "columns")
    targets = [] if label is None else _find(table, label, "label")
    if len(targets) > 1:
        raise _question(table, "there can be only one label")
    taken = features + targets
    if twice := [column for column, count in Counter(taken).items() if count > 1]:
        raise ValueError(f"{twice[0]} is chosen twice; the features and the label must differ")
    if features and targets:
        return taken
    rest = [Profile(table, column, picking) for column in table.columns if column not in taken]
    rest = [profile for profile in rest if profile.name or not profile.empty]
    if len(rest) + len(taken) < 2:
        advice = "separate a feature and a label with commas, semicolons, tabs or spaces"
        raise ValueError(f"the table has one column; {advice}")
    if not targets:
        target = _target(table, rest) if regression else _label(table, rest, testing)
        rest.remove(target)
        targets = [target.column]
        table.notes.insert(0, f"the {'target' if regression else 'label'} is {target}")
    if every:
        features = [profile.column for profile in rest]
    elif not features:
        features = _features(table, rest)
        said = listing(features, 10) if len(features) > 2 else " and ".join(map(str, features))
        table.notes.insert(0, f"the {'features are' if features[1:] else 'feature is'} {said}")
    return features + targets


def pick_list(picks: Any) -> list[str]:
    """The names or numbers in an option's value."""
    if isinstance(picks, str):
        return next(csv.reader([tidy(picks)], skipinitialspace=True))
    if isinstance(picks, Iterable):
        return [str(pick) for pick in picks]
    return [] if picks is None else [str(picks)]


def _find(table: Table, picks: Any, flag: str) -> list[Column]:
    names = [fold(column.name) for column in table.columns]
    # A name may itself hold a comma.
    picks = [picks] if isinstance(picks, str) and fold(picks) in names else pick_list(picks)
    found = []
    for pick in picks or [""]:
        key = fold(pick)
        matches = [column for column, name in zip(table.columns, names) if key and name == key]
        if len(matches) > 1:
            matches = [column for column in matches if column.name == pick.strip()] or matches
        if len(matches) > 1:
            numbers = listing([column.number for column in matches])
            raise _question(table, f"columns {numbers} are all called {quote(pick)}", flag)
        if not matches and (span := re.fullmatch(r"(\d+)(?: ?[-–] ?(\d+))?", key)):
            first, last = int(span[1]), int(span[2] or span[1])
            matches = table.columns[first - 1 : last] if first and last <= len(names) else []
        if not matches:
            hint = checks.suggestion(key, names) if key else ""
            raise _question(table, f"there is no column {quote(pick)}{hint}", flag)
        found += matches
    return found


def _target(table: Table, rest: list[Profile]) -> Profile:
    numeric = [p for p in rest if p.numeric and not p.is_id]
    numeric = [p for p in numeric if not p.constant] or numeric
    if not numeric:
        raise _question(table, "no column of numbers is left for the target")
    return next((p for p in numeric if p.name in {"y", *_SURE_LABELS}), numeric[-1])


def _label(table: Table, rest: list[Profile], testing: bool) -> Profile:
    named = [p for p in rest if p.name in _SURE_LABELS]
    if len(named) == 1:
        return named[0]
    pool = [p for p in rest if not p.is_remark and (not p.like_id or (p is rest[-1] and p.repeats))]
    coded = [p for p in pool if p.repeats and p.levels > 1 and not p.fractional]
    if coded and not testing:  # a constant is then for the bias; test samples may be of one class
        pool = [p for p in pool if not p.constant or p.name in {"y", *_LIKELY_LABELS}]
    if not pool:
        raise _question(table, "no column is left for the label")
    first, last = pool[0], pool[-1]
    likely = [p for p in pool if p.name in _LIKELY_LABELS and p.levels]
    if len(likely) == 1 and (likely[0] is last or not last.repeats):
        return likely[0]
    worded = [p for p in pool if not p.numeric and (p.levels or p is last)]
    words = [p for p in worded if p.levels < max(p.samples, 3) or p is last]
    pairs = [p for p in coded if p.numeric and p.levels == 2 < p.samples]
    if last.numeric and last.repeats and not last.fractional:
        found = [*words, *(pairs if last.levels > 2 else []), last]
    else:  # whole numbers that seldom repeat are classes only if they are small, like codes
        found = words or ([*pairs, last] if last.digits else pairs or coded or worded)
    if len(pool) > 3 and not words and first in coded and first.levels > last.levels:
        found = list(dict.fromkeys([first, *found]))  # as a digit stands before its pixels
    if len(found) == 1:
        return found[0]
    none = "no column looks like a label (for a numeric target use the delta regressor)"
    raise _question(table, f"the label could be any of {listing(found)}" if found else none)


def _features(table: Table, rest: list[Profile]) -> list[Column]:
    """The columns of numbers, with notes on what was left out or might be an id."""
    ids = [p for p in rest if p.is_id]
    found = [p for p in rest if p.numeric and not p.is_id]
    others = [p for p in rest if not (p.numeric or p.is_id)]
    if len(found) > 2 and found[0].counts:
        ids.append(found.pop(0))
    # Quantities with units, dates or an empty column may be the feature that is lacking.
    for p in others if len(found) < 2 else ():
        if p.empty or starts_as_number(p.column.text):
            problem = f"is not a number; correct it, or choose features with {option('columns')}"
            raise table.refusal(p.column, 0, problem)
    if not found:
        raise _question(table, "no column of numbers is left for a feature", "columns")
    table.notes += [f"skipped {listing(ids)} as an id"] if ids else []
    table.notes += [f"skipped {listing(others)} as not numeric"] if others else []
    for p in (p for p in found if p.counts):
        if len(found) > 1 and p.samples >= 10:  # in fewer, a feature may well be 1, 2, 3, ...
            raise _question(table, f"{p} counts the rows, so may be an id or a feature", "columns")
        table.notes.append(f"{p} counts up like an id but is used as a feature")
    return [p.column for p in found]


def _question(table: Table, problem: str, flag: str = "label") -> ValueError:
    bare = f"by number, from 1 to {len(table.columns)}, as the table has no header"
    known = f"by name or number from {listing(table.columns)}" if table.headed else bare
    stop = "" if problem.endswith("?") else "."
    return ValueError(f"{problem}{stop} Choose with {option(flag)}, {known}")
