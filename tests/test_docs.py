"""The manual's code runs, its generated pages are current, and the scraper works."""

import re
import runpy
import shlex
import subprocess
import sys
from itertools import permutations
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pytest
from clips import decoded

import perceptron_anim
from perceptron_anim.cli import main

ROOT = Path(__file__).parents[1]
PAGES = {
    path: path.read_text("utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
EXAMPLES = {path.stem[3:]: path for path in sorted(ROOT.glob("gallery/*/*.py"))}


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.M | re.S)


@pytest.mark.parametrize(
    "page", [p for p in PAGES if blocks(PAGES[p], "python")], ids=lambda p: p.name
)
def test_python_blocks_run(page, here):
    code = "\n".join(blocks(PAGES[page], "python"))
    if "import torch" in code:
        pytest.importorskip("torch", reason="PyTorch is not a dependency")
    exec(compile(code, page.name, "exec"), {})
    for name in re.findall(r'\.save\("([\w.]+)"', code):
        assert (here / name).stat().st_size


def supplied(page):
    """The files that a page spells out, and those that it links to by name."""
    files = dict(re.findall(r"`([\w.]+)`:\n\n```text\n(.*?)^```", PAGES[page], re.M | re.S))
    for name, target in re.findall(r"\[`([\w.]+)`\]\(([\w/]+\.md)\)", PAGES[page]):
        files[name] = supplied(page.parent / target)[name]
    return files


COMMANDS = {
    line: page
    for page, text in PAGES.items()
    for block in blocks(text, "sh")
    for line in block.splitlines()
    if line.startswith("perceptron-anim ")
}


@pytest.mark.parametrize("line", COMMANDS)
def test_commands_run(line, here):
    files = supplied(COMMANDS[line])
    if COMMANDS[line].name == "command.md":  # --help speaks of a table of the reader's own
        files["grades.csv"] = supplied(ROOT / "docs/data.md")["applicants.csv"]
    for name, text in files.items():
        (here / name).write_text(text)
    assert main(shlex.split(line)[1:]) == 0


def test_examples_write_nothing_but_their_results():
    code = [path.read_text("utf-8") for path in EXAMPLES.values()]
    code += [block for text in PAGES.values() for block in blocks(text, "(?:python|sh)")]
    writing = r"write_text|write_bytes|to_csv|savetxt|\bopen\(|>+ *\w+\.(?:csv|tsv|txt)"
    assert [text for text in code if re.search(writing, text)] == []


@pytest.fixture
def example(here, monkeypatch):
    """Run a gallery script without drawing it: its text on one line, and its runs."""

    def run(name):
        monkeypatch.setattr(perceptron_anim, "animate", animate := Mock())
        text = " ".join(runpy.run_path(str(EXAMPLES[name]))["__doc__"].split())
        return text, [recorder.history for recorder in animate.call_args.args]

    return run


def test_the_admissions_page_counts_rightly(example):
    text, (run,) = example("admissions")
    # Some best line passes through two samples, and a nudge puts both on their own sides.
    X, sign = np.asarray(run.X), np.where(run.y == "admitted", 1, -1)
    sides = [
        ((X[:, 0] - a[0]) * (b[1] - a[1]) - (X[:, 1] - a[1]) * (b[0] - a[0])) * sign
        for a, b in permutations(X, 2)
    ]
    assert f"ends with {run.errors[-1]} of the {len(X)} applicants" in text
    assert f"best line gets only {min((side < 0).sum() for side in sides)} wrong" in text


def test_other_gallery_pages_state_their_runs_numbers(example):
    text, (run,) = example("linear")
    assert f"after {run.updated.sum()} updates none is left" in text
    assert run.errors[-1] == 0
    text, (run,) = example("two_lines")
    assert "Only visits {} and {} change".format(*np.flatnonzero(run.updated)) in text
    assert run.predict([(9, 19), (9, 64)]).tolist() == [1, -1]
    text, (run,) = example("delta_rule")
    slope = np.linalg.lstsq(run.X, run.y)[0].item()
    assert f"w is {run.weights[-1, 0]:.3f}, near the least-squares slope of {slope:.3f}" in text


@pytest.mark.parametrize(
    ("name", "solved"),
    [
        ("all_five", [True, True, False, False, False]),
        ("logic_gates", [True, True, True, False]),
        ("bias", [False, True]),
        ("features", [True] * 3),
        ("kernel", [True] * 3),
        ("held_out", [True]),
        ("your_csv", [True]),
    ],
)
def test_gallery_runs_end_as_their_pages_say(example, name, solved):
    assert [run.errors[-1] == 0 for run in example(name)[1]] == solved


def test_the_reference_is_current():
    for path, text in runpy.run_path(str(ROOT / "docs/make_reference.py"))["pages"]().items():
        assert PAGES[path] == text, "run python docs/make_reference.py"


def test_the_readmes_links_and_media():
    for target in re.findall(r"\]\(([^)#]+)", PAGES[ROOT / "README.md"]):
        assert (ROOT / target).exists()
    assert sum(path.stat().st_size for path in ROOT.glob("docs/media/*")) < 6_000_000


def test_one_line_gives_a_users_gallery_the_scraper(here):
    (here / "examples").mkdir()
    (here / "examples/GALLERY_HEADER.rst").write_text("Examples\n========\n")
    start = '"""\nDemo\n====\n"""\nfrom perceptron_anim import *\n'
    start += "run = TrainingRecorder().fit(*datasets.li_hang())\n"
    endings = {
        "named": "a = animate(run, tween=0, title='*a* `b` <c>')\n# %%\n# Text.\nprint(1)",
        "saved": "animate(run, tween=0).save('a.mp4')\nstoryboard(run).save('a.pdf')",
    }
    for name, ending in endings.items():
        (here / f"examples/plot_{name}.py").write_text(start + ending)
    (here / "index.rst").write_text("Site\n====\n\n.. toctree::\n\n   auto_examples/index\n")
    (here / "conf.py").write_text(
        'extensions = ["sphinx_gallery.gen_gallery"]\nexclude_patterns = ["examples"]\n'
        'sphinx_gallery_conf = {"examples_dirs": "examples",'
        ' "image_scrapers": ("matplotlib", "perceptron_anim.sphinx.scraper")}'
    )
    subprocess.run([sys.executable, "-m", "sphinx", "-W", "-q", ".", "site"], check=True)
    assert sorted(path.name for path in here.glob("site/_images/*plot*")) == [
        "sphx_glr_plot_named_001.gif",
        "sphx_glr_plot_named_thumb.gif",
        "sphx_glr_plot_saved_001.gif",
        "sphx_glr_plot_saved_002.png",
        "sphx_glr_plot_saved_thumb.gif",
    ]
    assert len(decoded(here / "site/_images/sphx_glr_plot_named_thumb.gif")[0]) == 8
    page = (here / "site/auto_examples/plot_named.html").read_text("utf-8")
    assert 'alt="Animation: *a* `b` &lt;c&gt;.' in page
