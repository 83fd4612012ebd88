"""Ctrl-C, `kill` and hang-ups that always arrive.

matplotlib's compiled calls and weak-reference callbacks can swallow a KeyboardInterrupt, or turn
it into another error. So a signal is also remembered, and raised again between frames.
"""

import signal
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

_received: list[int] = []


@contextmanager
def interruptible() -> Iterator[None]:
    """Within this, each of them ends in a KeyboardInterrupt, so half-written files are removed."""
    numbers = [signal.SIGINT, signal.SIGTERM]
    if sys.platform == "win32":
        numbers.append(signal.SIGBREAK)
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as it is under `nohup`
        numbers.append(signal.SIGHUP)
    usual = {number: signal.signal(number, _stop) for number in numbers}
    hook = sys.unraisablehook
    sys.unraisablehook = lambda lost: None if _received else hook(lost)
    try:
        yield
    except Exception:
        _stop_if_asked()
        raise
    finally:
        _received.clear()
        sys.unraisablehook = hook
        for number, handler in usual.items():
            signal.signal(number, handler)


def checked[Item](items: Iterable[Item]) -> Iterator[Item]:
    """The items, until a signal has come."""
    for item in items:
        yield item
        _stop_if_asked()


def _stop(number: int, _: Any) -> None:
    _received.append(number)
    raise KeyboardInterrupt


def _stop_if_asked() -> None:
    if _received:
        raise KeyboardInterrupt
