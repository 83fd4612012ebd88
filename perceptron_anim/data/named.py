"""Arrays that remember their names, so that `X, y = ...` still labels the picture."""

from collections.abc import Sequence
from functools import partial
from math import prod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .labels import Positive


class Named(np.ndarray[Any, Any]):
    """An ordinary array with a few facts attached.

    A part inherits `file` and `positive`, and whole rows inherit `image_shape`.
    """

    names: tuple[str, ...] = ()  # one a column
    source: str = ""  # the data's name, for the title
    file: str = ""  # where it was read from, so that no output overwrites it
    note: str = ""  # what a reader chose on the user's behalf
    positive: Any = None  # on labels: the class that the user called positive
    image_shape: tuple[int, ...] = ()  # rows and columns, if each sample is a picture

    def __array_finalize__(self, parent: Any) -> None:
        self.file, self.positive = getattr(parent, "file", ""), getattr(parent, "positive", None)
        shape = getattr(parent, "image_shape", ())
        self.image_shape = shape if shape and self.shape[-1:] == (prod(shape),) else ()

    def __reduce__(self) -> Any:
        return partial(named, **vars(self)), (np.asarray(self),)

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return array[()] if return_scalar else np.asarray(array)


def named(
    values: ArrayLike,
    names: Sequence[str] = (),
    *,
    source: str = "",
    file: str = "",
    note: str = "",
    positive: Any = None,
    image_shape: tuple[int, ...] = (),
) -> Named:
    """Attach the facts to `values`."""
    array = np.asarray(values)
    if isinstance(positive, str):
        chosen = array == positive
        others = array[~chosen]
        # Wherever the labels leave this array, sorted order would make another word positive,
        # or the rest would be several classes again.
        if (others > positive).any() or (others != others[:1]).any():
            array = array.astype(object)
            array[chosen] = np.array([Positive(positive)], dtype=object)
    facts = array.view(Named)
    facts.names, facts.source, facts.file = tuple(names), source, file
    facts.note, facts.positive, facts.image_shape = note, positive, image_shape
    return facts
