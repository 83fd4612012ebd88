"""Views of a run, one a file, and their name table."""

import copy
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ..basics import checks, lazy

if TYPE_CHECKING:
    from ..run.history import History
    from .panel import Panel

PANELS = {
    "boundary": "boundary.Boundary",
    "update": "update.Update",
    "errors": "curves.Errors",
    "loss": "curves.Loss",
    "weights": "curves.Weights",
    "neuron": "neuron.Neuron",
    "margin": "margin.Margin",
    "landscape": "landscape.Landscape",
    "weight-space": "weight_space.WeightSpace",
    "proof": "proof.Proof",
    "space": "space.Space",
    "hidden": "hidden.Hidden",
    "scores": "scores.Scores",
    "image": "image.Image",
    "dual": "alphas.Alphas",
    "epochs": "epochs.Epochs",
}


def built_in(name: str) -> "Panel":
    """A new panel of this name."""
    return lazy.load(PANELS[checks.choice("panel", name, PANELS)], __package__)()


def suitable(history: "History", names: Sequence[str] = tuple(PANELS)) -> list[str]:
    """Those of `names` that can show this run."""
    return [name for name in names if not built_in(name).objection(history)]


def default_panels(history: "History", runs: int = 1) -> list[str]:
    """The samples, the arithmetic and a curve; fewer as more runs share the frame."""
    from ..models.planes import Linear
    from ..run.history import run_of

    run = run_of(history)
    solid = run.X.shape[1] == 3 and isinstance(run.model, Linear)
    views = ["boundary", "image", *["space"] * solid, "scores", "weights"]
    main = next(filter(None, (suitable(history, [name]) for name in views)), [])
    curves = suitable(history, ["errors", "loss"])
    # A loss that the user took the trouble to record is the curve that they want.
    curve = curves[:1] if run.losses is None else curves[-1:]
    if runs > 1:
        return main + curve if runs <= 4 or not main else main
    if main == ["image"]:  # which is the arithmetic too, and with more classes needs the room
        two = history.classes is not None and len(history.classes) == 2
        return [*main, *["scores"] * two, *curve]
    return [*main, "update", *curve] if suitable(history, ["update"]) else main + curves


def pictured(history: "History", shape: Sequence[int] | None) -> "History":
    """The run, with each sample known to be a picture of this shape, if one is given."""
    from ..run.history import History, run_of

    if shape is None:
        return history
    run, (rows, columns) = run_of(history), shape
    if rows * columns != run.X.shape[1]:
        raise ValueError(
            f"image_shape {rows}x{columns} has {rows * columns:,} pixels, "
            f"but a sample has {run.X.shape[1]:,} features"
        )
    return History(replace(run, names=replace(run.names, image_shape=(rows, columns))))


def make_panels(wanted: Any, history: "History") -> "list[Panel]":
    """Fresh panels from names, classes or instances. One that does not suit the run is refused."""
    from .panel import Panel

    panels: dict[str, Panel] = {}
    item: Any
    for item in wanted if isinstance(wanted, list | tuple) else [wanted]:
        if isinstance(item, type) and issubclass(item, Panel):
            item = item()
        panel = copy.copy(item) if isinstance(item, Panel) else built_in(item)
        panel.name = panel.name or type(panel).__name__.lower()
        if reason := panel.objection(history):
            raise ValueError(
                f"the {panel.name} panel {reason}. "
                f"Panels that suit this run: {', '.join(suitable(history))}"
            )
        if panels.setdefault(panel.name, panel) is not panel:
            raise ValueError(f"the {panel.name} panel is listed twice")
    if not panels:
        raise ValueError(f"choose at least one panel from: {', '.join(suitable(history))}")
    return list(panels.values())
