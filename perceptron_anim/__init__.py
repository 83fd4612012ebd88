"""Record a perceptron's every update and turn it into a GIF, a video or a slide."""

import gc
import importlib
from typing import TYPE_CHECKING, Any

__version__ = "0.1.1"

# Each name is imported on first use, so that training never waits for matplotlib.
_HOMES = {
    "Adaline": "learners.adaline",
    "Animation": "animation",
    "Averaged": "learners.averaged",
    "DeltaRegressor": "learners.adaline",
    "Hinge": "learners.hinge",
    "History": "history",
    "KernelPerceptron": "learners.kernel",
    "Learner": "learners.base",
    "LinearLearner": "learners.linear",
    "Logistic": "learners.logistic",
    "Moment": "timeline",
    "Network": "learners.network",
    "Panel": "panels.base",
    "Perceptron": "learners.perceptron",
    "Pocket": "learners.pocket",
    "Theme": "theme",
    "TrainingRecorder": "recorder",
    "animate": "animation",
    "explore": "explorer",
    "still": "stills",
    "storyboard": "stills",
}

__all__ = [
    "Adaline",
    "Animation",
    "Averaged",
    "DeltaRegressor",
    "Hinge",
    "History",
    "KernelPerceptron",
    "Learner",
    "LinearLearner",
    "Logistic",
    "Moment",
    "Network",
    "Panel",
    "Perceptron",
    "Pocket",
    "Theme",
    "TrainingRecorder",
    "animate",
    "datasets",
    "explore",
    "schedules",
    "still",
    "storyboard",
]

if TYPE_CHECKING:
    from . import datasets, schedules
    from .animation import Animation, animate
    from .explorer import explore
    from .history import History
    from .learners.adaline import Adaline, DeltaRegressor
    from .learners.averaged import Averaged
    from .learners.base import Learner
    from .learners.hinge import Hinge
    from .learners.kernel import KernelPerceptron
    from .learners.linear import LinearLearner
    from .learners.logistic import Logistic
    from .learners.network import Network
    from .learners.perceptron import Perceptron
    from .learners.pocket import Pocket
    from .panels.base import Panel
    from .recorder import TrainingRecorder
    from .stills import still, storyboard
    from .theme import Theme
    from .timeline import Moment
else:

    def _load(module: str) -> Any:
        # Importing matplotlib makes no garbage, but sets off collections that slow it by a sixth.
        collecting = gc.isenabled()
        gc.disable()
        try:
            return importlib.import_module(f".{module}", __name__)
        finally:
            if not gc.get_freeze_count():  # file all that is new as old, without going through it
                gc.freeze()
                gc.unfreeze()
            if collecting:
                gc.enable()

    def __getattr__(name: str) -> Any:
        if name in _HOMES:
            globals()[name] = found = getattr(_load(_HOMES[name]), name)
            return found
        if name in __all__:
            return _load(name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
