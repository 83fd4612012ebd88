"""The benchmark's data and run, the same for every contender."""

import numpy as np

RATE, SIZE, FPS = 0.1, (960, 540), 20


def overlapping(count=100):
    """Two classes that no line separates, so updates never run out."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(count, 2))
    return X, (X @ [1, -0.7] + 0.3 + 0.5 * rng.normal(size=count) > 0).astype(int)


def first_updates(X, y, count):
    """The sample visited and the weights after it, for each of the first `count` updates."""
    rows, w, found, visit = np.column_stack([X, np.ones(len(X))]), np.zeros(3), [], 0
    while len(found) < count:
        i = visit % len(X)
        visit += 1
        if (rows[i] @ w > 0) != y[i]:
            w = w + RATE * (2 * y[i] - 1) * rows[i]
            found.append((visit, i, w))
    return found
