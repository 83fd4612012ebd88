"""A plot's limits, ticks, labels and margins. Whatever the user has set is kept."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.ticker import AutoLocator, FixedLocator, FuncFormatter, ScalarFormatter

from ..basics.arrays import Floats
from ..drawing import glyphs, ticks
from ..drawing.artists import Pen
from ..drawing.layout import Box
from ..drawing.paths import segments
from ..drawing.regions import Bounds
from ..drawing.surface import SMALLEST, cached
from .view import View


class _Chosen(FixedLocator):
    """Ticks that are ours to choose again."""


class _Named(FuncFormatter):
    """Labels that are ours to choose again."""


def even(low: Floats, high: Floats) -> Callable[[Box], Bounds]:
    """Limits that hold these corners, on equal scales."""

    def limits(box: Box) -> Bounds:
        size = np.array([box.width, box.height])
        centre, half = (low + high) / 2, ((high - low) / size).max() * size / 2
        return (*(centre - half).tolist(), *(centre + half).tolist())

    return limits


def frame(
    view: View,
    limits: Callable[[Box], Bounds],
    names: Sequence[str],
    *,
    top: float,
    right: float,
    gap: float = 0,
    shapes: tuple[float, float] = (0.01, 100),
    x: dict[str, Any] | None = None,
    y: dict[str, Any] | None = None,
) -> Bounds:
    """Place the axes and fix its limits, which may depend on its shape.

    Its width over its height stays within `shapes`. `x` and `y` are keywords of `ticks.choose`,
    or hold `named`, a label for each place that may have a tick, the most wanted first.
    """
    ax, k, margin = view.ax, view.scale, 0.0
    whole, bare = view.place(), view.look.hides("ticks")
    # In a small place the numbers and the names give way to the plot. A chart may be flatter.
    room = min(whole.width, whole.height * (1.5 if top > 2 else 1)) / k if view.slot else 999
    if bare or room < 130:
        bare, x, y, names = True, {"share": 0}, {"share": 0}, ["", ""]
    elif room < 215 and not (y or {}).get("powers"):
        names = ["", ""]
    named = [bool(name or _own_label(view, which)) for which, name in zip("xy", names)]
    for _ in range(3):  # the margin sets the shape, which sets the ticks, which set the margin
        sides = [margin + (gap + 22 * named[1]) * k, right * k]
        above, below = top * k, (24 * (not bare) + 21 * named[0]) * k
        box = view.place(sides[0], above, sides[1], below)
        wide = max(0, box.width - shapes[1] * box.height)
        tall = max(0, box.height - box.width / shapes[0])
        if wide or tall:
            box = view.place(sides[0] + wide / 2, above, sides[1] + wide / 2, below + tall)
        left, bottom, right_end, top_end = limits(box)
        _set_axis(view, "y", (bottom, top_end), names[1], y or {})
        labels = ax.yaxis.get_major_formatter().format_ticks([*ax.yaxis.get_major_locator()()])
        needed = max((view.width(label, SMALLEST) for label in labels), default=-8 * k) + 8 * k
        if needed <= margin:
            break
        margin = needed
    _set_axis(view, "x", (left, right_end), names[0], x or {})
    linear = ax.get_xscale() == ax.get_yscale() == "linear"
    view.data = cached(ax.transLimits, ax.transAxes) if linear else ax.transData
    (left, right_end), (bottom, top_end) = (
        map(float, ends) for ends in (ax.get_xlim(), ax.get_ylim())
    )
    return left, bottom, right_end, top_end


def rule_levels(view: View, left: float, right: float) -> None:
    """A faint line across at each tick of the vertical axis."""
    rules = [((left, level), (right, level)) for level in view.ax.yaxis.get_major_locator()()]
    view.shape(Pen(view.theme.grid, 1, crisp=True), moves=False).path = segments(rules)


def _own_label(view: View, which: str) -> bool:
    return getattr(view.ax, f"get_{which}label")() != view.names[which]


def _spaced(
    named: dict[float, str], low: float, high: float, length: float, room: Callable[[str], float]
) -> list[tuple[float, str]]:
    """Those of the ticks that are in view, and clear of the ones before."""
    kept: list[tuple[float, str]] = []
    for value, label in named.items():
        gaps = (abs(value - at) / (high - low) * length - room(text) / 2 for at, text in kept)
        if low <= value <= high and all(gap >= room(label) / 2 for gap in gaps):
            kept.append((value, label))
    return sorted(kept)


def _set_axis(
    view: View, which: str, usual: tuple[float, float], name: str, kind: dict[str, Any]
) -> None:
    axis, k = getattr(view.ax, f"{which}axis"), view.scale
    ends = [a if b is None else b for a, b in zip(usual, view.limits.get(which, (None, None)))]
    if axis.get_scale() == "log":  # which has no place for a chart's 0
        ends = [end if end > 0 else max(ends) / 1000 for end in ends]
    getattr(view.ax, f"set_{which}lim")(ends)
    length = view.box.width if which == "x" else view.box.height
    if type(axis.get_major_locator()) in (AutoLocator, _Chosen):

        def room(label: str) -> float:
            return view.width(label, SMALLEST) + 22 * k if which == "x" else 30 * k

        def fits(value: float, label: str) -> bool:  # one at either end must not stick out
            at = (value - ends[0]) / (ends[1] - ends[0]) * length
            if which == "y":
                return not view.slot or at + 7 * k <= length - view.outer.top
            free = min(at - view.outer.left, view.outer.right - at) + 6
            return not view.slot or view.width(label, SMALLEST) / 2 <= free

        if "named" in kind:
            chosen = _spaced(kind["named"], min(ends), max(ends), length, room)
        else:
            chosen = list(zip(*ticks.choose(min(ends), max(ends), length, room, **kind)))
        axis.set_major_locator(_Chosen([value for value, label in chosen if fits(value, label)]))
    formatter = type(axis.get_major_formatter())
    if "named" in kind and formatter in (ScalarFormatter, _Named, ticks.Exact):
        axis.set_major_formatter(_Named(lambda value, _: kind["named"].get(value, "")))
    elif formatter is ScalarFormatter:
        axis.set_major_formatter(ticks.Exact(kind.get("powers", False)))
    if name and not _own_label(view, which):
        face = view.sheet.face
        name, font = glyphs.fit(
            face.clean(name),
            face.font(SMALLEST * k * 4),
            4 * length,
            1,
        )
        axis.set_label_text(name, family=face.families, parse_math=face.math, usetex=False)
        if view.slot:
            axis.label.set_fontsize(view.sheet.points(font.size / 4))
        view.names[which] = name
