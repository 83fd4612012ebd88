"""Rows from delimited or space-separated text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from ...basics import limits
from .table import Row, Table

_SEPARATORS = "\t;|, "
_LINES = 3 * limits.SAMPLES  # leaves room for an empty line after every row
_LINE_LENGTH = 1_000_000


def text_rows(table: Table, data: bytes) -> Iterator[Row]:
    """The rows of a text file, numbered by the line on which each starts."""
    count = max(data.count(b"\n"), data.count(b"\r"))
    limits.enforce(count, _LINES, "lines", f"a table may hold {limits.SAMPLES:,} samples")
    from bs4 import UnicodeDammit

    # Unlike chardet 5 or charset-normalizer alone, it never takes short UTF-8 for something else.
    # chardet 5 takes German in Windows-1252 for the far rarer Mac Roman.
    found = UnicodeDammit(data or b"\n", user_encodings=["utf-8"], exclude_encodings=["macroman"])
    encoding = found.original_encoding or ""
    if found.contains_replacement_characters or "\0" in (found.unicode_markup or ""):
        raise ValueError(
            "this is neither text nor an .xlsx workbook, or it is damaged, "
            "or it is UTF-16 without a byte order mark; save the table as UTF-8 CSV"
        )
    if not encoding.startswith("utf"):
        table.notes.append(f"the encoding is guessed to be {encoding} (UTF-8 needs no guess)")
    lines = io.TextIOWrapper(io.BytesIO(found.markup), encoding)
    limits.enforce(max(map(len, lines)), _LINE_LENGTH, "characters in a line")
    lines.seek(0)
    table.separator = _separator(line for line in lines if not re.match(r"\s*#[ #\n]", line))
    lines.seek(0)
    return _split(lines, table.separator)


def _separator(lines: Iterable[str]) -> str:
    sample = _sample(lines)
    counts = {mark: sum(mark in line for line in sample) for mark in _SEPARATORS}
    usual = [mark for mark, count in counts.items() if count > max(counts.values()) / 2]
    if len(usual) < 2:
        return usual[0] if usual else ","
    import clevercsv

    dialect = clevercsv.Detector().detect("\n".join(sample), delimiters=usual, method="consistency")
    return (dialect and dialect.delimiter) or usual[0]


def _sample(lines: Iterable[str]) -> list[str]:
    """Some rows of numbers, without the commas and spaces that are known to separate nothing."""
    top = [line[:2000].strip(" \n") for line in islice(filter(str.strip, lines), 100)]
    rows = [line for line in top if re.search(r"\b\d", line)] or top
    header = top[: top.index(rows[0])][-1] if top[:1] != rows[:1] else ""
    # Left in, decimal commas win: CleverCSV splits "1,5 yes" into "1" and "5 yes".
    inner = r"[^\t;|]" if "," in header else r"[^\t;| ]"
    for pattern, plain in [
        (r'"[^"]*"', "0"),
        (r"(?<=[^\W\d]) (?=[^\W\d])", ""),  # between words
        (r" *([\t;|]|,(?= )|(?<= ),) *", r"\1"),
        (rf"(?<!{inner})(?!^[^\s;|]*$)[+-]?[\d.]+,\d+(?:[eE][+-]?\d+)?(?!{inner})", "0"),
    ]:
        rows = [re.sub(pattern, plain, line) for line in rows[-20:]]  # the last: not titles
    return rows


def _split(lines: Iterable[str], separator: str) -> Iterator[Row]:
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    number = 1
    try:
        for cells in reader:
            if reader.line_num > number and _swallows_rows(cells, separator):
                raise csv.Error("a quoted cell runs on over other rows")
            yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f'row {number}: {error}; look for a " that is not closed') from None


def _swallows_rows(cells: list[str], separator: str) -> bool:
    """Whether a cell of several lines holds one that could be a row of the table."""
    return any(
        line.count(separator) >= max(len(cells) - 1, 1) and re.search(r"\d", line)
        for cell in cells
        for line in cell.split("\n")[1:]
    )
