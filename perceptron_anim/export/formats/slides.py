"""A PowerPoint deck: for each part a title card, a slide with its movie, or a slide a step."""

import io
import tempfile
from dataclasses import replace
from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any

from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.enum.shapes import MSO_SHAPE
from pptx.enum.text import MSO_ANCHOR
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls

from ..clip import Card, Clip
from ..joining import split
from ..markup import one_line
from . import images, mp4

_WIDTH, _HEIGHT = 12_192_000, 6_858_000  # PowerPoint's 16:9, in EMU
_TITLE_SLIDE, _TITLE_ONLY = 0, 5  # layouts of python-pptx's template
_WITH_THE_SLIDE = '<p:cond evt="onBegin" delay="0"><p:tn val="3"/></p:cond>'


def write(clip: Clip, path: Path) -> str | None:
    """Write the deck. With `slide_per_stop`, `saving` has left only the stops in the clip."""
    deck = _deck(clip)
    for part in split(clip):
        if part.card:
            _add_card(deck, part, part.card)
        else:
            (_add_steps if part.slide_per_stop else _add_movie)(deck, part)
    package = io.BytesIO()  # a ZipFile that meets a full disk complains again when collected
    deck.save(package)
    path.write_bytes(package.getbuffer())
    return None if clip.slide_per_stop else mp4.beyond_windows(clip)


def _add_movie(deck: Any, clip: Clip) -> None:
    poster = io.BytesIO()
    images.last_frame(clip).save(poster, "PNG")
    story = clip.narrate(clip.frames[-1].key)
    slide = _add_slide(deck, clip, clip.title, f"{clip.description}\n\n{story}".strip())
    with tempfile.TemporaryDirectory() as folder:
        video = Path(folder, "animation.mp4")
        mp4.write(clip, video)
        movie = slide.shapes.add_movie(str(video), *_place(clip), poster, "video/mp4")
    _describe(movie, clip.description)
    _start(slide, movie, clip)


def _start(slide: Any, movie: Any, clip: Clip) -> None:
    """Play as PowerPoint itself says it: by a command in the slide's main sequence."""
    (video,) = slide.element.xpath("p:timing//p:video")
    sequence = Template(files(__package__).joinpath("autoplay.xml").read_text("ascii")).substitute(
        namespaces=nsdecls("p"),
        begin="" if clip.paused else _WITH_THE_SLIDE,
        effect="clickEffect" if clip.paused else "afterEffect",
        milliseconds=round(1000 * clip.seconds),
        shape=movie.shape_id,
    )
    video.addprevious(parse_xml(sequence))
    if clip.loop:
        slide.element.xpath("p:timing//p:cMediaNode/p:cTn")[0].set("repeatCount", "indefinite")


def _add_card(deck: Any, clip: Clip, card: Card) -> None:
    """The words stand either side of a short rule, as in the drawn card."""
    slide = _new_slide(deck, clip, _TITLE_SLIDE)
    left, top, width, height = _place(clip)
    *inks, accent = (RGBColor.from_string(colour[1:]) for colour in card.colours)
    places = (0.08, 0.44, MSO_ANCHOR.BOTTOM), (0.6, 0.34, MSO_ANCHOR.TOP)
    for shape, text, size, ink, (start, room, anchor) in zip(
        list(slide.placeholders), (card.title, card.subtitle), card.sizes, inks, places
    ):
        if not text:
            shape.element.getparent().remove(shape.element)
            continue
        shape.left, shape.top = left + width // 20, top + round(start * height)
        shape.width, shape.height = width * 9 // 10, round(room * height)
        shape.text, shape.text_frame.vertical_anchor = text, anchor
        for run in (run for paragraph in shape.text_frame.paragraphs for run in paragraph.runs):
            run.font.name, run.font.size, run.font.color.rgb = card.font, round(size * height), ink
            run.font.bold = anchor == MSO_ANCHOR.BOTTOM
    box = left + 0.45 * width, top + 0.555 * height, 0.1 * width, 0.01 * height
    rule = slide.shapes.add_shape(MSO_SHAPE.RECTANGLE, *map(round, box))
    rule.element.remove(rule.element.xpath("p:style")[0])  # the template's outline and shadow
    rule.fill.solid()
    rule.fill.fore_color.rgb = accent


def _add_steps(deck: Any, clip: Clip) -> None:
    for number, (image, frame) in enumerate(zip(images.paletted(clip), clip.frames), 1):
        picture = io.BytesIO()
        image.save(picture, "PNG")
        story = clip.narrate(frame.key) or clip.description
        count = f" ({number}/{len(clip.frames)})" * (len(clip.frames) > 1)
        slide = _add_slide(deck, clip, clip.title + count, story)
        _describe(slide.shapes.add_picture(picture, *_place(clip)), story)


def _deck(clip: Clip) -> Any:
    """python-pptx's 4:3 template, widened so that slides added by hand are centred too."""
    deck: Any = Presentation()
    for page in (deck.slide_master, *deck.slide_layouts):
        for box in page.element.xpath(".//p:sp/p:spPr/a:xfrm"):
            box.x, box.cx = (length * _WIDTH // deck.slide_width for length in (box.x, box.cx))
    deck.slide_width, deck.slide_height = _WIDTH, _HEIGHT
    del deck.element.sldSz.attrib["type"]
    # python-pptx makes a notes master but does not list it, as PowerPoint's own files do.
    master = deck.part.relate_to(deck.notes_master.part, RELATIONSHIP_TYPE.NOTES_MASTER)
    entry = f'<p:notesMasterId r:id="{master}"/>'
    listing = parse_xml(f"<p:notesMasterIdLst {nsdecls('p', 'r')}>{entry}</p:notesMasterIdLst>")
    deck.element.sldMasterIdLst.addnext(listing)
    about = deck.core_properties
    about.comments = ""  # the template's own
    fields = "comments title author subject category keywords"
    renamed = {"comment": "comments", "artist": "author", "genre": "category"}
    for name, text in replace(clip, description="").tags(fields, **renamed).items():
        setattr(about, name, text[:255])  # longer ones are refused
    about.last_modified_by = "perceptron-anim"
    about.created = about.modified = datetime.now(UTC)
    return deck


def _new_slide(deck: Any, clip: Clip, layout: int) -> Any:
    slide = deck.slides.add_slide(deck.slide_layouts[layout])
    slide.background.fill.solid()
    slide.background.fill.fore_color.rgb = RGBColor.from_string(clip.background[1:])
    return slide


def _add_slide(deck: Any, clip: Clip, title: str, notes: str) -> Any:
    slide = _new_slide(deck, clip, _TITLE_ONLY)
    # The picture shows the title. This one, above the slide, is for outlines and screen readers.
    heading = slide.shapes.title
    heading.text = one_line(title)
    heading.left, heading.top = 0, -_HEIGHT // 3
    heading.width, heading.height = _WIDTH, _HEIGHT // 4
    slide.notes_slide.notes_text_frame.text = notes
    return slide


def _place(clip: Clip) -> tuple[int, int, int, int]:
    """Left, top, width and height of the picture, centred and as large as fits."""
    scale = min(_WIDTH / clip.size[0], _HEIGHT / clip.size[1])
    width, height = (round(side * scale) for side in clip.size)
    return (_WIDTH - width) // 2, (_HEIGHT - height) // 2, width, height


def _describe(shape: Any, alt_text: str) -> None:
    shape.element.xpath("p:nvPicPr/p:cNvPr")[0].set("descr", alt_text)
