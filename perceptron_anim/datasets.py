"""Datasets, each as `X, y`. With no arguments a generator gives its classic textbook form."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from .basics import checks, limits
from .data.named import Named, named

type Dataset = tuple[Named, Named]

if TYPE_CHECKING:
    from .data.tables import load as load
else:

    def __getattr__(name: str) -> Any:
        if name != "load":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from .data.tables import load

        return load


def linear(
    n_samples: int = 100, *, noise: float = 1.0, seed: int = 0, margin: float = 0
) -> Dataset:
    """Two classes either side of a line.

    `noise` blurs the labels near the line. A `margin` moves every sample at least that far to
    its own side, so that the classes are separable.
    """
    X, target, w = _sklearn(n_samples, noise, seed).make_regression(
        n_samples, 2, n_informative=2, noise=noise, random_state=seed, coef=True
    )
    y = target > 5
    if checks.number("margin", margin):
        length = np.linalg.norm(w)
        distance = (X @ w - 5) / length
        X += np.outer(np.where(y, 1, -1) * (np.abs(distance) + margin) - distance, w / length)
    return _dataset("linear data", X, y.astype(int))


def blobs(
    n_samples: int = 100, *, noise: float = 1.0, seed: int = 100, classes: int = 2
) -> Dataset:
    """A Gaussian cluster for each class, with deviation `noise`."""
    centers = checks.whole("classes", classes, 2, limits.CLASSES)
    X, y = _sklearn(n_samples, noise, seed).make_blobs(
        n_samples, 2, centers=centers, cluster_std=noise, random_state=seed
    )
    return _dataset("blobs", X, y)


def xor(n_samples: int = 200, *, noise: float = 0.0, seed: int = 0) -> Dataset:
    """Gaussian points, positive where the two signs differ, then jittered by `noise`."""
    random = _random(n_samples, noise, seed)
    X = random.randn(n_samples, 2)
    y = (X[:, 0] > 0) != (X[:, 1] > 0)
    return _dataset("XOR data", X + noise * random.randn(n_samples, 2), y.astype(int))


def circles(
    n_samples: int = 100, *, noise: float = 0.0, seed: int = 0, factor: float = 0.8
) -> Dataset:
    """One ring inside another, `factor` times its size."""
    factor = checks.number("factor", factor, 0, 0.99)
    X, y = _sklearn(n_samples, noise, seed).make_circles(
        n_samples, noise=noise, factor=factor, random_state=seed
    )
    return _dataset("circles", X, y)


def moons(n_samples: int = 100, *, noise: float = 0.0, seed: int = 0) -> Dataset:
    """Two interleaved half circles."""
    X, y = _sklearn(n_samples, noise, seed).make_moons(n_samples, noise=noise, random_state=seed)
    return _dataset("moons", X, y)


def spiral(n_samples: int = 200, *, noise: float = 0.02, seed: int = 0) -> Dataset:
    """Two arms that wind one and a quarter turns round each other."""
    random = _random(n_samples, noise, seed)
    y = np.arange(n_samples) % 2
    radius = np.sqrt(random.uniform(0.02, 1, n_samples))  # evenly along the arm
    angle = 2.5 * np.pi * radius + np.pi * y
    X = radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])
    return _dataset("a spiral", X + noise * random.randn(n_samples, 2), y)


def regression(n_samples: int = 100, *, noise: float = 1 / 3, seed: int = 0) -> Dataset:
    """Sorted x in 0..1 and y = 1.5 x plus uniform noise from 0 to `noise`."""
    random = _random(n_samples, noise, seed)
    x = np.sort(random.rand(n_samples))
    y = 1.5 * x + noise * random.rand(n_samples)
    return _dataset("a noisy line", x[:, None], y, ["x"], "y")


def admissions(n_samples: int = 100, *, noise: float = 0.13, seed: int = 0) -> Dataset:
    """Invented applicants, with a test score and grades in 0..1, admitted or rejected."""
    random = _random(n_samples, noise, seed)
    admitted = np.arange(n_samples) % 2 == 0
    centres = np.where(admitted[:, None], [0.68, 0.66], [0.36, 0.36])
    X = np.clip(centres + noise * random.randn(n_samples, 2), 0, 1)
    y = named(np.where(admitted, "admitted", "rejected"), ["decision"], positive="admitted")
    return named(X, ["test score", "grades"], source="admissions"), y


def iris(features: int = 2, *, keep: Sequence[str] | None = None) -> Dataset:
    """Fisher's 150 irises of three species, as scikit-learn ships them, or the species in `keep`.

    Two `features` are the petal's length and width. A third adds the sepal's width, and a fourth
    its length.
    """
    first = 4 - checks.whole("features", features, 1, 4)
    flowers = _shipped("iris")
    X, names = flowers.data[:, first:], flowers.feature_names[first:]
    return _kept(_dataset("Iris", X, flowers.target_names[flowers.target], names, "species"), keep)


def wine() -> Dataset:
    """Forina's 178 wines of three cultivars, as scikit-learn ships them: 13 measurements."""
    wines = _shipped("wine")
    names = [name.replace("_", " ") for name in wines.feature_names]
    cultivars = [f"cultivar {k + 1}" for k in wines.target]
    return _dataset("wines", wines.data, cultivars, names, "cultivar")


