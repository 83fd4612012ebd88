"""How numbers and symbols look, in a sentence, on an axis and in a table alike."""

import re


def typeset(number: str) -> str:
    """A real minus sign, and 1e6 for 1e+06."""
    return re.sub(r"e\+?(-?)0*(?=\d)", r"e\1", number).replace("-", "−")


class Formula(str):
    """Symbols, which LaTeX sets as mathematics, and perhaps some words in brackets after them."""

    symbols: str
    words: str

    def __new__(cls, symbols: str, words: str = "") -> "Formula":
        self = super().__new__(cls, f"{symbols} ({words})" if words else symbols)
        self.symbols, self.words = symbols, words
        return self
