"""What a panel is given: its run, its place in the frame, and tools to draw there."""

from dataclasses import dataclass, field
from typing import Any, TypeVar

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FixedLocator
from matplotlib.transforms import Affine2D, CompositeAffine2D, Transform

from ..drawing import glyphs, ticks
from ..drawing.artists import POINTS_PER_UNIT, Label, Marks, Pen, Shape, Symbol
from ..drawing.fonts import Typeface
from ..drawing.layout import Box
from ..drawing.theme import Theme
from ..narration.captions import Captions
from ..narration.story import Story
from ..run.history import History
from ..run.record import Run
from .look import Look

AnyArtist = TypeVar("AnyArtist", bound=Artist)
TICK_SIZE = 14


def _cached(first: Any, second: Any) -> Transform:
    """`first + second`, which would work out its matrix again on every draw."""
    return CompositeAffine2D(first, second)


class Sheet:
    """The whole frame: its figure, its measure in units, and its lettering."""

    def __init__(self, size: tuple[int, int], theme: Theme, face: Typeface) -> None:
        self.size, self.theme, self.face = size, theme, face
        # Every frame has the area of 960×540 units, so text and lines scale with it.
        self.zoom = (size[0] * size[1] / (960 * 540)) ** 0.5
        self.box = Box(0, 0, size[0] / self.zoom, size[1] / self.zoom)
        inches = (self.box.width / 100, self.box.height / 100)
        self.figure = Figure(inches, dpi=100 * self.zoom, facecolor=theme.background)
        from_top = Affine2D().scale(1 / self.box.width, -1 / self.box.height).translate(0, 1)
        self.units: Transform = _cached(from_top, self.figure.transFigure)
        self.moving: list[Artist] = []

    def label(
        self, x: float, y: float, size: float, colour: str, room: float, **more: Any
    ) -> Label:
        """A label, not yet added to anything."""
        return Label(self.face, self.units, (x, y), size, colour, room, **more)

    def points(self, size: float) -> float:
        """A size of text in matplotlib's points, never so small that FreeType refuses it."""
        return max(1, max(size, 1.5 / self.zoom) * POINTS_PER_UNIT)

    def add(self, artist: AnyArtist, *, moves: bool = False) -> AnyArtist:
        """Add an artist that belongs to no panel. Those that stand still go in the backdrop."""
        artist.set_zorder(0.5 if moves else -1)
        self.figure.add_artist(artist)
        self.moving += [artist] * moves
        return artist

    def width(self, text: str, size: float, bold: bool = False) -> float:
        """How wide a label would be."""
        font = glyphs.Font(self.face.families, max(1, size * self.zoom), bold)
        return glyphs.width(self.face.clean(text[:300]), font) / self.zoom


