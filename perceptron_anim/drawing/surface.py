"""Somewhere to draw: a figure's lettering, and layers of light artists that can be redone."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from matplotlib.transforms import (
    Affine2D,
    Bbox,
    BboxBase,
    CompositeAffine2D,
    ScaledTranslation,
    Transform,
)

from . import glyphs
from .artists import POINTS_PER_UNIT, Group, Label, Marks, Pen, Shape, Symbol
from .fonts import Typeface
from .layout import Box
from .theme import Theme

SMALLEST = 16  # text that can be read from the back of a room


@dataclass(frozen=True)
class Sheet:
    """A figure, and the look of all that is drawn on it. A unit is a hundredth of an inch."""

    figure: Figure
    theme: Theme
    face: Typeface
    zoom: float  # pixels in a unit, at the figure's own dpi

    @property
    def box(self) -> Box:
        """The whole figure."""
        return Box(0, 0, *(100 * self.figure.get_size_inches()).tolist())

    def points(self, size: float) -> float:
        """A size of text in matplotlib's points, never so small that FreeType refuses it."""
        return max(1, max(size, 1.5 / self.zoom) * POINTS_PER_UNIT)

    def width(self, text: str, size: float, bold: bool = False) -> float:
        """How wide a label would be."""
        font = self.face.font(max(1, size * self.zoom), bold)
        return glyphs.width(self.face.clean(text[:300]), font) / self.zoom


class Layer(Group):
    """Artists that matplotlib sees as one, so that they can be replaced even as it draws."""

    def __init__(self, parent: Axes | Figure, zorder: float) -> None:
        super().__init__()
        self.set_zorder(zorder)
        parent.add_artist(self)
        self.set_clip_on(False)  # each part has its own clip

    def get_window_extent(self, renderer: RendererBase | None = None) -> Bbox:
        """The box round its text, so that a layout engine makes room for a heading."""
        labels = (part for part in self.parts if isinstance(part, Label) and part.text)
        return Bbox.union([label.get_window_extent() for label in labels] or [Bbox.null()])


class Surface:
    """Draws in an axes or a figure, in units from its top left, under whatever a user adds."""

    def __init__(self, sheet: Sheet, parent: Axes | Figure) -> None:
        self.sheet, self.theme, self.scale = sheet, sheet.theme, 1.0
        inside = isinstance(parent, Axes)
        self.still, self.moving = (Layer(parent, z) for z in ((0.6, 0.7) if inside else (-1, 0.5)))
        corner: Any = parent.transAxes if isinstance(parent, Axes) else parent.transFigure
        inches = cached(Affine2D().scale(0.01, -0.01), sheet.figure.dpi_scale_trans)
        self.units = self.data = cached(inches, ScaledTranslation(0, 1, corner))
        self.clip: BboxBase | None = parent.bbox if inside else None

    def clear(self) -> None:
        """Take away all that was drawn."""
        self.still.parts, self.moving.parts = [], []

    def add[Kind: Artist](self, artist: Kind, *, moves: bool = True) -> Kind:
        """Add an artist over the ones before it. Those that never move are under all that do."""
        artist.set_figure(self.sheet.figure)
        (self.moving if moves else self.still).parts.append(artist)
        return artist

    def shape(self, pen: Pen, *, units: bool = False, moves: bool = True) -> Shape:
        """A shape in data coordinates, or in units."""
        return self.add(Shape(pen, self.units if units else self.data, self.clip), moves=moves)

    def marks(self, symbols: list[Symbol], *, units: bool = False, moves: bool = True) -> Marks:
        """Markers in data coordinates, or in units."""
        return self.add(Marks(symbols, self.units if units else self.data, self.clip), moves=moves)

    def label(
        self, x: float, y: float, size: float, colour: str, room: float, **more: Any
    ) -> Label:
        """A label at a place in units. One that is given its `text` here never moves."""
        label = Label(
            self.sheet.face,
            self.units,
            (x, y),
            size * self.scale,
            colour,
            room,
            least=min(size, SMALLEST) * self.scale,
            zoom=self.sheet.zoom,
            **more,
        )
        return self.add(label, moves="text" not in more)

    def say_one_of(self, label: Label, ways: Iterable[str]) -> None:
        """Give a label the first text that fits it whole; the last if none does."""
        label.text = ""
        for label.text in ways:
            # Most fit at full size, and are then measured only once.
            sizes = label.size, label.least
            if any(self.sheet.width(label.text, size) <= label.room for size in sizes):
                return

    def width(self, text: str, size: float, bold: bool = False) -> float:
        """How wide a label would be."""
        return self.sheet.width(text, size * self.scale, bold)


def cached(first: Any, second: Any) -> Transform:
    """`first + second`, which would work out its matrix again on every draw."""
    return CompositeAffine2D(first, second)
