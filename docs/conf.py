"""Sphinx settings. Build with `sphinx-build -W docs docs/_build`."""

import hashlib
import shutil
import sys
from pathlib import Path

import perceptron_anim

sys.path.insert(0, str(Path(__file__).parent / "_extensions"))

project = html_title = "perceptron_anim"
release = perceptron_anim.__version__
extensions = ["myst_parser", "sphinx_copybutton", "sphinx_gallery.gen_gallery"]
extensions += ["contents", "thumbnails"]
exclude_patterns = ["_build"]
myst_heading_anchors = 3
html_theme = "furo"
html_static_path = ["_static"]
html_css_files = ["gallery.css"]
html_show_copyright = False

sphinx_gallery_conf = {
    "examples_dirs": "../gallery",
    "gallery_dirs": "gallery",
    "image_scrapers": ("perceptron_anim.sphinx.scraper",),
    "filename_pattern": r"\.py",
    "within_subsection_order": "contents.position",
    "capture_repr": (),
    "reset_modules": (),
    "download_all_examples": False,
    "show_signature": False,
    "write_computation_times": False,
    "min_reported_time": float("inf"),
}


def _forget_pictures_of_older_code():
    """sphinx-gallery reruns a script when it changes, but not when the package does."""
    sources = sorted(Path(perceptron_anim.__file__).parent.rglob("*.py"))
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()
    stamp = Path(__file__).parent / "gallery" / "package.sha256"
    if not stamp.exists() or stamp.read_text() != digest:
        shutil.rmtree(stamp.parent, ignore_errors=True)
        stamp.parent.mkdir(exist_ok=True)
        stamp.write_text(digest)


_forget_pictures_of_older_code()
