"""The command's flags. One that is not given is absent, so the demo or the library decides."""

import re
from argparse import (
    SUPPRESS,
    ArgumentParser,
    BooleanOptionalAction,
    RawDescriptionHelpFormatter,
)
from collections.abc import Iterable, Sequence
from typing import Any, NoReturn

from .. import __version__
from ..basics import checks
from ..demos import DEMOS
from ..drawing.theme import NAMES, SIZES
from ..export.formats import FORMATS, SNIPPETS, VARIANTS
from ..export.targets import TARGETS
from ..learners import LEARNERS
from ..narration.captions import LANGUAGES
from ..panels import PANELS
from ..panels.look import PARTS
from ..schedules import DECAYS
from . import values as v

PROGRAM = "perceptron-anim"
USAGE = "SOURCE... -o FILE [-o FILE]... [options]"
SOURCE = "a demo, a table's file, a folder of images or - for standard input; several to compare"
QUOTING = (
    """In a list, put a name that holds a comma in double quotes: --columns '"mass, kg",age'"""
)
type Flags = dict[str, Any]

EXAMPLES = """\
  perceptron-anim linear -o linear.gif
  perceptron-anim moons --features cubic -o moons.gif -o moons.mp4
  perceptron-anim xor --learner perceptron --learner kernel -o xor.gif
  perceptron-anim blobs --size slide --theme dark -o talk.pptx
  perceptron-anim li-hang --storyboard -o handout.pdf -o steps.csv
  perceptron-anim grades.csv --label result --predict 9,19 -o grades.gif"""


def _one_of(names: Iterable[str]) -> str:
    return ", ".join(names)


def _flag(kind: Any, metavar: str, text: str, **more: Any) -> dict[str, Any]:
    return {"type": kind, "metavar": metavar, "help": text, **more}


def _repeated(kind: Any, metavar: str, text: str, **more: Any) -> dict[str, Any]:
    return _flag(kind, metavar, text, action="append", **more)


def _switch(text: str, action: Any = "store_true") -> dict[str, Any]:
    return {"action": action, "help": text}


