"""Record a perceptron's every update and turn it into a GIF, a video or a slide."""

import importlib
from typing import Any

__version__ = "0.2.0"

# Each name is imported on first use, so that training never waits for matplotlib.
# Type checkers read the same names from __init__.pyi.
_HOMES = {
    "explorer.widget": "Explorer explore",
    "export.saving": "Saved",
    "drawing.theme": "Theme",
    "figures.animation": "Animation animate",
    "figures.lesson": "Lesson lesson",
    "figures.picture": "Picture",
    "figures.stills": "Still still storyboard",
    "figures.tracing": "Trace trace",
    "learners.adaline": "Adaline DeltaRegressor",
    "learners.averaged": "Averaged",
    "learners.hinge": "Hinge",
    "learners.kernel": "KernelPerceptron",
    "learners.learner": "Learner",
    "learners.linear": "LinearLearner",
    "learners.logistic": "Logistic",
    "learners.mira": "Mira",
    "learners.voted": "Voted",
    "learners.network": "Network",
    "learners.perceptron": "Perceptron",
    "learners.pocket": "Pocket",
    "narration.notation": "Notation",
    "panels.panel": "Panel",
    "panels.view": "View",
    "run.history": "History",
    "run.timeline": "Moment",
    "training.recorder": "TrainingRecorder",
}
_MODULES = {name: module for module, names in _HOMES.items() for name in names.split()}
__all__ = sorted([*_MODULES, "datasets", "schedules"])


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = importlib.import_module(f".{_MODULES.get(name, name)}", __name__)
    return getattr(module, name) if name in _MODULES else module


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
