"""Choosing installed fonts that can show the user's text."""

import re
import unicodedata
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from matplotlib import font_manager
from matplotlib.font_manager import fontManager, get_font
from matplotlib.ft2font import FT2Font
from matplotlib.mathtext import MathTextParser

from .glyphs import FORMULA, Font, font_file

_BUNDLED = "DejaVu Sans"
# Han characters have regional forms, so kana or hangul in the text decide which font is best.
_REGIONAL = {
    "[\u3040-\u30ff]": ("Noto Sans CJK JP", "Hiragino Sans", "Yu Gothic", "Meiryo"),
    "[\uac00-\ud7af]": ("Noto Sans CJK KR", "Apple SD Gothic Neo", "Malgun Gothic"),
    "[\u3400-\u9fff]": ("Noto Sans CJK SC", "PingFang SC", "Microsoft YaHei", "Noto Sans CJK JP"),
}


class Typeface(NamedTuple):
    """Font families in order of preference, and the characters that none of them has."""

    families: tuple[str, ...]
    missing: str = ""
    math: bool = False  # whether $...$ is typeset

    def font(self, size: float, bold: bool = False) -> Font:
        """It at a size in pixels."""
        return Font(self.families, size, bold, self.math)

    def clean(self, text: str) -> str:
        """One line, with a box for each missing character in place of a warning."""
        if text.isprintable() and not self.missing:
            return text
        breaks = ("Cc", "Cs", "Zl", "Zp")
        return "".join(
            " " if unicodedata.category(c) in breaks else "□" if c in self.missing else c
            for c in text
        )


def choose(font: str, texts: Sequence[str], math: bool = False) -> Typeface:
    """`font`, then whichever installed fonts it takes to show `texts`."""
    if font != _BUNDLED and font not in _installed():
        raise ValueError(f"the font {font!r} is not installed")
    for formula in FORMULA.findall("\n".join(texts)) * math:
        try:
            MathTextParser("path").parse(formula)
        except ValueError as error:
            raise ValueError(f"cannot typeset {formula}: {str(error).splitlines()[-1]}") from None
    text = Typeface(()).clean("".join(texts))
    families = list(dict.fromkeys([font, _BUNDLED]))
    missing = {c for c in text if unicodedata.category(c) not in ("Cf", "Mn")}
    for family in families:
        missing -= _covered(family, missing)
    for family in _candidates(text, missing) if missing else ():
        if found := _covered(family, missing):
            families.append(family)
            missing -= found
            if not missing:
                break
    if missing:
        warnings.warn(
            f"no installed font has {''.join(sorted(missing))[:12]!r}, so boxes are drawn instead. "
            "For Japanese, Chinese or Korean install Noto Sans CJK "
            "(Debian and Ubuntu: apt install fonts-noto-cjk); for other scripts, Noto Sans.",
            stacklevel=2,
        )
    return Typeface(tuple(families), "".join(missing), math)


def _installed() -> set[str]:
    """The families on this machine. matplotlib's cached list misses those installed since."""
    known = {Path(entry.fname).resolve() for entry in fontManager.ttflist}
    for file in font_manager.findSystemFonts():
        if Path(file).resolve() not in known:
            with suppress(OSError, RuntimeError, NotImplementedError):  # not a scalable font
                fontManager.addfont(file)
    return {entry.name for entry in fontManager.ttflist}


def _candidates(text: str, missing: set[str]) -> Iterator[str]:
    installed = _installed()
    for script, families in _REGIONAL.items():
        if re.search(script, text):
            yield from (family for family in families if family in installed)
    for entry in sorted(fontManager.ttflist, key=lambda e: ("Sans" not in e.name, e.name)):
        if entry.style == "normal" and "last" not in entry.name.lower():  # Last Resort is all boxes
            with suppress(OSError, RuntimeError):
                if any(map(FT2Font(entry.fname).get_char_index, map(ord, missing))):
                    yield entry.name


def _covered(family: str, characters: set[str]) -> set[str]:
    font = get_font(font_file(family))
    return {c for c in characters if font.get_char_index(ord(c))}
