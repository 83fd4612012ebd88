"""Artists that cost little to redraw: they hand their data straight to the renderer."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, cast

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Bbox, BboxBase, Transform

from ..basics.arrays import Floats, Ints
from . import glyphs
from .fonts import Typeface

# Lengths are in units: a hundredth of an inch, and so a pixel of a 960×540 frame.
POINTS_PER_UNIT = 0.72

type Area = tuple[int, int, int, int]  # left, bottom, right and top, in pixels


class Pen(NamedTuple):
    """How to fill and stroke a path."""

    stroke: str | None = None
    width: float = 0.0
    fill: str | None = None
    dashes: tuple[float, ...] = ()
    alpha: float = 1.0
    crisp: bool = False  # snap to whole pixels, for rules and boxes


class Symbol(NamedTuple):
    """A matplotlib marker, its size and its pen."""

    marker: str
    size: float
    pen: Pen


class Painted(Artist):
    """A light artist. It can tell whether it has changed, and where, so it is seldom redrawn."""

    def __init__(self, transform: Transform, clip: BboxBase | None) -> None:
        super().__init__()
        self.set_transform(transform)
        self.set_in_layout(False)
        self.clip = clip
        self._contexts: dict[Pen, tuple[GraphicsContextBase, Any]] = {}

    def look(self) -> tuple[Any, ...] | None:
        """All that decides how it is drawn in its place; None while it draws nothing."""
        raise NotImplementedError

    def area(self, dpi: float) -> Area | None:
        """Where it may paint just now, if that is less than all of its clip."""
        return None

    def context(self, renderer: RendererBase, pen: Pen) -> tuple[GraphicsContextBase, Any]:
        """The graphics context and the fill for a pen."""
        # Agg's contexts are plain data. A vector backend's are a stack, and must be fresh.
        reusable = isinstance(renderer, RendererAgg)
        if reusable and (known := self._contexts.get(pen)):
            return known
        gc = renderer.new_gc()
        gc.set_foreground(to_rgba(pen.stroke or pen.fill or "black", pen.alpha))
        gc.set_linewidth(pen.width * POINTS_PER_UNIT if pen.stroke else 0)
        gc.set_dashes(0, [length * POINTS_PER_UNIT for length in pen.dashes] or None)
        gc.set_capstyle("butt" if pen.dashes or pen.crisp else "round")
        gc.set_snap(pen.crisp)
        gc.set_clip_rectangle(cast(Bbox, self.clip))
        context = gc, to_rgba(pen.fill, pen.alpha) if pen.fill else None
        if reusable:
            self._contexts[pen] = context
        return context


class Group(Artist):
    """Artists that are drawn in order."""

    def __init__(self, *parts: Artist) -> None:
        super().__init__()
        self.parts = list(parts)

    def get_children(self) -> list[Artist]:
        return self.parts

    def draw(self, renderer: RendererBase) -> None:
        for part in self.parts if self.get_visible() else ():
            part.draw(renderer)


def looks(artists: Iterable[Artist], seen: bool = True) -> Iterator[tuple[Artist, object]]:
    """Each artist, or each part of a group, with its look: None if it is hidden.

    Of matplotlib's own artists we cannot know, so theirs is like no other.
    """
    for artist in artists:
        visible = seen and artist.get_visible()
        if isinstance(artist, Painted):
            yield artist, artist.look() if visible else None
        elif isinstance(artist, Group):
            yield from looks(artist.parts, visible)
        else:
            yield artist, object() if visible else None


class Shape(Painted):
    """A path, or nothing while `path` is None."""

    def __init__(self, pen: Pen, transform: Transform, clip: BboxBase | None = None) -> None:
        super().__init__(transform, clip)
        self.pen = pen
        self.path: Path | None = None

    def look(self) -> tuple[Any, ...] | None:
        if (path := self.path) is None:
            return None
        return self.pen, as_bytes(path.vertices), as_bytes(path.codes)

    def draw(self, renderer: RendererBase) -> None:
        if self.path is not None and self.get_visible():
            gc, fill = self.context(renderer, self.pen)
            renderer.draw_path(gc, self.path, self.get_transform(), fill)
            gc.restore()


class Marks(Painted):
    """Points, each drawn as `symbols[kind]`, or hidden where its kind is -1."""

    def __init__(
        self, symbols: Sequence[Symbol], transform: Transform, clip: BboxBase | None = None
    ) -> None:
        super().__init__(transform, clip)
        self.symbols = symbols
        self.points: Floats = np.empty((0, 2))
        self.kinds: Ints | None = None  # None draws every point as the first symbol

    def look(self) -> tuple[Any, ...] | None:
        return (as_bytes(self.points), as_bytes(self.kinds)) if len(self.points) else None

    def draw(self, renderer: RendererBase) -> None:
        if not (len(self.points) and self.get_visible()):
            return
        scale = cast(float, renderer.points_to_pixels(POINTS_PER_UNIT))
        for kind, points in self._batches():
            marker, size, pen = self.symbols[kind]
            gc, fill = self.context(renderer, pen)
            outline, sizing = _outline_of(marker, size * scale)
            renderer.draw_markers(gc, outline, sizing, Path(points), self.get_transform(), fill)
            gc.restore()

    def _batches(self) -> Iterable[tuple[int, Floats]]:
        """One kind after another."""
        if self.kinds is None:
            return [(0, self.points)]
        kinds = sorted(set(self.kinds.tolist()) - {-1})
        return ((kind, self.points.compress(self.kinds == kind, axis=0)) for kind in kinds)


@lru_cache(maxsize=256)
def _outline_of(marker: str, pixels: float) -> tuple[Path, Transform]:
    """A marker's path, and the scaling that makes all shapes look alike in size."""
    style = MarkerStyle(marker)
    even_area = {"s": 0.88, "D": 0.82, "^": 1.12, "v": 1.12, "P": 1.15, "X": 1.15}.get(marker, 1)
    return style.get_path(), Affine2D(style.get_transform().get_matrix()).scale(pixels * even_area)


