"""matplotlib's settings while a picture is built or saved."""

from contextlib import AbstractContextManager
from typing import Any

import matplotlib

# The groups of rcParams that could change a picture. The backend and writers stay the user's.
_GROUPS = (
    *("agg", "axes", "figure", "font", "grid", "hatch", "image", "legend", "lines", "markers"),
    *("mathtext", "patch", "path", "pdf", "savefig", "scatter", "svg", "text", "xtick", "ytick"),
)


def own_settings(changes: dict[str, Any] | None = None) -> AbstractContextManager[None]:
    """matplotlib's defaults for the duration, so that the same input gives the same bytes."""
    defaults: Any = matplotlib.rcParamsDefault
    current: Any = matplotlib.rcParams
    keys = (key for key in defaults if key.partition(".")[0] in _GROUPS)
    settings: Any = {key: defaults[key] for key in keys if current[key] != defaults[key]}
    return matplotlib.rc_context(settings | {"svg.hashsalt": "perceptron_anim"} | (changes or {}))
