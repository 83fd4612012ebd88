"""Light thumbnails. sphinx-gallery's own is the example's whole GIF."""

from pathlib import Path

from docutils import nodes
from PIL import Image, ImageSequence
from sphinx.application import Sphinx
from sphinx.util.osutil import relative_uri

BOX = (416, 234)
FRAMES = 8


def shrink(source: Path, moving: Path, still: Path) -> None:
    """Write a few frames from start to end as a loop, and the last as a still."""
    with Image.open(source) as image:
        last = getattr(image, "n_frames", 1) - 1
        wanted = {round(last * k / (FRAMES - 1)) for k in range(FRAMES)}
        frames = [
            frame.convert("RGBA")
            for k, frame in enumerate(ImageSequence.Iterator(image))
            if k in wanted
        ]
    for frame in frames:
        frame.thumbnail(BOX, Image.Resampling.LANCZOS)
    frames[-1].save(still, quality=75)
    delays = [500] * (len(frames) - 1) + [1500]
    frames[0].save(moving, save_all=True, append_images=frames[1:], duration=delays, quality=55)


def replace(app: Sphinx, tree: nodes.document, page: str) -> None:
    """Swap each thumbnail for one that loads lazily and heeds a wish for less motion."""
    if app.builder.format != "html":
        return
    folder = Path(app.outdir, "_thumbnails")
    folder.mkdir(parents=True, exist_ok=True)
    address = relative_uri(app.builder.get_target_uri(page), folder.name)
    for node in list(tree.findall(nodes.image)):
        source = Path(app.srcdir, node["uri"])
        if source.parent.name != "thumb":
            continue
        name = source.stem.removeprefix("sphx_glr_").removesuffix("_thumb")
        moving, still = folder / f"{name}.webp", folder / f"{name}.still.webp"
        if not moving.exists() or moving.stat().st_mtime < source.stat().st_mtime:
            shrink(source, moving, still)
        html = (
            '<picture><source media="(prefers-reduced-motion: reduce)"'
            f' srcset="{address}/{still.name}">'
            f'<img src="{address}/{moving.name}" alt="" loading="lazy"></picture>'
        )
        node.parent.replace(node, nodes.raw("", html, format="html"))


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("doctree-resolved", replace)
    return {"parallel_read_safe": True}
