"""One HTML file that plays offline. Its script only lays Python's pictures over each other."""

import base64
import json
from collections.abc import Iterator
from functools import partial
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any

from PIL import Image

from ..changes import Screen
from ..clip import Clip
from ..fitting import stops
from ..markup import as_html
from ..overlap import overlapped
from . import webp

CONTROLS_HEIGHT = 64  # pixels that the player needs below the picture
_WHOLE_EVERY = 24  # frames; a seek decodes at most this many


def write(clip: Clip, path: Path) -> None:
    """Write the page around a JSON list of frames, which is streamed."""
    page, style, script = (
        files(__package__).joinpath(f"player.{suffix}").read_text(encoding="utf-8")
        for suffix in ("html", "css", "js")
    )
    tags = clip.tags("comment title description author copyright genre subject", artist="author")
    fields = {
        "title": as_html(tags.pop("title", "Animation")),
        "tags": "\n".join(f'<meta name="{key}" content="{as_html(tags[key])}">' for key in tags),
        "description": as_html(clip.description),
        "width": clip.size[0],
        "height": clip.size[1],
        "loop": json.dumps(clip.loop),
        "background": clip.background,
        "scheme": "dark" if sum(bytes.fromhex(clip.background[1:])) < 384 else "light",
        "style": style,
        "script": script,
    }
    head, tail = map(Template, page.split("$frames"))
    screen, resting = Screen(clip), set(stops(clip.frames))

    def entries() -> Iterator[dict[str, Any]]:
        for k, (pixels, frame) in enumerate(zip(clip.pictures(), clip.frames)):
            patch = screen.show(pixels)
            whole = k % _WHOLE_EVERY == 0
            yield {
                "seconds": round(frame.ticks / clip.fps, 6),
                "at": None if whole else patch.corner,
                "story": clip.narrate(frame.key) if k in resting else None,
                "webp": screen.image(None if whole else patch),
            }

    with path.open("w", encoding="utf-8") as file:
        file.write(head.substitute(fields))
        for k, line in enumerate(overlapped(partial(json.dumps, default=_encoded), entries())):
            # With no "<" in it, no text can end the script element.
            file.write(("," if k else "") + line.replace("<", r"\u003c") + "\n")
        file.write(tail.substitute(fields, poster=_encoded(screen.image())))


def _encoded(image: Image.Image) -> str:
    return base64.b64encode(webp.still(image)).decode()
