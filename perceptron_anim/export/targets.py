"""The name table of sites, and the limits that a file must keep."""

import math
import re
from collections.abc import Mapping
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


class Target(NamedTuple):
    """A site's limits, from its own documentation or source."""

    site: str
    usual: Budget
    special: Mapping[str, Budget] = {}  # by format
    takes: tuple[str, ...] = ()  # where the site lists its formats


TARGETS = {
    "github": Target("GitHub", Budget(10 * MB)),
    "x": Target(
        "X",
        Budget(5 * MB),
        {
            ".gif": Budget(15 * MB, frames=350, width=1280, height=1080, pixels=300_000_000),
            ".mp4": Budget(512 * MB, width=1280, height=1024, fps=60),
        },
        takes=(".gif", ".mp4", ".webp", ".png"),
    ),
    "devto": Target("dev.to", Budget(25 * MB, frames=500)),
    "zenn": Target("Zenn", Budget(3 * MB), takes=(".gif", ".webp", ".png")),
}


def budget_for(kind: str, max_bytes: int | str | None, target: str | None) -> Budget:
    """The tighter of `max_bytes` and the target's limits, for the format `kind`."""
    budget = Budget()
    if target is not None:
        site, usual, special, takes = TARGETS[checks.choice("target", target, TARGETS)]
        # A table goes along with the pictures, to be pasted rather than uploaded.
        is_taken = (".png" if kind == NUMBERED else kind) in takes or FORMATS[kind].is_table
        if takes and not is_taken:
            raise ValueError(f"{site} does not take {kind} files. Choose from: {', '.join(takes)}")
        budget = special.get(kind, usual)
    if max_bytes is not None:
        budget = budget._replace(bytes=min(budget.bytes, parse_bytes(max_bytes)))
    return budget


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
