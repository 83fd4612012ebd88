"""A scene and its shots as a clip, which is all that the formats know."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from ..drawing.artists import Shape
from ..drawing.camera import Camera
from ..export.clip import Clip, Define, Frame, Size, Traced
from ..run.timeline import Shot, stops
from .scene import Scene


def film(scene: Scene, shots: Sequence[Shot], description: str, fps: float, loop: bool) -> Clip:
    """Nothing is drawn until a format asks."""
    pose, figure = scene.poser(shots), scene.figure
    scene.refit()

    def vector(keys: Iterable[int], path: Path, metadata: dict[str, Any]) -> None:
        if path.name.lower().endswith(".svg"):
            pose(*keys)
            figure.savefig(path, metadata=metadata)
            return
        from matplotlib.backends.backend_pdf import PdfPages

        with PdfPages(path, metadata=metadata) as pages:
            for key in keys:
                pose(key)
                pages.savefig(figure)

    def tracer(size: Size, define: Define) -> Callable[[int], Traced]:
        from ..drawing.tracer import Tracer

        return Tracer(figure, scene.moving, pose, size, define)

    steps = _steps(scene, shots)
    pens = [part.pen for part in scene.parts if isinstance(part, Shape)]
    width, height = (int(side + 1e-6) for side in figure.bbox.size)
    return Clip(
        size=(width, height),
        fps=fps,
        frames=[Frame(k, shot.ticks, shot.stop, steps[k]) for k, shot in enumerate(shots)],
        camera=partial(Camera, figure, scene.moving, pose),
        loop=loop,
        unit=scene.stories[0].every,
        colours=[*scene.theme.colours(), *(p.fill for p in pens if p.fill and p.alpha == 1)],
        title=scene.title,
        description=description,
        narrate=lambda k: scene.notes(shots[k].moments),
        vector=vector,
        tracer=tracer,
        transparent=scene.transparent,
    )


def _steps(scene: Scene, shots: Sequence[Shot]) -> list[int]:
    """How often the runs' shared clock has struck in each shot."""
    strikes = [
        stops(story.run, story.every).searchsorted([s.moments[k].after for s in shots], "right")
        for k, story in enumerate(scene.stories)
    ]
    return (np.max(strikes, axis=0) - 1).tolist()
