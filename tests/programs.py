"""Outside programs that read what was exported. Each skips its test where it is missing."""

import base64
import io
import json
import re
import shutil
import subprocess
from contextlib import contextmanager
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import sync_playwright
from websockets.sync.client import connect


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
    run("soffice", profile, "--headless", "--convert-to", suffix, *options, path, cwd=path.parent)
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


def _found(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(
        f"there is no {names[0]} on PATH"
    )


@contextmanager
def chromium(*flags):
    """Playwright's browser."""
    program = _found("chromium", "chromium-browser")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu", *flags])


@contextmanager
def firefox(profile):
    """A page of Firefox."""
    program = _found("firefox", "firefox-esr")
    command = [program, "--headless", "--profile", profile, "--remote-debugging-port=0"]
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            said = (re.search(r"ws://\S+", line) for line in process.stderr)
            address = next(filter(None, said))[0]
            with connect(f"{address}/session", max_size=None, proxy=None) as socket:
                yield FirefoxPage(socket)
        finally:
            process.kill()


class FirefoxPage:
    """A little of Playwright's page over WebDriver BiDi, as Playwright needs its own Firefox."""

    def __init__(self, socket):
        self.socket = socket
        self.send("session.new", capabilities={})
        self.context = self.send("browsingContext.create", type="tab")["context"]
        self.keyboard = SimpleNamespace(press=self._press)

    def _press(self, key):
        codes = {
            "Escape": "\ue00c",
            "PageUp": "\ue00e",
            "PageDown": "\ue00f",
            "ArrowRight": "\ue014",
        }
        strokes = [{"type": kind, "value": codes.get(key, key)} for kind in ("keyDown", "keyUp")]
        keys = {"type": "key", "id": "keys", "actions": strokes}
        self.send("input.performActions", context=self.context, actions=[keys])

    def reload(self):
        self.send("browsingContext.reload", context=self.context, wait="complete")

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self.socket.recv(timeout=60))
        assert reply["type"] == "success", reply
        return reply["result"]

    def goto(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def set_viewport_size(self, viewport):
        self.send("browsingContext.setViewport", context=self.context, viewport=viewport)

    def evaluate(self, script):
        target = {"context": self.context}
        done = self.send("script.evaluate", expression=script, target=target, awaitPromise=True)
        assert done["type"] == "success", done
        return done["result"].get("value")

    def screenshot(self):
        shot = self.send("browsingContext.captureScreenshot", context=self.context)
        return base64.b64decode(shot["data"])


def seen(page):
    """What a browser's page shows, as RGB."""
    return np.asarray(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))


def page_in(name, tmp_path_factory):
    """For a fixture: a page in "chromium" or "firefox"."""
    if name == "firefox":
        with firefox(tmp_path_factory.mktemp("profile")) as page:
            yield page
    else:
        with chromium() as browser:
            yield browser.new_page()
