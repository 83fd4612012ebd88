"""Lessons, read back from each format."""

import base64
import io
import tracemalloc
from contextlib import closing
from dataclasses import replace

import imageio_ffmpeg
import matplotlib
import numpy as np
import pytest
from clips import AWKWARD, AWKWARD_SHOWN, decoded, make_clip, make_frames, picture, psnr
from matplotlib.figure import Figure
from PIL import Image
from playwright.sync_api import expect
from pptx import Presentation
from programs import chromium, libreoffice, pages, pdflatex, run, seen

from perceptron_anim import Theme, TrainingRecorder, animate, datasets, lesson, still
from perceptron_anim.export import fitting
from perceptron_anim.export.joining import join
from perceptron_anim.export.saving import save

SIZE, DARK = (480, 270), Theme.named("dark")
WORDS = AWKWARD.replace("猫 ", "")  # which would need a font
RUN = TrainingRecorder().fit(*datasets.li_hang(), order=[0, 2])


@pytest.fixture(scope="module")
def whole():
    """A card, 10 fps, a dark card, a dark square still, and 25 fps that plays once."""
    return lesson(
        "First\nA subtitle",
        animate(RUN, size=SIZE, fps=10, tween=1, title="Slow"),
        WORDS,
        still(RUN, size=(270, 270), theme="dark", title="Square"),
        animate(RUN, size=SIZE, fps=25, tween=1, title="Quick", loop=False),
        hold=1,
    )


def last(part):
    clip = part.clip()
    return clip.camera(clip.size)(clip.frames[-1].key).copy()


def test_a_gif_has_every_frame_and_each_part_keeps_its_length(whole, here):
    _, slow, _, square, quick = whole.parts
    frames, delays = decoded(whole.save("a.gif").path)
    card = 1 + len(slow)
    assert len(frames) == card + 2 + len(quick)
    assert delays[0] == delays[card] == delays[card + 1] == 1000
    assert sum(delays[1:card]) == pytest.approx(1000 * slow.clip().seconds, abs=20)
    assert sum(delays[card + 2 :]) == pytest.approx(1000 * quick.clip().seconds, abs=10)
    assert psnr(frames[card - 1], last(slow)) > 35
    assert psnr(frames[-1], last(quick)) > 35
    assert psnr(frames[card + 1][:, 105:375], last(square)) > 35
    for blank in (frames[card][:20], frames[card + 1][:, :105]):
        assert {bytes(rgb).hex() for rgb in blank.reshape(-1, 3)} == {DARK.background[1:]}


def test_a_video_has_the_narration_of_every_part(whole, here):
    saved = whole.save("a.mp4", subtitles=True)
    with closing(imageio_ffmpeg.read_frames("a.mp4")) as reader:
        facts = next(reader)
    assert (facts["size"], facts["fps"]) == (SIZE, 25)
    assert facts["duration"] == pytest.approx(saved.seconds, abs=0.01)
    text = saved.subtitles.read_text("utf-8")
    assert "00:00:00.000 --> 00:00:01.000\nFirst\nA subtitle\n\n00:00:01.000" in text
    assert f"--> 00:00:{saved.seconds:06.3f}\n" in text


def test_subtitles_do_not_give_away_a_hidden_model(here):
    question = animate(RUN, size=(64, 64), hide=["model"], duration=1)
    answer = still(RUN, size=(64, 64))
    answer.description = "My own words"
    lesson(question, answer).save("a.mp4", subtitles=True)
    cues = (here / "a.vtt").read_text("utf-8").split("\n\n")[2:]
    assert [cue.splitlines()[1:] for cue in cues] == [[question.description], ["My own words"]]


def test_a_deck_has_real_text_pictures_and_movies(whole, here):
    assert whole.save("a.pptx").frames == 5
    slides = list(Presentation("a.pptx").slides)
    title, subtitle = WORDS.split("\n")[0], AWKWARD_SHOWN.split("\n")[1]
    assert [s.shapes.title.text for s in slides] == ["First", "Slow", title, "Square", "Quick"]
    assert [shape.text for shape in slides[2].placeholders] == [title, subtitle]
    assert slides[2].shapes.title.top > 0
    assert [len(s.element.xpath("//p:video")) for s in slides] == [0, 1, 0, 0, 1]
    assert [len(s.element.xpath("//@repeatCount")) for s in slides] == [0, 1, 0, 0, 0]
    pdf = libreoffice(here / "a.pptx", "pdf")
    assert "A subtitle" in run("pdftotext", pdf, "-")
    shown, drawn = pages(pdf, SIZE), decoded(whole.save("a.gif").path)[0]
    for page, frame in (0, 0), (3, len(whole.parts[1]) + 2), (4, -1):
        assert psnr(shown[page], drawn[frame]) > 18


