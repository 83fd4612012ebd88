r"""For Beamer: an `\animategraphics` or `\only` snippet, beside a folder of its pictures.

A lesson is a row of frames, one for each part.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ..clip import Card, Clip
from ..joining import split
from ..markup import as_latex, one_line
from ..sequence import mark, numbered
from . import BEAMER, images

TIMELINE = "timeline.txt"
PAGES = "steps.pdf"
# TeX reads these as commands, comments or quotes, and `animate` opens no timeline with a space.
_UNSAFE = re.compile(r'[%#\\{}"~^$&\s]')
# What pdfLaTeX can set with no package or font.
_SETTABLE = re.compile(r"[ -~\n¡¿À-ÏÑ-Ýß-ïñ-ýÿ–—‘’“”…]*")
_GROUP = r"""\begingroup
\edef\animationfolder{{\ifx\CurrentFilePath\empty\else\CurrentFilePath/\fi {folder}}}%
{body}\endgroup
"""
_ANIMATION = r"""\animategraphics[
  {options}controls, poster=last, type=png,
  width=\linewidth, height={height}\textheight, keepaspectratio,
  timeline={{\animationfolder/{timeline}}},
  alttext={{\detokenize{{{alt_text}}}}}
]{{{fps:.6f}}}{{\animationfolder/frame-}}{{{first:05d}}}{{{last:05d}}}%
"""
_OVERLAY = r"""\only<{when}>{{\includegraphics[page={page},
  width=\linewidth, height={height}\textheight, keepaspectratio]{{\animationfolder/steps.pdf}}}}%
"""
_LESSON = r"""% Compile this file, or put \input{{{name}}} between the frames of your own,
% which then needs \usepackage{{animate}}.
\ifdefined\frametitle \def\lessonbegin{{}}\def\lessonend{{}}\else
  \def\lessonbegin{{\documentclass[aspectratio=169]{{beamer}}\usepackage{{animate}}
    \setbeamertemplate{{navigation symbols}}{{}}
    \setbeamersize{{text margin left=3mm, text margin right=3mm}}\begin{{document}}}}
  \def\lessonend{{\end{{document}}}}\fi
\lessonbegin
{frames}\lessonend
"""
_FRAME = r"""
\definecolor{{lessonpage}}{{HTML}}{{{background}}}
\setbeamercolor{{background canvas}}{{bg=lessonpage}}
\begin{{frame}}[plain]\centering
{body}\end{{frame}}
"""
_WORDS = r"""{{\color[HTML]{{{colour}}}%
\fontsize{{{size:.4f}\paperheight}}{{{skip:.4f}\paperheight}}\selectfont
{text}\par}}
"""


def write(clip: Clip, path: Path) -> str:
    """Write the snippet and its pictures. With `slide_per_stop`, only stops are left in `clip`."""
    pattern = frames_of(path)
    pattern.parent.mkdir()
    group = _GROUP.format(folder=pattern.parent.name, body="".join(_parts(clip, pattern)))
    if clip.parts:
        source = _LESSON.format(name=path.name, frames=group)
    else:
        needs = "" if clip.slide_per_stop else r"Needs \usepackage{animate}. "
        source = f"% {needs}Put \\input{{{path.name}}} in a frame.\n{group}"
    path.write_text(source, encoding="utf-8")
    # Still pictures are pages of one PDF, so that they share its fonts.
    paged = {k for k, part in enumerate(_split(clip)) if part.slide_per_stop and not part.card}
    if frames_on_pages := [frame for frame in clip.frames if frame.part in paged]:
        keys, pages = (f.key for f in clip.progress(frames_on_pages)), pattern.with_name(PAGES)
        images.write_pages(clip, keys, pages, Creator=mark(pages))
    return f"its frames are in {pattern.parent.name}/"


def files_of(clip: Clip, path: Path) -> list[Path]:
    """All that `write` puts in the folder."""
    pattern = frames_of(path)
    parts = {k: part for k, part in enumerate(_split(clip)) if not part.card}
    moving = {k: len(part.frames) for k, part in parts.items() if not part.slide_per_stop}
    names = [*(_timeline(clip, k) for k in moving), *[PAGES] * (len(moving) < len(parts))]
    frames = (numbered(pattern, k) for k in range(sum(moving.values())))
    return [*frames, *map(pattern.with_name, names)]


def _split(clip: Clip) -> list[Clip]:
    """A card that LaTeX could not set is a picture like any other."""
    return [
        part if _SETTABLE.fullmatch(part.description) else replace(part, card=None)
        for part in split(clip)
    ]


def _parts(clip: Clip, pattern: Path) -> Iterator[str]:
    """Each part's LaTeX. Frames and pages are numbered on from one part to the next."""
    frames = pages = 0
    spare = 0.15 * bool(clip.parts)  # of the height, which a frame with no title has over
    for k, part in enumerate(_split(clip)):
        if part.card:
            body = _card(part.card)
        elif part.slide_per_stop:
            body = _overlays(len(part.frames), pages, 0.8 + spare)
            pages += len(part.frames)
        else:
            body = _animation(part, pattern, _timeline(clip, k), frames, 0.75 + spare)
            frames += len(part.frames)
        framed = _FRAME.format(background=part.background[1:].upper(), body=body)
        yield framed if clip.parts else body


