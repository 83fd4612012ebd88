"""Text from cached pieces. matplotlib draws each word and digit once; lines are pasted up."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.font_manager import FontProperties, findfont
from numpy.typing import NDArray

# Numbers change from frame to frame, so they go by the character. Words stay whole, which keeps
# their kerning and shaping; so does a line with right-to-left script, which keeps its order.
_PIECES = re.compile(r"[\d.+−\u2007\u2008]|[^\d.+−\u2007\u2008]+")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_AS_WIDE_AS = dict.fromkeys("123456789\u2007", "0") | {"−": "+", "\u2008": "."}  # so none jitters
FORMULA = re.compile(r"((?<!\\)\$[^$\n]+\$)")
# FreeType takes a whole dpi, so few points give fine sizes; but a script cannot be under one point.
_POINTS = 3


class Font(NamedTuple):
    """Families, a size in pixels, and a weight."""

    families: tuple[str, ...]
    size: float
    bold: bool = False
    math: bool = False

    def properties(self, points: float = _POINTS) -> FontProperties:
        """The same, as matplotlib wants it."""
        weight = "bold" if self.bold else "normal"
        # One that needs no fallback goes by its file, which spares a search of all fonts.
        file = None if self.families[1:] else font_file(self.families[0], weight)
        return FontProperties(
            family=list(self.families), style="normal", weight=weight, size=points, fname=file
        )

    def renderer(self, width: int = 1, height: int = 1) -> RendererAgg:
        """A renderer whose dpi gives the size. matplotlib would search all fonts for a new size."""
        return RendererAgg(width, height, 72 * self.size / _POINTS)

    @property
    def margin(self) -> int:
        """Room round a piece for descenders and overhangs."""
        return int(0.45 * self.size) + 2

    @property
    def height(self) -> int:
        """The rows that a piece is drawn in."""
        return 3 * self.margin + int(self.size)


@lru_cache(maxsize=64)
def font_file(family: str, weight: str = "normal") -> str:
    """Where a family's upright font of this weight is."""
    plain: dict[str, Any] = dict.fromkeys(["style", "variant", "stretch"], "normal")
    return findfont(FontProperties(family=[family], weight=weight, **plain))


class _Ink(NamedTuple):
    """A piece's coverage, column by column, so that a line is its pieces end to end."""

    inside: bytes  # as far as it advances
    overhanging: NDArray[np.uint8] | None  # with both margins, if it reaches into them
    low: int  # the first row with ink
    high: int  # the row after the last


_BLANK = _Ink(b"", None, 1 << 30, 0)


@lru_cache(maxsize=256)
def width(text: str, font: Font) -> int:
    """How far `text` advances, in pixels."""
    return sum(map(_in_font(_advance, font), pieces(text, font)))


@lru_cache(maxsize=1024)
def fit(text: str, font: Font, room: float, smallest: float) -> tuple[str, Font]:
    """Shrink text that is wider than `room`, to `smallest` of its size; then shorten it."""
    text = text[:300]
    if (full := width(text, font)) <= room:
        return text, font
    size = font.size
    for step in range(max(1, int(20 * (1 - room / full))), 21):
        font = font._replace(size=max(1, size * max(smallest, 1 - step / 20)))
        if width(text, font) <= room:
            return text, font
        if 1 - step / 20 <= smallest:
            break
    length = min(len(text), int(len(text) * room / width(text, font)) + 2)
    while length > 0 and width(shorter := text[:length].rstrip() + "…", font) > room:
        length -= 1
    return (shorter if length > 0 else ""), font


def picture(text: str, font: Font, colour: str) -> tuple[NDArray[np.uint8], int, int]:
    """RGBA rows from the bottom up, and their corner's offset from the baseline's start."""
    # A table's numbers come round again. Whole lines seldom do, and would only fill memory.
    return (_remembered if len(text) <= 10 else _pasted)(text, font, colour)


def _pasted(text: str, font: Font, colour: str) -> tuple[NDArray[np.uint8], int, int]:
    inks, height = list(map(_in_font(_ink, font), pieces(text, font))), font.height
    margin = bytes(font.margin * height)
    joined = bytearray().join([margin, *[ink.inside for ink in inks], margin])
    columns, x = np.frombuffer(joined, np.uint8).reshape(-1, height), 0
    for inside, overhanging, _, _ in inks:
        if overhanging is not None:
            place = columns[x : x + len(overhanging)]
            np.maximum(place, overhanging, out=place)
        x += len(inside) // height
    *_, lows, highs = zip(_BLANK, *inks)
    low, high = (min(lows), max(highs)) if any(highs) else (0, 1)
    rgb = int.from_bytes(bytes.fromhex(colour[1:]), "little")
    image = np.full((high - low, len(columns), 1), rgb, "<u4").view(np.uint8)
    image[..., 3] = columns.T[low:high]
    return image, -font.margin, low - font.margin


_remembered = lru_cache(maxsize=256)(_pasted)


def is_formula(piece: str, font: Font) -> bool:
    """Whether it holds something to typeset."""
    return font.math and bool(FORMULA.search(piece))


@lru_cache(maxsize=8)
def pieces(text: str, font: Font) -> list[str]:
    """The words, digits and formulas that a line is pasted from."""
    if is_formula(text, font):
        parts = enumerate(FORMULA.split(text))
        return [piece for k, part in parts for piece in ([part] if k % 2 else pieces(part, font))]
    return [text] if _RIGHT_TO_LEFT.search(text) else _PIECES.findall(text)


@lru_cache(maxsize=128)
def _in_font[Result](
    function: Callable[[str, Font], Result], font: Font
) -> Callable[[str], Result]:
    """With a memory of its own for each font, in which a piece is found without hashing that."""
    return lru_cache(maxsize=256)(lambda piece: function(piece, font))


def advance(piece: str, font: Font) -> int:
    """A piece's width in pixels."""
    return _in_font(_advance, font)(piece)


def _advance(piece: str, font: Font) -> int:
    # matplotlib measures ink, so fence the piece in to count its bearings and spaces too.
    math, piece = is_formula(piece, font), _AS_WIDE_AS.get(piece, piece)
    return round(_ink_width(f"|{piece}|", font, math) - _ink_width("||", font, math))


@lru_cache(maxsize=64)
def _ink_width(text: str, font: Font, math: bool) -> float:
    return font.renderer().get_text_width_height_descent(text, font.properties(), math)[0]


def _ink(piece: str, font: Font) -> _Ink:
    renderer = font.renderer(advance(piece, font) + 2 * font.margin, font.height)
    baseline = font.height - font.margin
    gc, math = renderer.new_gc(), is_formula(piece, font)
    renderer.draw_text(gc, font.margin, baseline, piece, font.properties(), 0, math)
    columns = np.asarray(renderer.buffer_rgba())[::-1, :, 3].T.copy()
    inside, rows = columns[font.margin : -font.margin], np.flatnonzero(columns.max(axis=0)).tolist()
    span = (rows[0], rows[-1] + 1) if rows else _BLANK[2:]
    return _Ink(inside.tobytes(), columns if columns.sum() > inside.sum() else None, *span)
