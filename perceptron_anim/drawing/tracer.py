"""The camera's frames as SVG elements: the same artists, in the same order."""

from collections.abc import Callable, Collection
from functools import lru_cache
from typing import Any

from matplotlib.artist import Artist
from matplotlib.figure import Figure

from ..basics.vectors import FINE, Define, Elements, Traced
from . import glyphs
from .artists import Label, looks
from .camera import Camera
from .plotter import Plotter

_properties = lru_cache(maxsize=64)(glyphs.Font.properties)


class Tracer:
    """Gives each artist's elements apart, so that one can be followed from frame to frame."""

    def __init__(
        self,
        figure: Figure,
        moving: Collection[Artist],
        pose: Callable[[int], object],
        size: tuple[int, int],
        define: Define,
    ) -> None:
        self._camera = Camera(figure, moving, pose, size)
        self._plotter = Plotter(size, self._camera.dpi, define)
        labels: list[Any] = figure.findobj(lambda artist: type(artist) is Label)
        try:
            for label in labels:  # left to itself, it would measure its text for print
                label.draw = lambda renderer, label=label: self._letter(label)
            self._camera.draw_backdrop(self._plotter)
        finally:
            for label in labels:
                vars(label).pop("draw", None)
        self._backdrop = self._plotter.take()
        self._known: dict[Artist, tuple[Any, Elements]] = {}

    def __call__(self, frame: int) -> Traced:
        """The elements of each artist, by its place in the order of painting."""
        traced: dict[tuple[int, ...], Elements] = {(-1,): self._backdrop}
        earlier, self._known = self._known, {}
        with self._camera.posed(frame) as front:
            for k, layer in enumerate(front):
                for j, (artist, look) in enumerate(looks([layer])):
                    known = earlier.get(artist)
                    if not known or known[0] != look:
                        known = look, self._trace(artist) if look else {}
                    self._known[artist], traced[k, j] = known, known[1]
        return traced

    def _trace(self, artist: Artist) -> Elements:
        if type(artist) is Label:
            self._letter(artist)
        else:
            artist.draw(self._plotter)
        return self._plotter.take()

    def _letter(self, label: Label) -> None:
        """Words and digits apart, as they are pasted in pixels, so that only what changes costs."""
        if not (label.text and label.get_visible()):
            return
        text, font = label.fitted(self._plotter.dpi)
        x, y = label.get_transform().transform(label.at).tolist()
        x, y = round(x - label.align * glyphs.width(text, font)), self._plotter.height - round(y)
        style = {"y": str(y * FINE), "fill": label.colour}
        words = {}
        for k, piece in enumerate(glyphs.pieces(text, font)):
            width, math = glyphs.advance(piece, font), glyphs.is_formula(piece, font)
            word = self._plotter.word(piece, _properties(font), font.size, width, math, 0)
            words[k] = {"href": word, "x": str(x * FINE), **style}
            x += width
        self._plotter.add("use", "", words)
