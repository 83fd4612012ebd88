"""Colours, marker shapes and the font, and the named frame sizes."""

import colorsys
import dataclasses
from dataclasses import dataclass
from typing import Any

from ..basics import checks, limits

SIZES = {
    "blog": (960, 540),
    "slide": (1920, 1080),
    "square": (800, 800),
    "portrait": (720, 1080),
    "phone": (720, 1200),
}


@dataclass(frozen=True)
class Theme:
    """How a picture looks. Colours are anything that matplotlib accepts.

    A `background` of "none" is transparent, in PNG, APNG, WebP and SVG.
    `classes`, `regions` and `markers` go by class, negative first, and repeat if they are short.
    """

    background: str = "#ffffff"
    ink: str = "#1f2430"
    muted: str = "#667085"
    grid: str = "#e4e7ec"
    accent: str = "#7c3aed"
    success: str = "#047857"
    failure: str = "#be123c"
    # Okabe and Ito's colour-blind-safe set, then three of Paul Tol's.
    classes: tuple[str, ...] = (
        *("#d55e00", "#0072b2", "#009e73", "#cc79a7", "#e69f00"),
        *("#56b4e9", "#555555", "#882255", "#999933", "#332288"),
    )
    regions: tuple[str, ...] = ()
    """The shading. By default, tints of `classes` that are all equally light."""
    markers: tuple[str, ...] = ("s", "o", "^", "D", "v", "P", "X", "p", "<", ">")
    font: str = "DejaVu Sans"

    @staticmethod
    def named(name: str) -> "Theme":
        """The built-in theme "light", "dark" or "print", or "matplotlib" for the current style."""
        return THEMES.get(checks.choice("theme", name, NAMES)) or _from_style()

    def replace(self, **changes: Any) -> "Theme":
        """A copy with some fields changed."""
        return dataclasses.replace(self, **changes)

    def resolved(self, count: int) -> "Theme":
        """A copy with every colour as "#rrggbb", and exactly `count` of each by-class field."""
        from matplotlib.colors import to_hex, to_rgba

        def each(name: str) -> tuple[str, ...]:
            values = getattr(self, name)
            if isinstance(values, str) or not values:
                raise ValueError(f"a theme's {name} must be a list, not {values!r}")
            return tuple(values[k % len(values)] for k in range(count))

        singles = {name: to_hex(getattr(self, name)) for name in _SINGLE_COLOURS}
        if to_rgba(self.background)[3] == 0:  # tints and hollow marks go by the page that suits it
            page = "dark" if luminance(singles["ink"]) > 0.4 else "light"
            singles["background"] = THEMES[page].background
        classes = tuple(map(to_hex, each("classes")))
        tints = (_tint(colour, singles["background"]) for colour in classes)
        regions = tuple(map(to_hex, each("regions") if self.regions else tints))
        return self.replace(**singles, classes=classes, regions=regions, markers=each("markers"))

    def colours(self) -> list[str]:
        """Every colour, background first."""
        return [*(getattr(self, name) for name in _SINGLE_COLOURS), *self.classes, *self.regions]


_SINGLE_COLOURS = ("background", "ink", "muted", "grid", "accent", "success", "failure")

THEMES = {
    "light": Theme(),
    "dark": Theme(
        background="#12151c",
        ink="#eef1f6",
        muted="#9aa4b5",
        grid="#2b313d",
        accent="#c4a5ff",
        success="#5fdca8",
        failure="#ff8fa3",
        classes=(
            *("#ff9142", "#56b4e9", "#2fd0a0", "#f09ac8", "#f0e442"),
            *("#8c9eff", "#bbbbbb", "#ff6b6b", "#b5cc5a", "#7fe0e6"),
        ),
    ),
    "print": Theme(
        ink="#000000",
        muted="#595959",
        grid="#dddddd",
        accent="#333333",
        success="#000000",
        failure="#000000",
        classes=("#737373", "#000000", "#404040"),
        regions=("#fafafa", "#e8e8e8", "#f1f1f1"),
    ),
}


NAMES = (*THEMES, "matplotlib")


def _from_style() -> Theme:
    """The colours and the font of matplotlib's rcParams just now."""
    from matplotlib import colors, font_manager, rcParams

    ink, background = colors.to_hex(rcParams["text.color"]), rcParams["figure.facecolor"]
    base = THEMES["dark" if luminance(ink) > 0.4 else "light"]
    cycle = list(map(colors.to_hex, rcParams["axes.prop_cycle"].by_key().get("color", [])))
    file = font_manager.findfont(font_manager.FontProperties())
    return base.replace(
        background=background,
        ink=ink,
        muted=mix(ink, base.background, 0.35),
        classes=tuple(cycle) if len(cycle) > 1 else base.classes,
        font=font_manager.get_font(file).family_name,
    )


def frame_size(size: Any) -> tuple[int, int]:
    """Width and height in pixels, from a pair or a preset's name."""
    if isinstance(size, str):
        return SIZES[checks.choice("size", size, SIZES)]
    if not hasattr(size, "__len__") or len(size) != 2:
        raise ValueError(f"size must be a width and a height, or a preset's name, not {size!r}")
    width, height = (checks.whole("each side of size", side, 64, limits.PIXELS) for side in size)
    if max(width, height) > 4 * min(width, height):
        raise ValueError(f"size {width}x{height} is too narrow; keep it within 4 to 1")
    return width, height


def mix(start: str, end: str, amount: float) -> str:
    """The colour `amount` of the way from `start` to `end`, or beyond."""
    channels = (a + (b - a) * amount for a, b in zip(_rgb(start), _rgb(end)))
    return _hex(*(min(1, max(0, channel)) for channel in channels))


def luminance(colour: str) -> float:
    """Relative luminance, as WCAG defines it."""
    linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in _rgb(colour))
    return sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear))


def _tint(colour: str, background: str) -> str:
    """The colour's hue, a fixed step from the background's luminance, so a swing cannot flash."""
    hue, _, saturation = colorsys.rgb_to_hls(*_rgb(colour))
    base = luminance(background)
    target, chroma = (0.845 * base, 0.115) if base > 0.3 else (base + 0.017, 0.09)
    low, high = 0.0, 1.0
    for _ in range(12):
        middle = (low + high) / 2
        vividness = min(saturation, chroma / (1 - abs(2 * middle - 1)))
        tint = _hex(*colorsys.hls_to_rgb(hue, middle, vividness))
        low, high = (middle, high) if luminance(tint) < target else (low, middle)
    return tint


def _rgb(colour: str) -> list[float]:
    return [channel / 255 for channel in bytes.fromhex(colour[1:])]


def _hex(*channels: float) -> str:
    return "#" + bytes(round(channel * 255) for channel in channels).hex()
