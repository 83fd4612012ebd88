"""Compressing frames on other threads while the next ones are drawn."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor


def overlapped[Item, Result](
    compress: Callable[[Item], Result], items: Iterable[Item], threads: int = 2
) -> Iterator[Result]:
    """`map`, with results in order. It gains only where `compress` frees the interpreter."""
    waiting: deque[Future[Result]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for item in items:
            waiting.append(pool.submit(compress, item))
            if len(waiting) > 2 * threads:  # which keeps memory flat
                yield waiting.popleft().result()
        yield from map(Future.result, waiting)
