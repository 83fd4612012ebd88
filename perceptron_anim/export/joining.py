"""Clips in a row as one clip, and that clip in its parts again."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import groupby

import numpy as np

from .clip import Camera, Clip, Pixels, Size


def join(parts: Sequence[Clip], size: Size) -> Clip:
    """At the highest of their rates, so that no frame is lost and each part keeps its length."""
    fps, count = max(part.fps for part in parts), len(parts)
    frames = [
        frame._replace(key=frame.key * count + k, ticks=ticks, part=k)
        for k, part in enumerate(parts)
        for frame, ticks in zip(part.frames, part.delays(fps))
    ]
    return Clip(
        size,
        fps,
        frames,
        partial(_camera, parts),
        colours=[colour for part in parts for colour in part.colours],
        narrate=lambda key: parts[key % count].narrate(key // count),
        parts=parts,
    )


def split(clip: Clip) -> list[Clip]:
    """Each part, as fitting has left it. A clip that was never joined is its own only part."""
    if not clip.parts:
        return [clip]
    return [
        replace(
            clip.parts[k],
            size=within(clip.parts[k].size, clip.size),
            fps=clip.fps,
            frames=[f._replace(key=whose(clip, f.key)[0], part=0) for f in frames],
            paused=clip.paused,
            coarseness=clip.coarseness,
            slide_per_stop=clip.slide_per_stop or len(clip.parts[k].frames) == 1,
            progress=clip.progress,
        )
        for k, frames in groupby(clip.frames, lambda frame: frame.part)
    ]


def whose(clip: Clip, key: int) -> tuple[int, int]:
    """A joined clip's key as the key in its own part, and that part's number."""
    return divmod(key, len(clip.parts))


def within(shape: Size, box: Size) -> Size:
    """The largest size of this shape in the box. A side that all but fills it does."""
    scale = min(box[0] / shape[0], box[1] / shape[1])
    width, height = (
        room if room - side * scale < 2 else max(2, round(side * scale / 2) * 2)
        for side, room in zip(shape, box)
    )
    return width, height


def _camera(parts: Sequence[Clip], size: Size) -> Camera:
    """Only the present part has a camera, which keeps memory flat."""
    camera_of = lru_cache(maxsize=1)(lambda k: _centred(parts[k], size))
    return lambda key: camera_of(key % len(parts))(key // len(parts))


def _centred(part: Clip, size: Size) -> Callable[[int], Pixels]:
    """The part drawn as large as fits, on its own background."""
    width, height = inner = within(part.size, size)
    camera = part.camera(inner)
    if inner == size:
        return camera
    canvas = np.full((size[1], size[0], 4), [*bytes.fromhex(part.background[1:]), 255], np.uint8)
    left, top = (size[0] - width) // 2, (size[1] - height) // 2

    def draw(key: int) -> Pixels:
        canvas[top : top + height, left : left + width] = camera(key)
        return canvas

    return draw
