"""The gallery's order and its links between examples, from gallery/contents.toml."""

import tomllib
from pathlib import Path

from sphinx.application import Sphinx

GALLERY = Path(__file__).parents[2] / "gallery"
CONTENTS = GALLERY / "contents.toml"
RELATED: dict[str, list[str]] = tomllib.loads(CONTENTS.read_text("utf-8"))
SECTIONS = {path.stem: path.parent.name for path in GALLERY.glob("*/*.py")}


def position(script: str) -> tuple[int, str]:
    """A script's sort key. One that is not listed comes last in its section."""
    name = Path(script).stem
    return [*RELATED, name].index(name), name


def link(app: Sphinx, page: str, source: list[str]) -> None:
    """End an example's page with those that it lists, and those that list it."""
    name = Path(page).name
    if not page.startswith("gallery/") or name not in SECTIONS:
        return
    app.env.note_dependency(str(CONTENTS))
    others = {*RELATED.get(name, ()), *(one for one in RELATED if name in RELATED[one])}
    links = [f"- :doc:`../{SECTIONS[one]}/{one}`\n" for one in sorted(others, key=position)]
    if links:
        source[0] += "\n\n.. rubric:: Related examples\n\n" + "".join(links)


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("source-read", link)
    return {"parallel_read_safe": True}
