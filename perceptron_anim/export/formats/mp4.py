"""H.264 that plays anywhere: High profile, 4:2:0, constant frame rate, tagged colours."""

import math
from pathlib import Path

from .. import ffmpeg, subtitles
from ..clip import Clip

# These analyses are for camera footage. On a drawing they cost time and gain nothing.
_NOT_FOOTAGE = "scenecut=0:weightp=0:b-adapt=0"
# Digits and lines jump far and return to where they were, so search widely and look back.
# They move by whole pixels, so the time for that comes out of the search for fractions.
_SEARCH = "me=umh:ref=5:mixed-refs=1:subme=1"
# Spend bits on edges, which x264 takes for texture that hides errors, and on what stays longest.
_EDGES = "psy=0:aq-mode=0:trellis=1:deblock=1:rc-lookahead=40:qcomp=0.5:keyint=500"
# Regions differ in hue alone, so with coarser colour a line would leave blotches behind it.
_HUES = "chroma-qp-offset=-3"
# ffmpeg silently drops a key that MP4 has no tag for.
_TAGS = "comment title description artist album composer copyright date genre keywords"


def write(clip: Clip, path: Path) -> str | None:
    """Write the video. A pause is its frame repeated."""
    width, height = (side + side % 2 for side in clip.size)
    padded = (width, height) != clip.size
    filters = [
        *([f"pad={width}:{height}:color={clip.background}"] if padded else []),
        # Players assume BT.709, and ffmpeg's default conversion is BT.601.
        "scale=out_color_matrix=bt709:out_range=tv",
        "format=yuv420p",
        "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv",
    ]
    options = [
        *("-vf", ",".join(filters)),
        *f"-c:v libx264 -profile:v high -preset veryfast -crf {26.7 + 4 * clip.coarseness}".split(),
        *("-x264-params", f"{_NOT_FOOTAGE}:{_SEARCH}:{_EDGES}:{_HUES}"),
        *(
            word
            for key, text in clip.tags(_TAGS).items()
            for word in ("-metadata", f"{key}={text}")
        ),
        *("-movflags", "+faststart", "-f", "mp4"),
    ]
    frames = zip(clip.pictures(), clip.frames)
    ffmpeg.encode(clip, (p for p, frame in frames for _ in range(frame.ticks)), options, path)
    if clip.subtitles:
        subtitles.write(clip, subtitles.beside(path))
    padding = f"padded to {width}×{height}, as players need even sides" if padded else None
    return "; ".join(filter(None, [padding, beyond_windows(clip)])) or None


def beyond_windows(clip: Clip) -> str | None:
    """A remark if the video passes 4096×2304 or level 5.1, where Windows' decoder stops."""
    columns, rows = (math.ceil(side / 16) for side in clip.size)  # in macroblocks
    if columns > 256 or rows > 144 or columns * rows * clip.fps > 983_040:
        return "Windows may not play it: its decoder stops at 4096×2304 and H.264 level 5.1"
    return None