class Label(Painted):
    """One line of plain text that stays within `room`: it shrinks to `least`, then shortens.

    `at` is a point on the baseline, and `align` says which: 0 left, 0.5 centre, 1 right.
    """

    def __init__(
        self,
        face: Typeface,
        transform: Transform,
        at: tuple[float, float],
        size: float,
        colour: str,
        room: float,
        *,
        text: str = "",
        align: float = 0,
        bold: bool = False,
        least: float = 0,
        zoom: float = 1,
    ) -> None:
        super().__init__(transform, None)
        self.face, self.at, self.size, self.colour = face, at, size, colour
        self.room, self.text, self.align, self.bold = room, text, align, bold
        self.least, self.zoom = least, zoom
        self._last: tuple[Any, Any] = (None, None)

    def get_text(self) -> str:
        """The text, as for matplotlib's own."""
        return self.text

    def look(self) -> tuple[Any, ...] | None:
        look = self.text, self.at, self.size, self.colour, self.room, self.align, self.bold
        return look if self.text else None

    def area(self, dpi: float) -> Area:
        image, x, y = self._placed(dpi)
        return x, y, x + image.shape[1], y + len(image)

    def draw(self, renderer: RendererBase) -> None:
        if not (self.text and self.get_visible()):
            return
        if isinstance(renderer, RendererAgg):
            image, x, y = self._placed(renderer.dpi)
            renderer.draw_image(self.context(renderer, _PLAIN)[0], x, y, image)
            return
        text, font = self.fitted(_FINE_DPI)
        real = Text(*self.at, text, color=self.colour, parse_math=self.face.math, usetex=False)
        real.set(
            figure=self.figure,
            transform=self.get_transform(),
            font=font.properties(font.size * 72 / _FINE_DPI),
        )
        real.set_horizontalalignment({0: "left", 0.5: "center", 1: "right"}[self.align])  # type: ignore[arg-type]
        real.draw(renderer)

    def get_window_extent(self, renderer: RendererBase | None = None) -> Bbox:
        """The box round the ink."""
        assert self.figure
        image, x, y = self._placed(self.figure.dpi)
        inked = np.flatnonzero(image[..., 3].any(axis=0)).tolist()
        if not inked:
            return Bbox.null()
        return Bbox.from_extents(x + inked[0], y, x + inked[-1] + 1, y + len(image))

    def fitted(self, dpi: float) -> tuple[str, glyphs.Font]:
        """The text and the font in which it fits."""
        text, smallest = self.face.clean(self.text), self.least / self.size
        # Widths are not quite in proportion to the dpi, so the layout's own decides the words.
        for zoom in dict.fromkeys([self.zoom, dpi / 100]):
            font = self.face.font(max(1, self.size * zoom), self.bold)
            text, font = glyphs.fit(text, font, self.room * zoom, smallest)
            smallest *= 0.7
        return text, font

    def _placed(self, dpi: float) -> tuple[Any, int, int]:
        key = (self.text, self.colour, self.size, self.room, self.bold, dpi)
        if key != self._last[0]:
            text, font = self.fitted(dpi)
            self._last = key, (*glyphs.picture(text, font, self.colour), glyphs.width(text, font))
        image, left, bottom, width = self._last[1]
        (a, _, c), (_, e, f), _ = self.get_transform().get_matrix().tolist()
        x, y = a * self.at[0] + c, e * self.at[1] + f
        return image, round(x - self.align * width) + left, round(y) + bottom


_PLAIN = Pen()
_FINE_DPI = 400  # measures for vector output, where whole pixels mean nothing


def as_bytes(array: Any) -> bytes | None:
    """An array as part of a look."""
    return None if array is None else array.tobytes()