def test_steps_give_each_update_a_slide(whole, here):
    assert whole.save("a.pptx", steps=True).frames == 11
    titles = [slide.shapes.title.text for slide in Presentation("a.pptx").slides]
    assert titles[1:5] == [f"Slow ({n}/4)" for n in "1234"]  # the start, two updates, the verdict
    assert titles[6:8] == ["Square", "Quick (1/4)"]


def test_a_handout_has_a_page_of_vectors_for_each_part(whole, here):
    with matplotlib.rc_context({"pdf.fonttype": 42, "savefig.bbox": "tight"}):
        before = dict(matplotlib.rcParams)
        assert whole.save("a.pdf").frames == 5
        assert dict(matplotlib.rcParams) == before
    texts = run("pdftotext", "a.pdf", "-").split("\f")[:-1]
    for text, word in zip(texts, ["First", "Slow", "$x_1$", "Square", "Quick"], strict=True):
        assert word in text
    assert "y = +1" in texts[1]  # the legend, measured anew for print
    assert len(run("pdfimages", "-list", "a.pdf").splitlines()) == 2  # only the table's heading


def test_beamer_compiles_by_itself(whole, here):
    whole.save("a.beamer.tex")
    if not run("kpsewhich", "animate.sty", check=False):
        pytest.skip("LaTeX lacks animate.sty")
    log = run("pdflatex", "-halt-on-error", "-interaction=nonstopmode", "a.beamer.tex")
    assert "Overfull" not in log
    shown = pages(here / "a.beamer.pdf", SIZE)
    assert [page[2, 2].sum() < 384 for page in shown[:5]] == [False, False, True, True, False]
    counts = [len((here / f"a-frames/timeline-{n}.txt").read_text().split()) for n in (2, 5)]
    assert counts == [len(whole.parts[1]), len(whole.parts[4])]
    final = Image.open(here / f"a-frames/frame-{sum(counts) - 1:05d}.png").convert("RGB")
    assert psnr(final, last(whole.parts[4])) > 35


def test_beamer_steps_go_between_the_users_frames(whole, here):
    (here / "figures").mkdir()
    whole.save("figures/a.beamer.tex")
    assert whole.save("figures/a.beamer.tex", steps=True).remarks == (
        "its frames are in a-frames/",
    )
    assert not list(here.glob("figures/a-frames/*.png"))
    body = r"\input{figures/a.beamer.tex}\begin{frame}Mine\end{frame}"
    texts = run("pdftotext", pdflatex(here, "beamer", ["graphicx"], body), "-").split("\f")[:-1]
    words = ["First", *["Slow"] * 4, "50% &", "Square", *["Quick"] * 4, "Mine"]
    assert [word for word, text in zip(words, texts, strict=True) if word not in text] == []


def test_a_card_that_a_deck_cannot_set_is_drawn(here):
    talk = lesson("¿Qué?", "Rate η", r"$\theta_0$", still(RUN, size=SIZE, mathtext=True))
    slides = Presentation(talk.save("a.pptx").path).slides
    assert [len(slide.element.xpath("//p:pic")) for slide in slides] == [0, 0, 1, 1]
    source = talk.save("a.beamer.tex").path.read_text("utf-8")
    assert ("¿Qué?" in source, "η" in source, source.count("page=")) == (True, False, 3)
    assert "Rate" in run("pdftotext", "a-frames/steps.pdf", "-")


