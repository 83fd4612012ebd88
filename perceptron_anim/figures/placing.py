"""Which panels each run gets, and which of the user's axes each goes in."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..narration.story import Story
from ..panels import default_panels, make_panels, pictured
from ..panels.look import Look
from ..panels.panel import BuiltIn, Panel, is_solid
from .page import holds

type Placed = list[tuple[Panel, Axes | None]]


def place(stories: Sequence[Story], look: Look) -> list[Placed]:
    """Each run's panels, with axes where the user gave them."""
    placed: list[Placed]
    if look.ax is None:
        placed = [[(panel, None) for panel in _on_page(s, look, len(stories))] for s in stories]
    else:
        placed = _in_axes(stories, look)
    if len(look.axis_names or ()) > 2 and any(story.run.X.shape[1] < 3 for story in stories):
        raise ValueError(f"axis names must be one or two names, not {look.axis_names!r}")
    if look.truth is not None:
        for story, own in zip(stories, placed):
            _check_truth(look.truth, story, [p.name for p, _ in own if isinstance(p, BuiltIn)])
    return placed


def _check_truth(truth: Sequence[float], story: Story, names: Sequence[str]) -> None:
    run, width = story.run, story.run.X.shape[1]
    as_given = width == 3 and story.straight
    if "boundary" not in names and not (as_given and "space" in names):
        raise ValueError("truth is drawn in the boundary panel, or for three features in space")
    if len(truth) != width + 1:
        raise ValueError(
            f"truth needs {width + 1} numbers, a weight for each feature and then the bias, "
            f"not {len(truth)}"
        )
    if not (run.model.regression or any(truth[:-1])):
        raise ValueError("truth has no weight but 0, so it is no line")


def _in_axes(stories: Sequence[Story], look: Look) -> list[Placed]:
    given = _listed(look.ax) if len(stories) > 1 else [look.ax]
    if len(given) != len(stories):
        raise ValueError(f"give ax a list with the axes of each of {len(stories)} runs")
    placed = [_paired(story, look, own) for story, own in zip(stories, given)]
    axes: list[Any] = [ax for own in placed for _, ax in own]
    for panel, ax in (pair for own in placed for pair in own):
        if is_solid(panel):
            if not isinstance(ax, Axes) or ax.name != "3d":
                raise ValueError(f'the {panel.name} panel needs axes made with projection="3d"')
        elif not isinstance(ax, Axes) or ax.name != "rectilinear":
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
    history = pictured(story.history, look.image_shape)
    if look.panels is not None:
        return make_panels(look.panels, history)
    return make_panels(["boundary"] if alone else default_panels(history, runs)[:most], history)


def _paired(story: Story, look: Look, given: Any) -> Placed:
    if not isinstance(given, Mapping):
        axes = _listed(given)
        panels = _panels(story, look, 1 if len(axes) > 2 else 2, len(axes))
        if len(panels) != len(axes):
            raise ValueError(f"there are {len(panels)} panels for {len(axes)} axes")
        return list(zip(panels, axes))
    if look.panels is None:
        history = pictured(story.history, look.image_shape)
        return list(zip(make_panels(list(given), history), given.values()))
    panels = _panels(story, look, 1)  # the mapping may hold the user's other axes too
    for panel in panels:
        if panel.name not in given:
            raise ValueError(f"ax has no axes for the {panel.name} panel")
    return [(panel, given[panel.name]) for panel in panels]


def _listed(axes: Any) -> list[Any]:
    if isinstance(axes, np.ndarray):
        return list(axes.flat)
    return list(axes) if isinstance(axes, list | tuple) else [axes]