@dataclass
class View:
    """A panel's surroundings. `history`, `theme` and `rows` are for users' panels too."""

    sheet: Sheet
    story: Story
    peers: list[Story]  # every run in the frame, this one too
    look: Look
    neighbours: list[str]  # the names of all this run's panels
    ax: Axes
    box: Box
    scale: float  # of text and lines, below 1 in a tight box
    moving: list[Artist] = field(default_factory=list)

    @property
    def history(self) -> History:
        """The run."""
        return self.story.history

    @property
    def run(self) -> Run:
        return self.story.run

    @property
    def theme(self) -> Theme:
        """The theme, with a colour and a marker for each class."""
        return self.sheet.theme

    @property
    def rows(self) -> Any:
        """In order, every row of `history` that a moment will name, and a spread of the rest."""
        return self.story.rows

    @property
    def say(self) -> Captions:
        """The captions."""
        return self.story.say

    @property
    def data(self) -> Transform:
        """Data coordinates, on linear axes."""
        return _cached(self.ax.transLimits, self.ax.transAxes)

    def add(self, artist: AnyArtist, *, moves: bool = True, above: bool = False) -> AnyArtist:
        """Add an artist over the ones before it, and under whatever a user adds.

        One that never moves goes in the backdrop, unless it must be `above` moving ones.
        """
        artist.set_zorder(0.7 if moves or above else 0.6)
        self.ax.add_artist(artist)
        self.moving += [artist] * moves
        return artist

    def shape(self, pen: Pen, *, units: bool = False, clip: bool = True, **how: bool) -> Shape:
        """A shape in data coordinates, or in units."""
        transform = self.sheet.units if units else self.data
        return self.add(Shape(pen, transform, self.ax.bbox if clip else None), **how)

    def marks(
        self, symbols: list[Symbol], *, units: bool = False, clip: bool = False, **how: bool
    ) -> Marks:
        """Markers in data coordinates, or in units."""
        transform = self.sheet.units if units else self.data
        return self.add(Marks(symbols, transform, self.ax.bbox if clip else None), **how)

    def label(
        self, x: float, y: float, size: float, colour: str, room: float, **more: Any
    ) -> Label:
        """A label at a place in units. One that is given its `text` here never moves."""
        label = self.sheet.label(x, y, size * self.scale, colour, room, **more)
        return self.add(label, moves="text" not in more)

    def width(self, text: str, size: float, bold: bool = False) -> float:
        """How wide a label would be."""
        return self.sheet.width(text, size * self.scale, bold)

    def heading(self, text: str | None = None, room: float | None = None) -> Label:
        """The panel's heading, which moves unless it is given its text."""
        fixed = {} if text is None else {"text": text}
        x, y = self.box.left, self.box.top + 17 * self.scale
        return self.label(x, y, 17.5, self.theme.ink, room or self.box.width, bold=True, **fixed)

    def place(self, box: Box) -> Box:
        """Put the axes in a box, moved to whole pixels, which is returned."""
        zoom, frame = self.sheet.zoom, self.sheet.box
        left, top, width, height = (round(length * zoom) / zoom for length in box)
        box = Box(left, top, max(width, 1 / zoom), max(height, 1 / zoom))
        x, y = box.left / frame.width, 1 - box.bottom / frame.height
        self.ax.set_position((x, y, box.width / frame.width, box.height / frame.height))
        return box

    def x_ticks(self, low: float, high: float, length: float, **kind: bool) -> ticks.Ticks:
        """Ticks for a horizontal axis."""
        gap = 26 * self.scale
        return ticks.choose(low, high, length, lambda s: self.width(s, TICK_SIZE) + gap, **kind)

    def y_ticks(self, low: float, high: float, length: float, **kind: bool) -> ticks.Ticks:
        """Ticks for a vertical axis."""
        return ticks.choose(low, high, length, lambda _: 30 * self.scale, **kind)

    def tick_room(self, chosen: ticks.Ticks) -> float:
        """The margin that a vertical axis's labels need."""
        widest = max((self.width(label, TICK_SIZE) for label in chosen.labels), default=0)
        return widest + 8 * self.scale

    def set_axis(
        self, which: str, limits: tuple[float, float], chosen: ticks.Ticks, name: str = ""
    ) -> None:
        """Fix the "x" or "y" axis, once the axes has its place."""
        axis = getattr(self.ax, f"{which}axis")
        getattr(self.ax, f"set_{which}lim")(limits)
        frame, position = self.sheet.box, self.ax.get_position()
        length = position.width * frame.width if which == "x" else position.height * frame.height
        kept = list(zip(chosen.values, chosen.labels))
        if which == "x":  # a label at either end must not stick out of the box
            left = position.x0 * frame.width
            kept = [
                (value, label)
                for value, label in kept
                for x in [left + (value - limits[0]) / (limits[1] - limits[0]) * length]
                if self.width(label, TICK_SIZE) / 2
                <= min(x - self.box.left, self.box.right - x) + 6
            ]
        axis.set_major_locator(FixedLocator([value for value, _ in kept]))
        axis.set_major_formatter(ticks.Exact(chosen.powers))
        if name:
            font = glyphs.Font(self.sheet.face.families, max(1, 14.5 * self.scale * 4))
            name, font = glyphs.fit(self.sheet.face.clean(name), font, 0.96 * length * 4)
            axis.set_label_text(name, fontsize=self.sheet.points(font.size / 4), parse_math=False)
