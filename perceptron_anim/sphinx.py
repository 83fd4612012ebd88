"""A sphinx-gallery scraper. Add "perceptron_anim.sphinx.scraper" to `image_scrapers`."""

import os
import re
from pathlib import Path
from typing import Any
from weakref import WeakSet

from .export.saving import Saved
from .figures.picture import Exhibit, Picture

# Pictures saved since the last block, with the file's bytes if it can go on the page as it is.
_saved: dict[Exhibit, bytes | None] = {}
_shown: WeakSet[Exhibit] = WeakSet()


def _suffix(picture: Exhibit) -> str:
    moving = ".webp" if isinstance(picture, Picture) and picture.scene.transparent else ".gif"
    return moving if picture.moves else ".png"


def _remember(picture: Exhibit, saved: Saved) -> None:
    ready = saved.path.suffix == _suffix(picture) and saved.path.is_file()
    _saved[picture] = saved.path.read_bytes() if ready else _saved.get(picture)


Exhibit.observers.append(_remember)


def scraper(block: Any, block_vars: dict[str, Any], gallery_conf: dict[str, Any]) -> str:
    """Show each picture or lesson that a block saved, named or ended on, rendered only once."""
    named = [
        value for value in block_vars["example_globals"].values() if isinstance(value, Exhibit)
    ]
    found = dict.fromkeys(picture for picture in named if picture not in _shown) | _saved
    _saved.clear()
    parts = []
    for picture, content in found.items():
        _shown.add(picture)
        png = Path(next(block_vars["image_path_iterator"]))
        png.unlink(missing_ok=True)  # one left from an earlier build would be preferred to a GIF
        path = png.with_suffix(_suffix(picture))
        path.write_bytes(content or picture.encode(path.suffix))
        address = "/" + Path(os.path.relpath(path, gallery_conf["src_dir"])).as_posix()
        alt = re.sub(r"\s+", " ", picture.description)
        parts.append(
            f"\n.. image:: {address}\n   :alt: {alt}\n   :class: sphx-glr-single-img\n\n"
            f":download:`Download the {path.suffix[1:].upper()} <{address}>`\n"
        )
    return "".join(parts)
