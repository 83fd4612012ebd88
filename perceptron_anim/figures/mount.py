"""A panel in its axes, built again whenever their size, limits or ticks have changed."""

from typing import Any

from matplotlib.artist import Artist
from matplotlib.lines import Line2D

from ..drawing.artists import POINTS_PER_UNIT, Pen, Symbol
from ..drawing.layout import Box
from ..drawing.style import own_settings
from ..drawing.surface import SMALLEST
from ..drawing.theme import mix
from ..panels.panel import BuiltIn, Panel, is_solid, least_size
from ..panels.view import View

_SET_IN = 0.87  # in a user's figure, the size of matplotlib's own 10-point text


class Mount:
    """A user's own panel is built once: its artists follow the axes by themselves."""

    def __init__(self, panel: Panel, view: View) -> None:
        if is_solid(panel) and view.ax.name != "3d":
            view = _made_solid(view)
        self.panel, self.view, ax = panel, view, view.ax
        self.moving: list[Artist] = []
        self.legend = [
            (text, Pen(key, 2.4) if isinstance(key, str) else key)
            for text, key in panel.legend(view)
        ]
        if panel.name == "boundary":
            chosen = {"x": view.look.xlim, "y": view.look.ylim}
            view.limits = {which: ends for which, ends in chosen.items() if ends is not None}
        for which in "xy":
            if not getattr(ax, f"get_autoscale{which}_on")():
                view.limits.setdefault(which, getattr(ax, f"get_{which}lim")())
        for text, key in self.legend:
            ax.add_artist(_handle(text, key))
        ax.set_axisbelow(True)  # or every tick would be drawn again in every frame
        self._built: dict[str, Any] = {}

    def move_to(self, slot: Box, scale: float) -> None:
        """Take a part of the package's own figure, and the style of its axes."""
        view, points = self.view, scale * POINTS_PER_UNIT
        view.slot, view.scale = slot, scale
        pad = 0 if is_solid(self.panel) else 6 * points
        view.ax.tick_params(labelsize=view.sheet.points(SMALLEST * scale), pad=pad)
        view.ax.xaxis.labelpad = view.ax.yaxis.labelpad = 3 * points
        self.refit(placed=True)

    def refit(self, *, placed: bool = False) -> bool:
        """Build the panel for the axes as they are now, and say whether that was needed."""
        view, now = self.view, self._state()
        if view.moving.axes is None or (now == self._built and not placed):  # cleared, or as it was
            return False
        for which in "xy":
            if self._built.get(which, now[which]) != now[which]:
                view.limits[which] = now[which]
        if not placed and self._built.get("position") != now["position"]:
            view.slot = None  # the user has moved it
        if view.slot is None:
            box = view.place()
            view.scale = view.look.text_scale * max(
                0.6, _SET_IN * box.scale_for(least_size(self.panel))
            )
        view.clear()
        if isinstance(self.panel, BuiltIn):
            self.panel.build(view.ax, view)
            self.moving = [view.moving]
        else:
            self._build_own()
        for axis in (view.ax.xaxis, view.ax.yaxis):
            axis.get_major_ticks(1)  # later ticks copy the first, so make it while this style holds
        self._built = self._state()
        return True

    def _build_own(self) -> None:
        view, k = self.view, self.view.scale
        solid, whole = is_solid(self.panel), view.place()
        if solid:  # 3-D axes make themselves square, and their labels reach outside
            side = max(1, min(whole.width - 90 * k, whole.height - 62 * k))
            left = max(0, (whole.width - side) / 2 - 20 * k)
            view.place(left, 26 * k, whole.width - side - left, whole.height - side - 26 * k)
        else:
            view.place(48 * k, 32 * k, 10 * k, 40 * k)
        view.heading(self.panel.heading)
        if not self._built:
            moving = self.panel.build(view.ax, view)
            # Only the axes as a whole can project its artists and sort them by depth.
            self.moving = [view.ax] if moving is None or solid else list(moving)

    def _state(self) -> dict[str, Any]:
        ax, axes = self.view.ax, (self.view.ax.xaxis, self.view.ax.yaxis)
        size = [round(side / self.view.sheet.figure.dpi, 2) for side in ax.bbox.size]
        state = {"size": size, "position": ax.get_position().bounds, "x": None, "y": None}
        if not isinstance(self.panel, BuiltIn):
            return state
        marks = [(a.get_major_locator(), a.get_label_text(), a.get_scale()) for a in axes]
        return state | {"x": ax.get_xlim(), "y": ax.get_ylim(), "rest": (marks, self.view.titled)}


def _made_solid(view: View) -> View:
    """The same view with 3-D axes, in the theme's colours, in place of the page's flat ones."""
    sheet, theme = view.sheet, view.theme
    view.ax.remove()
    style = {
        f"axes3d.{which}axis.panecolor": mix(theme.background, theme.grid, 0.4) for which in "xyz"
    }
    style |= dict.fromkeys(
        ["xtick.color", "ytick.color", "axes.labelcolor", "axes.edgecolor"], theme.muted
    )
    style |= {"axes.facecolor": "none", "grid.color": theme.grid, "text.color": theme.ink}
    lettering = {"font.family": list(sheet.face.families), "font.size": sheet.points(SMALLEST)}
    with own_settings({**style, **lettering}):
        ax: Any = sheet.figure.add_axes((0, 0, 1, 1), projection="3d")
        ax.locator_params(nbins=3)
    return View(sheet, ax, view.story, view.peers, view.look, view.neighbours)


def _handle(text: str, key: Pen | Symbol) -> Line2D:
    """An empty line that gives `ax.legend()` an entry."""
    line = Line2D([], [], label=text, zorder=0, in_layout=False)
    if isinstance(key, Pen):
        width, dashes = key.width * POINTS_PER_UNIT, [d / key.width for d in key.dashes]
        line.set(color=key.stroke, alpha=key.alpha, lw=width, ls=(0, dashes) if dashes else "-")
        return line
    marker, size, pen = key
    line.set(ls="none", marker=marker, ms=size * POINTS_PER_UNIT, mew=pen.width * POINTS_PER_UNIT)
    line.set(mfc=pen.fill or "none", mec=pen.stroke or "none")
    return line
