"""Outside programs that read what was exported. Each skips its test where it is missing."""

import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image


def run(program, *arguments, cwd=None, check=True):
    """What a program prints."""
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    done = subprocess.run(
        [program, *map(str, arguments)], cwd=cwd, capture_output=True, timeout=120, check=False
    )
    output = done.stdout.decode(errors="replace")
    assert done.returncode == 0 or not check, output[-2000:]
    return output


def libreoffice(path, suffix, *options):
    """`path` converted, under a profile of its own so that runs can overlap."""
    profile = f"-env:UserInstallation={(path.parent / 'profile').as_uri()}"
    run("soffice", profile, "--headless", *options, "--convert-to", suffix, path, cwd=path.parent)
    return path.with_suffix(f".{suffix}")


def pdflatex(folder, kind, packages, body, first=""):
    """The PDF of a document in `folder`."""
    needed = [f"{kind}.cls", *(f"{package}.sty" for package in packages)]
    if len(run("kpsewhich", *needed, check=False).splitlines()) < len(needed):
        pytest.skip(f"LaTeX lacks one of {', '.join(needed)}")
    preamble = rf"\documentclass{{{kind}}}\usepackage{{{','.join(packages)}}}"
    source = rf"{first}{preamble}\begin{{document}}{body}\end{{document}}"
    (folder / "main.tex").write_text(source, encoding="utf-8")
    run("pdflatex", "-halt-on-error", "-interaction=nonstopmode", "main.tex", cwd=folder)
    return folder / "main.pdf"


def pages(pdf, size):
    """A PDF's pages as RGB arrays."""
    run("pdftoppm", "-scale-to-x", size[0], "-scale-to-y", size[1], pdf, pdf.parent / "page")
    return [np.asarray(Image.open(path)) for path in sorted(pdf.parent.glob("page-*.ppm"))]
