"""Which classes a list of labels holds, and in what order."""

import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..basics import checks, limits
from ..basics.arrays import plain


class Positive(str):
    """A label that says it is the positive class, in whatever array, list or frame it goes on."""

    __slots__ = ()


class Rest(str):
    """The negative class of one against the rest: it stands for every label but the positive."""

    __slots__ = ()


def marked_positive(y: Any) -> Any:
    """The class that a dataset's labels call positive, if they do."""
    if isinstance(y, np.ndarray) and (y.dtype != object or getattr(y, "positive", None)):
        return getattr(y, "positive", None)
    cells = np.asarray(plain(y), dtype=object).flat
    return next((str(cell) for cell in cells if isinstance(cell, Positive)), None)


def find_classes(labels: NDArray[Any], positive: Any = None) -> NDArray[Any]:
    """The classes in sorted order, but with `positive` last, and all others as one before it."""
    classes = np.unique(np.asarray(labels))
    refuse_look_alikes(classes)
    if len(classes) == 1:
        classes = _implied_pair(classes)
    if positive is None:
        advice = (
            "choose some with --keep, or one against the rest with --positive (keep= and "
            "positive= in Python); for a numeric target use the delta regressor"
        )
        limits.enforce(len(classes), limits.CLASSES, "classes", advice)
        return classes
    positive = match_class(positive, classes.tolist(), "positive class")
    if len(classes) > 2:
        # Both are words, even for numeric labels, so that they can be sorted together.
        return np.array([Rest(f"not {class_name(positive)}"), class_name(positive)], dtype=object)
    return classes if positive == classes[1] else classes[::-1]


def match_class(name: Any, classes: Sequence[Any], what: str = "class") -> Any:
    """The class that `name` spells, in any letter case, or as 1, +1 or 1.0."""
    spelling = _letters(class_name(name))
    for label in classes:
        with suppress(TypeError, ValueError):
            if _letters(class_name(label)) == spelling or label == float(name):
                return label
    return checks.choice(what, class_name(name), [class_name(label) for label in classes[:100]])


def kept_rows(labels: NDArray[Any], keep: Any, known: Iterable[Any] = ()) -> NDArray[np.bool_]:
    """Which labels are of the classes that `keep` names. Test samples may lack a `known` one."""
    classes = list(dict.fromkeys([*np.unique(labels).tolist(), *known]))
    if isinstance(keep, str):  # a class may itself hold a comma
        keep = [keep] if keep in classes else keep.split(",")
    names = list(keep) if isinstance(keep, Iterable) else [keep]
    kept = np.isin(labels, [match_class(name, classes, "class to keep") for name in names])
    if not kept.any():
        raise ValueError("no sample is of a class to keep")
    return kept


def class_name(label: Any) -> str:
    """A label as people write it: 1, not 1.0."""
    return str(label).removesuffix(".0") if isinstance(label, float | np.floating) else str(label)


def _implied_pair(classes: NDArray[Any]) -> NDArray[Any]:
    """Labels 0/1, ±1 and booleans say which side they are on even when one is absent."""
    (only,) = classes.tolist()
    if classes.dtype.kind not in "biuf" or only not in (-1, 0, 1):
        raise ValueError(
            f"every label is {only!r}, so it is not clear which side it is on; "
            "give a second class, or use 0/1, -1/+1 or booleans"
        )
    return np.array([min(only, 0), 1], dtype=classes.dtype)


def _letters(label: str) -> str:
    return "".join(unicodedata.normalize("NFKC", label).split()).casefold().rstrip(".")


def refuse_look_alikes(classes: NDArray[Any]) -> None:
    """Refuse words that are probably one class, spelt in two ways."""
    seen: dict[str, str] = {}
    for label in map(str, classes if classes.dtype.kind in "UO" else ()):
        twin = seen.setdefault(_letters(label), label)
        if twin != label:
            raise ValueError(
                f"the labels {twin!r} and {label!r} differ only by case or spaces, or a full stop; "
                "spell them alike, or give them clearly different names"
            )