def breast_cancer() -> Dataset:
    """Wolberg, Street and Mangasarian's 569 diagnoses, as scikit-learn ships them: 30 features."""
    cases = _shipped("breast_cancer")
    diagnoses, names = cases.target_names[cases.target], cases.feature_names.tolist()
    return _dataset("breast cancer data", cases.data, diagnoses, names, "diagnosis")


def digits(keep: Sequence[int] | None = (0, 7)) -> Dataset:
    """Alpaydin and Kaynak's handwritten digits, as scikit-learn ships them: 8×8 pixels of 0 to 16.

    `keep` names the digits, and None keeps all ten.
    """
    pictures = _shipped("digits")
    X, y = _dataset("handwritten digits", pictures.data, pictures.target, target="digit")
    X.image_shape = 8, 8
    return _kept((X, y), keep)


def _shipped(name: str) -> Any:
    from sklearn import datasets

    return getattr(datasets, f"load_{name}")()


def _kept(dataset: Dataset, keep: Any) -> Dataset:
    from .data.split import choose_classes

    return dataset if keep is None else choose_classes(*dataset, keep)


_GATES = {"and": (0, 0, 0, 1), "or": (0, 1, 1, 1), "nand": (1, 1, 1, 0), "xor": (0, 1, 1, 0)}


def gate(name: str) -> Dataset:
    """The truth table of "and", "or", "nand" or "xor"."""
    outputs = _GATES[checks.choice("gate", str(name).lower(), _GATES)]
    return _dataset(f"the {name.upper()} gate", [(0, 0), (0, 1), (1, 0), (1, 1)], outputs)


def two_lines() -> Dataset:
    """Six points, positive near y = 2x + 1 and negative on y = 7x + 1."""
    X = [(1, 3), (2, 3), (1, 8), (2, 15), (3, 7), (4, 29)]
    return _dataset("two lines", X, [1, 1, -1, -1, 1, -1])


def nudge() -> Dataset:
    """The single negative sample (4, 5), for showing one update."""
    return _dataset("one sample", [(4, 5)], [-1])


def li_hang() -> Dataset:
    """Example 2.1 of Li Hang's *Statistical Learning Methods*."""
    return _dataset("Li Hang's example", [(3, 3), (4, 3), (1, 1)], [1, 1, -1])


def cone() -> Dataset:
    """Five points that a line through the origin separates, for showing weight space."""
    X = [(1, 3), (-3, -1), (2, -1), (1, -4), (-2, 2)]
    return _dataset("five points", X, [1, -1, 1, -1, -1])


def _dataset(
    source: str, X: ArrayLike, y: ArrayLike, features: Sequence[str] = (), target: str = ""
) -> Dataset:
    return named(np.array(X, dtype=float), features, source=source), named(y, [target])


def _random(n_samples: int, noise: float, seed: int) -> np.random.RandomState:
    limits.enforce(checks.whole("the number of samples", n_samples, 2), limits.SAMPLES, "samples")
    checks.number("noise", noise)
    return np.random.RandomState(checks.whole("seed", seed, 0, 2**32 - 1))


def _sklearn(n_samples: int, noise: float, seed: int) -> Any:
    """scikit-learn's generators, which take a second to import, once the settings are checked."""
    _random(n_samples, noise, seed)
    from sklearn import datasets

    return datasets
