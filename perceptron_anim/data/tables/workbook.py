"""Rows from an .xlsx workbook, streamed so that a far-flung cell costs no memory."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any
from xml.etree import ElementTree

from ...basics import limits
from .numerals import UNCOMPUTED, is_number
from .objects import cell_text
from .table import Row, Table, fold, listing, option, quote

_ROWS = 1_048_576  # the most that a sheet can have
_CELLS = 20_000_000  # gaps included; far more than the size limit lets a sheet fill


def sheet_rows(table: Table, data: bytes, sheet: str | int | None) -> Iterator[Row]:
    """The rows of the sheet asked for, or of the only one that holds a table."""
    with _reading():
        archive = zipfile.ZipFile(io.BytesIO(data))
    size = sum(member.file_size for member in archive.infolist())
    limits.enforce(size, limits.TABLE_BYTES, "bytes of unpacked workbook")
    with _reading():
        book = _open(data, data_only=False)
        settings = ElementTree.fromstring(archive.read("xl/workbook.xml")).findall("{*}calcPr")
    # Programs that write formulas without computing them ask for this, and store 0.
    stale = any(found.get("fullCalcOnLoad", "").strip() in ("1", "true") for found in settings)

    def rows(page: Any) -> Iterator[Row]:
        spanned = 0
        for number, cells in enumerate(_cells(data, page, stale), 1):
            spanned += len(cells)
            limits.enforce(number, _ROWS, "or more rows in a sheet")
            limits.enforce(spanned, _CELLS, "or more cells", "delete what lies beside the table")
            if any(cells):
                yield number, cells

    pages = book.worksheets
    titles = listing([quote(page.title) for page in pages])
    if sheet is not None:
        found = [page for page in pages if fold(page.title) == fold(sheet)]
        found += [page for number, page in enumerate(pages, 1) if str(number) == fold(sheet)]
        if not found:
            raise ValueError(f"no sheet {sheet!r}; give {option('sheet')} one of: {titles}")
        return rows(found[0])
    if len(pages) != 1:
        pages = [p for p in pages if p.sheet_state == "visible" and _holds_table(rows(p))]
        if len(pages) != 1:
            raise ValueError(f"choose a sheet with {option('sheet')}; the sheets are {titles}")
        table.notes.append(f"the sheet is {quote(pages[0].title)}")
    return rows(pages[0])


def _holds_table(rows: Iterator[Row]) -> bool:
    filled = (list(filter(None, cells)) for _, cells in islice(rows, 50))
    return sum(len(cells) > 1 and any(map(is_number, cells)) for cells in filled) > 1


def _cells(data: bytes, page: Any, stale: bool) -> Iterator[list[str]]:
    """openpyxl gives formulas or their results, never both; it takes both to tell a formula
    without a result from an empty cell. The second pass starts only if there is a formula."""
    results = None
    with _reading():
        for index, values in enumerate(page.iter_rows(values_only=True)):
            cells = ["" if value is None else cell_text(value) for value in values]
            formulas = [i for i, value in enumerate(values) if value and _is_formula(value)]
            if formulas and results is None:
                results = islice(_open(data, data_only=True)[page.title].iter_rows(), index, None)
            row = next(results) if results else ()
            for i in formulas:
                # A result of "" also has no value, but is marked as a string.
                unknown = row[i].data_type == "n" and row[i].value in (None, 0 if stale else None)
                cells[i] = UNCOMPUTED if unknown else cell_text(row[i].value)
            yield cells


def _is_formula(value: Any) -> bool:
    # Array and data-table formulas are objects that name their range.
    return value.startswith("=") if isinstance(value, str) else hasattr(value, "ref")


def _open(data: bytes, data_only: bool) -> Any:
    import openpyxl

    file = io.BytesIO(data)
    book = openpyxl.load_workbook(file, read_only=True, data_only=data_only, keep_links=False)
    for page in book.worksheets:
        page.reset_dimensions()  # the stated size may be wrong, which would cut off rows
    return book


@contextmanager
def _reading() -> Iterator[None]:
    """openpyxl has no error class of its own for a damaged file."""
    try:
        yield
    except Exception as error:
        raise ValueError(
            "this is not an .xlsx workbook, or it is damaged; save it again as .xlsx or CSV"
        ) from error
