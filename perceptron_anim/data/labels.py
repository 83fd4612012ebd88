"""Which classes a list of labels holds, and in what order."""

import unicodedata
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..basics import checks, limits
from ..basics.arrays import plain


class Positive(str):
    """A label that says it is the positive class, in whatever array, list or frame it goes on."""

    __slots__ = ()


def marked_positive(y: Any) -> Any:
    """The class that a dataset's labels call positive, if they do."""
    if isinstance(y, np.ndarray) and (y.dtype != object or getattr(y, "positive", None)):
        return getattr(y, "positive", None)
    cells = np.asarray(plain(y), dtype=object).flat
    return next((str(cell) for cell in cells if isinstance(cell, Positive)), None)


def find_classes(labels: NDArray[Any], positive: Any = None) -> NDArray[Any]:
    """The classes in sorted order, but with `positive` last."""
    classes = np.unique(np.asarray(labels))
    if classes.dtype.kind in "UO":
        _refuse_look_alikes(classes)
    limits.enforce(
        len(classes), limits.CLASSES, "classes", "for a numeric target use the delta regressor"
    )
    if len(classes) == 1:
        classes = _implied_pair(classes)
    if positive is None:
        return classes
    if len(classes) > 2:
        raise ValueError(f"a positive class needs two classes, but there are {len(classes)}")
    names = [class_name(label) for label in classes]
    name = checks.choice("positive class", class_name(positive), names)
    return classes if name == names[1] else classes[::-1]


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


def _refuse_look_alikes(classes: NDArray[Any]) -> None:
    seen: dict[str, str] = {}
    for label in map(str, classes):
        letters = "".join(unicodedata.normalize("NFKC", label).split())
        twin = seen.setdefault(letters.casefold().rstrip("."), label)
        if twin != label:
            raise ValueError(
                f"the labels {twin!r} and {label!r} differ only by case or spaces, or a full stop; "
                "spell them alike, or give them clearly different names"
            )
