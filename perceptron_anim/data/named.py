"""Arrays that remember their names, so that `X, y = ...` still labels the picture."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .labels import Positive


class Named(np.ndarray[Any, Any]):
    """An ordinary array with a few facts attached. A part inherits `file` and `positive`."""

    names: tuple[str, ...] = ()  # one a column
    source: str = ""  # the data's name, for the title
    file: str = ""  # where it was read from, so that no output overwrites it
    note: str = ""  # what a reader chose on the user's behalf
    positive: Any = None  # on labels: the class that the user called positive

    def __array_finalize__(self, parent: Any) -> None:
        self.file, self.positive = getattr(parent, "file", ""), getattr(parent, "positive", None)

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
) -> Named:
    """Attach the facts to `values`."""
    array = np.asarray(values)
    # Sorted order would make the other word positive wherever the labels leave this array.
    if isinstance(positive, str) and (array > positive).any():
        chosen, array = array == positive, array.astype(object)
        array[chosen] = np.array([Positive(positive)], dtype=object)
    facts = array.view(Named)
    facts.names, facts.source, facts.file = tuple(names), source, file
    facts.note, facts.positive = note, positive
    return facts
