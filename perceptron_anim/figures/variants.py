"""The looks of a picture's siblings, for dark pages and for phones."""

from collections.abc import Sequence
from dataclasses import replace

from ..basics import checks
from ..drawing.theme import Theme, luminance
from ..export.formats import VARIANTS
from ..panels.look import Look


def looks_of(look: Look, variants: Sequence[str]) -> dict[str, Look]:
    """A look for each variant, and for both at once."""
    names = [variants] if isinstance(variants, str) else variants
    checks.listed("variants", names)
    asked = {checks.choice("variant", name, VARIANTS) for name in names}
    if asked and look.ax is not None:
        raise ValueError("variants are drawn afresh, which cannot be done in your own ax")
    looks = {}
    if "dark" in asked:
        looks["dark"] = replace(look, theme=_darkened(look.theme or "light"))
    if "phone" in asked:
        if look.size == "phone":
            raise ValueError("the picture is for a phone already; drop that size or that variant")
        looks["phone"] = replace(look, size="phone")
    if len(looks) == 2:
        looks["phone-dark"] = replace(looks["dark"], size="phone")
    return looks


def _darkened(theme: str | Theme) -> Theme:
    """The dark theme's colours, since others were chosen for a light page. The rest stays."""
    from matplotlib.colors import to_rgba

    own = theme if isinstance(theme, Theme) else Theme.named(theme)
    if luminance(own.resolved(2).background) < 0.2:
        raise ValueError("the picture is dark already; drop that theme or that variant")
    dark = Theme.named("dark").replace(font=own.font, markers=own.markers)
    return dark if to_rgba(own.background)[3] else dark.replace(background="none")
