"""Checks of single settings, worded alike for Python and the command."""

import difflib
import math
from collections.abc import Iterable
from numbers import Integral, Real
from typing import Any


def number(name: str, value: Any, low: float = 0, high: float = math.inf) -> float:
    """A finite number from `low` to `high`."""
    if not (_is_finite(value) and low <= value <= high):
        raise ValueError(f"{name} must be a number {_span(low, high)}, not {value!r}")
    return float(value)


def positive(name: str, value: Any) -> float:
    """A finite number above zero."""
    if not (_is_finite(value) and value > 0):
        raise ValueError(f"{name} must be a finite number above 0, not {value!r}")
    return float(value)


def whole(name: str, value: Any, low: int = 0, high: float = math.inf) -> int:
    """An integer from `low` to `high`."""
    if isinstance(value, bool) or not (isinstance(value, Integral) and low <= int(value) <= high):
        raise ValueError(f"{name} must be a whole number {_span(low, high)}, not {value!r}")
    return int(value)


def flag(name: str, value: Any) -> bool:
    """True or False, and not a string such as "no" that merely counts as true."""
    if value not in (True, False):
        raise ValueError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def words(name: str, value: Any) -> str:
    """Text to show. False and None are no text, and a number is its digits."""
    if value is None or value is False:
        return ""
    if value is True or isinstance(value, list | tuple | dict | set | bytes):
        raise ValueError(f"{name} must be text, not {value!r}")
    return str(value)


def listed(name: str, value: Any) -> None:
    """A collection, and not one string or number."""
    if isinstance(value, str) or not hasattr(value, "__len__"):
        raise ValueError(f"{name} must be a list, not {value!r}")


def limits(name: str, ends: Any) -> None:
    """The two ends of an axis. None leaves one as it would be."""
    given = [end for end in ends if end is not None] if hasattr(ends, "__len__") else [None]
    if not all(map(_is_finite, given)) or len(ends) != 2 or len(set(given)) < max(1, len(given)):
        raise ValueError(f"{name} must be two different numbers, not {ends!r}")


def choice(name: str, value: Any, choices: Iterable[str]) -> str:
    """One of `choices`; the refusal suggests the nearest."""
    choices = list(choices)
    if not isinstance(value, str) or value not in choices:
        hint = suggestion(value, choices)
        raise ValueError(f"unknown {name} {value!r}{hint or '.'} Choose from: {', '.join(choices)}")
    return value


def suggestion(value: Any, choices: Iterable[str]) -> str:
    """ "; did you mean 'x'?" when one of `choices` is close to `value`, else nothing."""
    close = difflib.get_close_matches(str(value).lower(), list(choices), n=1)
    return f"; did you mean {close[0]!r}?" if close else ""


def _is_finite(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and abs(float(value)) < math.inf


def _span(low: float, high: float) -> str:
    return f"of {low:,} or more" if high == math.inf else f"from {low:,} to {high:,}"
