"""Turn a stream of rows into a table's columns, a batch at a time."""

from array import array
from collections.abc import Iterable, Iterator
from itertools import batched, chain, islice

from ...basics import limits
from .headings import commented_header, counts_rows, extent, split_top, uncommented, usual_width
from .table import Column, Row, Table, pack, quote, tidy

_TOP_ROWS = 100
_BATCH_CELLS = 1000  # small batches are freed before the garbage collector visits them


def arrange(table: Table, rows: Iterable[Row], names: list[str], margins: bool = False) -> None:
    """Fill `table`. With `margins`, cells cannot have slipped, so those beside it are remarks."""
    comments: list[Row] = []
    filled = uncommented((r for r in rows if "".join(r[1]).strip()), table.separator, comments)
    top = []
    for number, cells in islice(filled, _TOP_ROWS):
        limits.enforce(len(cells), limits.COLUMNS, "columns")
        top.append((number, [cell.strip() for cell in cells]))
    if not top:
        return
    titles, header, body = split_top(top, names)
    header = header or commented_header(comments, body, table.separator)
    table.headed = header is not None
    headings = _headings(table, header, body, margins) if header else [""] * usual_width(body)
    width = len(headings)
    samples = _fitted(table, chain(body, filled), width, margins)
    pieces: list[list[str]] = [[] for _ in headings]
    table.rows = places = array("l")
    for batch in batched(samples, max(_BATCH_CELLS // width, 50), strict=False):
        batch_places, batch_cells = zip(*batch)
        places.extend(batch_places)
        limits.enforce(len(places), limits.SAMPLES, "or more samples")
        limits.enforce(len(places) * width, limits.CELLS, "or more cells")
        for packed, column in zip(pieces, zip(*batch_cells)):
            packed.append(pack(column))
    table.columns = [Column(i + 1, tidy(name), pieces[i]) for i, name in enumerate(headings)]
    table.skipped([number for number, _ in titles], "a title")
    table.skipped([number for number, _ in comments], "a comment")


def _headings(table: Table, header: Row, body: list[Row], margins: bool) -> list[str]:
    """One name a column, "" where there is none."""
    number, cells = header
    width = usual_width(body)
    if len(cells) == width - 1 and counts_rows(body) and table.separator:
        return ["", *cells]  # R and pandas print no heading above their row numbers
    if body and len(cells) != width and table.separator == " ":
        raise ValueError(
            f"the header in row {number} has {len(cells)} words, but the rows have {width} cells; "
            "put names and labels that hold spaces in double quotes"
        )
    width = max(extent(cells), width if margins else min(width, len(cells)))
    return (cells + [""] * width)[:width]


def _fitted(table: Table, rows: Iterable[Row], width: int, margins: bool) -> Iterator[Row]:
    """Rows of exactly `width` cells."""
    remark = f"ignored the cells to the right of column {width}"
    misfit = f"does not fit the table's {width} columns"
    for number, cells in rows:
        if len(cells) == width:
            yield number, cells
            continue
        beyond = "".join(cells[width:]).strip()
        if beyond and margins:
            table.notes += [] if remark in table.notes else [remark]
        elif beyond:
            last, mark = extent(cells), table.separator
            cause = f"{quote(cells[last - 1].strip())} in column {last} lies outside it"
            advice = f". A number or label that holds {mark!r} needs double quotes" if mark else ""
            raise ValueError(f"row {number} {misfit}: {cause}{advice}")
        elif table.separator == " ":  # spaces leave no trace of which cell is missing
            raise ValueError(f"row {number} {misfit}: column {width} or an earlier one is missing")
        if not beyond or any(cells[:width]):
            yield number, cells[:width] + [""] * (width - len(cells))