GROUPS: dict[str, dict[str, dict[str, Any]]] = {
    "output": {
        "-o --output": _repeated(str, "FILE", "a file to write, by suffix; repeat for several"),
        "--max-bytes": _flag(str, "SIZE", "make each file fit, as in 1MB or 500kB"),
        "--target": _flag(str, "SITE", f"fit the limits of {_one_of(TARGETS)}"),
        "--snippet": _flag(str, "KIND", f"print what embeds each file: {_one_of(SNIPPETS)}"),
        "--steps": _switch("in a .pptx or .beamer.tex, a slide for each update"),
        "--paused": _switch("in an .html, .pptx or .beamer.tex, wait to be started"),
        "--subtitles": _switch("beside an .mp4, its narration as a .vtt file"),
        "--variants": _flag(v.names, "A,B", f"sibling files for a web page: {_one_of(VARIANTS)}"),
        "--worksheet": _switch("in a step table, leave the answers blank"),
        "--still": _flag(v.whole, "N", "a still picture of update N"),
        "--storyboard": _flag(
            v.wholes, "N,N", "the first six updates, or these, side by side", nargs="?", const=None
        ),
        "--show": _switch("play in a window"),
        "-q --quiet": _switch("no progress bar and no summary"),
    },
    "demo data": {
        "--samples": _flag(v.whole, "N", "how many to generate", dest="n_samples"),
        "--noise": _flag(v.number, "X", "how much to scatter them"),
        "--margin": _flag(v.number, "X", "the gap either side of the line, for linear"),
        "--classes": _flag(v.whole, "N", "how many clusters, for blobs"),
        "--data-seed": _flag(v.whole, "N", "seeds the data (default: --seed)"),
    },
    "your own data": {
        "--columns": _flag(
            str, "A,B", "the features: names, numbers from 1, ranges as in 1-60, or all"
        ),
        "--keep": _flag(v.names, "A,B", "use only the rows of these classes"),
        "--skip-incomplete": _switch("leave out rows with a missing value, and say which"),
        "--encoding": _flag(str, "NAME", "of a text file, as in cp1251 (guessed)"),
        "--label": _flag(str, "NAME", "the column of classes or targets"),
        "--sheet": _flag(str, "NAME", "the sheet of a workbook"),
    },
    "learner": {
        "--learner": _repeated(str, "NAME", f"{_one_of(LEARNERS)}; repeat to compare"),
        "--learning-rate": _repeated(v.number, "X", "the step size; repeat to compare"),
        "--decay": _flag(str, "NAME", f"let the rate decay: {_one_of(DECAYS)}"),
        "--half-life": _flag(v.number, "N", "visits until a decaying rate has halved (100)"),
        "--start": _flag(v.start, "W1,W2,B", "the first weights, or zeros, or random"),
        "--fit-bias": _switch(
            "learn a bias (on); off, one in --start is held fixed", BooleanOptionalAction
        ),
        "--tie": _flag(str, "RULE", "what a score of 0 is: mistake, positive, negative"),
        "--l2": _flag(v.number, "X", "the penalty on the weights, for logistic and hinge"),
        "--cap": _flag(v.number, "X", "the largest step τ, for mira"),
        "--kernel": _flag(str, "NAME", "rbf, polynomial, linear"),
        "--gamma": _flag(v.number, "X", "the narrowness of the rbf kernel"),
        "--degree": _flag(v.whole, "N", "of the polynomial kernel (3)"),
        "--hidden": _flag(v.whole, "N", "units in the network's hidden layer (8)"),
    },
    "training": {
        "--features": _flag(str, "NAME", "quadratic or cubic, for a curved boundary"),
        "--standardize": _switch("train on standardised features"),
        "--epochs": _flag(v.whole, "N", "the most passes over the data (100, or the demo's)"),
        "--shuffle": _switch("a new order in each epoch", BooleanOptionalAction),
        "--order": _flag(
            v.order, "I,J", "the samples to visit, from 0; or random-mistake or first-mistake"
        ),
        "--batch": _repeated(v.batch, "N", "samples to a step, or all; repeat to compare"),
        "--replay": _flag(str, "FILE", "in place of training, weights saved earlier, or a trace"),
        "--replay-bias": _flag(str, "PLACE", "where each row of that has its bias: last or first"),
        "--threshold": _flag(v.number, "X", "the score above which those weights mean positive"),
        "--seed": _flag(v.whole, "N", "seeds all that is random"),
        "--positive": _flag(
            str, "CLASS", "the positive class (the last of two); of more, against the rest"
        ),
        "--held-out": _flag(v.fraction_or_file, "X", "a fraction to test on, or a file"),
    },
    "picture": {
        "--panels": _flag(v.names, "A,B", _one_of(PANELS)),
        "--size": _flag(v.size, "WxH", f"in pixels (960x540), or {_one_of(SIZES)}"),
        "--theme": _flag(str, "NAME", _one_of(NAMES)),
        "--title": _flag(str, "TEXT", "replaces the generated title"),
        "--labels": _flag(v.names, "A,B", "a name for each run of a comparison"),
        "--axis-names": _flag(v.names, "X,Y", "replace the column names"),
        "--class-names": _flag(v.names, "A,B", "a name for each class, negative first"),
        "--captions": _flag(str, "FILE", "a TOML file that replaces built-in phrases"),
        "--language": _flag(str, "CODE", _one_of(LANGUAGES)),
        "--notation": _flag(str, "K=V,K=V", "your symbols, as in weights=θ,bias=θ₀,bias_as=first"),
        "--text-scale": _flag(v.number, "X", "a factor on all text"),
        "--hide": _flag(v.names, "A,B", _one_of(PARTS)),
        "--bare": _switch("the plane alone, edge to edge"),
        "--mathtext": _switch("typeset $...$ in your text"),
        "--xlim": _flag(v.point, "A,B", "the left and right ends of the boundary panel's view"),
        "--ylim": _flag(v.point, "A,B", "its bottom and top"),
        "--truth": _flag(v.point, "W1,W2,B", "draw the target line"),
        "--image-shape": _flag(v.size, "RxC", "rows and columns, if each sample is a picture"),
        "--trail": _flag(str, "EACH", "earlier lines stay, for each update or epoch"),
        "--online": _switch("samples appear as they arrive"),
        "--predict": _repeated(v.point, "X1,X2", "mark an unseen point; repeat for more"),
    },
    "timing": {
        "--fps": _flag(v.number, "N", "frames a second (20)"),
        "--every": _flag(str, "EACH", "show each update (the default), sample or epoch"),
        "--tween": _flag(v.whole, "N", "frames between two states (a watchable pace)"),
        "--max-frames": _flag(v.cap, "N", "thin a longer run to this (300), or none"),
        "--hold": _flag(v.number, "SECONDS", "on the last frame (2)"),
        "--duration": _flag(v.number, "SECONDS", "the whole playing time, hold included"),
        "--ask": _switch("three stops an update: the sample, its score, the move"),
        "--loop": _switch("play for ever (on)", BooleanOptionalAction),
    },
}


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(message)


