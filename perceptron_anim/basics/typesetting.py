"""How a number looks, in a sentence and on an axis alike."""

import re


def typeset(number: str) -> str:
    """A real minus sign, and 1e6 for 1e+06."""
    return re.sub(r"e\+?(-?)0*(?=\d)", r"e\1", number).replace("-", "−")
