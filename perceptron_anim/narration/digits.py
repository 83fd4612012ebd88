"""Numbers as a picture prints them."""

import math
from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Context, Decimal

import numpy as np

from ..basics.arrays import Floats
from ..basics.typesetting import typeset

_DIGITS = 7  # the most that a column prints before it turns to powers of ten
_DIGIT_WIDE_SPACE, _COMMA_WIDE_SPACE = "\u2007", "\u2008"


def short(value: float, digits: int = 3) -> str:
    """A number to so many significant digits, whole up to a million."""
    if not math.isfinite(value):
        return "−∞" if value < 0 else "∞"
    whole = 10**digits - 1 < abs(value) < 1e6
    return typeset(f"{value:.0f}" if whole else f"{value + 0.0:.{digits}g}")


def exact(value: float) -> str:
    """A sample's number: all of it if it is short, and else three digits."""
    return short(value, 6 if float(f"{value:.5g}") == float(f"{value:.12g}") else 3)


def plain(number: Decimal) -> str:
    """With no plus sign and no trailing zeros."""
    return short(float(number), 12)


def vector(values: Iterable[float], most: int = 3) -> str:
    """(1, −2.5), with an ellipsis past `most` numbers and no brackets round one."""
    texts = list(map(exact, values))
    listed = ", ".join(texts if len(texts) <= most else [*texts[: most - 1], "…"])
    return listed if len(texts) == 1 else f"({listed})"


def padded(counts: str, widest: str) -> str:
    """Counts as wide as the widest they will be, so that the words after them keep still."""
    commas = widest.count(",") - counts.count(",")
    digits = len(widest) - len(counts) - commas
    return _DIGIT_WIDE_SPACE * digits + _COMMA_WIDE_SPACE * commas + counts


class Decimals:
    """One last place for a whole column, so that its sums add up and its point keeps still."""

    def __init__(self, values: Floats, steps: Floats) -> None:
        size, step = _magnitude(values, 90), _magnitude(steps, 50)
        self.exponent = 0 if -3 < size < 6 else size
        self.place = min(size - 2, max(step - 1, size - 4), self.exponent)
        # Worked examples show every digit, and no trailing zeros.
        usual = values[np.abs(values) < 10.0**size * 1e4]
        for place in range(self.exponent, max(size - 5, self.place - 2) - 1, -1):
            units = usual / 10.0**place
            if np.allclose(units.round(), units, 1e-11, 1e-9):
                self.place = place
                break

    def rounded(self, value: float) -> Decimal:
        """The number as it is printed. One that has run away keeps three digits."""
        exact = Decimal(str(value))
        place = self.place if exact.adjusted() < self.place + _DIGITS else exact.adjusted() - 2
        return exact.quantize(Decimal(1).scaleb(place), ROUND_HALF_UP)

    def __call__(self, value: float | Decimal, sign: str = "+") -> str:
        number = value if isinstance(value, Decimal) else self.rounded(value)
        if number and number.adjusted() >= self.place + _DIGITS:
            return typeset(f"{number:{sign}e}")
        digits = f"{number.scaleb(-self.exponent):{sign if number else '-'}z.{self.places}f}"
        return typeset(digits + f"e{self.exponent}" * bool(self.exponent and number))

    @property
    def places(self) -> int:
        """How many decimals are printed."""
        return self.exponent - self.place

    def change(self, old: float, new: float) -> Decimal:
        """The step that takes the printed `old` to the printed `new`."""
        return Context(_DIGITS + 1).subtract(self.rounded(new), self.rounded(old))


def by_column(values: Floats, steps: Floats) -> list[Decimals]:
    """A format for each column. Near neighbours get the same decimals."""
    formats = list(map(Decimals, values.T, steps.T))
    finest = min((one.place for one in formats if not one.exponent), default=0)
    for one, column in zip(formats, values.T):
        if not one.exponent and _magnitude(column, 90) - finest < 5:
            one.place = finest
    return formats


def _magnitude(values: Floats, percentile: int) -> int:
    sizes = np.sort(np.abs(values[(values != 0) & np.isfinite(values)]))
    size = sizes[len(sizes) * percentile // 100] if len(sizes) else 1
    return math.floor(math.log10(max(1e-300, size)))
