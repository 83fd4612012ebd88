"""Ready Markdown, HTML or a slide that shows a saved file."""

import json
import os
from pathlib import Path
from urllib.parse import quote

from ..basics import checks
from .formats import FORMATS, NUMBERED, SNIPPETS, kind_of
from .markup import as_html, as_markdown
from .saving import Saved

CONTROLS_HEIGHT = 64  # pixels that the player needs below the picture
_NARROW, _DARK = "(max-width: 600px)", "(prefers-color-scheme: dark)"
# A browser takes the first that matches. On a dark phone, legible text matters more than colour.
_MEDIA = {"phone-dark": f"{_NARROW} and {_DARK}", "phone": _NARROW, "dark": _DARK}
# `autoplay` would ignore reduced motion. A reader's own pause lasts when they scroll back.
_WHILE_SEEN = (
    "<script>(video => {"
    ' let seen, play = !matchMedia("(prefers-reduced-motion: reduce)").matches;'
    " new IntersectionObserver(changes => {"
    " if (seen) play = !video.paused;"
    " seen = changes.at(-1).isIntersecting;"
    " if (seen && play) video.play().catch(() => {}); else video.pause();"
    " }).observe(video);"
    " })(document.currentScript.previousElementSibling)</script>"
)
# An iframe has no `source` elements, so a script chooses.
_CHOOSE = (
    "<script>(frame => {{"
    " const [, src, style] = {}.find(([media]) => matchMedia(media).matches) ?? [];"
    " if (src) {{ frame.src = src; frame.parentNode.style.cssText += style; }}"
    " }})(document.currentScript.previousElementSibling)</script>"
)
# The deck keeps the keys and the place: the player only follows its slide's empty fragments.
# As an attribute, this also runs where a deck builds its slides from text, which a script does not.
_FOLLOW = (
    "const slide = this.closest('section'),"
    " count = which => slide.querySelectorAll(which).length,"
    " tell = () => this.contentWindow?.postMessage({ shown: count('.cue.visible'),"
    " total: count('.cue'), present: slide.classList.contains('present') }, '*');"
    " new MutationObserver(tell).observe(slide, { subtree: true, attributeFilter: ['class'] });"
    " tell()"
)


def snippet(saved: Saved, description: str, kind: str) -> str:
    """An image, a video, an iframe or a link, as suits the format.

    Markdown has no video, iframe or choice of images, so there it gets the HTML, in a `div` so
    that no dialect reads the words inside as Markdown.
    """
    checks.choice("snippet", kind, SNIPPETS)
    form = kind_of(saved.path)
    path = saved.path.parent if form == NUMBERED else saved.path
    url, tag = _url(path), FORMATS[form].tag
    words = description or path.name or url
    if kind == "reveal":
        return f"<section>{_slide(saved, tag, url, as_html(words))}</section>"
    if kind == "quarto":  # which makes the section itself
        return f"##\n\n```{{=html}}\n{_slide(saved, tag, url, as_html(words))}\n```\n"
    others = [
        (media, saved.variants[key]) for key, media in _MEDIA.items() if key in saved.variants
    ]
    if kind == "markdown" and (tag == "a" or (tag == "img" and not others)):
        return f"{'!' if tag == 'img' else ''}[{as_markdown(words)}]({url})"
    text, scaled = as_html(words), f'{_size(saved)} style="max-width:100%;height:auto"'
    if tag == "img":
        image = f'<img src="{url}" {scaled} alt="{text}">'
        sources = "".join(
            f'<source media="{media}" srcset="{_url(other.path)}" {_size(other)}>'
            for media, other in others
        )
        return f"<div><picture>{sources}{image}</picture></div>" if others else image
    if tag == "video":
        sources = "".join(f'<source media="{media}" src="{_url(o.path)}">' for media, o in others)
        return (
            f'<div><video {scaled} aria-label="{text}" controls muted playsinline'
            f'{" loop" * saved.loop}>{sources}<source src="{url}">{_track(saved)}</video>'
            f"{_WHILE_SEEN}</div>"
        )
    if tag == "iframe":
        # The box has the picture's shape at any width, and its padding holds the controls.
        choices = [(media, _url(other.path), _shape(other)) for media, other in others]
        return (
            f'<div style="position:relative;box-sizing:content-box;max-width:100%;{_shape(saved)};'
            f'padding-bottom:{CONTROLS_HEIGHT}px"><iframe src="{url}" title="{text}"'
            ' allowfullscreen style="position:absolute;inset:0;width:100%;height:100%;border:0">'
            f"</iframe>{_CHOOSE.format(json.dumps(choices)) if choices else ''}</div>"
        )
    return f'<a href="{url}">{text}</a>'


def _slide(saved: Saved, tag: str, url: str, text: str) -> str:
    """What fills a slide of reveal.js."""
    if tag == "img":
        return f'<img class="r-stretch" src="{url}" alt="{text}">'
    if tag == "video":
        return (
            f'<video class="r-stretch" src="{url}" {_size(saved)} aria-label="{text}" data-autoplay'
            f" muted playsinline{' loop' * saved.loop}>{_track(saved)}</video>"
        )
    if tag == "iframe":  # which must never take the focus, or the keys would go with it
        return (
            f'<iframe class="r-stretch" src="{url}" title="{text}" tabindex="-1"'
            ' style="display:block;margin:auto;border:0;pointer-events:none;color-scheme:normal"'
            f' onload="{_FOLLOW}"></iframe>' + '<span class="fragment cue"></span>' * saved.presses
        )
    return f'<a href="{url}">{text}</a>'


def _track(saved: Saved) -> str:
    if not saved.subtitles:
        return ""
    return f'<track kind="captions" label="Narration" src="{_url(saved.subtitles)}">'


def _url(path: Path) -> str:
    return quote(os.fsencode(path.as_posix()))


def _size(saved: Saved) -> str:
    return 'width="{}" height="{}"'.format(*saved.size)


def _shape(saved: Saved) -> str:
    return "width:{0}px;aspect-ratio:{0}/{1}".format(*saved.size)
