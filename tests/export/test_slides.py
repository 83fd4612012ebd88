"""PowerPoint decks, read back and rendered."""

import io
import zipfile

import imageio_ffmpeg
import pytest
from clips import AWKWARD, AWKWARD_SHOWN, make_clip, picture, psnr
from PIL import Image
from pptx import Presentation
from programs import libreoffice, pages

from perceptron_anim.export.joining import join
from perceptron_anim.export.saving import save


def deck_of(tmp_path, **overrides):
    return Presentation(save(make_clip(**overrides), tmp_path / "talk.pptx").path)


def alt_text(shape):
    return shape.element.xpath("p:nvPicPr/p:cNvPr/@descr")[0]


def playback(slide):
    """What starts the slide's movie, and whether it loops."""
    (call,) = slide.element.xpath("//*[@nodeType='mainSeq']//*[@presetClass='mediacall']")
    assert call.xpath(".//@cmd") == ["playFrom(0.0)"]
    assert call.xpath(".//@spid") == slide.element.xpath("//p:pic/p:nvPicPr/p:cNvPr/@id")
    return call.get("nodeType"), slide.element.xpath("//p:video//@repeatCount") == ["indefinite"]


def test_autoplay_and_looping_survive_libreoffice(tmp_path):
    parts = [make_clip(loop=True), make_clip(loop=False)]
    save(join(parts, (160, 90)), tmp_path / "talk.pptx")
    libreoffice(tmp_path / "talk.pptx", "pptx", "--outdir", "again")
    slides = Presentation(tmp_path / "again/talk.pptx").slides
    assert list(map(playback, slides)) == [("afterEffect", True), ("afterEffect", False)]


def test_a_paused_movie_waits_for_a_click(tmp_path):
    (slide,) = deck_of(tmp_path, paused=True).slides
    assert playback(slide) == ("clickEffect", True)
    assert not slide.element.xpath("//p:cond[@evt='onBegin']")


@pytest.mark.parametrize("loop", [True, False])
def test_the_movie_fills_a_wide_slide_and_starts_by_itself(tmp_path, loop):
    deck = deck_of(tmp_path, loop=loop)
    (slide,) = deck.slides
    _, movie = slide.shapes
    assert deck.slide_width * 9 == deck.slide_height * 16
    assert (movie.width, movie.height) == (deck.slide_width, deck.slide_height)
    assert psnr(Image.open(io.BytesIO(movie.poster_frame.blob)), picture(9)) > 99
    assert playback(slide) == ("afterEffect", loop)
    ids = slide.element.xpath("p:timing//p:cTn/@id")
    assert len(set(ids)) == len(ids)
    with zipfile.ZipFile(tmp_path / "talk.pptx") as package:
        video = package.extract("ppt/media/media1.mp4", tmp_path)
    assert imageio_ffmpeg.count_frames_and_secs(video)[0] == 35


def test_words_stay_words(tmp_path):
    (slide,) = deck_of(tmp_path, title=AWKWARD * 5, description=AWKWARD).slides
    assert slide.shapes.title.text == AWKWARD_SHOWN.replace("\n", " ") * 5
    assert alt_text(slide.shapes[1]) == AWKWARD_SHOWN
    assert slide.notes_slide.notes_text_frame.text.startswith(f"{AWKWARD_SHOWN}\n\nFrame 9.")


def test_step_mode_gives_each_stop_a_slide_and_its_story(tmp_path):
    saved = save(make_clip(slide_per_stop=True), tmp_path / "talk.pptx")
    assert (saved.frames, saved.seconds, saved.remarks) == (4, 0, ())
    for slide, key in zip(Presentation(saved.path).slides, (0, 3, 6, 9), strict=True):
        story = f"Frame {key}.\nThe line turned."
        assert slide.notes_slide.notes_text_frame.text == alt_text(slide.shapes[1]) == story
        shown = Image.open(io.BytesIO(slide.shapes[1].image.blob)).convert("RGB")
        assert psnr(shown, picture(key)) > 40


def test_another_shape_is_centred_on_its_background(tmp_path):
    deck = deck_of(tmp_path, size=(90, 90), colours=["#101820"], slide_per_stop=True)
    shape = deck.slides[0].shapes[1]
    assert shape.width == shape.height == deck.slide_height == deck.slide_width - 2 * shape.left
    assert str(deck.slides[0].background.fill.fore_color.rgb) == "101820"


@pytest.mark.parametrize(("steps", "keys"), [(False, [9]), (True, [0, 3, 6, 9])])
def test_libreoffice_shows_the_frames(tmp_path, steps, keys):
    size = (640, 360)
    deck_of(tmp_path, size=size, slide_per_stop=steps, title=AWKWARD)
    rendered = pages(libreoffice(tmp_path / "talk.pptx", "pdf"), size)
    for page, key in zip(rendered, keys, strict=True):
        assert psnr(page, picture(key, size)) > 25
