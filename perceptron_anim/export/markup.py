"""Users' text, made to stay text in each markup."""

import html
import re
import unicodedata

from ..basics.typesetting import Formula

# What XML forbids, UTF-8 cannot hold or a terminal would obey. Tab and newline are fine.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_MARKDOWN = re.compile(r"[\\`*_\[\]{}<>&|$~^]")
_LATEX = str.maketrans(
    {
        **{sign: "\\" + sign for sign in "#$%&_{}"},
        # Braces stop ligatures, and stop the line break before from taking an argument.
        **{sign: "{" + sign + "}" for sign in "[*-,'"},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "`": r"\textasciigrave{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': r"\texttt{\char34}",
    }
)


_SYMBOL = re.compile(r"[₀-ₜᵢ-ᵥⱼ]+|.[\u0300-\u036f]*")
_SIGNS = {" ": " ", "−": "-", "·": r"\cdot ", "′": "'", "'": "'"}
# The letters that LaTeX has commands for.
_GREEK = re.compile(
    "alpha|[bz]?eta|epsilon|iota|kappa|[mn]u|rho|tau|chi"
    "|[Gg]amma|[Dd]elta|[Tt]heta|[Ll]ambda|[Xx]i|[Pp][hs]?i|[Ss]igma|[Uu]psilon|[Oo]mega"
)


def printable(text: str) -> str:
    r"""`text` with control characters spelt out, as in `\x07`."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def one_line(text: str) -> str:
    """Printable `text` with each run of white space as one space."""
    return " ".join(printable(text).split())


def as_html(text: str) -> str:
    """`text` on one line, for an element or an attribute."""
    return html.escape(one_line(text))


def as_markdown(text: str) -> str:
    """`text` on one line, for a table cell or between the brackets of a link."""
    return _MARKDOWN.sub(r"\\\g<0>", one_line(text))


def as_latex(text: str) -> str:
    """`text` on one line, for a table cell. Only a `Formula` is mathematics."""
    if not isinstance(text, Formula):
        return one_line(text).translate(_LATEX)
    math = "".join(
        _as_math(piece) for piece in _SYMBOL.findall(unicodedata.normalize("NFD", text.symbols))
    )
    return f"${math}$" + f" ({as_latex(text.words)})" * bool(text.words)


def _as_math(piece: str) -> str:
    """A letter with any hat, a subscript, or a sign."""
    if len(piece) > 1 and piece[-1] == "\u0302":
        return rf"\hat{{{_as_math(piece[:-1])}}}"
    name = unicodedata.name(piece[0], "").split()
    if "SUBSCRIPT" in name:
        return f"_{{{unicodedata.normalize('NFKC', piece)}}}"
    if name[:1] == ["GREEK"]:
        letter = name[-1].replace("LAMDA", "LAMBDA")
        if _GREEK.fullmatch(command := letter.lower() if "SMALL" in name else letter.capitalize()):
            return rf"\{command} "
    if piece.isascii() and piece.isalnum():
        return piece
    return _SIGNS.get(piece, rf"\mbox{{{as_latex(unicodedata.normalize('NFC', piece))}}}")
