"""The Beamer snippet, its frames and its timeline."""

import re
from dataclasses import replace

import pytest
from clips import AWKWARD, AWKWARD_SHOWN, make_clip, make_frames, picture, psnr
from PIL import Image
from programs import pages, pdflatex, run

from perceptron_anim import TrainingRecorder, animate, datasets
from perceptron_anim.export.saving import check, save


def test_frames_are_numbered_and_pauses_are_low_rates(tmp_path):
    save(make_clip(frames=make_frames(stops=2)), tmp_path / "xor.beamer.tex")
    lines = (tmp_path / "xor-frames/timeline.txt").read_text().split()
    assert lines == [":6.666667:0", ":20.000000:1", ":20.000000:2", ":1.000000:3"]
    for k in range(4):
        image = Image.open(tmp_path / f"xor-frames/frame-{k:05d}.png").convert("RGB")
        assert psnr(image, picture(k)) > 40


@pytest.mark.parametrize("loop", [True, False])
def test_it_loops_or_plays_once(tmp_path, loop):
    saved = save(make_clip(loop=loop), tmp_path / "xor.beamer.tex")
    assert ("loop," in saved.path.read_text()) == loop


def test_a_shorter_run_leaves_no_stale_frames_and_spares_other_files(tmp_path):
    save(make_clip(), tmp_path / "xor.beamer.tex")
    (tmp_path / "xor-frames/mine.png").touch()
    save(make_clip(frames=make_frames(stops=1)), tmp_path / "xor.beamer.tex")
    left = sorted(path.name for path in (tmp_path / "xor-frames").iterdir())
    assert left == ["frame-00000.png", "mine.png", "timeline.txt"]


def test_the_users_files_among_the_frames_are_kept(tmp_path):
    folder = tmp_path / "xor-frames"
    folder.mkdir()
    for name in ("timeline.txt", "frame-00000.png", "frame-00001.png"):
        (folder / name).write_text(":10:0\n")
    for _ in range(2):
        save(make_clip(frames=make_frames(stops=1)), tmp_path / "xor.beamer.tex")
    kept = {path.name for path in folder.iterdir() if path.read_bytes() == b":10:0\n"}
    assert kept == {"timeline.txt.bak", "frame-00000.png.bak", "frame-00001.png"}
    assert len(list(folder.iterdir())) == 5


@pytest.mark.parametrize("name", ["50%", "#1", "a{b", "a b", "a~b", "a\tb"])
def test_a_name_that_latex_cannot_read_is_refused(tmp_path, name):
    with pytest.raises(ValueError, match="LaTeX cannot read a file name with"):
        check(tmp_path / f"{name}.beamer.tex")


def test_a_file_in_the_way_of_the_frames_is_refused(tmp_path):
    (tmp_path / "xor-frames").touch()
    with pytest.raises(ValueError, match="xor-frames, which is not a folder"):
        check(tmp_path / "xor.beamer.tex")


def test_it_compiles_from_any_folder_under_awkward_names(tmp_path):
    (tmp_path / "figures").mkdir()
    names = ["xor", "my_run-1.5", "figures/é猫[a=b],(c)'+"]
    for name in names:
        save(make_clip(description=AWKWARD), tmp_path / f"{name}.beamer.tex")
    body = "".join(rf"\begin{{frame}}\input{{{name}.beamer.tex}}\end{{frame}}" for name in names)
    uncompressed = r"\pdfcompresslevel=0 \pdfobjcompresslevel=0 "
    pdf = pdflatex(tmp_path, "beamer", ["animate"], body, uncompressed)
    log = (tmp_path / "main.log").read_text(errors="replace").replace("\n", "")
    assert log.count("10 frames built") == 3
    assert "Overfull" not in log
    data = pdf.read_bytes()
    assert b"new Array(6.666667,20.000000,20.000000,6.666667," in data
    alt_text = re.search(rb"/Contents \((\\376.*?)\)", data)[1].decode("unicode_escape")
    assert alt_text.encode("latin-1").decode("utf-16") == AWKWARD_SHOWN.replace("\n", " ")


@pytest.fixture(scope="module")
def steps():
    recorder = TrainingRecorder().fit(*datasets.li_hang(), order=[0, 2])
    return replace(animate(recorder, tween=1).clip(), slide_per_stop=True)


@pytest.mark.parametrize(("mode", "updates"), [("beamer", [0, 1, 2]), ("handout", [2])])
def test_steps_are_overlays_of_vector_pictures(tmp_path, steps, mode, updates):
    (tmp_path / "figures").mkdir()
    saved = save(steps, tmp_path / "figures/é[a=b]_1.5.beamer.tex")
    assert (saved.frames, saved.seconds) == (3, 0)
    body = r"\begin{frame}{Title}\input{figures/é[a=b]_1.5.beamer.tex}\end{frame}"
    pdf = pdflatex(
        tmp_path, "beamer", ["graphicx"], body, rf"\PassOptionsToClass{{{mode}}}{{beamer}}"
    )
    assert "Overfull" not in (tmp_path / "main.log").read_text(errors="replace")
    assert len({page.tobytes() for page in pages(pdf, (200, 150))}) == len(updates)
    assert len(run("pdfimages", "-list", pdf).splitlines()) == 2  # only the table's heading


def test_steps_replace_our_frames_and_pages_but_not_the_users(tmp_path, steps):
    path, folder = tmp_path / "xor.beamer.tex", tmp_path / "xor-frames"
    save(make_clip(), path)
    (folder / "steps.pdf").write_text("mine")
    for _ in range(2):
        save(replace(steps, frames=steps.frames[:1]), path)
    left = sorted(path.name for path in folder.iterdir())
    assert left == ["steps.pdf", "steps.pdf.bak", "timeline.txt"]
