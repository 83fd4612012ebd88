"""A renderer that turns matplotlib's draw calls into SVG elements, in tenths of a pixel."""

import base64
import io
import math
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Transform
from PIL import Image

from ..basics.arrays import Floats
from ..basics.vectors import FINE, Define, Elements
from .outlines import EM, path_data, spell, true_width, whole

# A long curve is cut into stretches and a crowd of markers into cells, so that a frame which
# changes one of them need not repeat the others.
_STRETCH, _CROWD, _CELL = 32, 200, 40 * FINE
_DRAW_CALLS = [name for name in vars(RendererBase) if name.startswith("draw_")]


class Plotter(RendererBase):
    """Collects elements until they are taken. What SVG cannot say is embedded as pixels."""

    def __init__(self, size: tuple[int, int], dpi: float, define: Define) -> None:
        super().__init__()
        self.width, self.height = size
        self.dpi, self._define = dpi, define
        self._agg = RendererAgg(*size, dpi)
        self._flip = np.array([[1, 0, 0], [0, -1, self.height], [0, 0, 1]], float)
        self._elements: Elements = {}
        self._calls = self._filters = 0
        self._markers: dict[Any, tuple[str, bool]] = {}
        self.word = lru_cache(maxsize=4096)(self._word)

    def take(self) -> Elements:
        """All that was drawn since the last time."""
        taken, self._elements, self._calls = self._elements, {}, 0
        return taken

    def add(self, tag: str, clip: str, parts: dict[int, dict[str, str]]) -> None:
        """Add the elements of one draw call, each given as its attributes."""
        for part, attributes in parts.items():
            self._elements[self._calls, part] = tag, clip, attributes
        self._calls += 1

    def points_to_pixels(self, points: Any) -> Any:
        return points * self.dpi / 72

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.width, self.height

    def get_text_width_height_descent(self, s: str, prop: Any, ismath: Any) -> Any:
        return self._agg.get_text_width_height_descent(s, prop, ismath)

    def draw_path(
        self, gc: GraphicsContextBase, path: Path, transform: Transform, rgbFace: Any = None
    ) -> None:
        if gc.get_hatch():
            return self._rasterise("draw_path", gc, path, transform, rgbFace)
        style = self._style(gc, rgbFace)
        points, codes = self._cleaned(gc, path, transform, self._flip, style["fill"] != "none")
        if len(points) > 2 * _STRETCH and path.codes is None and _can_cut(style, codes):
            return self.add("path", self._clip(gc), _stretches(points, style))
        return self.add("path", self._clip(gc), {0: {"d": path_data(points, codes), **style}})

    def draw_markers(
        self,
        gc: GraphicsContextBase,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,
    ) -> None:
        if gc.get_hatch():
            return self._rasterise(
                "draw_markers", gc, marker_path, marker_trans, path, trans, rgbFace
            )
        style = "".join(f' {k}="{v}"' for k, v in self._style(gc, rgbFace, FINE**2).items())
        outline = np.asarray(marker_path.vertices).tobytes(), marker_trans.get_matrix().tobytes()
        key = outline, gc.get_snap(), style
        if key not in self._markers or gc.get_sketch_params():
            self._markers[key] = self._marker(gc, marker_path, marker_trans, style)
        marker, soft = self._markers[key]

        at = trans.transform(path.vertices) * (1, -1) + (0, self.height)
        at = at[(np.abs(at) < 1e5).all(axis=1)]
        if gc.get_snap() is not False:  # as Agg does
            at = np.floor(at + 0.5) + 0.5 * soft
        at = whole(at * FINE)
        cells = (at // _CELL) @ (1, 1 << 16) if len(at) > _CROWD else np.zeros(len(at), int)
        # The line through the points is not painted. It starts at a point that gets no marker.
        ends = {"fill": "none", "marker-mid": f"url({marker})", "marker-end": f"url({marker})"}
        lines = {cell: _steps(at[cells == cell].tobytes()) for cell in set(cells.tolist())}
        return self.add(
            "path", self._clip(gc), {k: {"d": f"m0 0 {d}", **ends} for k, d in lines.items()}
        )

    def _marker(
        self, gc: GraphicsContextBase, path: Path, transform: Transform, style: str
    ) -> tuple[str, bool]:
        """Its id, and whether Agg centres it on a pixel, as it does unless snapping changes it."""
        # A marker is small and drawn often, so its outline is finer still.
        points, codes = self._cleaned(gc, path, transform, np.diag([1.0, -1, 1]), True)
        data = path_data(points * FINE, codes)
        shape = f'<path transform="scale({1 / FINE})" d="{data}"{style}/>'
        marker = self._define("marker", f'markerUnits="userSpaceOnUse" overflow="visible">{shape}')
        steps = np.diff(np.asarray(path.vertices), axis=0)
        slanted = bool((np.abs(steps).min(axis=1, initial=1) > 1e-4).any())
        return marker, slanted and not gc.get_snap()

    def draw_text(
        self,
        gc: GraphicsContextBase,
        x: float,
        y: float,
        s: str,
        prop: FontProperties,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        fenced, fence = (
            self.get_text_width_height_descent(words, prop, ismath)[0] for words in (f"|{s}|", "||")
        )
        size = self.points_to_pixels(prop.get_size_in_points())
        word = self.word(s, prop.copy(), size, fenced - fence, bool(ismath), angle)
        colour, alpha = _paint(gc.get_rgb())
        place = {"x": str(round(x * FINE)), "y": str(round(y * FINE))}
        self.add(
            "use",
            self._clip(gc),
            {0: {"href": word, **place, "fill": colour, "fill-opacity": alpha}},
        )

    def _word(
        self, text: str, font: FontProperties, size: float, width: float, math: bool, angle: float
    ) -> str:
        """A word to refer to, with its letters spaced to take the `width` that it has in pixels."""
        spacing = width / (size * true_width(text, font, math) or 1) if len(text) > 1 else 1
        letters = "".join(
            '<use href="{}" x="{:.0f}" y="{}"/>'.format(
                self._define("path", f'd="{glyph.data}">'),
                glyph.x + (spacing - 1) * glyph.left,
                glyph.y,
            )
            for glyph in spell(text, font, math)
        )
        turn, scale = f"rotate({-angle:g})" * bool(angle), size * FINE / EM
        return self._define("g", f'transform="{turn}scale({scale:.4g} {-scale:.4g})">{letters}')

    def draw_image(
        self, gc: GraphicsContextBase, x: float, y: float, im: Any, transform: Any = None
    ) -> None:
        height, width = im.shape[:2]
        if not im.size:
            return
        Image.fromarray(im[::-1]).save(png := io.BytesIO(), "PNG")
        source = f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
        box = f'width="{width * FINE}" height="{height * FINE}"'
        left, top = round(x) * FINE, (self.height - round(y) - height) * FINE
        image = self._define("image", f'{box} href="{source}">')
        self.add("use", self._clip(gc), {0: {"href": image, "x": str(left), "y": str(top)}})

    def draw_gouraud_triangles(self, *arguments: Any) -> None:
        self._rasterise("draw_gouraud_triangles", *arguments)

    def draw_quad_mesh(self, *arguments: Any) -> None:
        self._rasterise("draw_quad_mesh", *arguments)  # as vectors, its seams would show

    def start_filter(self) -> None:
        """A filter works on pixels, so Agg takes every call until it ends."""
        if not self._filters:
            self._agg.clear()
        self._filters += 1
        self._agg.start_filter()
        self._hand_over()

    def stop_filter(self, filter_func: Any) -> None:
        self._agg.stop_filter(filter_func)
        self._filters -= 1
        self._hand_over()
        if not self._filters:
            self._embed()

    def _hand_over(self) -> None:
        for name in _DRAW_CALLS:
            if self._filters:
                setattr(self, name, getattr(self._agg, name))
            else:
                delattr(self, name)

    def _rasterise(self, call: str, *arguments: Any) -> None:
        self._agg.clear()
        getattr(self._agg, call)(*arguments)
        self._embed()

    def _embed(self) -> None:
        pixels = np.asarray(self._agg.buffer_rgba())[::-1]
        if box := Image.fromarray(pixels[..., 3]).getbbox():
            left, bottom, right, top = box
            self.draw_image(self.new_gc(), left, bottom, pixels[bottom:top, left:right])

    def _clip(self, gc: Any) -> str:
        clip = ""
        if (box := gc.get_clip_rectangle()) is not None:
            left, bottom, right, top = box.extents
            left, right, top, bottom = (
                FINE * math.floor(edge + 0.5)
                for edge in (left, right, self.height - top, self.height - bottom)
            )
            clip = self._define("clipPath", f'><path d="M{left} {top}H{right}V{bottom}H{left}"/>')
        path, transform = gc.get_clip_path()
        if path is not None and transform is not None:
            data = path_data(*self._cleaned(gc, path, transform, self._flip, True))
            within = f'clip-path="url({clip})"' if clip else ""
            clip = self._define("clipPath", f'{within}><path d="{data}"/>')
        return clip

    def _cleaned(
        self, gc: Any, path: Path, transform: Transform, flip: Floats, filled: bool
    ) -> tuple[Floats, Any]:
        """The points and codes as Agg would have them: without gaps, snapped and simplified."""
        if not transform.is_affine:
            path = transform.transform_path_non_affine(path)
        codes: Any = path.codes
        long = len(path) > 2 * _STRETCH
        if long and codes is not None and not gc.get_linewidth():
            # A fill closes itself, and only an open path can be simplified.
            kept = codes != Path.CLOSEPOLY
            path = Path(np.asarray(path.vertices)[kept], codes := codes[kept])
        cleaned: Any = path.cleaned(
            Affine2D(flip @ transform.get_matrix()),
            remove_nans=True,
            clip=None if filled else (-50, -50, self.width + 50, self.height + 50),
            simplify=long and (codes is None or bool(codes.max() <= Path.LINETO)),
            curves=True,
            stroke_width=self.points_to_pixels(gc.get_linewidth()),
            snap=gc.get_snap(),
            sketch=gc.get_sketch_params(),
        )
        return cleaned.vertices[:-1] * FINE, cleaned.codes[:-1]

    def _style(self, gc: Any, face: Any, fine: int = FINE) -> dict[str, str]:
        if face is not None and (gc.get_forced_alpha() or len(face) == 3):
            face = (*face[:3], gc.get_alpha())
        fill, fill_alpha = _paint(None if face is None else tuple(face))
        style = {"fill": fill, "fill-opacity": fill_alpha}
        if gc.get_linewidth():
            scale, (offset, dashes) = self.points_to_pixels(fine), gc.get_dashes()
            style["stroke"], style["stroke-opacity"] = _paint(tuple(gc.get_rgb()))
            style["stroke-width"] = f"{gc.get_linewidth() * scale:.4g}"
            style["stroke-linecap"] = gc.get_capstyle().replace("projecting", "square")
            style["stroke-linejoin"] = gc.get_joinstyle()
            if dashes is not None:
                style["stroke-dasharray"] = " ".join(f"{dash * scale:.4g}" for dash in dashes)
                style["stroke-dashoffset"] = f"{offset * scale:.0f}"
        return style


@lru_cache(maxsize=1024)
def _paint(rgba: tuple[float, ...] | None) -> tuple[str, str]:
    """A colour and its opacity."""
    if rgba is None or not rgba[3]:
        return "none", "1"
    return "#" + bytes(round(255 * level) for level in rgba[:3]).hex(), f"{rgba[3]:.3g}"


@lru_cache(maxsize=2048)
def _steps(points: bytes) -> str:
    """From the origin through whole points. They come as bytes, since most come again."""
    places = np.frombuffer(bytes(16) + points, np.int64)
    steps = (places[2:] - places[:-2]).tolist()
    return " ".join(map(str, steps)).replace(" -", "-")


def _can_cut(style: dict[str, str], codes: Any) -> bool:
    """Whether the joints between stretches would be unseen."""
    plain = style["fill"] == "none" and style.get("stroke-opacity") == "1"
    return plain and bool((codes[1:] == Path.LINETO).all())


def _stretches(points: Floats, style: dict[str, str]) -> dict[int, dict[str, str]]:
    lengths = np.concatenate([[0], np.hypot(*np.diff(points, axis=0).T).cumsum()])
    parts = {}
    for k, start in enumerate(range(0, len(points) - 1, _STRETCH)):
        stretch = whole(points[start : start + _STRETCH + 1]).tobytes()
        parts[k] = {"d": f"m{_steps(stretch)}", **style}
        if "stroke-dasharray" in style:
            offset = float(style["stroke-dashoffset"]) + lengths[start]
            parts[k]["stroke-dashoffset"] = f"{offset:.0f}"
        else:
            parts[k]["stroke-linecap"] = "round"
    return parts
