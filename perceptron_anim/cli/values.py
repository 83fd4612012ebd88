"""Flag values from text. Ranges are the library's to check, so both refuse in the same words."""

import re
import tomllib
from argparse import ArgumentTypeError
from collections.abc import Callable
from pathlib import Path
from typing import Any


def _expecting(what: str, convert: Callable[[str], Any]) -> Callable[[str], Any]:
    def read(text: str) -> Any:
        try:
            return convert(text.replace("−", "-"))
        except ValueError:
            raise ArgumentTypeError(f"expected {what}, not {text!r}") from None

    return read


def _items(text: str) -> list[str]:
    return text.strip("()[] ").split(",")


def _size(text: str) -> Any:
    if text.isalpha():
        return text
    width, height = map(int, text.lower().replace("×", "x").split("x"))
    return width, height


def _start(text: str) -> Any:
    words = {"random": "random", "zeros": None}
    return words[text] if text in words else tuple(map(float, _items(text)))


number = _expecting("a number", float)
whole = _expecting("a whole number", int)
wholes = _expecting("whole numbers such as 1,2,3", lambda text: list(map(int, _items(text))))
point = _expecting("numbers such as 1,-0.5", lambda text: tuple(map(float, _items(text))))
size = _expecting("a size such as 960x540, or a preset", _size)
start = _expecting("random, zeros or numbers such as 1,-1,0", _start)
cap = _expecting("a whole number or none", lambda s: None if s.lower() == "none" else int(s))
batch = _expecting("a whole number or all", lambda text: text if text == "all" else int(text))


def order(text: str) -> Any:
    """Indices, or the name of an order."""
    return text if text[:1].isalpha() else wholes(text)


def names(text: str) -> list[str]:
    """Names with commas between. Double quotes round a whole name protect its commas."""
    found = re.findall(r'\s*(?:"((?:[^"]|"")*)"\s*|([^,]*)),', text.replace("\n", " ") + ",")
    return [(quoted.replace('""', '"') or bare).strip() for quoted, bare in found] if text else []


def fraction_or_file(text: str) -> float | str:
    """0.2, 20% or a file's name."""
    try:
        return float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        return text


def captions(file: str) -> dict[str, Any]:
    """The phrases in a TOML file."""
    try:
        return tomllib.loads(Path(file).read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise ValueError(f"cannot read {file} as TOML in UTF-8: {error}") from None
