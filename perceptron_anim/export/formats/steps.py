"""The step table, for spreadsheets and for readers."""

import csv
import re
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

from ..clip import Table
from ..markup import as_latex, as_markdown, printable

# What a spreadsheet allows among the digits of a number, a date or a time.
_DATE_WORDS = re.compile(
    r"(?<![a-z])(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?"
    r"|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?)|(?<=\d)(\s*[ap]m?$|[et](?=[-+]?\d))"
)
_PLAIN_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,10}")
_LATEX_HEAD = r"""% Needs \usepackage{{booktabs,longtable}}; some accents need T1 font encoding.
\begingroup\small\setlength\tabcolsep{{4pt}}
% Where pdfLaTeX has no glyph for a character, print its code point rather than stop.
\def\standin#1#2{{\ifcsname u8:\detokenize{{#1}}\endcsname\else
  \expandafter\def\csname u8:\detokenize{{#1}}\endcsname{{{{[U+#2]}}}}\fi}}
{stand_ins}\begin{{longtable}}{{{alignment}}}
\toprule
{header}\midrule
\endhead
"""


def write_csv(table: Callable[[bool], Table], path: Path) -> None:
    """Every step, with floats that read back exactly."""
    columns, rows = table(False)
    # No byte order mark: the csv module would read it as part of the first column's name.
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(map(_inert, columns))
        writer.writerows([_inert(c) if isinstance(c, str) else c for c in row] for row in rows)


def write_markdown(table: Callable[[bool], Table], path: Path) -> None:
    """The steps worth reading, as a pipe table."""
    columns, rows = table(True)

    def line(row: Any) -> str:
        cells = (as_markdown(c) if isinstance(c, str) else _number(c) for c in row)
        return f"| {' | '.join(cells)} |\n"

    with path.open("w", encoding="utf-8") as file:
        file.write(line(columns) + "|" + "--:|" * len(columns) + "\n")
        file.writelines(map(line, rows))


def write_latex(table: Callable[[bool], Table], path: Path) -> None:
    """The steps worth reading, as a table that runs over as many pages as it needs."""
    columns, rows = table(True)

    def line(row: Any) -> str:
        return " & ".join(as_latex(c) if isinstance(c, str) else _math(c) for c in row) + " \\\\\n"

    header, body = line(columns), "".join(map(line, rows))
    foreign = sorted(sign for sign in {*header, *body} if not sign.isascii())
    head = _LATEX_HEAD.format(
        stand_ins="".join(f"\\standin{{{sign}}}{{{ord(sign):04X}}}\n" for sign in foreign),
        alignment="r" * len(columns),
        header=header,
    )
    path.write_text(f"{head}{body}\\bottomrule\n\\end{{longtable}}\n\\endgroup\n", encoding="utf-8")


def _number(value: float) -> str:
    """Integers in full; floats to four digits, or six from 1,000 up, with no minus on a zero."""
    return f"{value:z.{4 if abs(value) < 1000 else 6}g}" if isinstance(value, float) else str(value)


def _math(value: float) -> str:
    digits, _, exponent = _number(value).partition("e")
    return rf"${digits}\times10^{{{int(exponent)}}}$" if exponent else f"${digits}$"


@lru_cache(maxsize=1024)
def _inert(text: str) -> str:
    """A leading apostrophe stops a spreadsheet from running text, or reading it as a value.

    A plain integer looks the same either way, so it stays as programs expect it.
    """
    text = printable(text)
    bare = text.strip().lower()
    rest = _DATE_WORDS.sub("", bare)
    is_value = any(map(str.isdigit, rest)) and not any(map(str.isalpha, rest))
    risky = is_value or bare in ("true", "false") or bare.startswith(tuple("=+-@#'"))
    return f"'{text}" if risky and not _PLAIN_INTEGER.fullmatch(text) else text
