"""Arrays that remember their names, so that `X, y = ...` still labels the picture."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike


class Named(np.ndarray[Any, Any]):
    """An ordinary array with a few facts attached. A slice inherits only `file`."""

    names: tuple[str, ...] = ()  # one a column
    source: str = ""  # the data's name, for the title
    file: str = ""  # where it was read from, so that no output overwrites it
    note: str = ""  # what a reader chose on the user's behalf
    positive: Any = None  # on labels: the class that the user called positive

    def __array_finalize__(self, parent: Any) -> None:
        self.file = getattr(parent, "file", "")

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
    array = np.asarray(values).view(Named)
    array.names, array.source, array.file = tuple(names), source, file
    array.note, array.positive = note, positive
    return array
