"""The step table."""

import csv
from pathlib import Path
from typing import Any

from .clip import Clip


def write_csv(clip: Clip, path: Path) -> None:
    """Every step, with floats that read back exactly."""
    columns, rows = clip.table(False)
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(map(_inert, columns))
        writer.writerows(map(_inert, row) for row in rows)


def _inert(cell: Any) -> Any:
    """A leading apostrophe stops a spreadsheet from running text as a formula."""
    risky = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if risky else cell
