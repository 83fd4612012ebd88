"""A sphinx-gallery scraper. Add "perceptron_anim.sphinx.scraper" to `image_scrapers`."""

import os
import re
import sys
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from matplotlib import pyplot

from .export.saving import Saved
from .figures.picture import Exhibit, Picture

# Pictures saved or shown since the last block: a file's name, and its bytes if it suits the page.
_waiting: dict[Exhibit, tuple[str, bytes | None]] = {}
# The files of those that are on a page already.
_placed: WeakKeyDictionary[Exhibit, tuple[Path, Path]] = WeakKeyDictionary()


def _suffix(picture: Exhibit) -> str:
    moving = ".webp" if isinstance(picture, Picture) and picture.scene.transparent else ".gif"
    return moving if picture.moves else ".png"


def _remember(picture: Exhibit, saved: Saved) -> None:
    if saved.path.suffix == _suffix(picture) and saved.path.is_file():
        _waiting[picture] = saved.path.stem, saved.path.read_bytes()
    else:
        _show(picture)


def _show(picture: Exhibit) -> None:
    _waiting.setdefault(picture, ("", None))


Exhibit.observers.append(_remember)
if "sphinx_gallery" in sys.modules:  # a build has no window, so the page stands in for one
    Exhibit.stand_ins.append(_show)


def scraper(block: Any, block_vars: dict[str, Any], gallery_conf: dict[str, Any]) -> str:
    """Show each picture or lesson that a block saved, showed or named, once on its page."""
    for value in block_vars["example_globals"].values():
        if isinstance(value, Exhibit) and value not in _placed:
            _show(value)
    found = _waiting.copy()
    _waiting.clear()
    parts = []
    for picture, (name, content) in found.items():
        if picture not in _placed:
            _placed[picture] = _files(picture, name, block_vars)
            parts.append(_markup(picture, *_placed[picture], root=gallery_conf["src_dir"]))
        # One that an earlier block placed may have been annotated since, so it is written again.
        content = content or picture.encode(_suffix(picture))
        for path in _placed[picture]:
            path.write_bytes(content)
        if isinstance(picture, Picture):
            pyplot.close(picture.figure)  # or matplotlib's scraper adds a still of it
    return "".join(parts)


def _files(picture: Exhibit, name: str, block_vars: dict[str, Any]) -> tuple[Path, Path]:
    """The image, which sphinx-gallery names, and a copy with a plain name to download."""
    png = Path(next(block_vars["image_path_iterator"]))
    png.unlink(missing_ok=True)  # one left from an earlier build would be preferred to a GIF
    (folder := png.with_suffix("")).mkdir(exist_ok=True)
    plain = re.sub(r"[^\w.-]+", "_", name or Path(block_vars["src_file"]).stem)
    return png.with_suffix(_suffix(picture)), folder / f"{plain}{_suffix(picture)}"


def _markup(picture: Exhibit, image: Path, download: Path, root: str) -> str:
    shown, linked = (Path(os.path.relpath(path, root)).as_posix() for path in (image, download))
    alt = re.sub(r"\s+", " ", picture.description)
    return (
        f"\n.. image:: /{shown}\n   :alt: {alt}\n   :class: sphx-glr-single-img\n\n"
        f":download:`Download {download.name} </{linked}>`\n"
    )
