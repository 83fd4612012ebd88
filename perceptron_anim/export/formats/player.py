"""One HTML file that plays offline: the animated SVG, with a script that sets its clock."""

import gc
import json
import re
from collections.abc import Iterator, Sequence
from importlib.resources import files
from pathlib import Path
from string import Template

from ..clip import Clip
from ..fitting import cues, stops
from ..joining import split
from ..markup import as_html
from . import svg


def write(clip: Clip, path: Path) -> None:
    """Write the page around the picture and a JSON list of frames, both streamed."""
    page, style, script = (
        files(__package__).joinpath(f"player.{suffix}").read_text(encoding="utf-8")
        for suffix in ("html", "css", "js")
    )
    tags = clip.tags("comment title description author copyright genre subject", artist="author")
    fields = {
        "title": as_html(tags.pop("title", "Animation")),
        "tags": "\n".join(f'<meta name="{key}" content="{as_html(tags[key])}">' for key in tags),
        "width": clip.size[0],
        "height": clip.size[1],
        "loop": json.dumps(clip.loop),
        "paused": json.dumps(clip.paused),
        "unit": "step" if clip.parts else clip.unit,
        "chapters": "".join(_chapters(clip.parts)),
        "at_rest": svg.AT_REST,
        "background": clip.background,
        "scheme": "dark" if sum(bytes.fromhex(clip.background[1:])) < 384 else "light",
        "script": script,
    }
    fields["style"] = Template(style).substitute(fields)
    head, middle, tail = (
        Template(part).substitute(fields) for part in re.split(r"\$picture|\$frames", page)
    )
    resting, cued, told = set(stops(clip.frames)), set(cues(clip.frames)), None
    parts = split(clip)
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write(head)
        for k, part in enumerate(parts):
            if k:
                gc.collect()  # the last part's tracer is a cycle, and holds whole frames
            svg.draw(part, file, prefix="_" + f"{k}_" * bool(k))
        file.write(middle)
        for k, frame in enumerate(clip.frames):
            entry: dict[str, object] = {"seconds": round(frame.ticks / clip.fps, 6)}
            if k in resting:
                entry["step"] = frame.step
            if k in cued:
                entry["cue"] = True
            if k == 0 or frame.part != clip.frames[k - 1].part:
                entry["part"] = {"unit": (own := parts[frame.part]).unit, "page": own.background}
            if (story := clip.narrate(frame.key)) != told:
                entry["story"] = told = story
            # With no "<" in it, no text can end the script element.
            line = json.dumps(entry, ensure_ascii=False).replace("<", r"\u003c")
            file.write("," * bool(k) + line + "\n")
        file.write(tail)


def _chapters(parts: Sequence[Clip]) -> Iterator[str]:
    """A menu's entry for each part, indented under the title card before it."""
    indent = ""
    for number, part in enumerate(parts, 1):
        yield f"<option>{'' if part.card else indent}{as_html(part.title) or number}</option>"
        indent = "&emsp;" if part.card else indent
