"""Pixels that are painted over only where something has changed."""

import math
from collections.abc import Iterable
from functools import cache

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.transforms import BboxBase
from numpy.typing import NDArray

from ..basics.arrays import read_only
from .artists import Area, Painted, looks

_EVERYWHERE = (0, 0, 1 << 20, 1 << 20)
_CALL = 8000  # pixels that cost about as much as one more area does


class Canvas:
    """Takes what the renderer holds as its backdrop."""

    def __init__(self, renderer: RendererAgg) -> None:
        self._renderer = renderer
        self._frame = read_only(pixels := np.asarray(renderer.buffer_rgba()))
        self._pixels = pixels[::-1]  # from the bottom up, as areas go
        self._backdrop = self._pixels.copy()
        self._shown: dict[Artist, tuple[object, Area]] | None = None
        self._area_of = cache(_area_of)

    def retouch(self, artists: Iterable[Artist]) -> NDArray[np.uint8]:
        """The backdrop with these artists over it."""
        dpi, before, shown = self._renderer.dpi, self._shown, {}
        self._shown = None  # should an artist fail, nothing is known of the pixels
        changed, idle = ({_EVERYWHERE} if before is None else set()), set()
        for artist, look in looks(artists):
            if look is None:
                continue
            if before and (known := before.get(artist)) and known[0] == look:
                shown[artist] = before.pop(artist)
                idle.add(known[1])
            else:
                area = _EVERYWHERE
                if isinstance(artist, Painted):
                    area = artist.area(dpi) or self._area_of(artist.clip)
                shown[artist] = look, area
                changed.add(area)
        areas = _spread(changed.union(area for _, area in (before or {}).values()), idle)

        for left, bottom, right, top in areas:
            window = slice(max(0, bottom), max(0, top)), slice(max(0, left), max(0, right))
            self._pixels[window] = self._backdrop[window]
        for artist, (_, area) in shown.items():
            if area not in idle:
                artist.draw(self._renderer)
        self._shown = shown
        return self._frame


def _area_of(clip: BboxBase | None) -> Area:
    """With a pixel to spare, which Agg's markers may take."""
    if clip is None:
        return _EVERYWHERE
    left, bottom, right, top = map(math.floor, (clip.xmin, clip.ymin, clip.xmax, clip.ymax))
    return left - 1, bottom - 1, right + 2, top + 2


def _spread(changed: set[Area], idle: set[Area]) -> list[Area]:
    """A few areas that cover the changed ones, and each idle one that they touch.

    Those leave `idle`, to be drawn whole: clipping a path would shift its edge pixels a little.
    """
    areas: list[Area] = []
    while changed:
        for area in sorted(changed, key=_size, reverse=True):
            _absorb(areas, area)
        changed = {
            own
            for left, bottom, right, top in areas
            for own in idle
            if own[0] < right and left < own[2] and own[1] < top and bottom < own[3]
        }
        idle -= changed
    return areas


def _absorb(areas: list[Area], new: Area) -> None:
    for k, old in enumerate(areas):
        both = min(old[0], new[0]), min(old[1], new[1]), max(old[2], new[2]), max(old[3], new[3])
        if both == old or _size(both) <= _size(old) + _size(new) + _CALL:
            areas[k] = both
            return
    areas.append(new)


def _size(area: Area) -> int:
    return (area[2] - area[0]) * (area[3] - area[1])
