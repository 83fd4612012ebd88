"""Rows from delimited or space-separated text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from ...basics import limits
from .table import Row, Table, option

_MARKS = {"\t": 1, ";": 1, "|": 1, ",": 1, " ": 0.6}  # votes; spaces also stand between words
# At full weight, a few Korean words are taken for Chinese, and Chinese ones for these alphabets.
_LANGUAGES = {"zh": 0.69} | dict.fromkeys(["ar", "be", "bg", "el", "mk", "sr", "th", "uk"], 0.3)


def decode(table: Table, data: bytes, encoding: str | None) -> str:
    """A file's text, in the encoding given or else in the likeliest."""
    if encoding is None:
        import cchardet
        from bs4 import UnicodeDammit

        guess = cchardet.detect(data, max_bytes=2_000_000, language_weights=_LANGUAGES)["encoding"]
        # This heeds a byte order mark, and never takes short UTF-8 for something else.
        likely = ["utf-8", (guess or "utf-8").replace("SHIFT_JIS", "cp932"), "gb18030"]
        found = UnicodeDammit(data or b"\n", user_encodings=likely)
        data, encoding = found.markup, found.original_encoding or "utf-8"
        if not encoding.startswith("utf"):
            table.notes.append(f"the encoding is guessed to be {encoding} (--encoding sets it)")
    advice = f"save it as UTF-8 CSV, or give {option('encoding')} a name such as cp1251"
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except (LookupError, UnicodeError) as error:
        raise ValueError(f"cannot read this as text: {error}; {advice}") from None
    if "\0" in text:
        raise ValueError(f"this is damaged, not text, or UTF-16 with no byte order mark; {advice}")
    count = max(text.count("\n"), text.count("\r"))
    limits.enforce(count, limits.LINES, "lines", f"a table may hold {limits.SAMPLES:,} samples")
    return text


def text_rows(table: Table, text: str) -> Iterator[Row]:
    """The rows of a text file, numbered by the line on which each starts."""
    lines = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8")  # a quarter of StringIO's memory
    limits.enforce(max(map(len, lines)), limits.LINE_LENGTH, "characters in a line")
    lines.seek(0)
    table.separator = _separator(line for line in lines if not re.match(r"\s*#[ #\n]", line))
    lines.seek(0)
    return _split(lines, table.separator)


def _separator(lines: Iterable[str]) -> str:
    """The mark that most rows have, once those that are known to separate nothing are gone."""
    top = [line[:2000].strip(" \n") for line in islice(filter(str.strip, lines), 100)]
    first = next((at for at, line in enumerate(top) if re.search(r"\b\d", line)), 0)
    top = [re.sub(r'"[^"]*"', "0", line) for line in top]
    rows = "\n".join(top[max(first - 1, 0) :][-20:])  # the header at most: not titles
    rows = re.sub(r" *([\t;|]|,(?= )|(?<= ),) *", r"\1", rows)
    # A decimal comma is in a number that other marks set apart, unless the header has commas.
    inner = r"[^\t\n;|]" if first and "," in top[first - 1] else r"[^\s;|]"
    number = rf"(?m)(?<!{inner})(?!^[^\s;|]*$)[+-]?[\d.]+,\d+(?:[eE][+-]?\d+)?(?!{inner})"
    sample = re.sub(number, "0", rows).split("\n")
    return max(_MARKS, key=lambda mark: _MARKS[mark] * sum(mark in line for line in sample))


def _split(lines: Iterable[str], separator: str) -> Iterator[Row]:
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    number = 1
    try:
        for cells in reader:
            # A cell may have several lines, but none that could be a row of the table.
            for cell in cells if reader.line_num > number else ():
                for line in cell.split("\n")[1:]:
                    if line.count(separator) >= max(len(cells) - 1, 1) and re.search(r"\d", line):
                        raise csv.Error("a quoted cell runs on over other rows")
            yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f'row {number}: {error}; look for a " that is not closed') from None
