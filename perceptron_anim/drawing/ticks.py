"""Tick marks chosen once, whose labels are exact and never collide."""

import math
from collections.abc import Callable
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from matplotlib.ticker import Formatter, MaxNLocator

from ..basics.typesetting import typeset


class Ticks(NamedTuple):
    """Where the ticks are and what they say."""

    values: list[float]
    labels: list[str]


def decades(values: Any) -> Any:
    """A signed logarithm that is linear from −1 to 1, so 0, 1, 10 and 100 are evenly spaced."""
    size = np.abs(values)
    return np.sign(values) * (np.minimum(size, 1) + np.log10(np.clip(size, 1, 1e308)))


def choose(
    low: float,
    high: float,
    length: float,
    room: Callable[[str], float],
    *,
    whole: bool = False,
    powers: bool = False,
    share: float = 1,
) -> Ticks:
    """Round values along an axis `length` long, on which a label needs `room(label)`.

    With `powers`, the axis is in `decades`. A `share` below 1 thins them out, and 0 leaves none.
    """
    if not share:
        return Ticks([], [])
    if powers:
        exponents = choose(min(0, low + 1), max(1, high - 1), length, room, whole=True).values
        places = [e + np.sign(e) for e in exponents]
        return Ticks(places, list(map(_power, places)))
    for bins in (8, 6, 5, 4, 3, 2, 1):
        locator = MaxNLocator(bins, steps=[1, 2, 5, 10], integer=whole, min_n_ticks=1)
        slack = 1e-9 * (high - low)
        values = [
            float(v) for v in locator.tick_values(low, high) if low - slack <= v <= high + slack
        ]
        labels = _labels(values)
        gap = (
            min((b - a for a, b in pairwise(values)), default=math.inf)
            / (high - low)
            * length
            * share
        )
        if all(room(label) <= gap for label in labels):
            return Ticks(values, labels)
    return Ticks(values[:1], labels[:1])


class Exact(Formatter):
    """Labels whichever ticks the axis has, a user's too."""

    def __init__(self, powers: bool) -> None:
        self.powers = powers

    def format_ticks(self, values: Any) -> list[str]:
        return list(map(_power, values)) if self.powers else _labels(list(values))

    def __call__(self, x: float, pos: int | None = None) -> str:
        return self.format_ticks([float(f"{x:.6g}")])[0]


def _labels(values: list[float]) -> list[str]:
    step = min((abs(b - a) for a, b in pairwise(values) if a != b), default=0)
    step = step or max(map(abs, values), default=0) or 1
    last_place = math.floor(math.log10(step) + 1e-6)
    for _ in range(3):  # a user's ticks need not be round
        if any(abs(math.remainder(value / 10.0**last_place, 1)) > 0.01 for value in values):
            last_place -= 1
    values = [0.0 if abs(value) < step / 1e6 else value for value in values]
    size = math.floor(math.log10(max(map(abs, values), default=0) or step) + 1e-9)
    if -4 < size < 6 or size - last_place > 3:
        grouping = "," if size > 3 else ""  # but not in years
        if abs(size) < 16:
            return [typeset(f"{value:{grouping}.{max(0, -last_place)}f}") for value in values]
    return [typeset(_scientific(value, size - last_place)) if value else "0" for value in values]


def _scientific(value: float, places: int) -> str:
    mantissa, exponent = f"{value:.{max(1, places)}e}".split("e")
    return f"{mantissa.rstrip('0').rstrip('.')}e{exponent}"


def _power(value: float) -> str:
    """The label of a place on an axis in `decades`."""
    size = abs(value) - 1
    digits = f"1e{size:g}" if size > 3 else f"{10**size if size >= 0 else abs(value):g}"
    return "−" * int(value < 0) + digits
