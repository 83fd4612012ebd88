"""Which panels each run gets, and which of the user's axes each goes in."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..narration.story import Story
from ..panels import default_panels, make_panels
from ..panels.look import Look
from ..panels.panel import Panel
from .page import holds

Placed = list[tuple[Panel, Axes | None]]


def place(stories: Sequence[Story], look: Look) -> list[Placed]:
    """Each run's panels, with axes where the user gave them."""
    if look.ax is None:
        return [[(panel, None) for panel in _on_page(s, look, len(stories))] for s in stories]
    given = _listed(look.ax) if len(stories) > 1 else [look.ax]
    if len(given) != len(stories):
        raise ValueError(f"give ax a list with the axes of each of {len(stories)} runs")
    placed = [_paired(story, look, own) for story, own in zip(stories, given)]
    axes: list[Any] = [ax for own in placed for _, ax in own]
    for ax in axes:
        if not isinstance(ax, Axes) or ax.name != "rectilinear":
            raise ValueError(f"ax takes ordinary matplotlib Axes, not {type(ax).__name__}")
    if len(set(axes)) < len(axes) or len({ax.get_figure(root=True) for ax in axes}) > 1:
        raise ValueError("each panel needs axes of its own, and all in one figure")
    return placed


def _on_page(story: Story, look: Look, runs: int) -> list[Panel]:
    """Of the usual panels, the last go before any text shrinks."""
    panels = _panels(story, look, runs)
    while look.panels is None and len(panels) > 1 and not holds(look, panels, runs):
        panels.pop()
    return panels


def _panels(story: Story, look: Look, runs: int, most: int | None = None) -> list[Panel]:
    alone = look.bare or look.hides("model")
    usual = ["boundary"] if alone else default_panels(story.history, runs)[:most]
    return make_panels(usual if look.panels is None else look.panels, story.history)


def _paired(story: Story, look: Look, given: Any) -> Placed:
    if not isinstance(given, Mapping):
        axes = _listed(given)
        panels = _panels(story, look, 1 if len(axes) > 2 else 2, len(axes))
        if len(panels) != len(axes):
            raise ValueError(f"there are {len(panels)} panels for {len(axes)} axes")
        return list(zip(panels, axes))
    if look.panels is None:
        return list(zip(make_panels(list(given), story.history), given.values()))
    panels = _panels(story, look, 1)  # the mapping may hold the user's other axes too
    for panel in panels:
        if panel.name not in given:
            raise ValueError(f"ax has no axes for the {panel.name} panel")
    return [(panel, given[panel.name]) for panel in panels]


def _listed(axes: Any) -> list[Any]:
    if isinstance(axes, np.ndarray):
        return list(axes.flat)
    return list(axes) if isinstance(axes, list | tuple) else [axes]
