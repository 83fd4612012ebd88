"""Tell the kinds of source apart, and fetch a file's bytes within the limit."""

import io
import os
import sys
import warnings
from pathlib import Path
from typing import Any

import numpy as np

from ...basics import limits
from .arranging import arrange
from .folders import read_images
from .objects import read_object
from .table import Table, option, reading
from .text import decode, text_rows
from .toolkits import ARFF, LIBSVM, read_arff, read_libsvm
from .workbook import sheet_rows


def read_table(source: Any, sheet: Any, encoding: str | None, names: list[str]) -> Table:
    """Read any source. `names` are those the user asked for, which help to spot the header."""
    is_file = isinstance(source, str | os.PathLike) or hasattr(type(source), "read")
    try:
        data, file = _fetch(source) if is_file else (b"", "")
    except OSError as error:
        raise ValueError(f"cannot read {str(source)!r}: {error.strerror or error}") from None
    table = Table(file)
    # The content decides, since suffixes are often wrong and standard input has none.
    if data.startswith(b"PK\x03\x04"):
        with warnings.catch_warnings():
            # It warns of the styles and extensions that it could not write back.
            warnings.filterwarnings("ignore", module="openpyxl")
            arrange(table, sheet_rows(table, data, sheet), names, margins=True)
    elif data.startswith(b"\xd0\xcf\x11\xe0"):
        advice = "save it as .xlsx without a password, or as CSV"
        raise ValueError(f"this is an old .xls workbook or one with a password; {advice}")
    elif sheet is not None:
        raise ValueError(f"{option('sheet')} is for .xlsx workbooks, and this table is not one")
    elif data.startswith(b"\x93NUMPY"):
        with reading("this .npy file"):
            array = np.load(io.BytesIO(data), allow_pickle=False)
        read_object(table, array, names)
    elif not is_file:
        read_object(table, source, names)
    elif file and Path(file).is_dir():
        read_images(table, Path(file))
    elif ARFF.search(text := decode(table, data, encoding), endpos=100_000):
        read_arff(table, text)
    elif LIBSVM.search(text, endpos=1_000_000):
        read_libsvm(table, text)
    else:
        arrange(table, text_rows(table, text), names)
    if not table.rows:
        raise ValueError("the table has no samples")
    return table


def _fetch(source: Any) -> tuple[bytes, str]:
    """The bytes of a path or an open file, and its absolute path if it has one."""
    source = getattr(sys.stdin, "buffer", sys.stdin or io.BytesIO()) if source == "-" else source
    if not hasattr(source, "read"):
        if (path := Path(source).expanduser()).is_dir():
            return b"", str(path.resolve())
        with path.open("rb") as file:
            return _fetch(file)
    data = bytearray()
    while block := source.read(1 << 20):  # a pipe may give less than was asked for, or never end
        data += block.encode() if isinstance(block, str) else block
        limits.enforce(len(data), limits.TABLE_BYTES, "or more bytes of table")
    name = getattr(source, "name", "")
    is_path = isinstance(name, str) and name[:1] not in ("", "<")
    return bytes(data), str(Path(name).absolute()) if is_path else ""
