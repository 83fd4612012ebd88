"""A plot's limits, ticks, labels and margins. Whatever the user has set is kept."""

from collections.abc import Callable, Sequence
from typing import Any

from matplotlib.ticker import AutoLocator, FixedLocator, ScalarFormatter

from ..drawing import glyphs, ticks
from ..drawing.layout import Box
from ..drawing.regions import Bounds
from ..drawing.surface import cached
from .view import View

TICK_SIZE = 14


class _Chosen(FixedLocator):
    """Ticks that are ours to choose again."""


def frame(
    view: View,
    limits: Callable[[Box], Bounds],
    names: Sequence[str],
    *,
    top: float,
    right: float,
    gap: float = 0,
    widest: float = float("inf"),
    x: dict[str, Any] | None = None,
    y: dict[str, Any] | None = None,
) -> Bounds:
    """Place the axes and fix its limits, which may depend on its shape.

    It is at most `widest` times as wide as high. `x` and `y` are keywords of `ticks.choose`.
    """
    ax, k, margin = view.ax, view.scale, 0.0
    named = [bool(name or _own_label(view, which)) for which, name in zip("xy", names)]
    for _ in range(3):  # the margin sets the shape, which sets the ticks, which set the margin
        sides = [margin + (gap + 22 * named[1]) * k, right * k]
        above, below = top * k, (22 + 20 * named[0]) * k
        box = view.place(sides[0], above, sides[1], below)
        if (spare := (box.width - widest * box.height) / 2) > 0:
            box = view.place(sides[0] + spare, above, sides[1] + spare, below)
        left, bottom, right_end, top_end = limits(box)
        _set_axis(view, "y", (bottom, top_end), names[1], y or {})
        labels = ax.yaxis.get_major_formatter().format_ticks([*ax.yaxis.get_major_locator()()])
        needed = max((view.width(label, TICK_SIZE) for label in labels), default=0) + 8 * k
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


def _own_label(view: View, which: str) -> bool:
    return getattr(view.ax, f"get_{which}label")() != view.names[which]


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
            return view.width(label, TICK_SIZE) + 26 * k if which == "x" else 30 * k

        def fits(value: float, label: str) -> bool:  # one at either end must not stick out
            at = (value - ends[0]) / (ends[1] - ends[0]) * length
            free = min(at - view.outer.left, view.outer.right - at) + 6
            return which == "y" or not view.slot or view.width(label, TICK_SIZE) / 2 <= free

        chosen = zip(*ticks.choose(min(ends), max(ends), length, room, **kind))
        axis.set_major_locator(_Chosen([value for value, label in chosen if fits(value, label)]))
    if type(axis.get_major_formatter()) is ScalarFormatter:
        axis.set_major_formatter(ticks.Exact(kind.get("powers", False)))
    if name and not _own_label(view, which):
        face = view.sheet.face
        name, font = glyphs.fit(face.clean(name), face.font(14.5 * k * 4), 0.96 * length * 4)
        axis.set_label_text(name, family=face.families, parse_math=face.math, usetex=False)
        if view.slot:
            axis.label.set_fontsize(view.sheet.points(font.size / 4))
        view.names[which] = name
