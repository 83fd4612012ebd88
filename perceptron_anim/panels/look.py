"""The settings that decide what a picture shows, for animations and stills alike."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

from ..basics import checks
from ..drawing.theme import NAMES, Theme, frame_size
from ..narration.captions import Captions
from ..narration.notation import Notation

PARTS = ("title", "status", "legend", "progress", "ticks", "arrows", "ring", "model")
TRAILS = ("update", "epoch")


@dataclass(frozen=True)
class Look:
    """See `animate` for each setting."""

    panels: Sequence[Any] | None = None
    size: tuple[int, int] | str = (960, 540)
    theme: str | Theme | None = None
    title: str | None = None
    labels: Sequence[str] | None = None
    axis_names: Sequence[str] | None = None
    class_names: Sequence[str] | Mapping[Any, str] | None = None
    captions: Mapping[str, str] | None = None
    trail: str | None = None
    online: bool = False
    predict: Any = None
    xlim: Sequence[float | None] | None = None
    ylim: Sequence[float | None] | None = None
    mathtext: bool = False
    ax: Any = None
    notation: Notation | None = None
    language: str = "en"
    text_scale: float = 1.0
    hide: Sequence[str] = ()
    bare: bool = False
    truth: Sequence[float] | None = None
    image_shape: tuple[int, int] | None = None

    @classmethod
    def of(cls, keywords: Mapping[str, Any]) -> "Look":
        """From a user's keywords, where a wrong one gets a suggestion."""
        for name in keywords:
            checks.choice("setting", name, (field.name for field in fields(cls)))
        return cls(**keywords)

    def __post_init__(self) -> None:
        frame_size(self.size)
        Captions(self.captions, self.language)
        checks.number("text_scale", self.text_scale, 0.5, 3)
        checks.flag("bare", self.bare)
        if isinstance(self.notation, str):
            object.__setattr__(self, "notation", Notation.parse(self.notation))
        if not isinstance(self.notation, Notation | None):
            raise ValueError(f"notation must be a Notation, not {self.notation!r}")
        hidden = [self.hide] if isinstance(self.hide, str) else self.hide
        checks.listed("hide", hidden)
        object.__setattr__(self, "hide", [checks.choice("part to hide", p, PARTS) for p in hidden])
        if (
            (self.bare or "model" in self.hide)
            and self.panels is not None
            and list(self.panels) != ["boundary"]
        ):
            raise ValueError(
                "bare and hiding the model leave the boundary panel alone; drop panels"
            )
        checks.flag("online", self.online)
        checks.flag("mathtext", self.mathtext)
        if not isinstance(self.theme, Theme | None):
            checks.choice("theme", self.theme, NAMES)
        if self.ax is not None and frame_size(self.size) != Look.size:
            raise ValueError("with ax, the size is your figure's; set its figsize and dpi")
        for name in ("xlim", "ylim"):
            if (ends := getattr(self, name)) is not None:
                checks.limits(name, ends)
        if self.trail is not None:
            checks.choice("trail", self.trail, TRAILS)
        for name in ("labels", "axis_names", "class_names"):
            if (value := getattr(self, name)) is not None:
                checks.listed(name, value)
        for name in ("labels", "axis_names"):
            if (value := getattr(self, name)) is not None:
                object.__setattr__(self, name, [checks.words(name, text) for text in value])
        if self.title is not None:
            object.__setattr__(self, "title", checks.words("title", self.title))
        if self.axis_names is not None and len(self.axis_names) not in (1, 2, 3):
            raise ValueError(f"axis names must be one to three names, not {self.axis_names!r}")
        if self.truth is not None:
            checks.listed("truth", self.truth)
            numbers = (checks.number("each number of truth", n, -math.inf) for n in self.truth)
            object.__setattr__(self, "truth", tuple(numbers))
        if self.image_shape is not None:
            checks.listed("image_shape", self.image_shape)
            sides = tuple(checks.whole("each side of image_shape", n, 1) for n in self.image_shape)
            if len(sides) != 2:
                raise ValueError(f"image_shape must be rows and columns, not {self.image_shape!r}")
            object.__setattr__(self, "image_shape", sides)

    def hides(self, part: str) -> bool:
        """Whether one of `PARTS` is left out, by name or along with another."""
        frame = self.bare and part in ("title", "status", "legend", "progress", "ticks")
        model = "model" in self.hide and part in ("status", "progress", "arrows", "ring")
        return part in self.hide or frame or model

    @property
    def zoom(self) -> float:
        """The factor on all text. A phone shows 358 px of the width, where 16 must still be 11."""
        return self.text_scale * (1.1 if self.size == "phone" else 1)

    @property
    def on_the_plane(self) -> str:
        """A setting that only the boundary panel can show, if one is given."""
        names = ("trail", "online", "predict", "xlim", "ylim", "bare")
        return next((n for n in names if getattr(self, n) is not getattr(Look, n)), "")
