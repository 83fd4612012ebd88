"""What animations, stills and lessons share: saving, alt text, and showing in a notebook."""

import os
import tempfile
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..basics import checks
from ..drawing.theme import frame_size
from ..export import preview, saving
from ..export.clip import Clip
from ..export.formats import FORMATS, check_option, kind_of
from ..export.snippet import snippet
from ..panels.look import Look
from ..run.timeline import Shot
from .filming import film
from .scene import Scene
from .tracing import Trace, refuse_inputs
from .variants import looks_of


def chosen(path: Path, **switches: bool) -> dict[str, Any]:
    """The switches of `save` as fields of a clip. Refuses one that does not suit the file."""
    for name, on in switches.items():
        if checks.flag(name, on):
            check_option(name, [path])
    return {"slide_per_stop" if name == "steps" else name: on for name, on in switches.items()}


class Exhibit:
    """Whatever can be filmed as a clip."""

    description: str
    """Alt text, generated from the runs. Assign to it to use your own."""

    moves: ClassVar[bool] = True
    # Told of every save. This is how the Sphinx scraper sees a picture that has no name.
    observers: ClassVar[list[Callable[["Exhibit", saving.Saved], None]]] = []
    stand_ins: ClassVar[list[Callable[["Exhibit"], None]]] = []  # for a window, in `show`

    def clip(self) -> Clip:
        """The frames and their timing, as the formats take them."""
        raise NotImplementedError

    def _settings(self) -> AbstractContextManager[None]:
        """The rcParams to draw under."""
        raise NotImplementedError

    def snippet(self, saved: saving.Saved, kind: str = "markdown") -> str:
        """The "markdown" or "html" that embeds a saved file, or a "reveal" or "quarto" slide."""
        return snippet(saved, self.description, kind)

    def encode(self, suffix: str) -> bytes:
        """The bytes of a one-file format, such as ".gif". Past 50 fps it plays slower."""
        clip = self.clip()
        return self._encoded(replace(clip, fps=min(clip.fps, 50)), suffix)

    def _encoded(self, clip: Clip, suffix: str, **budget: Any) -> bytes:
        with self._settings(), tempfile.TemporaryDirectory() as folder:
            path = Path(folder, f"picture{suffix}")
            return saving.save(clip, path, **budget).path.read_bytes()

    def _announce(self, saved: saving.Saved) -> saving.Saved:
        for observer in self.observers:
            observer(self, saved)
        return saved

    def _repr_mimebundle_(self, **_: Any) -> preview.Bundle:
        clip = self.clip()
        if len(clip.frames) == 1:
            data, about = preview.of_png(self.encode(".png"), self.description)
        else:
            with self._settings():
                data, about = preview.of_clip(replace(clip, fps=min(clip.fps, 50)))
        return {"text/plain": self.description, **data}, about


class Picture(Exhibit):
    """What an `Animation` and a `Still` have in common."""

    figure: Figure
    """Yours with `ax`, or else one that pyplot does not know of. What you add is saved too."""
    axes: dict[str, Axes]
    """Each panel's axes by name; in a comparison, the first run's."""
    run_axes: list[dict[str, Axes]]
    """`axes` for each run."""

    shots: Sequence[Shot]

    def __init__(self, scene: Scene, description: str) -> None:
        self.scene, self.description = scene, description
        self.figure, self.run_axes, self.axes = scene.figure, scene.axes, scene.axes[0]
        self._born_with = self._artists()

    def clip(self) -> Clip:
        return self._clip_of(self.shots)

    def _clip_of(self, shots: Sequence[Shot]) -> Clip:
        return film(self.scene, shots, self.description, fps=1, loop=False)

    def _slides(self) -> tuple[Sequence[Shot], tuple[str, ...]]:
        """The shots for a slide each, and any remark on them."""
        return self.shots, ()

    def _restaged(self, look: Look) -> Scene:
        """The same scene in another look."""
        return Scene(self.scene.stories, look)

    def _settings(self) -> AbstractContextManager[None]:
        return self.scene.settings()

    def _artists(self) -> int:
        return sum(len(parent.get_children()) for parent in (self.figure, *self.figure.axes))

    def _export(
        self,
        clip: Clip,
        path: str | os.PathLike[str],
        dpi: float | str | None = None,
        metadata: Mapping[str, str] | None = None,
        variants: Sequence[str] = (),
        **budget: Any,
    ) -> saving.Saved:
        if looks := looks_of(self.scene.look, variants):
            check_option("variants", [Path(path)])
        for file in (path, *(saving.sibling(Path(path), name) for name in looks)):
            refuse_inputs(file, self.scene.stories, self.scene.look)
        if FORMATS[kind_of(Path(path))].is_table:
            return self._announce(Trace(self.scene.stories, self.scene.look).save(path, **budget))

        def finished(clip: Clip, scene: Scene) -> Clip:
            if dpi not in (None, "figure"):
                # A variant's figure has a dpi of its own, and grows by the same factor.
                scale = checks.positive("dpi", dpi) / self.figure.dpi
                width, height = (int(side * scale + 1e-6) for side in scene.figure.bbox.size)
                clip = replace(clip, size=frame_size((width, height)))
            return replace(clip, metadata=metadata or {})

        def sibling(look: Look) -> Clip:
            scene = self._restaged(look)
            other = film(scene, self.shots, self.description, clip.fps, clip.loop)
            return finished(replace(other, paused=clip.paused, progress=clip.progress), scene)

        others = {name: sibling(look) for name, look in looks.items()}
        with self._settings():
            saved = saving.save(finished(clip, self.scene), path, variants=others, **budget)
        if others and self._artists() > self._born_with:
            lack = "the variants are drawn afresh, without what you added to the figure"
            saved = replace(saved, remarks=(*saved.remarks, lack))
        return self._announce(saved)
