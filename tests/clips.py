"""Small synthetic clips, and ways to read back what was made of them."""

from dataclasses import replace
from functools import lru_cache

import numpy as np
from PIL import Image, ImageSequence

from perceptron_anim.basics.vectors import FINE
from perceptron_anim.export.clip import Clip, Frame, Table

COLOURS = ("#ffffff", "#e0eef8", "#1f2430", "#0072b2", "#d55e00")
# Text that some format or other would like to run, parse or choke on.
AWKWARD = "</script> <!-- 50% & $x_1$ =1+1 \"a\" 'b' [c](d) |e| *f* \\g {h} #~^ 猫 é\nbell\x07\x00"
# The same as it should read afterwards.
AWKWARD_SHOWN = AWKWARD.replace("\x07\x00", r"\x07\x00")


@lru_cache(maxsize=64)
def picture(key, size=(160, 90)):
    """Frame `key` as RGBA: a turning line over a tinted half-plane, and two moving discs."""
    width, height = size
    y, x = np.mgrid[:height, :width].astype(np.float32)
    x, y = x - width / 2, y - height / 2
    side = x * np.sin(0.21 * key + 0.3) + y * np.cos(0.21 * key + 0.3)
    depths = [side, height / 60 - abs(side)]  # in pixels inside each shape
    for speed in (0.37, -0.23):
        centre = 0.4 * width * np.cos(speed * key), 0.35 * height * np.sin(speed * key + 1)
        depths.append(height / 12 - np.hypot(x - centre[0], y - centre[1]))
    pixels = np.full((height, width, 4), 255, dtype=np.float32)
    for depth, colour in zip(depths, COLOURS[1:]):
        inside = depth > -0.5
        cover = np.minimum(depth[inside] + 0.5, 1)[:, None]
        pixels[inside] += cover * ([*bytes.fromhex(colour[1:]), 255] - pixels[inside])
    return pixels.round().astype(np.uint8)


def camera(size):
    """Draws into one buffer, as the real camera does."""
    buffer = np.empty((size[1], size[0], 4), dtype=np.uint8)

    def draw(key):
        buffer[:] = picture(key, size)
        return buffer

    return draw


def tracer(size, define):
    """The same pictures as SVG elements."""
    width, height = (FINE * side for side in size)

    def trace(key):
        turn = 0.21 * key + 0.3
        along, down = width * np.exp(-1j * turn), width * 1j * np.exp(-1j * turn)
        middle = complex(width + FINE, height + FINE) / 2

        def through(*points):
            return "M" + " ".join(
                f"{(middle + p).real:.0f} {(middle + p).imag:.0f}" for p in points
            )

        shapes = [
            {"d": f"M0 0H{width}V{height}H0"},
            {"d": through(-along, along, along + down, down - along)},
            {"d": through(-along, along), "stroke": COLOURS[2], "stroke-width": height / 30},
        ]
        for speed in (0.37, -0.23):
            at = 0.4 * width * np.cos(speed * key) + 0.35j * height * np.sin(speed * key + 1)
            shapes.append({"d": through(at, at), "stroke": COLOURS[len(shapes)]})
            shapes[-1]["stroke-width"] = height / 6
        return {
            (k,): {(): ("path", "", {name: str(v) for name, v in {**shape, "fill": fill}.items()})}
            for k, (shape, fill) in enumerate(zip(shapes, COLOURS))
        }

    return trace


def make_frames(stops=4, between=2):
    """Stops of 3 ticks with in-between frames of 1, and a last one of 20."""
    keys = range((stops - 1) * (between + 1))
    body = [Frame(k, 1) if k % (between + 1) else Frame(k, 3, stop=True) for k in keys]
    frames = [*body, Frame(len(body), 20, stop=True)]
    return [frame._replace(step=-(-frame.key // (between + 1))) for frame in frames]


def make_clip(**overrides):
    """Ten frames of 160×90 at 20 fps, with any field replaced."""
    clip = Clip(
        size=(160, 90),
        fps=20,
        frames=make_frames(),
        camera=camera,
        tracer=tracer,
        colours=COLOURS,
        title="Two discs",
        description="A line turns while two discs circle.",
        narrate=lambda key: f"Frame {key}.\nThe line turned.",
    )
    return replace(clip, **overrides)


def table(brief):
    """Six steps, or every other one."""
    rows = ((k, "cat", k / 3) for k in range(0, 6, 2 if brief else 1))
    return Table(("step", "label", "w1"), rows)


def decoded(path, mode="RGB"):
    """The frames of an animated image, and their durations in milliseconds."""
    with Image.open(path) as image:
        pairs = [
            (np.asarray(frame.convert(mode)), frame.info.get("duration", 0))
            for frame in ImageSequence.Iterator(image)
        ]
    return [pixels for pixels, _ in pairs], [duration for _, duration in pairs]


def psnr(pixels, reference):
    """Peak signal-to-noise ratio of the RGB channels, in dB."""
    error = np.asarray(pixels)[..., :3].astype(float) - reference[..., :3]
    return 10 * np.log10(255**2 / max(np.mean(error**2), 1e-10))
