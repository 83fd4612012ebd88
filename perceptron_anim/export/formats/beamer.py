r"""For Beamer: an `\animategraphics` snippet, beside a folder of frames and their timeline."""

import re
from pathlib import Path

from ..clip import Clip
from ..markup import one_line
from . import BEAMER, images

TIMELINE = "timeline.txt"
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


def write(clip: Clip, path: Path) -> str:
    """Write the snippet, the frames and the timeline."""
    pattern = frames_of(path)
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
    return f"its frames are in {folder.name}/"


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
