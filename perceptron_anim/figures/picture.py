"""What animations and stills share: saving, alt text, and showing in a notebook."""

import os
import tempfile
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..basics import checks
from ..drawing.theme import frame_size
from ..export import preview, saving
from ..export.clip import Clip
from ..export.formats import FORMATS, kind_of
from ..export.snippet import snippet
from .scene import Scene
from .tracing import Trace


class Picture:
    """What an `Animation` and a `Still` have in common."""

    figure: Figure
    """Yours with `ax`, or else one that pyplot does not know of. What you add is saved too."""
    axes: dict[str, Axes]
    """Each panel's axes by name; in a comparison, the first run's."""
    run_axes: list[dict[str, Axes]]
    """`axes` for each run."""
    description: str
    """Alt text, generated from the runs. Assign to it to use your own."""

    # Told of every save. This is how the Sphinx scraper sees a picture that has no name.
    observers: ClassVar[list[Callable[["Picture", saving.Saved], None]]] = []

    def __init__(self, scene: Scene, description: str) -> None:
        self.scene, self.description = scene, description
        self.figure, self.run_axes, self.axes = scene.figure, scene.axes, scene.axes[0]

    def clip(self) -> Clip:
        """The frames and their timing, as the formats take them."""
        raise NotImplementedError

    def snippet(self, saved: saving.Saved, kind: str = "markdown") -> str:
        """The "markdown" or "html" that embeds a saved file, with its alt text."""
        return snippet(saved, self.description, kind)

    def _export(
        self,
        clip: Clip,
        path: str | os.PathLike[str],
        dpi: float | str | None = None,
        metadata: Mapping[str, str] | None = None,
        **budget: Any,
    ) -> saving.Saved:
        table = Trace(self.scene.stories, self.scene.look)
        table._refuse_input(path)
        if dpi not in (None, "figure"):
            width, height = (
                self.figure.get_size_inches() * checks.positive("dpi", dpi) + 1e-6
            ).astype(int)
            clip = replace(clip, size=frame_size((int(width), int(height))))
        with self.scene.settings():
            if FORMATS[kind_of(Path(path))].is_table:
                saved = table.save(path, **budget)
            else:
                saved = saving.save(replace(clip, metadata=metadata or {}), path, **budget)
        for observer in self.observers:
            observer(self, saved)
        return saved

    def encode(self, suffix: str) -> bytes:
        """The bytes of a one-file format, such as ".gif". Past 50 fps it plays slower."""
        clip = self.clip()
        return self._encoded(replace(clip, fps=min(clip.fps, 50)), suffix)

    def _encoded(self, clip: Clip, suffix: str, **budget: Any) -> bytes:
        with self.scene.settings(), tempfile.TemporaryDirectory() as folder:
            path = Path(folder, f"picture{suffix}")
            return saving.save(clip, path, **budget).path.read_bytes()

    def _repr_mimebundle_(self, **_: Any) -> preview.Bundle:
        clip = self.clip()
        if len(clip.frames) == 1:
            data, about = preview.of_png(self.encode(".png"), self.description)
        else:
            with self.scene.settings():
                data, about = preview.of_clip(replace(clip, fps=min(clip.fps, 50)))
        return {"text/plain": self.description, **data}, about
