"""Fast frames: draw what stands still once, and on it only what moves."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import Bbox
from numpy.typing import NDArray


class Camera:
    """Gives the pixels of a full `Figure.draw`, because it keeps that order of artists."""

    def __init__(
        self,
        figure: Figure,
        moving: Collection[Artist],
        pose: Callable[[int], object],
        size: tuple[int, int],
    ) -> None:
        self._figure, self._pose = figure, pose
        self._dpi = float(max(size / figure.get_size_inches()))
        self._renderer = RendererAgg(*size, self._dpi)
        self._front = _front(figure, set(moving))
        was_animated = [artist.get_animated() for artist in self._front]
        try:
            for artist in self._front:
                artist.set_animated(True)  # which `Figure.draw` skips
            with self._zoomed():
                figure.draw(self._renderer)
        finally:
            for artist, animated in zip(self._front, was_animated):
                artist.set_animated(animated)
        self._backdrop = self._renderer.copy_from_bbox(Bbox.from_bounds(0, 0, *size))
        self._pixels = np.asarray(self._renderer.buffer_rgba())

    def __call__(self, frame: int) -> NDArray[np.uint8]:
        """A frame's RGBA pixels, valid until the next call."""
        self._pose(frame)
        self._renderer.restore_region(self._backdrop)
        with self._zoomed():
            for artist in self._front:
                artist.draw(self._renderer)
        return self._pixels

    @contextmanager
    def _zoomed(self) -> Iterator[None]:
        usual = self._figure.dpi
        self._figure.dpi = self._dpi
        try:
            yield
        finally:
            self._figure.dpi = usual


def _front(figure: Figure, moving: set[Artist]) -> list[Artist]:
    """The moving artists and all that lies over them, such as a user's notes, in drawing order."""
    front: list[Artist] = []
    for child in _layers(figure):
        layers = _layers(child) if isinstance(child, Axes) and child not in moving else []
        first = next((k for k, artist in enumerate(layers) if artist in moving), None)
        if first is not None:
            front += layers[first:] if child.get_visible() else []
        elif front or child in moving:
            front.append(child)
    return [artist for artist in front if artist in moving or not _blank(artist)]


def _layers(parent: Figure | Axes) -> list[Artist]:
    undrawn: list[Artist] = [parent.patch]
    if isinstance(parent, Axes):
        if not parent.axison:
            undrawn += [parent.xaxis, parent.yaxis]
        if not (parent.axison and parent.get_frame_on()):
            undrawn += parent.spines.values()
    children = [child for child in parent.get_children() if child not in undrawn]
    return sorted(children, key=Artist.get_zorder)


def _blank(artist: Artist) -> bool:
    return not artist.get_visible() or (type(artist) is Text and not artist.get_text())
