"""matplotlib's two ways to put an animation in a page, from the fast export."""

import base64
import io
import math
import tempfile
from pathlib import Path
from typing import Any

from matplotlib.animation import HTMLWriter
from matplotlib.figure import Figure

from ..export.clip import Clip
from ..export.formats import images
from ..export.markup import as_html


class _Ready(Figure):
    """Stands in for the figure, and gives a writer the frame that is already drawn."""

    png = b""

    def savefig(self, fname: Any, **_: Any) -> None:
        fname.write(self.png)


def jshtml(clip: Clip, mode: str) -> str:
    """matplotlib's own player, with no limit on its size, past which it would drop frames."""
    writer = HTMLWriter(clip.fps, embed_frames=True, default_mode=mode, embed_limit=math.inf)  # type: ignore[arg-type]
    pictures = images.true_colour(clip) if clip.transparent else images.paletted(clip)
    with tempfile.TemporaryDirectory() as folder:
        with writer.saving(figure := _Ready(), path := Path(folder, "player.html"), None):
            for image, frame in zip(pictures, clip.frames):
                image.save(png := io.BytesIO(), "PNG")
                figure.png = png.getvalue()
                for _ in range(frame.ticks):
                    writer.grab_frame()
        return path.read_text()


def video(clip: Clip, mp4: bytes) -> str:
    """A video element that holds its own file."""
    return (
        f'<video width="{clip.size[0]}" style="max-width:100%" controls autoplay muted playsinline'
        f'{" loop" * clip.loop} aria-label="{as_html(clip.description)}"><source type="video/mp4"'
        f' src="data:video/mp4;base64,{base64.b64encode(mp4).decode()}"></video>'
    )
