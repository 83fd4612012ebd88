"""Tell comments from the samples and headers that also start with "#"."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from .headings import counts_rows, extent, usual_width
from .numerals import is_missing, is_number
from .table import Row


def uncommented(rows: Iterator[Row], separator: str, comments: list[Row]) -> Iterator[Row]:
    """The rows that are not comments. The others are added to `comments` as they pass."""
    top = list(islice(rows, 100))
    numeric, width = any(is_number(cells[0]) for _, cells in top), usual_width(top)

    def is_cell(first: str, cells: list[str]) -> bool:
        if first == "#":  # heads a column of ids, unless only white space follows it
            return separator not in ("\t", " ") and extent(cells) > 1
        if re.match(r"#[\s#]", first) or not any(map(is_number, cells[1:])):
            return is_missing(first)
        # Among words, #17 is an id. Among numbers it is struck out, and #NV is an error.
        return not numeric or (extent(cells) == width and not is_number(first[1:]))

    for number, cells in chain(top, rows):
        if (first := cells[0].strip())[:1] != "#" or is_cell(first, cells):
            yield number, cells
        else:  # only an early one can be the header
            comments.append((number, cells if len(comments) < 1000 else [first]))


def commented_header(comments: list[Row], body: list[Row], separator: str) -> Row | None:
    """Take out the last comment above the samples that names each column, as NumPy's does."""
    widths = range(usual_width(body), max(len(cells) for _, cells in body) + 1)
    for number, cells in reversed([row for row in comments if row[0] < body[0][0]]):
        names = [cell.strip() for cell in cells]
        if not re.search(r"[^\W\d_]", "".join(names)) or any(map(is_number, names)):
            continue
        ids = names[0] == "#" and extent(names) in widths
        if ids and separator == " " and (ids := counts_rows(body)) and len(names) < 4:
            problem = "could be a comment or a header over a column of ids"
            raise ValueError(f"row {number} {problem}; delete it, or write id in place of #")
        names = names if ids else list(filter(None, [names[0].lstrip("# ")])) + names[1:]
        if extent(names) in widths and not is_number(names[0]):
            comments.remove((number, cells))
            return number, names
    return None
