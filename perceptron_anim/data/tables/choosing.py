"""Which columns are the features and which is the label."""

from typing import Any

from ...basics import checks, limits
from .numerals import starts_as_number
from .profile import Profile
from .table import Column, Table, fold, listing, option, pick_list, quote

_SURE_LABELS = {"label", "labels", "target"}
_LIKELY_LABELS = {"class", "category", "outcome", "result", "species"}
_TINY = 10  # in fewer rows, a real feature may well happen to be 1, 2, 3, ...


def choose(table: Table, columns: Any, label: Any, regression: bool) -> tuple[list[Column], Column]:
    """The columns asked for or else the evident ones, which are added to the table's notes."""
    features = [] if columns is None else _find(table, columns, "columns")
    targets = [] if label is None else _find(table, label, "label")
    if len(targets) > 1:
        raise _question(table, "there can be only one label", "label")
    taken = features + targets
    for column in taken:
        if taken.count(column) > 1:
            raise ValueError(f"{column} is chosen twice; the features and the label must differ")
    if features and targets:
        return features, targets[0]
    rest = [Profile(c, len(table.rows), table.headed) for c in table.columns if c not in taken]
    rest = [profile for profile in rest if profile.name or not profile.empty]
    if len(rest) + len(taken) < 2:
        raise ValueError(
            "the table has one column, but needs a feature and a label; "
            "separate them with commas, semicolons, tabs or spaces"
        )
    if not targets:
        target = _target(table, rest) if regression else _label(table, rest)
        rest.remove(target)
        targets = [target.column]
        table.notes.insert(0, f"the {'target' if regression else 'label'} is {target}")
    if not features:
        features = _features(table, rest)
        verb = "features are" if len(features) > 1 else "feature is"
        table.notes.insert(0, f"the {verb} {' and '.join(map(str, features))}")
    return features, targets[0]


def _find(table: Table, picks: Any, flag: str) -> list[Column]:
    names = [fold(column.name) for column in table.columns]
    # A name may itself hold a comma.
    picks = [picks] if isinstance(picks, str) and fold(picks) in names else pick_list(picks)
    if not picks:
        raise _question(table, "no column is named", flag)
    found = []
    for pick in picks:
        key = fold(pick)
        matches = [column for column, name in zip(table.columns, names) if key and name == key]
        if len(matches) > 1:
            matches = [column for column in matches if column.name == pick.strip()] or matches
        matches = matches or [column for column in table.columns if str(column.number) == key]
        if len(matches) > 1:
            numbers = listing([column.number for column in matches])
            raise _question(table, f"columns {numbers} are all called {quote(pick)}", flag)
        if not matches:
            hint = checks.suggestion(key, names) if key else ""
            raise _question(table, f"there is no column {quote(pick)}{hint}", flag)
        found += matches
    return found


def _target(table: Table, rest: list[Profile]) -> Profile:
    numeric = [p for p in rest if p.numeric and not p.is_id]
    if not numeric:
        raise _question(table, "no column of numbers is left for the target", "label")
    return next((p for p in numeric if p.name in {"y", *_SURE_LABELS}), numeric[-1])


def _label(table: Table, rest: list[Profile]) -> Profile:
    named = [p for p in rest if p.name in _SURE_LABELS]
    if len(named) == 1:
        return named[0]
    pool = [p for p in rest if not p.is_id or (p is rest[-1] and p.repeats)]
    pool = [p for p in pool if not p.is_remark]
    if not pool:
        raise _question(table, "no column is left for the label", "label")
    last = pool[-1]
    words = [p for p in pool if not p.numeric and p.levels]
    words = [p for p in words if p.levels < p.samples] or words
    pairs = [p for p in pool if p.numeric and p.levels == 2 < p.samples and not p.fractional]
    likely = [p for p in pool if p.name in _LIKELY_LABELS and p.levels]
    if len(likely) == 1 and (likely[0] is last or not last.repeats):
        return likely[0]
    if not last.numeric:
        # A last column of varied words may be names, or a label with too many classes.
        found = words if last in words else [*words, *pairs, last]
    elif last.repeats and not last.fractional:
        rivals = [p for p in words if p.levels < p.samples or p.samples < 3]
        found = [*rivals, *([] if last.levels <= 2 else pairs), last]
    else:
        # Whole numbers that seldom repeat are classes only if they are small, like codes.
        coded = last.levels and all(len(value.lstrip("+-")) < 2 for value in last.few)
        found = words or ([*pairs, last] if coded else pairs)
    if len(found) == 1:
        return found[0]
    if found:
        raise _question(table, f"the label could be any of {listing(found)}", "label")
    problem = f"no column looks like a label of at most {limits.CLASSES} classes"
    raise _question(table, f"{problem} (for a numeric target use the delta regressor)", "label")


def _features(table: Table, rest: list[Profile]) -> list[Column]:
    """One or two evident features, with notes on what was left out or might be an id."""
    ids = [p for p in rest if p.is_id]
    found = [p for p in rest if p.numeric and not p.is_id]
    others = [p for p in rest if not (p.numeric or p.is_id)]
    if len(found) == 3 and found[0].counts_from in (0, 1):
        ids.append(found.pop(0))
    if len(found) > 2:
        problem = f"{len(found):,} columns could be features, and a picture has room for two"
        raise _question(table, problem, "columns")
    # Quantities with units, dates or an empty column may be the feature that is lacking.
    for p in others if len(found) < 2 else ():
        if p.empty or starts_as_number(p.column.text):
            problem = f"is not a number; correct it, or choose features with {option('columns')}"
            raise table.refusal(p.column, 0, problem)
    if not found:
        raise _question(table, "no column of numbers is left for a feature", "columns")
    table.notes += [f"skipped {listing(ids)} as an id"] if ids else []
    table.notes += [f"skipped {listing(others)} as not numeric"] if others else []
    for p in found:
        if p.counts_from is None:
            continue
        if p.counts_from in (0, 1) and len(found) == 2 and p.samples >= _TINY:
            raise _question(table, f"{p} counts the rows, so may be an id or a feature", "columns")
        table.notes.append(f"{p} counts up like an id but is used as a feature")
    return [p.column for p in found]


def _question(table: Table, problem: str, flag: str) -> ValueError:
    if table.headed:
        known = f"by name or number from {listing(table.columns)}"
    else:
        known = f"by number, from 1 to {len(table.columns)}, as the table has no header"
    stop = "" if problem.endswith("?") else "."
    return ValueError(f"{problem}{stop} Choose with {option(flag)}, {known}")
