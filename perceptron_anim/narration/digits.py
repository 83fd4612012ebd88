"""Numbers as a picture prints them."""

import math
from collections.abc import Iterable

import numpy as np

from ..basics.arrays import Floats
from ..basics.typesetting import typeset

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_DIGIT_WIDE_SPACE, _COMMA_WIDE_SPACE = "\u2007", "\u2008"


def short(value: float, digits: int = 3) -> str:
    """A number to so many significant digits, whole up to a million."""
    if not math.isfinite(value):
        return "−∞" if value < 0 else "∞"
    whole = 10**digits - 1 < abs(value) < 1e6
    return typeset(f"{value:.0f}" if whole else f"{value + 0.0:.{digits}g}")


def vector(values: Iterable[float], most: int = 3, digits: int = 3) -> str:
    """(1, −2.5), with an ellipsis past `most` numbers and no brackets round one."""
    texts = [short(value, digits) for value in values]
    listed = ", ".join(texts if len(texts) <= most else [*texts[: most - 1], "…"])
    return listed if len(texts) == 1 else f"({listed})"


def padded(counts: str, widest: str) -> str:
    """Counts as wide as the widest they will be, so that the words after them keep still."""
    commas = widest.count(",") - counts.count(",")
    digits = len(widest) - len(counts) - commas
    return _DIGIT_WIDE_SPACE * digits + _COMMA_WIDE_SPACE * commas + counts


def symbol(name: str) -> str:
    """w₁ for w1, without the [owner] that a name may end in."""
    return name.partition("[")[0].translate(_SUBSCRIPTS)


class Decimals:
    """One number of decimals for a whole run, so that the decimal point keeps still."""

    def __init__(self, values: Floats, steps: Floats) -> None:
        size, step = _magnitude(values, 90), _magnitude(steps, 50)
        self.scientific = not -3 < size < 6
        self.places = max(0, 2 - size, min(1 - step, 3 - size))
        # What is left of 0.1 + 0.2 − 0.3 is rounding, and no weight.
        self.dust = 0 if self.scientific else 10.0 ** (min(size, step) - 13)
        with np.errstate(all="ignore"):
            # Worked examples in whole numbers or halves need no trailing zeros.
            while self.places and np.allclose(
                values.round(self.places - 1), values, 1e-12, self.dust
            ):
                self.places -= 1

    def __call__(self, value: float) -> str:
        if abs(value) <= self.dust:
            return f"{0:.{0 if self.scientific else self.places}f}"
        if self.scientific and 0.01 <= abs(value) < 999:
            return typeset(f"{value:+.3g}")
        if self.scientific or abs(value) >= 1e6:
            return typeset(f"{value:+.2e}")
        return typeset(
            f"{value:+.{self.places}f}" if round(value, self.places) else f"{value:+.0e}"
        )


def _magnitude(values: Floats, percentile: int) -> int:
    sizes = np.sort(np.abs(values[(values != 0) & np.isfinite(values)]))
    return math.floor(math.log10(sizes[len(sizes) * percentile // 100])) if len(sizes) else 0
