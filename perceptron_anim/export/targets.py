"""The name table of sites, and the limits that a file must keep."""

import math
import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from ..basics import checks
from .formats import FORMATS, NUMBERED

MB = 1_000_000  # the smaller reading of "MB", so that a file fits under both
_UNITS = {"": 1, "k": 1000, "m": MB, "g": 1000 * MB, "ki": 2**10, "mi": 2**20, "gi": 2**30}
_AMOUNT = re.compile(r"\s*(\d+\.?\d*|\.\d+)\s*([kmg]i?|)b?\s*")


class Budget(NamedTuple):
    """The most that a file may have."""

    bytes: float = math.inf
    frames: float = math.inf
    width: float = math.inf
    height: float = math.inf
    pixels: float = math.inf  # of all frames together
    fps: float = math.inf
    seconds: tuple[float, float] = (0, math.inf)  # the least and the most
    aspect: float = math.inf  # the longer side over the shorter


class Target(NamedTuple):
    """A site's limits, from its own documentation or source."""

    site: str
    usual: Budget
    takes: tuple[str, ...]
    special: Mapping[str, Budget] = {}  # by format


_IMAGES = (".gif", ".webp", ".png")
TARGETS = {
    "github": Target(
        "GitHub", Budget(10 * MB), (*_IMAGES, ".mp4", ".svg", ".anim.svg", ".pdf", ".pptx", ".html")
    ),
    "x": Target(
        "X",
        Budget(5 * MB),
        (*_IMAGES, ".mp4"),
        {
            ".gif": Budget(15 * MB, frames=350, width=1280, height=1080, pixels=300_000_000),
            ".mp4": Budget(512 * MB, width=1280, height=1024, fps=60, seconds=(0.5, 140), aspect=3),
        },
    ),
    "devto": Target("dev.to", Budget(25 * MB, frames=500), _IMAGES),
    "zenn": Target("Zenn", Budget(3 * MB), _IMAGES),
}


def budget_for(kind: str, max_bytes: int | str | None, target: str | None) -> Budget:
    """The tighter of `max_bytes` and the target's limits, for the format `kind`."""
    budget = Budget()
    if target is not None:
        site, usual, takes, special = TARGETS[checks.choice("target", target, TARGETS)]
        # A table goes along with the pictures, to be pasted rather than uploaded.
        if (".png" if kind == NUMBERED else kind) not in takes and not FORMATS[kind].is_table:
            raise ValueError(f"{site} does not take {kind} files. Choose from: {', '.join(takes)}")
        budget = special.get(kind, usual)
    if max_bytes is not None:
        budget = budget._replace(bytes=min(budget.bytes, parse_bytes(max_bytes)))
    return budget


def check_video(
    site: str, budget: Budget, fps: float | None, seconds: float | None, size: Sequence[int] | None
) -> None:
    """Refuse the rate, length or shape that a site would, since fitting keeps all three."""
    (least, most), aspect = budget.seconds, budget.aspect
    if fps is not None and fps > budget.fps:
        raise ValueError(f"{site} takes up to {budget.fps:g} fps, not {fps:g}")
    if seconds is not None and not least <= seconds <= most:
        raise ValueError(f"{site} takes video of {least:g} to {most:g} seconds, not {seconds:g}")
    if size is not None and max(size) > aspect * min(size):
        raise ValueError(
            f"{site} takes video shaped from 1:{aspect:g} to {aspect:g}:1, not {size[0]}×{size[1]}"
        )


def parse_bytes(amount: int | str) -> int:
    """The bytes in 250000, "500kB", "1.5 MB" or "2MiB"."""
    if not isinstance(amount, str):
        return checks.whole("max_bytes", amount, 1)
    match = _AMOUNT.fullmatch(amount.lower())
    count = int(Decimal(match[1]) * _UNITS[match[2]]) if match else 0
    if count < 1:
        raise ValueError(f"max_bytes must be a size such as 500kB or 1.5MB, not {amount!r}")
    return count


def format_bytes(count: float) -> str:
    """A size as people write it: "640 bytes", "52.1 kB", "3 MB"."""
    if count < 1000:
        return f"{count:.0f} bytes"
    scale, unit = (1000, "kB") if count < 999_500 else (MB, "MB")
    return f"{float(f'{count / scale:.3g}'):g} {unit}"