def parser() -> ArgumentParser:
    """The parser and its help."""
    tables = {
        "demos": {name: demo.summary for name, demo in DEMOS.items()},
        "formats": {key: form.summary for key, form in FORMATS.items()},
    }
    lists = [
        f"{title}:\n" + "\n".join(f"  {name:<13}{text}" for name, text in table.items())
        for title, table in tables.items()
    ]
    made = _Parser(
        PROGRAM,
        usage=f"%(prog)s {USAGE}",
        description="Animate a perceptron as it learns, one update at a time.",
        epilog="\n\n".join([*lists, QUOTING, f"examples:\n{EXAMPLES}"]),
        formatter_class=RawDescriptionHelpFormatter,
        argument_default=SUPPRESS,
        allow_abbrev=False,
    )
    made.add_argument("sources", nargs="*", metavar="SOURCE", help=SOURCE)
    made.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    for title, flags in GROUPS.items():
        group = made.add_argument_group(title)
        for names, options in flags.items():
            group.add_argument(*names.split(), **options)
    return made


def parse(argv: Sequence[str]) -> Flags:
    """The flags that were given, by their Python names."""
    words: list[str] = []
    for word in argv:  # argparse would take the -1,1,0 in `--start -1,1,0` for a flag
        if re.match(r"-[\d.]", word) and words and re.fullmatch(r"--[\w-]+", words[-1]):
            words[-1] += f"={word}"
        else:
            words.append(word)
    found, unknown = parser().parse_known_intermixed_args(words)
    if unknown:
        known = [name for flags in GROUPS.values() for names in flags for name in names.split()]
        hint = checks.suggestion(unknown[0].partition("=")[0], known) or "; see --help"
        raise ValueError(f"unknown flag {unknown[0]}{hint}")
    flags = vars(found)
    if not flags.get("sources"):
        raise ValueError(
            f"name a demo or a file, as in: {PROGRAM} linear -o linear.gif; see --help"
        )
    if not flags.keys() & {"output", "show"}:
        raise ValueError("say where to write, as in -o run.gif, or play with --show")
    return flags


def given(flags: Flags, *names: str) -> Flags:
    """Those of the named flags that were given."""
    return {name: flags[name] for name in names if name in flags}


def group(flags: Flags, title: str) -> Flags:
    """The given flags of one group of the help."""
    names = (o.get("dest", n.split()[-1][2:].replace("-", "_")) for n, o in GROUPS[title].items())
    return given(flags, *names)


def spelt(name: str) -> str:
    """A flag as it is typed."""
    return "--" + name.removeprefix("n_").replace("_", "-")
