r"""For Beamer: an `\animategraphics` or `\only` snippet, beside a folder of its pictures."""

import re
from pathlib import Path

from ..clip import Clip
from ..markup import one_line
from ..sequence import mark
from . import BEAMER, images

TIMELINE = "timeline.txt"
PAGES = "steps.pdf"
# TeX reads these as commands, comments or quotes, and `animate` opens no timeline with a space.
_UNSAFE = re.compile(r'[%#\\{}"~^$&\s]')
_SNIPPET = r"""% Needs \usepackage{{animate}}. Put \input{{{name}}} in a frame.
\begingroup
\edef\animationfolder{{\ifx\CurrentFilePath\empty\else\CurrentFilePath/\fi {folder}}}%
\animategraphics[
  autoplay, {loop}controls, poster=last, type=png,
  width=\linewidth, height=0.75\textheight, keepaspectratio,
  timeline={{\animationfolder/timeline.txt}},
  alttext={{\detokenize{{{alt_text}}}}}
]{{{fps:.6f}}}{{\animationfolder/frame-}}{{00000}}{{{last:05d}}}%
\endgroup
"""
_OVERLAYS = r"""% Put \input{{{name}}} in a frame.
\begingroup
\edef\animationfolder{{\ifx\CurrentFilePath\empty\else\CurrentFilePath/\fi {folder}}}%
\def\animationstep#1{{\includegraphics[
  page=#1, width=\linewidth, height=0.8\textheight, keepaspectratio
]{{\animationfolder/steps.pdf}}}}%
{overlays}\endgroup
"""


def write(clip: Clip, path: Path) -> str:
    """Write the snippet and its pictures. With `slide_per_stop`, only stops are left in `clip`."""
    pattern = frames_of(path)
    (_write_overlays if clip.slide_per_stop else _write_animation)(clip, path, pattern)
    return f"its frames are in {pattern.parent.name}/"


def _write_overlays(clip: Clip, path: Path, pattern: Path) -> None:
    """The steps are pages of one PDF, so that they share its fonts."""
    pages, last = pattern.with_name(PAGES), len(clip.frames)
    pages.parent.mkdir()
    keys = (frame.key for frame in clip.progress(clip.frames))
    images.write_pages(clip, keys, pages, Creator=mark(pages))
    # A handout would pile up every overlay, so it gets the last alone. That one also stays for
    # any overlays that the rest of the frame adds.
    shown = [*(f"{n}|handout:0" for n in range(1, last)), f"{last}-"]
    lines = (f"\\only<{when}>{{\\animationstep{{{n}}}}}%\n" for n, when in enumerate(shown, 1))
    snippet = _OVERLAYS.format(name=path.name, folder=pages.parent.name, overlays="".join(lines))
    path.write_text(snippet, encoding="utf-8")


def _write_animation(clip: Clip, path: Path, pattern: Path) -> None:
    folder = pattern.parent
    images.write_sequence(clip, images.paletted(clip), pattern)
    # A line is [*]:[frame rate]:[picture], so a pause is one picture at a low rate.
    lines = (f":{clip.fps / frame.ticks:.6f}:{k}\n" for k, frame in enumerate(clip.frames))
    (folder / TIMELINE).write_text("".join(lines), encoding="ascii")
    snippet = _SNIPPET.format(
        name=path.name,
        folder=folder.name,
        loop="loop, " if clip.loop else "",
        alt_text=_pdf_string(one_line(clip.description)),
        fps=clip.fps,
        last=len(clip.frames) - 1,
    )
    path.write_text(snippet, encoding="utf-8")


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
