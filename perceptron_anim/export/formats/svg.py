"""Animated SVG: each element once, as in the last frame, with a list of its earlier values."""

import hashlib
import html
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import accumulate, groupby
from pathlib import Path
from typing import IO, Any

from ...basics.vectors import FINE, Traced
from ..clip import Clip
from ..markup import as_html

# No style can stop an `animate`, so whatever moves has a hidden twin that does not.
AT_REST = ".moves{display:none!important}.rests{display:inline}"
_USUAL = {
    "visibility": "visible",
    "fill-opacity": "1",
    "stroke-opacity": "1",
    "stroke-dashoffset": "0",
    "stroke-linecap": "round",
    "stroke-linejoin": "round",
}
type _Slot = tuple[Any, ...]  # an element's place in the order of painting, its tag, clip and names


def write(clip: Clip, path: Path) -> None:
    """Write the animation, with its words as its title and description."""
    tags = clip.tags("description title")
    words = "".join(
        f"<{tag}>{html.escape(tags[key])}</{tag}>"
        for tag, key in (("title", "title"), ("desc", "description"))
        if key in tags
    )
    with path.open("w", encoding="utf-8", newline="\n") as file:
        style = f"<style>@media (prefers-reduced-motion:reduce){{{AT_REST}}}</style>"
        draw(clip, file, words + style)


def draw(clip: Clip, file: IO[str], preface: str = "", prefix: str = "_") -> None:
    """Write an `svg` element. The changes wait in a database on disk, which keeps memory flat.

    Each one in a page needs its own `prefix` for its ids.
    """
    if clip.tracer is None:
        raise ValueError("this clip has no vector form")
    width, height = clip.size
    file.write(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="0 0 {width * FINE} {height * FINE}" stroke-linecap="round"'
        f' stroke-linejoin="round" role="img" aria-label="{as_html(clip.description)}">'
        f"{preface}\n<defs>\n"
    )
    names: dict[bytes, str] = {}

    def define(tag: str, rest: str) -> str:
        digest = hashlib.blake2b(f"{tag} {rest}".encode(), digest_size=12).digest()
        if digest not in names:
            names[digest] = f"#{prefix}{len(names):x}"
            file.write(f'<{tag} id="{names[digest][1:]}" {rest}</{tag}>\n')
        return names[digest]

    trace = clip.tracer(clip.size, define)
    slots: dict[_Slot, tuple[int, dict[str, str]]] = {}
    try:
        with closing(sqlite3.connect("")) as store:
            store.execute("create table changes (slot, name, frame, value)")
            frames = (trace(frame.key) for frame in clip.progress(clip.frames))
            store.executemany("insert into changes values (?, ?, ?, ?)", _changes(frames, slots))
            store.execute("create index by_slot on changes (slot, name, frame)")
            file.write("</defs>\n")
            file.writelines(_elements(clip, slots, store))
    except sqlite3.OperationalError as error:  # such as a full disk
        raise OSError(f"cannot keep the frames in a temporary file: {error}") from error
    file.write("</svg>\n")


def _changes(
    frames: Iterable[Traced], slots: dict[_Slot, tuple[int, dict[str, str]]]
) -> Iterator[tuple[int, str, int, str]]:
    """Each new value of an attribute. `slots` gets every element's number and latest values."""
    before: Traced = {}
    shown: dict[tuple[int, ...], set[_Slot]] = {}
    for k, frame in enumerate(frames):
        for group in [*frame, *(group for group in before if group not in frame)]:
            elements = frame.get(group, {})
            if elements is before.get(group):
                continue
            # With `display`, Firefox would show an element's old values for one refresh.
            wanted = {
                (group, place, tag, clip, *attributes): {**attributes, "visibility": "visible"}
                for place, (tag, clip, attributes) in elements.items()
            }
            gone, shown[group] = shown.get(group, set()).difference(wanted), set(wanted)
            for slot, attributes in (
                wanted | {slot: {"visibility": "hidden"} for slot in gone}
            ).items():
                if slot not in slots:
                    first = attributes | {"visibility": "hidden" if k else "visible"}
                    slots[slot] = len(slots), first
                    yield from ((len(slots) - 1, name, 0, first[name]) for name in first)
                number, now = slots[slot]
                for name, value in attributes.items():
                    if now[name] != value:
                        now[name] = value
                        yield number, name, k, value
        before = frame


def _elements(
    clip: Clip, slots: dict[_Slot, tuple[int, dict[str, str]]], store: sqlite3.Connection
) -> Iterator[str]:
    *starts, total = accumulate((frame.ticks for frame in clip.frames), initial=0)
    # Rounded down by at most a tenth of a tick, so that a frame shows at the time it starts.
    digits = len(str(total)) + 1
    times = [f".{start * 10**digits // total:0{digits}}".rstrip("0") for start in starts]
    times[0] = "0"
    timing = f'calcMode="discrete" dur="{clip.seconds:.4f}s"'
    timing += ' repeatCount="indefinite"' * clip.loop

    def column(which: str, number: int, name: str) -> Iterator[Any]:
        query = f"select {which} from changes where slot = ? and name = ? order by frame"
        return (value for (value,) in store.execute(query, (number, name)))

    moving = "select name from changes where slot = ? group by name having count(*) > 1"
    for within, run in groupby(sorted(slots), key=lambda slot: slot[3]):
        yield f'<g clip-path="url({within})">\n' if within else "<g>\n"
        for slot in run:
            tag, (number, last) = slot[2], slots[slot]
            body = "".join(f' {k}="{v}"' for k, v in last.items() if _USUAL.get(k) != v)
            if not (names := store.execute(moving, (number,)).fetchall()):
                yield f"<{tag}{body}/>\n"
                continue
            if last["visibility"] == "visible":
                yield f'<{tag} class="rests" display="none"{body}/>'
            yield f'<{tag} class="moves"{body}>'
            for (name,) in names:
                when = ";".join(times[k] for k in column("frame", number, name))
                yield f'<animate attributeName="{name}" {timing} keyTimes="{when}" values="'
                yield from (";" * bool(k) + v for k, v in enumerate(column("value", number, name)))
                yield '"/>'
            yield f"</{tag}>\n"
        yield "</g>\n"
