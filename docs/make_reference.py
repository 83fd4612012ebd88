"""Write the reference pages from the code: python docs/make_reference.py"""

import ast
import inspect
import re
import textwrap
from itertools import pairwise
from pathlib import Path

import perceptron_anim as package
from perceptron_anim.cli import flags
from perceptron_anim.demos import DEMOS
from perceptron_anim.explorer.widget import Explorer
from perceptron_anim.export.formats import FORMATS
from perceptron_anim.figures.animation import Animation
from perceptron_anim.figures.picture import Exhibit, Picture
from perceptron_anim.figures.stills import Still
from perceptron_anim.narration.captions import CAPTIONS

NOTICE = "<!-- Written by make_reference.py. Edit the code, then run that. -->"
# The classes whose members are listed, and whether users call the constructor.
DETAILED = {package.TrainingRecorder: True, package.Theme: True, package.Moment: False}
DETAILED |= dict.fromkeys(
    [
        package.History,
        Picture,
        Animation,
        Still,
        package.Lesson,
        Explorer,
        package.Panel,
        package.View,
        package.Trace,
        package.Saved,
        package.Learner,
    ],
    False,
)
INTERNAL = {
    "fitting",
    "in_units",
    "sample_at",
    "state_at",
    "clip",
    "resolved",
    "colours",
    "count",
    "index",
    "bind",
    "formula",
    "place",
    "heading",
    "titled",
    "say_one_of",
}


def table(head, rows):
    lines = [head, ["---"] * len(head), *rows]
    return "\n".join(
        "| " + " | ".join(c.replace("|", r"\|") for c in line) + " |" for line in lines
    )


def signature(thing):
    found = inspect.signature(thing)
    bare = [p.replace(annotation=p.empty) for p in found.parameters.values() if p.name != "self"]
    return str(found.replace(parameters=bare, return_annotation=found.empty))


def prose(thing):
    """A docstring as Markdown, with its Args as a list."""
    text = re.sub(r"\n {8}", " ", inspect.getdoc(thing))
    text = re.sub(r"^    (\w+): ", r"- `\1`: ", text.replace("Args:\n", ""), flags=re.M)
    return text.replace("Returns:\n    ", "Returns: ").replace("\n    ", " ")


def entry(name, thing, level, called=True):
    call = textwrap.fill(name + signature(thing), 88, subsequent_indent="    ")
    return [f"{'#' * level} {name}", *[f"```text\n{call}\n```"] * called, prose(thing)]


def members(cls):
    shared = [base for base in cls.__bases__ if base is Exhibit]  # which users never name
    body = [n for own in (cls, *shared) for n in ast.parse(inspect.getsource(own)).body[0].body]
    facts = [
        (node.target.id, after.value.value)
        for node, after in pairwise(body)
        if isinstance(node, ast.AnnAssign) and isinstance(after, ast.Expr)
    ]
    methods = []
    for node in body:
        if isinstance(node, ast.FunctionDef) and node.name[0] != "_" and node.name not in INTERNAL:
            member = getattr(cls, node.name)
            if callable(member):
                methods += entry(f"{cls.__name__}.{node.name}", member, 4)
            else:
                facts.append((node.name, " ".join(ast.get_docstring(node).split())))
    listed = table(("Attribute", "Meaning"), [(f"`{name}`", text) for name, text in facts])
    return [listed] * bool(facts) + methods


def api():
    things = {name: getattr(package, name) for name in package.__all__}
    things |= {cls.__name__: cls for cls in DETAILED}
    learners = [
        n for n, t in things.items() if inspect.isclass(t) and issubclass(t, package.Learner)
    ]
    sections = {
        "Recording": ["TrainingRecorder", "History"],
        "Learners": learners,
        "Pictures": [
            "animate",
            "storyboard",
            "still",
            "Picture",
            "Animation",
            "Still",
            "Theme",
            "Notation",
        ],
        "Lessons": ["lesson", "Lesson"],
        "Files": ["trace", "Trace", "Saved"],
        "Panels": ["Panel", "View", "Moment"],
        "Notebooks": ["explore", "Explorer"],
    }
    parts = ["# Python reference", "Import everything from `perceptron_anim`."]
    for title, names in sections.items():
        parts.append(f"## {title}")
        for name in names:
            thing = things[name]
            parts += entry(name, thing, 3, DETAILED.get(thing, thing is not package.Learner))
            parts += members(thing) if thing in DETAILED else []
    for module in (package.datasets, package.schedules):
        short = module.__name__.rpartition(".")[2]
        parts += [f"## {short}", prose(module)]
        own = [n for n, f in vars(module).items() if callable(f) and inspect.getmodule(f) is module]
        for name in [n for n in own if n[0] != "_"] + ["load"] * (short == "datasets"):
            parts += entry(f"{short}.{name}", getattr(module, name), 3)
    return parts


def command():
    parts = [
        "# Command reference",
        f"```text\n{flags.PROGRAM} {flags.USAGE}\n```",
        f"SOURCE is {flags.SOURCE}. `python -m perceptron_anim` is the same. The exit status"
        " is 2 for bad input, 1 for a failed write and 130 after an interrupt.",
        f"```sh\n{textwrap.dedent(flags.EXAMPLES)}\n```",
        "## Demos",
        "A demo brings its own start, rate and number of epochs, which flags override. They are"
        " dropped with `--features`, or with a learner that they were not chosen for. With them,"
        " the first five have 40 samples rounded to one decimal, to check by hand; without them, or"
        " with a flag for the data, they have the generator's classic data.",
        table(("Name", "Story"), [(f"`{name}`", demo.summary) for name, demo in DEMOS.items()]),
        "## Formats",
        table(("Suffix", "Output"), [(f"`{key}`", form.summary) for key, form in FORMATS.items()]),
    ]
    for title, group in flags.GROUPS.items():
        rows = []
        for names, options in group.items():
            spelt = names.replace(" ", ", ")
            if options.get("action") is flags.BooleanOptionalAction:
                spelt += f", --no-{names[2:]}"
            rows.append((f"`{spelt} {options.get('metavar', '')}".strip() + "`", options["help"]))
        parts += [f"## {title.capitalize()}", table(("Flag", "Meaning"), rows)]
    return parts


def captions():
    return [
        "# Captions",
        "Every phrase that [`captions=`](views.md#words) can replace. A phrase may use the fields"
        " shown, or fewer. A name that ends in `_one` is used when `n` is 1.",
        table(("Name", "Phrase"), [(f"`{key}`", f"`{text}`") for key, text in CAPTIONS.items()]),
    ]


def pages():
    """Each page's path and text."""
    return {
        Path(__file__).with_name(f"{page.__name__}.md"): "\n\n".join([*page(), NOTICE]) + "\n"
        for page in (api, command, captions)
    }


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
