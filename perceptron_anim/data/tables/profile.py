"""What a column looks like, for choosing among columns."""

import re
from functools import cached_property

from ...basics import limits
from .numerals import has_number, is_missing, is_truths
from .table import Column, fold

_ID_NAME = re.compile(
    r"(.*[\W_])?(id|uid|uuid|no|nr)\.?|id[\W_].*|#|n°|№|unnamed: 0|.*(番号|编号|序号|学号)"
    r"|(row|sample|student|patient|subject|participant|customer|passenger|user|record|serial|roll)"
    r"[\W_]?(id|number|num|names?)?|index|idx|key|number|nummer|numéro|obs|name"
)
_AXIS_NAME = re.compile(r"[xy]|(x|feature)[ _]?\d")
_REMARK_NAME = re.compile("(remark|comment|note|description)s?")


class Profile:
    """Each fact is worked out when first needed."""

    def __init__(self, column: Column, samples: int, headed: bool) -> None:
        self.column, self.samples, self.headed = column, samples, headed
        self.name = fold(column.name)
        self.empty = not column.text.strip()

    def __str__(self) -> str:
        return str(self.column)

    @cached_property
    def few(self) -> set[str]:
        """The different values, or none if there are too many to be classes."""
        most = 10 * limits.CLASSES
        # The first cells usually settle it.
        if len(set(self.column.text[:20_000].split("\n"))) > most:
            return set()
        values = set(self.column.cells)
        return {fold(value) for value in values} if len(values) <= most else set()

    @cached_property
    def levels(self) -> int:
        """How many classes the column would make; 0 if too many."""
        count = sum(not is_missing(value) for value in self.few)
        return count if count <= limits.CLASSES else 0

    @property
    def repeats(self) -> bool:
        return 0 < self.levels <= max(2, self.samples / 2)

    @cached_property
    def numeric(self) -> bool:
        """One number is enough, so that faulty cells are reported instead of hiding a feature."""
        if has_number(self.column) or is_truths(self.column):
            return True
        return bool(self.few) and not self.empty and all(map(is_missing, self.few))

    @cached_property
    def fractional(self) -> bool:
        return self.numeric and bool(re.search(r"[.,]0*[1-9]", self.column.text))

    @cached_property
    def counts_from(self) -> int | None:
        """The first value, if the column counts up like an id; in a longer table, in any order."""
        if self.samples < 3 or self.fractional or self.repeats or _AXIS_NAME.fullmatch(self.name):
            return None
        try:
            values = [float(cell) for cell in self.column.cells]
            values = sorted(values) if self.samples >= 10 else values
            first = int(values[0])
        except (ValueError, OverflowError):
            return None
        return first if all(value == i for i, value in enumerate(values, first)) else None

    @cached_property
    def is_id(self) -> bool:
        """Named as an id, or the unnamed index that pandas and R write first."""
        named = _ID_NAME.fullmatch(self.name) or re.search("[a-z](ID|Id)$", self.column.name)
        index = self.headed and not self.name and self.column.number == 1
        return bool(named or index) and not self.fractional

    @property
    def is_remark(self) -> bool:
        """Named as remarks, or words that most rows go without."""
        if self.numeric or self.empty:
            return False
        blanks = self.column.cells.count("")
        return bool(_REMARK_NAME.fullmatch(self.name)) or 2 * blanks > self.samples
