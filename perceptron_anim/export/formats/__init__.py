"""The name table of formats. A format's module is imported only when it is used."""

import math
import re
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ...basics import checks, lazy

NUMBERED = "%d.png"
BEAMER = ".beamer.tex"
SNIPPETS = ("markdown", "html", "reveal", "quarto")
VARIANTS = ("dark", "phone")
# A bare %d that begins a word, as in 80%data.png, is no counter.
COUNTER = re.compile(r"%0\dd|%d(?![A-Za-zÀ-ɏ])")


class Coarsening(NamedTuple):
    """What raising `Clip.coarseness` does to a format."""

    steps: int = 0  # how many are worth what they spoil
    share: float = 1  # of the bytes, roughly, that each step leaves
    loss: str = ""


PALETTE = Coarsening(1, 0.95, "fewer colours")
VIDEO = Coarsening(4, 0.76, "lower video quality")
LOSSLESS = Coarsening()


class Format(NamedTuple):
    """One kind of output."""

    writer: str  # "module.function" in this package: (clip or table, path) -> a remark or None
    summary: str
    moving: bool = True
    raster: bool = True  # made of pixels, so that it can give some up to fit a size
    coarsening: Coarsening = PALETTE
    # Browsers stretch a delay of 10 ms or less to 100 ms.
    max_fps: float = math.inf
    tag: str = "a"  # the HTML element that shows it
    extra: tuple[str, str] | None = None  # the extra that it needs, and the package in it

    @property
    def is_table(self) -> bool:
        """Whether it holds numbers rather than pictures."""
        return self.writer.startswith("steps.")

    def load(self) -> Callable[[Any, Path], str | None]:
        """The function that writes this format."""
        try:
            return lazy.load(self.writer, __package__)
        except ModuleNotFoundError as error:
            if self.extra is None:
                raise
            extra, package = self.extra
            raise ValueError(
                f"a {self.summary} needs the {extra!r} extra: run `pip install {package}`,"
                f' or `pip install ".[{extra}]"` in a clone'
            ) from error


_drawn = partial(Format, raster=False, coarsening=LOSSLESS)
_still = partial(_drawn, moving=False)

FORMATS = {
    ".gif": Format("gif.write", "animated GIF", max_fps=50, tag="img"),
    ".mp4": Format("mp4.write", "H.264 video", coarsening=VIDEO, tag="video"),
    ".webp": Format("webp.write", "animated WebP", max_fps=90, tag="img"),
    ".apng": Format("apng.write", "animated PNG", max_fps=90, tag="img"),
    ".anim.svg": _drawn("svg.write", "animated SVG", tag="img"),
    ".html": _drawn("player.write", "offline player that steps through updates", tag="iframe"),
    ".pptx": Format(
        "slides.write", "PowerPoint deck", coarsening=VIDEO, extra=("slides", "python-pptx")
    ),
    BEAMER: Format("beamer.write", "Beamer animation, with its frames in a folder"),
    NUMBERED: Format(
        "images.write_numbered", "numbered frames, as in f-%04d.png", coarsening=LOSSLESS
    ),
    ".png": _still("images.write_png", "the last frame", raster=True, tag="img"),
    ".svg": _still("images.write_vector", "the last frame, as vectors", tag="img"),
    ".pdf": _still("images.write_vector", "the last frame, as vectors"),
    ".csv": _still("steps.write_csv", "every step at full precision"),
    ".md": _still("steps.write_markdown", "the updates as a Markdown table"),
    ".tex": _still("steps.write_latex", "the updates as a LaTeX table"),
}
STEPPED = (".pptx", BEAMER)  # that can hold a slide for each stop
TRANSPARENT = (".png", NUMBERED, ".apng", ".webp", ".svg", ".anim.svg")
# The options of `save` that suit only some formats: what each does, and those formats.
OPTIONS = {
    "steps": ("makes slides", STEPPED),
    "paused": ("makes a player wait", (".html", *STEPPED)),
    "subtitles": ("goes with a video", (".mp4",)),
    "variants": ("is for a web page", tuple(k for k in FORMATS if FORMATS[k].tag != "a")),
}


def kind_of(path: Path) -> str:
    """The key in `FORMATS` that a file name asks for."""
    name = path.name.lower()
    if name.endswith(".png") and COUNTER.search(path.name):
        return NUMBERED
    suffixes = [key for key in FORMATS if key != NUMBERED]
    longest = max((key for key in suffixes if name.endswith(key)), key=len, default=path.suffix)
    return checks.choice("file suffix", longest, suffixes)


def check_option(name: str, paths: Iterable[Path], prefix: str = "") -> None:
    """Refuse one of `OPTIONS` if it suits none of the files."""
    purpose, kinds = OPTIONS[name]
    if not any(kind_of(path) in kinds for path in paths):
        listed = " or ".join(filter(None, [", ".join(kinds[:-1]), kinds[-1]]))
        raise ValueError(f"{prefix}{name} {purpose}, so it needs a {listed} file")


def check_still(path: Path) -> None:
    """Refuse a moving format for a picture that does not move."""
    if FORMATS[kind_of(path)].moving:
        raise ValueError(f"a still picture is saved as .png, .svg or .pdf, not as {path.name}")
