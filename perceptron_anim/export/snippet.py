"""A ready line of Markdown or HTML that shows a saved file."""

import os
from urllib.parse import quote

from ..basics import checks
from .formats import FORMATS, NUMBERED, SNIPPETS, kind_of
from .formats.player import CONTROLS_HEIGHT
from .markup import as_html, as_markdown
from .saving import Saved


def snippet(saved: Saved, description: str, kind: str) -> str:
    """An image, a video, an iframe or a link, as suits the format.

    Markdown has no video or iframe of its own, so there it gets the HTML.
    """
    checks.choice("snippet", kind, SNIPPETS)
    form = kind_of(saved.path)
    path = saved.path.parent if form == NUMBERED else saved.path
    url = quote(os.fsencode(path.as_posix()))
    tag, (width, height) = FORMATS[form].tag, saved.size
    words = description or path.name or url
    if kind == "markdown" and tag in ("img", "a"):
        return f"{'!' if tag == 'img' else ''}[{as_markdown(words)}]({url})"
    text = as_html(words)
    source = f'src="{url}" width="{width}"'
    scaled = f'{source} height="{height}" style="max-width:100%;height:auto"'
    return {
        "img": f'<img {scaled} alt="{text}">',
        "video": f'<video {scaled} aria-label="{text}" controls autoplay muted playsinline'
        f"{' loop' if saved.loop else ''}></video>",
        "iframe": f'<iframe {source} height="{height + CONTROLS_HEIGHT}"'
        f' style="max-width:100%;border:0" title="{text}" allowfullscreen></iframe>',
        "a": f'<a href="{url}">{text}</a>',
    }[tag]
