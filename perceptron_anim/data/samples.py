"""Users' samples and labels, checked and turned into numbers."""

import re
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..basics import limits
from ..basics.arrays import Floats, plain
from .labels import Rest, class_name, refuse_look_alikes
from .named import Named

# Past this, a product of a weight and a feature could overflow before any training.
LARGEST = 1e100


@dataclass(frozen=True)
class Names:
    """What to call things in a picture. Empty where the data does not say."""

    source: str = ""
    features: tuple[str, ...] = ()
    target: str = ""
    files: frozenset[str] = frozenset()  # that were read, so that no output overwrites them
    image_shape: tuple[int, ...] = ()  # rows and columns, if each sample is a picture
    ones: int | None = None  # the user's column of ones, which is taken out as the bias input

    @classmethod
    def of(cls, X: Any, y: Any) -> "Names":
        """The names carried by a dataset of this package or by a pandas or polars frame."""
        (target,) = _column_names(y)[:1] or ("",)
        source, shape = (X.source, X.image_shape) if isinstance(X, Named) else ("", ())
        return cls(source, _column_names(X), target, image_shape=shape).reading(X, y)

    def reading(self, *arrays: Any) -> "Names":
        """The same, with the files that these arrays came from."""
        more = (array.file for array in arrays if isinstance(array, Named) and array.file)
        return replace(self, files=self.files.union(more))


def as_features(X: Any, like: Names | None = None, width: int | None = None) -> Floats:
    """One row a sample. With `width`, the rows must match earlier data, in name too.

    It may be the user's own array, so copy what must last.
    """
    names = _column_names(X)
    if like and like.ones is not None and width and np.shape(X)[-1] == width + 1:
        whole = as_features(X, None, width + 1)
        if (whole[:, like.ones] != 1).any():
            raise ValueError(
                f"column {like.ones + 1} was all ones and so the bias, but here it is not"
            )
        X, names = np.delete(whole, like.ones, axis=1), names[: like.ones] + names[like.ones + 1 :]
    if getattr(X, "ndim", 2) == 1 and 1 < (width or 0) == len(X):  # one row of a pandas frame
        names = _all_text(getattr(X, "index", ()))
    if like and like.features and names and names != like.features:
        raise ValueError(f"X has the columns {names}, but the training data has {like.features}")
    array = _numbers(X, "X", names)
    if array.ndim == 1:
        array = array.reshape((1, -1) if width == len(array) else (-1, 1))
    if array.ndim != 2 or not array.size:
        raise ValueError(f"X must have a row of features for each sample, not shape {array.shape}")
    if width is not None and array.shape[1] != width:
        raise ValueError(f"the training data has {width} features, but this has {array.shape[1]}")
    return array


def as_labels(y: Any, count: int, regression: bool) -> NDArray[Any]:
    """One label, or one numeric target, for each of `count` samples."""
    y = plain(y)
    labels = _numbers(y, "y") if regression else np.asarray(y)
    if labels.ndim == 2 and labels.shape[1] == 1:
        labels = labels[:, 0]
    if labels.shape != (count,):
        raise ValueError(f"y must have one label for each of {count} samples, not {labels.shape}")
    if labels.dtype.kind in "OUST":
        # NumPy would turn a NaN or a number among strings into a string without a word.
        cells = np.asarray(y, dtype=object).ravel().tolist()
        for row, cell in enumerate(cells):
            if not (cell.strip() if isinstance(cell, str) else _is_number(cell)):
                raise ValueError(f"y, row {row + 1}: {cell!r} is not a label")
            if isinstance(cell, str) != isinstance(cells[0], str):
                raise ValueError(f"y, row {row + 1}: {cell!r} mixes text and numbers as labels")
        return np.array(cells)
    _numbers(y, "y")
    return labels


def as_targets(labels: NDArray[Any], classes: NDArray[Any] | None) -> Floats:
    """What a rule sees: ±1 for two classes, 0, 1, 2… for more, the value itself in regression."""
    if classes is None:
        return labels.copy()
    if isinstance(classes[0], Rest):
        # Any label is welcome among the rest, so a misspelt positive one would pass unseen.
        found, places = np.unique(labels, return_inverse=True)
        names = np.array([class_name(label) for label in found.tolist()])
        refuse_look_alikes(np.append(names, classes[1]))
        return np.where(names == classes[1], 1.0, -1.0)[places]
    index = np.full(len(labels), -1.0)
    for k, label in enumerate(classes):
        index[labels == label] = k
    if (index < 0).any():
        known = ", ".join(map(class_name, classes))
        raise ValueError(
            f"the label {class_name(labels[index.argmin()])!r} is not among the classes: {known}"
        )
    return 2 * index - 1 if len(classes) == 2 else index


def _column_names(table: Any) -> tuple[str, ...]:
    if isinstance(table, np.ndarray):
        return getattr(table, "names", ())
    names = table.columns if hasattr(table, "columns") else [getattr(table, "name", None)]
    return _all_text(names)


def _all_text(names: Any) -> tuple[str, ...]:
    return tuple(names) if all(isinstance(name, str) and name for name in names) else ()


def _numbers(values: Any, what: str, names: tuple[str, ...] = ()) -> Floats:
    """Finite floats, or a refusal that points at the first bad cell."""
    values = plain(values)
    if not hasattr(values, "__len__") or getattr(values, "ndim", 1) == 0:
        raise ValueError(f"{what} must be an array, a list or a frame, not {type(values).__name__}")
    if hasattr(values, "toarray"):
        raise ValueError(f"{what} is sparse; pass {what}.toarray()")
    limits.enforce(len(values), limits.SAMPLES, "samples")
    # NumPy would turn these into counts of days or nanoseconds.
    types = values.dtypes if hasattr(values, "columns") else [getattr(values, "dtype", "")]
    if any(re.match("date|time|duration", str(kind), re.IGNORECASE) for kind in types):
        raise ValueError(f"{what} holds dates or times; turn them into numbers, such as years")
    try:
        cells = np.asarray(values)
    except ValueError:
        raise ValueError(f"the rows of {what} differ in length") from None
    if np.ma.is_masked(values):
        cells = np.where(values.mask, None, cells)  # type: ignore[call-overload]
    numeric = cells.dtype.kind in "biuf"
    floats = cells.astype(float, copy=False) if numeric else cells
    if numeric and -LARGEST <= floats.min(initial=0) <= floats.max(initial=0) <= LARGEST:
        return floats
    good = np.abs(floats) <= LARGEST if numeric else _are_numbers(cells)
    if not np.all(good):
        row, *column = np.argwhere(np.atleast_1d(~good))[0]
        place = f", column {repr(names[column[0]]) if names else column[0] + 1}" if column else ""
        cell = np.atleast_1d(cells)[row, *column]
        raise ValueError(
            f"{what}, row {row + 1}{place}: {str(cell)!r} is not a finite number within ±1e100"
        )
    return cells.astype(float)


def _is_number(cell: Any) -> bool:
    try:
        return not isinstance(cell, complex) and abs(float(cell)) <= LARGEST
    except (TypeError, ValueError, OverflowError):
        return False


_are_numbers = np.vectorize(_is_number, otypes=[bool])
