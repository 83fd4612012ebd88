"""Panels for each run in one figure, which can take any pose."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import astuple
from functools import partial
from itertools import accumulate
from typing import Any

from matplotlib.artist import Artist
from matplotlib.colors import to_rgba

from ..drawing import fonts
from ..drawing.camera import Cue
from ..drawing.style import own_settings
from ..drawing.surface import Sheet
from ..drawing.theme import Theme
from ..narration.arithmetic import narrate, stage
from ..narration.comparison import title_and_labels
from ..narration.notation import Notation
from ..narration.story import Story
from ..panels.look import Look
from ..panels.view import View
from ..run.timeline import Moment, Shot
from .mount import Mount
from .page import Page, Status, new_figure
from .placing import place


class Scene:
    """The one drawing path: windows, matplotlib's writers and the fast export all pose it."""

    def __init__(self, stories: Sequence[Story], look: Look, status: Status | None = None) -> None:
        self.stories, self.look = list(stories), look
        self.title, self.labels = title_and_labels(stories, look.title, look.labels)
        placed = place(stories, look)
        self.panels = [[panel for panel, _ in own] for own in placed]
        if look.on_the_plane and not any(p.name == "boundary" for own in self.panels for p in own):
            raise ValueError(f"{look.on_the_plane} is drawn in the boundary panel; add it")
        host: Any = placed[0][0][1]
        theme = look.theme or ("matplotlib" if host else "light")
        theme = theme if isinstance(theme, Theme) else Theme.named(theme)
        self.theme = theme.resolved(max(story.kinds for story in stories))
        self._pose: tuple[Sequence[Moment], float] = (), 0
        with self.settings():
            self.figure = host.get_figure(root=True) if host else new_figure(look, theme.background)
            face = fonts.choose(theme.font, self._texts(), look.mathtext)
            self.sheet = sheet = Sheet(self.figure, self.theme, face, self.figure.dpi / 100)
            status = status or partial(Story.status, brief=len(stories) > 1)
            self._page = page = None if host else Page(sheet, look, self.title, self.labels, status)
            self._cells: list[list[Mount]] = []
            for story, own in zip(stories, placed):
                names = [panel.name for panel, _ in own]
                axes: list[Any] = [page.new_axes() if page else ax for _, ax in own]
                views = (View(sheet, ax, story, stories, look, names) for ax in axes)
                self._cells.append([Mount(panel, view) for (panel, _), view in zip(own, views)])
            self.refit()
        self.axes = [{m.panel.name: m.view.ax for m in cell} for cell in self._cells]
        self.cue = Cue(self.refit)
        self.figure.add_artist(self.cue)

    def settings(self, changes: dict[str, Any] | None = None) -> AbstractContextManager[None]:
        """The rcParams to draw under: the defaults, but in a user's figure their own."""
        return own_settings(changes, styled=self.look.ax is not None)

    def _texts(self) -> list[str]:
        """Everything that a user may have written."""
        texts = [self.title, *self.labels, *(self.look.axis_names or ())]
        texts += self.stories[0].say.foreign
        texts += astuple(self.look.notation or Notation())
        texts += (panel.heading for own in self.panels for panel in own)
        for story in self.stories:
            names = story.run.names
            texts += [*story.class_names, *names.features, names.target, story.run.learner.rule]
        return texts

    def refit(self) -> None:
        """Follow whatever has been done to the figure or its axes."""
        with self.settings():
            moved = [self._page and self._page.lay_out(self._cells)]
            moved += [mount.refit() for cell in self._cells for mount in cell]
        if any(moved) and self._pose[0]:
            self._show(*self._pose)

    def _show(self, moments: Sequence[Moment], done: float) -> None:
        self._pose = moments, done
        for cell, moment in zip(self._cells, moments):
            for mount in cell:
                mount.panel.draw(moment)
        if self._page:
            self._page.draw(self.stories, moments, done)

    @property
    def moving(self) -> list[Artist]:
        """The artists that a pose changes."""
        own = [artist for cell in self._cells for mount in cell for artist in mount.moving]
        return own + ([self._page.moving] if self._page else [])

    @property
    def parts(self) -> list[Artist]:
        """All that the package's own panels have drawn."""
        views = (mount.view for cell in self._cells for mount in cell)
        return [part for view in views for part in view.still.parts + view.moving.parts]

    @property
    def transparent(self) -> bool:
        """Whether what lies behind the picture shows through."""
        return to_rgba(self.figure.get_facecolor())[3] < 1 or not self.figure.get_frameon()

    def poser(self, shots: Sequence[Shot]) -> Callable[[int], None]:
        """A function that shows any of the shots."""
        starts = [0, *accumulate(shot.ticks for shot in shots[:-1])]
        told = [[(*m[:2], m.final, stage(m)) for m in shot.moments] for shot in shots]
        # The progress bar moves along with the words. A GIF's frame is a rectangle round all that
        # has changed, so a bar that crept on in between would make every frame a large one.
        for k in range(1, len(shots) - 1):
            starts[k] = starts[k - (told[k] == told[k - 1])]
        return lambda k: self._show(shots[k].moments, starts[k] / max(1, starts[-1]))

    def describe(self) -> str:
        """An animation's alt text."""
        runs = (
            story.described(label, "boundary" in axes)
            for label, story, axes in zip(self.labels, self.stories, self.axes)
        )
        title = self.title or self.stories[0].title
        return self.stories[0].say("description", title=title, runs=" ".join(runs))

    def notes(self, moments: Sequence[Moment]) -> str:
        """A frame's story in a few plain lines."""
        if self.look.hides("model"):  # nor may subtitles give it away
            return self.describe()
        told = zip(self.labels, self.stories, moments)
        return "\n\n".join(f"{label}\n{narrate(story, m)}".strip() for label, story, m in told)
