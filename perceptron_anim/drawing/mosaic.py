"""A small picture, enlarged with sharp edges."""

from typing import Any

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgba_array
from matplotlib.transforms import BboxBase, Transform

from ..basics.arrays import Floats
from .artists import Painted, Pen, as_bytes
from .layout import Box
from .theme import mix

_SHADES = 14  # each way from 0: few enough for a GIF's palette


def ramp(low: str, middle: str, high: str) -> Any:
    """The colours of values from −1 to 1, as packed RGBA."""
    shares = np.linspace(-1, 1, 2 * _SHADES + 1).tolist()
    colours = to_rgba_array([mix(middle, high if s > 0 else low, abs(s)) for s in shares])
    return np.round(255 * colours).astype(np.uint8).view(np.uint32).ravel()


class Mosaic(Painted):
    """Fills `box` with `values` from −1 to 1, the first row on top; or nothing while it is None."""

    def __init__(self, colours: Any, transform: Transform, clip: BboxBase | None) -> None:
        super().__init__(transform, clip)
        self.colours, self.box = colours, Box(0, 0, 1, 1)
        self.values: Floats | None = None

    def look(self) -> tuple[Any, ...] | None:
        if self.values is None:
            return None
        return self.box, self.values.shape, as_bytes(self.values), as_bytes(self.colours)

    def draw(self, renderer: RendererBase) -> None:
        if self.values is None or not self.get_visible():
            return
        corners = self.get_transform().transform(self.box.corners[1::2])
        (right, top), (left, bottom) = np.round(corners).astype(int).tolist()
        shades = np.round(_SHADES * np.nan_to_num(self.values).clip(-1, 1)).astype(int)
        image = self.colours[_SHADES + shades[::-1]]
        for axis, length in ((1, right - left), (0, top - bottom)):
            pixels = max(1, round(length * renderer.get_image_magnification()))
            image = image.take(
                (np.arange(pixels) * 2 + 1) * image.shape[axis] // (2 * pixels), axis
            )
        gc, _ = self.context(renderer, Pen())
        renderer.draw_image(gc, left, bottom, image.view(np.uint8).reshape(*image.shape, 4))
        gc.restore()
