"""The manual's code runs, its generated pages are current, and the scraper works."""

import ast
import re
import runpy
import shlex
import subprocess
import sys
import tomllib
from itertools import permutations
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pytest
from clips import decoded
from PIL import Image

import perceptron_anim
from perceptron_anim.cli import main

ROOT = Path(__file__).parents[1]
PAGES = {
    path: path.read_text("utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
EXAMPLES = {path.stem: path for path in sorted(ROOT.glob("gallery/*/*.py"))}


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
        return text, [run.history for call in animate.call_args_list for run in call.args]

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


@pytest.mark.parametrize("name", ["linear", "adding_the_sample", "digits", "random_mistake"])
def test_pages_count_the_updates_to_convergence(example, name):
    text, (run,) = example(name)
    assert f"after {run.updates[-1]} updates" in text.lower()
    assert run.converged


def test_course_pages_state_their_runs_numbers(example):
    text, (plain, pocket) = example("pocket")
    assert f"with {plain.errors[-1]} samples wrong" in text
    assert f"ends with {pocket.errors[-1]} wrong" in text
    assert plain.separator is None
    assert np.array_equal(plain.sample, pocket.sample)
    text, (run,) = example("random_mistake")
    assert f"on all {len(run.X)}," in text
    text, (run,) = example("updates_per_epoch")
    *most, last = np.bincount(run.epoch[run.updated])[1:]
    assert f"take {', '.join(map(str, most))} and {last} updates" in text
    assert f"η = {run.rate[-1]}" in text
    text, (run,) = example("dual_form")
    assert "α = ({:g}, {:g}, {:g})".format(*run.alpha) in text
    text, (run,) = example("the_proof")
    assert "R² ≤ 1" in text
    assert run.separator.radius <= 1
    text, (learned, fixed) = example("threshold")
    assert f"held at {-fixed.bias[0]}" in text
    assert np.ptp(fixed.bias) == 0 < np.ptp(learned.bias)
    _, (batch, sample) = example("batches")
    assert (sample.loss_at(np.arange(1, 6) * len(sample.X)) < batch.loss_at(np.arange(1, 6))).all()


def test_a_course_figure_takes_fifteen_lines_and_no_class():
    scripts = list(ROOT.glob("gallery/*_courses/*.py"))
    assert len(scripts) >= 17
    for path in scripts:
        tree = ast.parse(text := path.read_text("utf-8"))
        lines = text.splitlines()[tree.body[0].end_lineno :]
        assert sum(line[:1] not in ("", "#") for line in lines) <= 15, path.name
        assert not any(isinstance(node, ast.ClassDef) for node in ast.walk(tree)), path.name


def test_a_cell_of_each_notebook_ends_on_a_picture():
    for name, path in EXAMPLES.items():
        ends = [
            ast.unparse(ast.parse(cell).body[-1]) for cell in path.read_text("utf-8").split("# %%")
        ]
        picture = r"saved|explorer|(?!print).*\.save\('\w+\.(gif|mp4|png)'.*\)"
        assert any(re.fullmatch(picture, end) for end in ends), name


def test_every_example_has_a_place_and_a_relation():
    related = tomllib.loads((ROOT / "gallery/contents.toml").read_text("utf-8"))
    assert sorted(related) == sorted(path.stem for path in ROOT.glob("gallery/*/*.py"))
    linked = {one for name, others in related.items() if others for one in (name, *others)}
    assert linked == set(related)


def test_a_thumbnail_is_short_and_light(here):
    thumbnails = runpy.run_path(str(ROOT / "docs/_extensions/thumbnails.py"))
    thumbnails["shrink"](ROOT / "docs/media/linear.gif", here / "a.webp", here / "b.webp")
    with Image.open(here / "a.webp") as moving, Image.open(here / "b.webp") as still:
        assert (moving.n_frames, still.n_frames) == (thumbnails["FRAMES"], 1)
    assert (here / "a.webp").stat().st_size < 4_000_000 / len(EXAMPLES)


def test_other_gallery_pages_state_their_runs_numbers(example):
    text, runs = example("hidden_layer")
    assert "97% or more right" in text
    assert all(run.errors[-1] <= 0.03 * len(run.X) for run in runs)
    _, runs = example("order")
    assert len({run.updates[-1] for run in runs}) == len(runs)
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
        ("order", [True] * 3),
        ("weight_space", [True]),
        ("multiclass", [True]),
        ("mira", [True]),
        ("theta", [True]),
        ("bias_first", [True]),
        ("threshold", [True] * 2),
        ("lifting", [True]),
        ("bending_the_plane", [True]),
        ("voted", [False] * 2),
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
        "named": "a = animate(run, tween=0, title='*a* `b` <c>')\n# %%\na.save('mine.gif', fps=10)",
        "shown": "from matplotlib import pyplot\n"
        "animate(run, tween=0, ax=pyplot.subplots()[1]).show()",
        "saved": "animate(run, tween=0).save('a.mp4')\nstoryboard(run).save('a.pdf')",
    }
    for name, ending in endings.items():
        (here / f"examples/plot_{name}.py").write_text(start + ending)
    (here / "index.rst").write_text("Site\n====\n\n.. toctree::\n\n   auto_examples/index\n")
    (here / "conf.py").write_text(
        'extensions = ["sphinx_gallery.gen_gallery"]\nexclude_patterns = ["examples"]\n'
        'sphinx_gallery_conf = {"examples_dirs": "examples",'
        ' "image_scrapers": ("perceptron_anim.sphinx.scraper", "matplotlib")}'
    )
    subprocess.run([sys.executable, "-m", "sphinx", "-W", "-q", ".", "site"], check=True)
    assert sorted(path.name for path in here.glob("site/_images/*plot*")) == [
        "sphx_glr_plot_named_001.gif",
        "sphx_glr_plot_named_thumb.gif",
        "sphx_glr_plot_saved_001.gif",
        "sphx_glr_plot_saved_002.png",
        "sphx_glr_plot_saved_thumb.gif",
        "sphx_glr_plot_shown_001.gif",
        "sphx_glr_plot_shown_thumb.gif",
    ]
    downloads = {path.name for path in here.glob("site/_downloads/*/*.gif")}
    assert downloads == {"plot_named.gif", "plot_saved.gif", "plot_shown.gif"}
    shown = here / "site/_images/sphx_glr_plot_named_001.gif"
    assert shown.read_bytes() == (here / "examples/mine.gif").read_bytes()
    assert len(decoded(here / "site/_images/sphx_glr_plot_named_thumb.gif")[0]) == 8
    page = (here / "site/auto_examples/plot_named.html").read_text("utf-8")
    assert 'alt="Animation: *a* `b` &lt;c&gt;.' in page
