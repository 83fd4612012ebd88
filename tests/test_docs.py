"""The manual's code runs, its generated pages are current, and the scraper works."""

import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from clips import decoded

from perceptron_anim.cli import main

ROOT = Path(__file__).parents[1]
PAGES = {
    path: path.read_text("utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
GRADES = "test,grades,result\n" + "".join(
    f"{test},{grades},{'admitted' if 2 * test + grades > 24 else 'rejected'}\n"
    for test in (2, 5, 9)
    for grades in (5, 12, 18)
)


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.M | re.S)


@pytest.mark.parametrize(
    "page", [p for p in PAGES if blocks(PAGES[p], "python")], ids=lambda p: p.name
)
def test_python_blocks_run(page, here):
    code = "\n".join(blocks(PAGES[page], "python"))
    exec(compile(code, page.name, "exec"), {})
    for name in re.findall(r'\.save\("([\w.]+)"', code):
        assert (here / name).stat().st_size


@pytest.mark.parametrize(
    "line",
    sorted(
        {
            line
            for text in PAGES.values()
            for block in blocks(text, "sh")
            for line in block.splitlines()
            if line.startswith("perceptron-anim ")
        }
    ),
)
def test_commands_run(line, here):
    (here / "grades.csv").write_text(GRADES)
    assert main(shlex.split(line)[1:]) == 0


def test_the_reference_is_current():
    for path, text in runpy.run_path(str(ROOT / "docs/make_reference.py"))["pages"]().items():
        assert PAGES[path] == text, "run python docs/make_reference.py"


def test_the_readmes_links_and_media():
    for target in re.findall(r"\]\(([^)#]+)", PAGES[ROOT / "README.md"]):
        assert (ROOT / target).exists()
    assert sum(path.stat().st_size for path in ROOT.glob("docs/media/*")) < 6_000_000
    assert f"holds {len(list(ROOT.glob('gallery/*/*.py')))} standalone" in PAGES[ROOT / "README.md"]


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
