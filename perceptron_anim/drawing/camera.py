"""Fast frames: draw what stands still once, and on it only what moves."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure, FigureBase
from matplotlib.text import Text
from numpy.typing import NDArray

from .canvas import Canvas


class Cue(Artist):
    """Calls a function whenever its figure has been laid out and is about to be drawn."""

    def __init__(self, call: Callable[[], None]) -> None:
        super().__init__()
        self.call = call
        self.owner: object = None  # lives as long as the figure does
        self.set(zorder=-np.inf, in_layout=False)

    def draw(self, renderer: RendererBase) -> None:
        self.call()


class Camera:
    """Gives the pixels of a full `Figure.draw`, because it keeps that order of artists."""

    def __init__(
        self,
        figure: Figure,
        moving: Collection[Artist],
        pose: Callable[[int], object],
        size: tuple[int, int],
    ) -> None:
        self._figure, self._pose, self.dpi = figure, pose, figure.dpi
        if np.abs(np.subtract(figure.bbox.size, size)).max() >= 1:
            self.dpi = float(max(size / figure.get_size_inches()))
        self._renderer = RendererAgg(*size, self.dpi)
        with self._zoomed():
            for _ in range(2 * bool(figure.get_layout_engine())):  # headings and layout settle
                figure.draw(self._renderer)
            self._renderer.clear()
            self._front = list(self._over(figure, set(moving), []))
        self.draw_backdrop(self._renderer)
        self._canvas = Canvas(self._renderer)

    def __call__(self, frame: int) -> NDArray[np.uint8]:
        """A frame's RGBA pixels, valid until the next call."""
        with self.posed(frame) as front:
            return self._canvas.retouch(front)

    def draw_backdrop(self, renderer: RendererBase) -> None:
        """Draw what stands still and lies under all that moves."""
        was_animated = [artist.get_animated() for artist in self._front]
        try:
            for artist in self._front:
                artist.set_animated(True)  # which `Figure.draw` skips
            with self._zoomed():
                self._figure.draw(renderer)
        finally:
            for artist, animated in zip(self._front, was_animated):
                artist.set_animated(animated)

    @contextmanager
    def posed(self, frame: int) -> Iterator[list[Artist]]:
        """The artists to draw over the backdrop, in order, to make this frame."""
        self._pose(frame)
        with self._zoomed():
            yield self._front

    @contextmanager
    def _zoomed(self) -> Iterator[None]:
        usual = self._figure.dpi
        self._figure.dpi = self.dpi
        try:
            yield
        finally:
            self._figure.dpi = usual

    def _over(self, parent: Any, moving: set[Artist], busy: list[Any]) -> Iterator[Artist]:
        """The moving artists and all that lies over them, such as a user's notes, in order."""
        for child in _layers(parent):
            if child in moving:
                busy.append((child if isinstance(child, Axes) else parent).bbox)
                yield child
            elif isinstance(child, Axes | FigureBase) and not moving.isdisjoint(_inside(child)):
                yield from self._over(child, moving, busy)
            elif busy and not (type(child) is Text and not child.get_text()):
                box = child.get_tightbbox(self._renderer)
                if box is None or not np.isfinite(box.extents).all():  # it does not say where it is
                    box = parent.bbox
                if any(box.padded(2).overlaps(other) for other in busy):
                    busy.append(box)
                    yield child


def _inside(parent: Axes | FigureBase) -> Iterator[Artist]:
    for child in parent.get_children():
        yield child
        if isinstance(child, Axes | FigureBase):
            yield from _inside(child)


def _layers(parent: Any) -> list[Artist]:
    """The children that get drawn, from the back."""
    undrawn: list[Artist] = [parent.patch]
    if isinstance(parent, Axes):
        if not parent.axison:
            undrawn += [parent.xaxis, parent.yaxis]
        if not (parent.axison and parent.get_frame_on()):
            undrawn += parent.spines.values()
    children = [c for c in parent.get_children() if c not in undrawn and c.get_visible()]
    return sorted(children, key=Artist.get_zorder)