def _timeline(clip: Clip, part: int) -> str:
    return f"timeline-{part + 1}.txt" if clip.parts else TIMELINE


def _card(card: Card) -> str:
    ink, muted, accent = (colour[1:].upper() for colour in card.colours)
    texts = (
        rf"\bfseries {as_latex(card.title)}",
        r"\par ".join(map(as_latex, card.subtitle.splitlines())),
    )
    title, subtitle = (
        _WORDS.format(colour=colour, size=size, skip=1.25 * size, text=text)
        for colour, size, text in zip((ink, muted), card.sizes, texts)
    )
    rule = rf"{{\color[HTML]{{{accent}}}\rule{{0.1\paperwidth}}{{0.01\paperheight}}\par}}\bigskip"
    return f"{title}{rule}\n{subtitle}"


def _overlays(count: int, earlier: int, height: float) -> str:
    # A handout would pile up every overlay, so it gets the last alone. That one also stays for
    # any overlays that the rest of the frame adds.
    shown = [*(f"{n}|handout:0" for n in range(1, count)), f"{count}-"]
    return "".join(
        _OVERLAY.format(when=when, page=page, height=f"{height:g}")
        for page, when in enumerate(shown, earlier + 1)
    )


def _animation(clip: Clip, pattern: Path, timeline: str, first: int, height: float) -> str:
    """Write the frames and their timeline, and return what plays them."""
    images.write_sequence(clip, images.paletted(clip), pattern, first)
    # A line is [*]:[frame rate]:[picture], so a pause is one picture at a low rate.
    lines = (f":{clip.fps / frame.ticks:.6f}:{k}\n" for k, frame in enumerate(clip.frames))
    pattern.with_name(timeline).write_text("".join(lines), encoding="ascii")
    return _ANIMATION.format(
        options="autoplay, " * (not clip.paused) + "loop, " * clip.loop,
        height=f"{height:g}",
        timeline=timeline,
        alt_text=_pdf_string(one_line(clip.description)),
        fps=clip.fps,
        first=first,
        last=first + len(clip.frames) - 1,
    )


def frames_of(path: Path) -> Path:
    """The pattern of a snippet's frames. Refuses a name that they could not have."""
    if unsafe := _UNSAFE.search(path.name):
        raise ValueError(f"cannot write {path}: LaTeX cannot read a file name with {unsafe[0]!r}")
    folder = path.with_name(f"{path.name[: -len(BEAMER)]}-frames")
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"cannot write {path}: its frames go in {folder}, which is not a folder")
    return folder / "frame-%05d.png"


def _pdf_string(text: str) -> str:
    """UTF-16 in octal escapes, since `animate` copies alt text into the PDF as it stands."""
    data = f"\ufeff{text}".encode("utf-16-be")
    return "".join(chr(byte) if bytes([byte]).isalnum() else f"\\{byte:03o}" for byte in data)
