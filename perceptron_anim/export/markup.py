"""Users' text, made to stay text in each markup."""

import html
import re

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
    """`text` on one line, for a table cell."""
    return one_line(text).translate(_LATEX)
