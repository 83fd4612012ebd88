"""What a format is given to write: pixels, their timing and some words."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..basics.vectors import Define, Traced
from .markup import printable

type Size = tuple[int, int]
# Height × width × RGBA. The next frame overwrites it, so copy what must last.
type Pixels = NDArray[np.uint8]
type Camera = Callable[[int], Pixels]


class Table(NamedTuple):
    """Rows of int, float or str under column names. The rows may be read only once."""

    columns: Sequence[str]
    rows: Iterable[Sequence[Any]]


class Frame(NamedTuple):
    """One picture and how long it stays."""

    key: int  # what to ask the camera for
    ticks: int = 1  # in units of 1/fps; a pause is one frame with many ticks
    stop: bool = False  # a place to rest, as against a picture in mid-sweep
    step: int = 0  # the number of the update that it shows; a thinned run leaves gaps
    part: int = 0  # which of a lesson's parts it belongs to


class Card(NamedTuple):
    """A title card's words and look, for the formats that keep text as text."""

    title: str
    subtitle: str  # any number of lines
    sizes: tuple[float, float]  # of the two, as shares of the height
    colours: tuple[str, str, str]  # of the two, and of the rule between them
    font: str


@dataclass(frozen=True)
class Clip:
    """An animation, ready for any format."""

    size: Size
    fps: float
    frames: Sequence[Frame]
    # Sets up drawing at a size of the same shape. Frames may be asked for in any order.
    camera: Callable[[Size], Camera]
    loop: bool = True
    paused: bool = False  # a player waits to be started
    unit: str = "update"  # what a frame's `step` counts
    colours: Sequence[str] = ("#ffffff",)  # that a palette must hold exactly, background first
    title: str = ""
    description: str = ""  # alt text
    narrate: Callable[[int], str] = lambda key: ""  # a frame's story in a few plain lines
    # Draws frames into a vector file with this metadata: a page each of a PDF, or one as an SVG.
    vector: Callable[[Iterable[int], Path, dict[str, Any]], None] | None = None
    # As `camera`, but for frames as SVG elements.
    tracer: Callable[[Size, Define], Callable[[int], Traced]] | None = None
    coarseness: int = 0  # 0 is full quality; each step up trades a little for a smaller file
    slide_per_stop: bool = False
    # Wraps a pass over the frames, to show how far it has come.
    progress: Callable[[Sequence[Frame]], Iterable[Frame]] = iter
    # The pixels' straight alpha counts, and the background colour is only nominal.
    transparent: bool = False
    metadata: Mapping[str, str] = field(default_factory=dict)  # title, artist, copyright and so on
    subtitles: bool = False  # a video gets its narration in a file beside it
    parts: Sequence["Clip"] = ()  # of a lesson; see `joining`
    card: Card | None = None

    @property
    def seconds(self) -> float:
        """The playing time."""
        return sum(frame.ticks for frame in self.frames) / self.fps

    @property
    def background(self) -> str:
        """The colour for whatever surrounds the picture."""
        return self.colours[0]

    def pictures(self) -> Iterator[Pixels]:
        """Each frame's pixels in turn."""
        camera = self.camera(self.size)
        return (camera(frame.key) for frame in self.progress(self.frames))

    def tags(self, fields: str, **renamed: str) -> dict[str, str]:
        """The title, description and metadata, sorted into a format's space-separated fields.

        A key goes to the field of its name, or as `renamed` says. The first field also takes
        every key that has no place, as a line "key: value".
        """
        found: dict[str, list[str]] = {name: [] for name in fields.split()}
        places = {name.lower(): name for name in found} | renamed
        words = {key.lower(): text for key, text in self.metadata.items()}
        words.setdefault("title", self.title)
        words.setdefault("description", self.description)
        for key in sorted(filter(words.get, words), key=lambda key: key not in places):
            line = words[key] if key in places else f"{key}: {words[key]}"
            found[places.get(key, fields.split()[0])].append(printable(line))
        return {name: "\n".join(lines) for name, lines in found.items() if lines}

    def delays(self, per_second: float) -> list[int]:
        """Each frame's duration in whole units. Rounding the running total keeps the sum true."""
        ticks = np.cumsum([0, *(frame.ticks for frame in self.frames)])
        return np.diff(np.floor(ticks * per_second / self.fps + 0.5)).astype(int).tolist()
