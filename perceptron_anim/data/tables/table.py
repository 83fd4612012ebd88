"""What every source is read into: columns that know where their cells came from."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress
from typing import Any

from numpy.typing import NDArray

# A row's number as its author sees it, and its cells.
type Row = tuple[int, list[str]]
INCOMPLETE = "correct it, or leave out such rows with --skip-incomplete (skip_incomplete=True)"


@dataclass(eq=False)
class Column:
    """Cells are kept as the lines of one string: a tenth of the memory, and searchable at once."""

    number: int  # from 1
    name: str
    pieces: Iterable[str]  # packed runs of cells; not consumed until the column is looked at
    numbers: NDArray[Any] | None = None  # if the source holds numbers, which need no parsing

    @cached_property
    def text(self) -> str:
        text, self.pieces = "\n".join(self.pieces), ()
        return text

    @property
    def cells(self) -> list[str]:
        return self.text.split("\n")

    def where(self, kept: NDArray[Any]) -> "Column":
        pieces = ("\n".join(compress(whole.cells, kept)) for whole in [self])  # made if needed
        numbers = None if self.numbers is None else self.numbers[kept]
        return Column(self.number, self.name, pieces, numbers)

    def __str__(self) -> str:
        return quote(self.name) if self.name else f"column {self.number}"


@dataclass
class Table:
    """A reader says where the table is from; its columns and row numbers are filled in after."""

    file: str = ""  # its absolute path, if it has one
    separator: str = ""  # none unless the source is text; " " is any run of white space
    headed: bool = True
    columns: list[Column] = field(default_factory=list)
    rows: Sequence[int] = ()
    notes: list[str] = field(default_factory=list)  # what was decided on the user's behalf
    image_shape: tuple[int, ...] = ()  # if the columns are pixels, and then the label

    def skipped(self, rows: Sequence[int], kind: str) -> None:
        if rows:
            self.notes.append(f"skipped row{'s' * (len(rows) > 1)} {listing(rows, 10)} as {kind}")

    def refusal(self, column: Column, index: int, problem: str) -> ValueError:
        """An error about one cell; `problem` follows its content."""
        cell = column.cells[index]
        place = f"row {self.rows[index]}, column {column if column.name else column.number}"
        if not cell:
            return ValueError(f"{place}: the cell is empty; {INCOMPLETE}")
        if index == 0 and not self.headed:
            problem += f". If this row is the header, name the label with {option('label')}"
        return ValueError(f"{place}: {quote(cell)} {problem}")


@contextmanager
def reading(what: str) -> Iterator[None]:
    """The libraries that parse files have no one class of error for a damaged one."""
    try:
        yield
    except Exception as error:
        cause = error if isinstance(error, ValueError) else f"damaged or unsupported ({error})"
        raise ValueError(f"cannot read {what}: {cause}") from error


def pack(cells: Iterable[str]) -> str:
    """One trimmed cell a line."""
    return "\n".join([cell.strip().replace("\n", " ") for cell in cells])


def tidy(name: str) -> str:
    """A name on one line, with its accents composed."""
    return " ".join(unicodedata.normalize("NFC", name).split())


def fold(name: Any) -> str:
    """A name without the differences that matching ignores."""
    return tidy(str(name)).casefold()


def option(name: str) -> str:
    return f"--{name} ({name}= in Python)"


def quote(text: str) -> str:
    return repr(text if len(text) <= 100 else text[:99] + "…")


def listing(items: Sequence[Any], most: int = 20) -> str:
    rest = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(map(str, items[:most])) + rest
