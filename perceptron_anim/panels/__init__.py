"""Views of a run, one a file, and their name table."""

import copy
from collections.abc import Sequence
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
}


def built_in(name: str) -> "Panel":
    """A new panel of this name."""
    return lazy.load(PANELS[checks.choice("panel", name, PANELS)], __package__)()


def suitable(history: "History", names: Sequence[str] = tuple(PANELS)) -> list[str]:
    """Those of `names` that can show this run."""
    return [name for name in names if not built_in(name).objection(history)]


def default_panels(history: "History", runs: int = 1) -> list[str]:
    """The boundary, the arithmetic and a curve; fewer as more runs share the frame."""
    from ..run.history import run_of

    main = suitable(history, ["boundary", "weights"])[:1]
    # A loss that the user took the trouble to record is the curve that they want.
    curve = (
        suitable(history, ["errors", "loss"])[-1:]
        if run_of(history).losses is not None
        else suitable(history, ["errors", "loss"])[:1]
    )
    if runs == 1:
        return [*main, "update", *curve] if suitable(history, ["update"]) else suitable(history)
    return main + curve if runs <= 4 or not main else main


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
