"""Learning rates that decay. Each starts at `rate` and has halved after `half_life` visits."""

from collections.abc import Callable

from .basics import checks

Schedule = Callable[[int], float]


def inverse(rate: float, half_life: float = 100) -> Schedule:
    """Decays as 1/t."""
    return _decay(rate, half_life, lambda t: 1 / (1 + t))


def inverse_sqrt(rate: float, half_life: float = 100) -> Schedule:
    """Decays as 1/√t."""
    return _decay(rate, half_life, lambda t: (1 + 3 * t) ** -0.5)


def exponential(rate: float, half_life: float = 100) -> Schedule:
    """Halves again and again."""
    return _decay(rate, half_life, lambda t: 0.5**t)


def _decay(rate: float, half_life: float, shape: Callable[[float], float]) -> Schedule:
    rate, half_life = (
        checks.positive("learning rate", rate),
        checks.positive("half-life", half_life),
    )
    return lambda step: rate * shape(step / half_life)


DECAYS = {"inverse": inverse, "inverse-sqrt": inverse_sqrt, "exponential": exponential}
