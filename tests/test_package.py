"""The package's public face and its shape."""

import re
from collections import Counter
from pathlib import Path

from runs import linear_run

import perceptron_anim

PACKAGE = Path(perceptron_anim.__file__).parent
REFERENCE = (Path(__file__).parents[1] / "docs/api.md").read_text("utf-8")


def test_the_root_has_every_name_in_the_reference_and_so_do_type_checkers():
    names = {*re.findall(r"^### (\w+)$", REFERENCE, re.M), "datasets", "schedules"}
    assert names == set(perceptron_anim.__all__)
    assert all(getattr(perceptron_anim, name) for name in names)
    assert names == set(re.findall(r" as (\w+)", (PACKAGE / "__init__.pyi").read_text()))


def test_a_history_shows_only_what_is_documented():
    section = REFERENCE.split("### History\n")[1].split("\n## ")[0]
    documented = re.findall(r"^(?:\| `|#### History\.)(\w+)", section, re.M)
    assert {name for name in dir(linear_run().history) if name[0] != "_"} == set(documented)


def test_few_modules_are_loose_and_no_name_is_used_twice():
    assert len(list(PACKAGE.glob("*.py"))) <= 6
    names = Counter(path.name for path in PACKAGE.rglob("[a-z]*.py"))
    assert [name for name, times in names.items() if times > 1] == []
