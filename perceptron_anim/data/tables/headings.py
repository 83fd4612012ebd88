"""Tell titles, the header and the first sample apart at the top of a table."""

from collections import Counter
from statistics import multimode

from .numerals import is_missing, is_number, starts_as_number
from .table import Row, fold


def split_top(top: list[Row], names: list[str]) -> tuple[list[Row], Row | None, list[Row]]:
    """The titles, the header if there is one, and the samples among the first rows.

    A row that might be a faulty sample is left among the samples, where it will be refused.
    """
    numbers = [{i for i, cell in enumerate(cells) if is_number(cell)} for _, cells in top]
    if not any(numbers):
        return [], top[0], top[1:]
    votes = Counter(i for row in numbers for i in row)
    numeric = {i for i, count in votes.items() if 2 * count >= max(votes.values())}
    numbered = [at for at, found in enumerate(numbers) if found]
    width = usual_width([top[at] for at in numbered])
    # A sample has numbers where they belong, and is more of a row than a title like "Year,2024".
    wide = (at for at in numbered if extent(top[at][1]) >= min(width, 3))
    start = next((at for at in wide if numbers[at] >= numeric), numbered[0])
    seen = Counter((i, fold(cell)) for _, cells in top for i, cell in enumerate(cells) if cell)
    values = {(i, fold(cell)) for _, cells in top[start:] for i, cell in enumerate(cells) if cell}
    asked = {fold(name) for name in names if not is_number(name)}

    def fitness(at: int) -> tuple[int, ...]:
        """How well a row would do as the header; empty if it cannot be one."""
        cells = top[at][1]
        words = {(i, fold(cell)) for i, cell in enumerate(cells) if cell}
        if len(words) < 2:
            return ()
        counted = [*map(str, range(len(cells) - 1))]  # what pandas calls unnamed columns
        by_pandas = at == 0 and cells in (["", *counted], [*counted, "label"])
        if by_pandas or any(word in asked and seen[i, word] <= 1 for i, word in words):
            return 1, len(words)
        headings = {word for i, word in words if i in numeric and not is_missing(word)}
        if at == start or numbers[at] & numeric or not headings:
            return ()
        # A row with another's label is a faulty sample, unless it reads like "x,y,admitted".
        labelled = not words.isdisjoint(values)
        if labelled and sum(not starts_as_number(word) for word in headings) < 2:
            return ()
        inside = sum(i < width for i, _ in words)
        return 0, inside, not labelled, -abs(extent(cells) - width)

    fits = {at: fit for at in range(start + 1) if (fit := fitness(at))}
    if not fits:
        at = next((at for at in range(start) if not _is_title(top[at][1], values)), start)
        return top[:at], None, top[at:]
    *rivals, at = (at for at, fit in fits.items() if fit == max(fits.values()))
    number = top[at][0]
    if rivals and top[rivals[-1]][0] == number - 1:
        raise ValueError(
            f"rows {number - 1} and {number} both look like the header; "
            "delete one, or leave an empty row between a title and the header"
        )
    return top[:at], top[at], top[at + 1 :]


def extent(cells: list[str]) -> int:
    """How many cells a row has up to its last filled one."""
    return next((i for i in range(len(cells), 0, -1) if cells[i - 1].strip()), 0)


def usual_width(rows: list[Row]) -> int:
    return max(multimode(extent(cells) for _, cells in rows), default=0)


def counts_rows(rows: list[Row]) -> bool:
    """Whether the first column numbers the rows, from 0 or 1."""
    return any(all(row[1][0] == str(i) for i, row in enumerate(rows, start)) for start in (0, 1))


def _is_title(cells: list[str], values: set[tuple[int, str]]) -> bool:
    """With no header below it, only plain words can be told from a faulty sample."""
    margin = min(i for i, _ in values)
    return any(cells[: margin + 1]) and not any(
        is_missing(cell) or starts_as_number(cell) or (i, fold(cell)) in values
        for i, cell in enumerate(cells)
        if cell
    )
