"""A video's narration as WebVTT."""

import hashlib
import html
from itertools import groupby
from pathlib import Path

from .clip import Clip
from .markup import one_line


def beside(video: Path) -> Path:
    """Where players look for a video's subtitles."""
    return video.with_suffix(".vtt")


def write(clip: Clip, path: Path) -> None:
    """One cue for as long as the story stays the same."""
    cues, start = [], 0
    timed = zip(clip.frames, clip.delays(1000))
    for story, frames in groupby(timed, lambda pair: clip.narrate(pair[0].key)):
        end = start + sum(delay for _, delay in frames)
        # A blank line would end the cue, and "<" or "-->" would be markup.
        lines = (html.escape(one_line(line), quote=False) for line in story.splitlines())
        if text := "\n".join(filter(None, lines)):
            cues.append(f"{_stamp(start)} --> {_stamp(end)}\n{text}\n")
        start = end
    path.write_bytes(_signed("\n".join(cues).encode()))


def is_untouched(data: bytes) -> bool:
    """Whether these are subtitles as we wrote them, and so hold nobody's corrections."""
    return data == _signed(data.split(b"\n\n", 2)[-1])


def _signed(cues: bytes) -> bytes:
    digest = hashlib.blake2b(cues, digest_size=8).hexdigest()
    return f"WEBVTT\n\nNOTE perceptron-anim {digest}\n\n".encode() + cues


def _stamp(milliseconds: int) -> str:
    minutes, rest = divmod(milliseconds, 60_000)
    return f"{minutes // 60:02}:{minutes % 60:02}:{rest / 1000:06.3f}"
