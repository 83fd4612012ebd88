"""Tell the samples from the other rows: titles, the header and comments."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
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
    filled = [{(i, fold(cell)) for i, cell in enumerate(cells) if cell} for _, cells in top]
    values, later = set().union(*filled[start:]), set().union(*filled[start + 1 :])
    asked = {fold(name) for name in names if not is_number(name)}

    def heads(at: int) -> bool:
        if len(filled[at]) > 1 and any(word in asked for _, word in filled[at] - later):
            return True
        counted = [*map(str, range(len(top[at][1]) - 1))]  # what pandas calls unnamed columns
        if at == start or numbers[at] & numeric:
            return at == 0 and top[at][1] in (["", *counted], [*counted, "label"])
        words = [word for i, word in filled[at] if i in numeric and not is_missing(word)]
        # A row with another's label is a faulty sample, unless it reads like "x,y,admitted".
        if filled[at] & values:
            return sum(not starts_as_number(word) for word in words) > 1
        return bool(words) and len(filled[at]) > 1

    # The header is the row that is most like the samples in shape, and least in content.
    shapes = {at: abs(extent(top[at][1]) - width) for at in range(start + 1) if heads(at)}
    fits = {at: (-gap, not filled[at] & later, len(filled[at])) for at, gap in shapes.items()}
    if not fits:
        at = next((at for at in range(start) if not _is_title(filled[at], values)), start)
        return top[:at], None, top[at:]
    at = max(reversed(fits), key=fits.__getitem__)
    if fits.get(at - 1) == fits[at] and top[at - 1][0] + 1 == (number := top[at][0]):
        advice = "delete one, or leave an empty row between a title and the header"
        raise ValueError(f"rows {number - 1} and {number} both look like the header; {advice}")
    return top[:at], top[at], top[at + 1 :]


def uncommented(rows: Iterator[Row], separator: str, comments: list[Row]) -> Iterator[Row]:
    """The rows that are not comments. The others are added to `comments` as they pass."""
    top = list(islice(rows, 100))
    numeric, width = any(is_number(cells[0]) for _, cells in top), usual_width(top)

    def is_cell(first: str, cells: list[str]) -> bool:
        if first == "#":  # heads a column of ids, unless only white space follows it
            return separator not in ("\t", " ") and extent(cells) > 1
        if re.match(r"#[\s#]", first) or not any(map(is_number, cells[1:])):
            return is_missing(first)
        # Among words, #17 is an id. Among numbers it is struck out, and #NV is an error.
        return not numeric or (extent(cells) == width and not is_number(first[1:]))

    for number, cells in chain(top, rows):
        if (first := cells[0].strip())[:1] != "#" or is_cell(first, cells):
            yield number, cells
        else:  # only an early one can be the header
            comments.append((number, cells if len(comments) < 1000 else [first]))


def commented_header(comments: list[Row], body: list[Row], separator: str) -> Row | None:
    """Take out the last comment above the samples that names each column, as NumPy's does."""
    widths = range(usual_width(body), max(len(cells) for _, cells in body) + 1)
    for number, cells in reversed([row for row in comments if row[0] < body[0][0]]):
        names = [cell.strip() for cell in cells]
        if not re.search(r"[^\W\d_]", "".join(names)) or any(map(is_number, names)):
            continue
        ids = names[0] == "#" and extent(names) in widths
        if ids and separator == " " and (ids := counts_rows(body)) and len(names) < 4:
            problem = "could be a comment or a header over a column of ids"
            raise ValueError(f"row {number} {problem}; delete it, or write id in place of #")
        names = names if ids else list(filter(None, [names[0].lstrip("# ")])) + names[1:]
        if extent(names) in widths and not is_number(names[0]):
            comments.remove((number, cells))
            return number, names
    return None


def extent(cells: list[str]) -> int:
    """How many cells a row has up to its last filled one."""
    return next((i for i in range(len(cells), 0, -1) if cells[i - 1].strip()), 0)


def usual_width(rows: list[Row]) -> int:
    return max(multimode(extent(cells) for _, cells in rows), default=0)


def counts_rows(rows: list[Row]) -> bool:
    """Whether the first column numbers the rows, from 0 or 1."""
    return any(all(row[1][0] == str(i) for i, row in enumerate(rows, start)) for start in (0, 1))


def _is_title(filled: set[tuple[int, str]], values: set[tuple[int, str]]) -> bool:
    """With no header below it, only plain words can be told from a faulty sample."""
    plain = not any(is_missing(word) or starts_as_number(word) for _, word in filled)
    return plain and min(filled)[0] <= min(values)[0] and not filled & values
