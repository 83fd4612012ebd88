"""A scene and its shots as a clip, which is all that the formats know."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from ..basics.vectors import Traced
from ..drawing.artists import Shape
from ..drawing.camera import Camera
from ..export.clip import Clip, Frame
from ..run.timeline import Shot, stops
from .scene import Scene


def film(scene: Scene, shots: Sequence[Shot], description: str, fps: float, loop: bool) -> Clip:
    """Nothing is drawn until a format asks."""
    pose, figure = scene.poser(shots), scene.figure
    scene.refit()

    def vector(keys: Iterable[int], path: Path, metadata: dict[str, Any]) -> None:
        with pages(path, metadata) as add:
            for key in keys:
                pose(key)
                add(figure)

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
        tracer=partial(tracer, figure, scene.moving, pose),
        transparent=scene.transparent,
    )


def tracer(*arguments: Any) -> Callable[[int], Traced]:
    """A `Tracer`, which is imported only for the formats that need one."""
    from ..drawing.tracer import Tracer

    return Tracer(*arguments)


@contextmanager
def pages(path: Path, metadata: dict[str, Any]) -> Iterator[Callable[[Figure], object]]:
    """A function that adds a figure to a PDF as a page, or writes it as an SVG."""
    if path.name.lower().endswith(".svg"):
        yield lambda figure: figure.savefig(path, metadata=metadata)
        return
    from matplotlib.backends.backend_pdf import PdfPages

    with PdfPages(path, metadata=metadata) as document:
        yield document.savefig


def _steps(scene: Scene, shots: Sequence[Shot]) -> list[int]:
    """How often the runs' shared clock has struck in each shot."""
    strikes = [
        stops(story.run, story.every).searchsorted([s.moments[k].after for s in shots], "right")
        for k, story in enumerate(scene.stories)
    ]
    return (np.max(strikes, axis=0) - 1).tolist()
