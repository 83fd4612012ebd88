"""matplotlib's settings while a picture is built or saved."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib

# rcParams, FreeType's fonts and a picture's pose are all shared, so one thread draws at a time.
DRAWING = threading.RLock()
# The groups of rcParams that could change a picture. The backend and writers stay the user's.
_GROUPS = (
    *("agg", "axes", "figure", "font", "grid", "hatch", "image", "legend", "lines", "markers"),
    *("mathtext", "patch", "path", "pdf", "savefig", "scatter", "svg", "text", "xtick", "ytick"),
)


@contextmanager
def own_settings(changes: dict[str, Any] | None = None, *, styled: bool = False) -> Iterator[None]:
    """matplotlib's defaults for the duration, so that the same input gives the same bytes.

    A `styled` figure is the user's, and keeps all but how it is saved.
    """
    groups = ("savefig",) if styled else _GROUPS
    defaults: Any = matplotlib.rcParamsDefault
    current: Any = matplotlib.rcParams
    with DRAWING:
        keys = (key for key in defaults if key.partition(".")[0] in groups)
        settings = {key: defaults[key] for key in keys if current[key] != defaults[key]}
        settings |= {"svg.hashsalt": "perceptron_anim"} | (changes or {})
        usual = {key: current[key] for key in settings}
        try:  # `rc_context` would also undo what another thread sets meanwhile
            current.update(settings)
            yield
        finally:
            current.update(usual)
