"""`lesson`: animations, stills and title cards in a row, as one file."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from matplotlib.figure import Figure

from ..basics import checks
from ..drawing.style import own_settings
from ..drawing.theme import frame_size
from ..export import saving
from ..export.clip import Clip, Frame, Size
from ..export.formats import FORMATS, kind_of
from ..export.joining import join, whose
from ..export.markup import one_line
from .card import TitleCard, page_colour
from .filming import pages
from .picture import Exhibit, Picture, chosen
from .tracing import refuse_inputs

# A lesson has no one last frame or table, and an SVG has no chapters.
_KINDS = [k for k, form in FORMATS.items() if form.moving and k != ".anim.svg"] + [".pdf"]
# The pages of a PDF share their fonts, so no part may have its own way of embedding them.
_ONE_PDF = {"pdf.fonttype": 3, "pdf.use14corefonts": False}


def lesson(
    *parts: "Picture | Lesson | str",
    title: str | None = None,
    size: tuple[int, int] | str | None = None,
    hold: float = 3,
    loop: bool = True,
) -> "Lesson":
    """Join animations, stills and title cards, in order.

    Args:
        parts: Animations, stills, storyboards and other lessons. A string is a title card, whose
            further lines are a subtitle.
        title: For the file's properties. By default the first part's.
        size: As for `animate`; by default the first animation's. Each part is drawn again to fit.
        hold: Seconds that a card or a still stays, where the lesson plays.
        loop: Play for ever, or once. In a deck each animation keeps its own setting.
    """
    flat = [p for part in parts for p in (part.parts if isinstance(part, Lesson) else [part])]
    for number, part in enumerate(flat, 1):
        _check_part(number, part)
    if not any(isinstance(part, Picture) for part in flat):
        raise ValueError("a lesson needs at least one animation or still")
    return Lesson(
        flat,
        None if title is None else checks.words("title", title),
        None if size is None else frame_size(size),
        checks.positive("hold", hold),
        checks.flag("loop", loop),
    )


def _check_part(number: int, part: object) -> None:
    if isinstance(part, str):
        if not "".join(map(one_line, part.splitlines())):
            raise ValueError(f"part {number} is a title card with no words")
    elif not isinstance(part, Picture):
        hint = "spread it, as in lesson(*parts)" if isinstance(part, list | tuple) else ""
        raise ValueError(
            f"part {number} is a {type(part).__name__}, not an animation, a still or a string;"
            f" {hint or 'make one with animate, still or storyboard'}"
        )
    elif part.scene.transparent:
        raise ValueError(f"part {number} is transparent; in a lesson it needs a background colour")


def _held(clip: Clip, fps: float, ticks: int) -> Clip:
    """A still picture that stays for a while, and is told by its description."""
    frames = [Frame(0, ticks, stop=True)]
    return replace(clip, fps=fps, frames=frames, narrate=lambda key: clip.description)


class _Part(NamedTuple):
    """A part's clip, and what it takes to draw it on a page."""

    clip: Clip
    figure: Figure
    pose: Callable[[int], object] = int
    settings: Callable[[], AbstractContextManager[None]] = own_settings

    def settled(self) -> Clip:
        """The clip, drawing under its own settings whatever its neighbours' are."""

        def under(call: Any) -> Any:
            def run(*arguments: Any) -> Any:
                with self.settings():
                    return call(*arguments)

            return run

        camera, tracer = under(self.clip.camera), under(self.clip.tracer)
        return replace(
            self.clip, camera=lambda *a: under(camera(*a)), tracer=lambda *a: under(tracer(*a))
        )


class Lesson(Exhibit):
    """Parts in a row. Make one with `lesson`."""

    parts: tuple[Picture | str, ...]
    """What it joins."""

    def __init__(
        self,
        parts: Sequence[Picture | str],
        title: str | None,
        size: Size | None,
        hold: float,
        loop: bool,
    ) -> None:
        self.parts, self.hold, self.loop = tuple(parts), hold, loop
        self._pictures = pictures = [part for part in parts if isinstance(part, Picture)]
        self.size = size or next((p for p in pictures if p.moves), pictures[0]).clip().size
        self._shown: list[Picture | TitleCard] = []
        like = pictures[-1]  # a card looks like the picture that it announces
        for part in reversed(parts):
            like = part if isinstance(part, Picture) else like
            self._shown.insert(
                0, TitleCard(part, self.size, like.scene) if isinstance(part, str) else part
            )
        titles = [p.scene.title if isinstance(p, Picture) else p.card.title for p in self._shown]
        self.title = titles[0] if title is None else title
        told = (one_line(p if isinstance(p, str) else p.description) for p in parts)
        self.description = " ".join(text + "." * text[-1:].isalnum() for text in filter(None, told))

    def clip(self) -> Clip:
        return self._film(steps=False)[0]

    def save(
        self,
        filename: str | os.PathLike[str],
        *,
        steps: bool = False,
        paused: bool = False,
        subtitles: bool = False,
        metadata: Mapping[str, str] | None = None,
        max_bytes: int | str | None = None,
        target: str | None = None,
        progress: Callable[[Sequence[Frame]], Iterable[Frame]] = iter,
    ) -> saving.Saved:
        """Write one file, whole or not at all. The keywords are those of `Animation.save`.

        A .pptx or .beamer.tex has a slide for each part, a .pdf a page, and an .html a chapter.
        """
        if kind_of(path := Path(filename)) not in _KINDS:
            raise ValueError(
                f"a lesson cannot be saved as {path.name}; save each part by itself, or choose"
                f" from: {', '.join(_KINDS)}"
            )
        options = chosen(path, steps=steps, paused=paused, subtitles=subtitles)
        for picture in self._pictures:
            refuse_inputs(path, picture.scene.stories, picture.scene.look)
        clip, remarks = self._film(steps)
        clip = replace(clip, **options, metadata=metadata or {}, progress=progress)
        with self._settings():
            saved = saving.save(clip, path, max_bytes=max_bytes, target=target)
        return self._announce(replace(saved, remarks=(*saved.remarks, *remarks)))

    def _settings(self) -> AbstractContextManager[None]:
        return own_settings(_ONE_PDF, styled=True)

    def _film(self, steps: bool) -> tuple[Clip, list[str]]:
        parts, remarks = [], []
        for number, shown in enumerate(self._shown, 1):
            if isinstance(shown, TitleCard):
                parts.append(_Part(shown.clip(), shown.figure))
                continue
            shots, notes = shown._slides() if steps else (shown.shots, ())
            remarks += [f"part {number}: {note}" for note in notes]
            scene, own = shown.scene, shown._clip_of(shots)
            own = replace(own, colours=[page_colour(scene), *own.colours])
            parts.append(_Part(own, scene.figure, scene.poser(shots), scene.settings))
        clips = [part.settled() for part in parts]
        fps = max((c.fps for c, shown in zip(clips, self._shown) if shown.moves), default=20)
        ticks = max(1, round(self.hold * fps))
        clips = [c if shown.moves else _held(c, fps, ticks) for c, shown in zip(clips, self._shown)]

        def vector(keys: Iterable[int], path: Path, metadata: dict[str, Any]) -> None:
            with pages(path, metadata) as add:
                for key, k in (whose(clip, key) for key in keys):
                    with parts[k].settings():
                        parts[k].pose(key)
                        add(parts[k].figure)

        clip = join(clips, self.size)
        clip = replace(clip, title=self.title, description=self.description)
        return replace(clip, loop=self.loop, vector=vector), remarks
