"""Tell the kinds of source apart, and fetch a file's bytes within the limit."""

import os
import sys
import warnings
from pathlib import Path
from typing import IO, Any

from ...basics import limits
from .arranging import arrange
from .objects import read_object
from .table import Table, option
from .text import text_rows
from .workbook import sheet_rows

_ZIP = b"PK\x03\x04"
_OLE = b"\xd0\xcf\x11\xe0"


def read_table(source: Any, sheet: str | int | None, names: list[str]) -> Table:
    """Read any source. `names` are those the user asked for, which help to spot the header."""
    is_file = isinstance(source, str | os.PathLike) or hasattr(type(source), "read")
    data, file = _fetch(source) if is_file else (b"", "")
    table = Table(file)
    # The content decides, since suffixes are often wrong and standard input has none.
    if data.startswith(_ZIP):
        with warnings.catch_warnings():
            # It warns of the styles and extensions that it could not write back.
            warnings.filterwarnings("ignore", module="openpyxl")
            arrange(table, sheet_rows(table, data, sheet), names, margins=True)
    elif data.startswith(_OLE):
        advice = "save it as .xlsx without a password, or as CSV"
        raise ValueError(f"this is an old .xls workbook or one with a password; {advice}")
    elif sheet is not None:
        raise ValueError(f"{option('sheet')} is for .xlsx workbooks, and this table is not one")
    elif is_file:
        arrange(table, text_rows(table, data), names)
    else:
        read_object(table, source, names)
    if not table.rows:
        raise ValueError("the table has no samples")
    return table


def _fetch(source: Any) -> tuple[bytes, str]:
    """The bytes of a path or an open file, and its absolute path if it has one."""
    try:
        if source == "-":
            return _read(getattr(sys.stdin, "buffer", sys.stdin)), ""
        if hasattr(source, "read"):
            name = getattr(source, "name", "")
            is_path = isinstance(name, str) and name[:1] not in ("", "<")
            return _read(source), str(Path(name).absolute()) if is_path else ""
        path = Path(source).expanduser()
        if path.is_dir():
            raise ValueError(f"{str(source)!r} is a folder; give a table's file")
        limits.enforce(path.stat().st_size, limits.TABLE_BYTES, "bytes of table")
        with path.open("rb") as file:
            return _read(file), str(path.absolute())
    except OSError as error:
        raise ValueError(f"cannot read {str(source)!r}: {error.strerror or error}") from None


def _read(file: IO[Any] | None) -> bytes:
    # In blocks, because a pipe may give less than was asked for, or never end.
    data = bytearray()
    while file and (block := file.read(1 << 20)):
        data += block.encode() if isinstance(block, str) else block
        limits.enforce(len(data), limits.TABLE_BYTES, "or more bytes of table")
    return bytes(data)
