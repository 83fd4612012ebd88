"""A title card: a few words, in the look of a picture."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from matplotlib.colors import to_hex

from ..drawing import fonts
from ..drawing.artists import Pen
from ..drawing.camera import Camera
from ..drawing.glyphs import FORMULA
from ..drawing.paths import rectangle
from ..drawing.style import own_settings
from ..drawing.surface import SMALLEST, Sheet, Surface
from ..export.clip import Card, Clip, Frame, Size
from ..export.markup import one_line
from ..panels.look import Look
from .filming import tracer
from .page import new_figure
from .scene import Scene

_SIZES, _LEADING = (54, 28), 1.25
# A line may break at a space, or before a character of a script that has none.
_WORD = r"\s*(?:{}[\u3040-\u30ff\u3400-\u9fff][、。，！？：）」]*|[^\s\u3040-\u30ff\u3400-\u9fff]+)"


def page_colour(scene: Scene) -> str:
    """The figure's own, which in a user's figure need not be the theme's."""
    return to_hex(scene.figure.get_facecolor())


class TitleCard:
    """The first line is the title, over a short rule. Any others stand below it."""

    moves = False

    def __init__(self, text: str, size: Size, like: Scene) -> None:
        title, *rest = filter(None, map(one_line, text.splitlines()))
        self.size, self.theme = size, like.theme.replace(background=page_colour(like))
        with own_settings():
            self.figure = new_figure(Look(size=size), self.theme.background)
            face = fonts.choose(like.theme.font, [title, *rest], like.look.mathtext)
            self.has_formula = face.math and bool(FORMULA.search(text))
            sheet = Sheet(self.figure, self.theme, face, self.figure.dpi / 100)
            self.card = self._draw(Surface(sheet, self.figure), title, rest)

    def _draw(self, surface: Surface, title: str, rest: list[str]) -> Card:
        box, theme = surface.sheet.box, self.theme
        middle, room = box.width / 2, 0.84 * box.width
        large, above = _set(surface.sheet, [title], _SIZES[0], True, room, 0.42 * box.height)
        usual = max(SMALLEST, min(_SIZES[1], 0.75 * large))
        small, below = _set(surface.sheet, rest, usual, False, room, 0.32 * box.height)
        label = partial(surface.label, middle, room=box.width, align=0.5)
        for k, line in enumerate(reversed(above)):
            y = 0.51 * box.height - large * (0.25 + k * _LEADING)
            label(y, large, theme.ink, text=line, bold=True)
        for k, line in enumerate(below):
            label(0.61 * box.height + small * (1 + k * _LEADING), small, theme.muted, text=line)
        surface.shape(Pen(fill=theme.accent, crisp=True), moves=False).path = rectangle(
            0.45 * box.width, 0.555 * box.height, 0.55 * box.width, 0.565 * box.height
        )
        sizes = large / box.height, small / box.height
        colours = theme.ink, theme.muted, theme.accent
        return Card(title, "\n".join(rest), sizes, colours, theme.font)

    def clip(self) -> Clip:
        """One frame."""
        words = f"{self.card.title}\n{self.card.subtitle}".strip()
        return Clip(
            self.size,
            1,
            [Frame(0, stop=True)],
            partial(Camera, self.figure, [], int),  # there is nothing to pose
            colours=self.theme.colours(),
            title=self.card.title,
            description=words,
            tracer=partial(tracer, self.figure, [], int),
            card=None if self.has_formula else self.card,  # a deck could not typeset it
        )


def _set(
    sheet: Sheet, texts: list[str], size: float, bold: bool, width: float, height: float
) -> tuple[float, list[str]]:
    """The largest size, up to `size`, at which the texts fit a box, and their lines."""
    word = re.compile(_WORD.format(r"\$[^$]+\$\S*|" * sheet.face.math))
    while size >= SMALLEST:
        measure = partial(sheet.width, size=size, bold=bold)
        lines = [line for text in texts for line in _wrap(word.findall(text), measure, width)]
        if len(lines) * size * _LEADING <= height and all(measure(x) <= width for x in lines):
            return size, lines
        size -= 2
    raise ValueError(f"{texts[0][:30]!r}… is too long for a title card; shorten it or make two")


def _wrap(words: Iterable[str], measure: Callable[[str], float], width: float) -> Iterator[str]:
    line = ""
    for word in words:
        if line and measure(line + word) > width:
            yield line
            line = ""
        line = (line + word).lstrip()
    yield line
