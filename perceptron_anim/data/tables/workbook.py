"""Rows from an .xlsx workbook, streamed so that a far-flung cell costs no memory."""

import io
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any
from xml.etree import ElementTree

from ...basics import limits
from .numerals import UNCOMPUTED, is_number
from .objects import cell_text
from .table import Row, Table, fold, listing, option, quote, reading


def sheet_rows(table: Table, data: bytes, sheet: str | int | None) -> Iterator[Row]:
    """The rows of the sheet asked for, or of the only one that holds a table."""
    import openpyxl

    with reading("this workbook"):
        # Without results to trust, the formulas themselves are read, to be refused where used.
        saved = _has_results(zipfile.ZipFile(file := io.BytesIO(data)))
        pages = openpyxl.load_workbook(file, True, data_only=saved, keep_links=False).worksheets
    titles = listing([quote(page.title) for page in pages])
    if sheet is not None:
        found = [page for page in pages if fold(page.title) == fold(sheet)]
        found += [page for number, page in enumerate(pages, 1) if str(number) == fold(sheet)]
        if not found:
            raise ValueError(f"no sheet {sheet!r}; give {option('sheet')} one of: {titles}")
        return _rows(found[0])
    if len(pages) != 1:
        pages = [p for p in pages if p.sheet_state == "visible" and _holds_table(_rows(p))]
        if len(pages) != 1:
            raise ValueError(f"choose a sheet with {option('sheet')}; the sheets are {titles}")
        table.notes.append(f"the sheet is {quote(pages[0].title)}")
    return _rows(pages[0])


def _holds_table(rows: Iterator[Row]) -> bool:
    filled = (list(filter(None, cells)) for _, cells in islice(rows, 50))
    return sum(len(cells) > 1 and any(map(is_number, cells)) for cells in filled) > 1


def _has_results(archive: zipfile.ZipFile) -> bool:
    """Programs that write formulas without computing them ask for that to be done on opening."""
    size = sum(member.file_size for member in archive.infolist())
    limits.enforce(size, limits.TABLE_BYTES, "bytes of unpacked workbook")
    if "_rels/.rels" not in archive.namelist():
        raise ValueError("it is another archive, such as .ods or .npz; save a table as CSV")
    links = ElementTree.fromstring(archive.read("_rels/.rels"))
    (main,) = (link.attrib for link in links if link.attrib["Type"].endswith("/officeDocument"))
    if "purl.oclc.org" in main["Type"]:
        raise ValueError("it is Strict Open XML; save it as an ordinary Excel Workbook")
    settings = ElementTree.fromstring(archive.read(main["Target"].lstrip("/"))).findall("{*}calcPr")
    return not any(found.get("fullCalcOnLoad", "").strip() in ("1", "true") for found in settings)


def _rows(page: Any) -> Iterator[Row]:
    page.reset_dimensions()  # the stated size may be wrong, which would cut off rows
    spanned = 0
    with reading("this workbook"):
        for number, row in enumerate(page.iter_rows(), 1):
            spanned += len(row)
            limits.enforce(number, limits.SHEET_ROWS, "or more rows in a sheet")
            limits.enforce(spanned, limits.SHEET_CELLS, "or more cells", "clear the margins")
            cells = [UNCOMPUTED if cell.data_type == "f" else cell_text(cell.value) for cell in row]
            if any(cells):
                yield number, cells