def test_the_player_has_chapters_and_follows_a_clicker(whole, here):
    frames = decoded(whole.save("a.gif").path)[0]
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 480, "height": 334}, reduced_motion="reduce")
        page.goto(whole.save(here / "a.html").path.as_uri())
        menu = page.get_by_role("combobox", name="Chapter")
        names = ["First", "\u2003Slow", WORDS.split("\n")[0], "\u2003Square", "\u2003Quick"]
        assert menu.locator("option").all_text_contents() == names
        keys = ["PageDown"] * 4 + ["ArrowDown", "PageDown", "End", "ArrowUp", "ArrowUp", "PageUp"]
        for key, chapter in zip(keys, [1, 1, 1, 2, 3, 4, 4, 4, 3, 2], strict=True):
            page.keyboard.press(key)
            expect(menu).to_have_js_property("selectedIndex", chapter)
            if key in ("ArrowDown", "End", "PageUp"):
                drawn = frames[int(page.get_by_label("Position").input_value())]
                assert psnr(seen(page)[:270], drawn) > 24
        menu.select_option(index=1)
        expect(page.get_by_label("Position")).to_have_value("1")


def test_it_shows_in_a_notebook(whole):
    data, _ = whole._repr_mimebundle_()
    assert data["text/plain"].startswith("First A subtitle. Animation: Slow.")
    image = Image.open(io.BytesIO(base64.b64decode(data["image/png"])))
    assert image.n_frames == 1 + len(whole.clip().frames)  # with its poster


def test_a_lesson_may_hold_lessons_and_the_users_figures_at_any_size(whole, here):
    mine = still(RUN, ax=Figure((4, 3), facecolor="#fffbea").subplots())
    frames, _ = decoded(lesson(mine, lesson("End", mine), size=(800, 600)).save("a.gif").path)
    assert [(frame.shape, bytes(frame[0, 0]).hex()) for frame in frames] == [
        ((600, 800, 3), "fffbea")
    ] * 3
    assert lesson(mine, whole).size == SIZE


def test_a_long_title_wraps_and_stays_on_its_card(whole):
    clip = lesson("A title that goes on " * 9 + "\nMore words" * 6, whole).clip()
    inked = np.argwhere(clip.camera(SIZE)(0)[..., 0] < 250)
    assert (inked.min(axis=0) > 15).all()
    assert (inked.max(axis=0) < (255, 465)).all()


def test_fitting_a_size_loses_no_part(here):
    clip = join([make_clip(), make_clip(frames=make_frames(1)), make_clip(fps=10)], (160, 90))
    for count in range(1, 22):
        thin = fitting.thinned(clip, count)
        assert len(thin.frames) == max(5, count)
        ticks = [sum(f.ticks for f in thin.frames if f.part == k) for k in range(3)]
        assert ticks == [35, 20, 70]
    with pytest.raises(ValueError, match="cannot fit"):
        save(clip, "a.gif", max_bytes=100)
    assert psnr(decoded(save(clip, "a.gif", max_bytes=6000).path)[0][-1], picture(9)) > 30


def test_memory_does_not_grow_with_the_parts(here):
    def peak(count):
        parts = [replace(make_clip(frames=make_frames(1)), size=(600, 600))] * count
        tracemalloc.start()
        try:
            save(join(parts, (800, 600)), "a.gif")
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    few = peak(3)
    assert peak(20) < few + 2_000_000  # one frame's worth


def test_what_cannot_be_done_is_refused(whole, here):
    one = whole.parts[3]
    clear = still(RUN, theme=Theme(background="none"))
    for words, attempt in {
        "at least one animation": lambda: lesson("Only words"),
        "part 2 is a title card with no words": lambda: lesson(one, " \n"),
        "part 1 is a TrainingRecorder, .* animate": lambda: lesson(RUN),
        r"lesson\(\*parts\)": lambda: lesson([one]),
        "part 1 is transparent": lambda: lesson(clear),
        "too long for a title card": lambda: lesson("word " * 900, one),
        "hold must be": lambda: lesson(one, hold=0),
        "cannot be saved as a.png": lambda: whole.save("a.png"),
        "cannot be saved as a.anim.svg": lambda: whole.save("a.anim.svg"),
        "cannot be saved as a.csv": lambda: whole.save("a.csv"),
        "needs a .pptx or .beamer.tex": lambda: whole.save("a.gif", steps=True),
        "up to 50 fps": lambda: lesson(whole, animate(RUN, fps=60)).save("a.gif"),
    }.items():
        with pytest.raises(ValueError, match=words):
            attempt()
    assert not list(here.iterdir())
