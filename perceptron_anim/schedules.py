"""Learning rates that decay. Each starts at `rate` and has halved after `half_life` visits."""

from collections.abc import Callable
from functools import partial

from .basics import checks

type Schedule = Callable[[int], float]


def inverse(rate: float, half_life: float = 100) -> Schedule:
    """Decays as 1/t."""
    return _decay("inverse", rate, half_life)


def inverse_sqrt(rate: float, half_life: float = 100) -> Schedule:
    """Decays as 1/√t."""
    return _decay("inverse-sqrt", rate, half_life)


def exponential(rate: float, half_life: float = 100) -> Schedule:
    """Halves again and again."""
    return _decay("exponential", rate, half_life)


def _decay(shape: str, rate: float, half_life: float) -> Schedule:
    """Unlike a lambda, a partial can be pickled."""
    rate = checks.positive("learning rate", rate)
    return partial(_rate_at, shape, rate, checks.positive("half-life", half_life))


def _rate_at(shape: str, rate: float, half_life: float, step: int) -> float:
    t = step / half_life
    if shape == "exponential":
        return rate * 0.5**t
    return rate * (1 / (1 + t) if shape == "inverse" else (1 + 3 * t) ** -0.5)


DECAYS = {"inverse": inverse, "inverse-sqrt": inverse_sqrt, "exponential": exponential}
