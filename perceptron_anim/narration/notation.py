"""The symbols of a course. They change what is shown, never what is trained."""

import re
import unicodedata
from dataclasses import dataclass, fields

from ..basics import checks

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@dataclass(frozen=True)
class Notation:
    """The symbols that every panel, note and step table uses.

    Args:
        weights: As in w₁ and w₂.
        bias: Its name, or the threshold's.
        rate: The learning rate.
        inputs: As in x₁ and x₂.
        target: The right answer. A prediction is the same with a hat, but ŷ for t.
        bias_as: "last", "first", or "threshold", which is minus the bias and has the input −1.
        targets: "±1" or "0/1".
    """

    weights: str = "w"
    bias: str = "b"
    rate: str = "η"
    inputs: str = "x"
    target: str = "y"
    bias_as: str = "last"
    targets: str = "±1"

    def __post_init__(self) -> None:
        for name in ("weights", "bias", "rate", "inputs", "target"):
            if not (
                isinstance(symbol := getattr(self, name), str) and 0 < len(symbol.strip()) < 30
            ):
                raise ValueError(f"the notation's {name} must be a short symbol, not {symbol!r}")
        if self.targets in ("+-1", "+/-1", "-1/1"):  # as a keyboard has it
            object.__setattr__(self, "targets", "±1")
        checks.choice("bias_as", self.bias_as, ("last", "first", "threshold"))
        checks.choice("targets", self.targets, ("±1", "0/1"))

    @classmethod
    def parse(cls, text: str) -> "Notation":
        """From the command's form, "weights=θ,bias=θ₀,bias_as=first"."""
        pairs = [part.partition("=") for part in text.split(",")]
        known = [field.name for field in fields(cls)]
        keys = (
            checks.choice("notation", key.strip().replace("-", "_"), known) for key, *_ in pairs
        )
        return cls(**{key: value.strip() for key, (*_, value) in zip(keys, pairs)})

    @property
    def prediction(self) -> str:
        """The target, with a hat. One on t is too small to see, and courses write t − ŷ."""
        if self.target == "t":
            return "ŷ"
        return unicodedata.normalize("NFC", f"{self.target}\u0302")

    @property
    def share(self) -> str:
        """The target as 0 or 1, as a probability is compared with it."""
        return self.target if self.targets == "0/1" else "tc"[self.target == "t"]

    def value(self, positive: bool) -> str:
        """What the target is for one of two classes."""
        return ("0", "1")[positive] if self.targets == "0/1" else ("−1", "+1")[positive]

    def rewrite(self, formula: str, sign: str | None = None) -> str:
        """A formula in w, x, y, ŷ, t and b, in these symbols. `sign` stands for a y that is ±1."""
        symbols = {"w": self.weights, "x": self.inputs, "b": self.bias, "t": self.share}
        symbols |= {"y": sign or self.target, "ŷ": self.prediction, "η": self.rate}
        return re.sub(r"(?<![A-Za-z])[wxbtyŷη](?![A-Za-z])", lambda m: symbols[m[0]], formula)


def subscript(symbol: str, number: int | str) -> str:
    """w₁ from w and 1."""
    return symbol + str(number).translate(_SUBSCRIPTS)
