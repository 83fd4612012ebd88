"""How the boundary panel marks things, and the legend that explains it."""

from collections.abc import Callable
from typing import NamedTuple

from ...drawing.artists import Pen, Symbol
from ...drawing.theme import Theme, mix
from ...models.dual import Dual
from ...models.layers import Layers
from ..panel import Entry
from ..view import View


class Pens(NamedTuple):
    """The pens of the lines, at one scale."""

    line: Pen
    old: Pen
    faint: Pen
    dotted: Pen
    separator: Pen
    residual: Pen
    truth: Pen

    @classmethod
    def of(cls, theme: Theme, k: float = 1) -> "Pens":
        """The pens for a theme, `k` times their usual width."""
        return cls(
            line=Pen(theme.ink, 2.9 * k),
            old=Pen(theme.muted, 1.5 * k, dashes=(6 * k, 4 * k)),
            faint=Pen(theme.muted, 1.4 * k, alpha=0.55),
            dotted=Pen(theme.ink, 1.3 * k, dashes=(2 * k, 3 * k)),
            separator=Pen(theme.success, 1.8 * k),
            residual=Pen(theme.accent, 2.6 * k),
            truth=Pen(theme.success, 2.2 * k, dashes=(9 * k, 3 * k, 2 * k, 3 * k)),
        )


def sample_symbol(
    theme: Theme, kind: int | None, size: float, *, hollow: bool = False, held_out: bool = False
) -> Symbol:
    """Misclassified samples are hollow. Held-out ones are pale, with a dark outline."""
    marker, colour = (
        ("o", theme.muted) if kind is None else (theme.markers[kind], theme.classes[kind])
    )
    edge = size / 10
    if held_out:
        fill = theme.background if hollow else mix(theme.background, colour, 0.45)
        return Symbol(marker, 0.8 * size, Pen(mix(colour, theme.ink, 0.55), 1.1 * edge, fill))
    if hollow:
        return Symbol(marker, 0.84 * size, Pen(colour, 1.9 * edge, theme.background))
    rim = theme.background if size > 6 else None
    return Symbol(marker, size * (1 if rim else 0.9), Pen(rim, 0.9 * edge, colour))


def ring(theme: Theme, size: float, k: float) -> Symbol:
    """What goes round the sample being visited."""
    return Symbol("o", size, Pen(theme.accent, 2.8 * k))


def rings(view: View, size: float) -> list[Symbol]:
    """For samples of this size: the ring round one, and the lighter one round each of a batch."""
    theme, k = view.theme, view.scale
    return [ring(theme, 2.6 * max(size, 8 * k), k), ring(theme, 1.75 * size, 0.45 * k)]


def marker_size(view: View, count: int) -> float:
    """Large for a worked example, small for a crowd."""
    room = (view.box.width * view.box.height / 410**2) ** 0.3
    return min(max(9 * (100 / count) ** 0.22, 4), 15) * min(room, 1.1)


def star(theme: Theme, colour: str, size: float) -> Symbol:
    """A point that the model has never seen."""
    return Symbol("*", size, Pen(theme.ink, size / 19, colour))


def _keyed(name: str, target: str) -> str:
    brief = name if len(name) <= 20 or "$" in name else f"{name[:19].rstrip()}…"
    return f"{brief} ({target})" if target else name


def class_entries(view: View, mark: Callable[[int], Symbol | Pen]) -> list[Entry]:
    """An entry for each class, but only if all the frame's runs share them."""
    story, names = view.story, view.story.class_names
    classes = list(enumerate(names)) * all(peer.class_names == names for peer in view.peers)
    told = not {"update", "neuron", "image"}.isdisjoint(view.neighbours)  # they speak of the target
    return [
        (_keyed(name, story.naming.keys[kind] * told), mark(kind))
        for kind, name in (classes[::-1] if len(classes) == 2 else classes)
    ]


def sample_entries(view: View) -> list[Entry]:
    """The entries of any panel that draws the samples."""
    theme, run, judged = view.theme, view.run, not view.look.hides("model")
    steps = view.peers.count(view.story) > 1  # a storyboard, whose marks no motion explains
    marks: list[tuple[object, str, Symbol]] = [
        (not run.model.regression, "misclassified", sample_symbol(theme, None, 10, hollow=True)),
        (steps and not view.look.hides("ring"), "current_sample", ring(theme, 13, 0.7)),
        (run.held_out, "held_out", sample_symbol(theme, None, 10, held_out=True)),
    ]
    entries = class_entries(view, lambda kind: sample_symbol(theme, kind, 11))
    return entries + [(view.say(key), mark) for on, key, mark in marks if on and judged]


def legend(view: View) -> list[Entry]:
    """An entry for each kind of mark."""
    story, theme, run, model = view.story, view.theme, view.run, view.run.model
    pens, entries = Pens.of(theme), sample_entries(view)
    if view.look.truth is not None:
        entries.append((view.say("target_line"), pens.truth))
    if view.look.hides("model"):
        return entries
    moves = any(moment.before != moment.after for moment in story.moments) and not run.report
    hidden, drawn = model.hidden if isinstance(model, Layers) else 0, len(story.units)
    surer = Symbol("s", 15, Pen(fill=mix(theme.background, theme.regions[1], 1.55)))
    marks: list[tuple[object, str, Symbol | Pen]] = [
        (moves, "old_line", pens.old),
        (model.regression, "residual", pens.residual),
        (view.look.predict is not None, "unseen", star(theme, theme.muted, 16)),
        (run.report, "working_line", pens.faint),
        (hidden, "some_units" if drawn < hidden else "hidden_unit", pens.faint),
        (isinstance(model, Dual), "alpha", sample_symbol(theme, None, 16)),
        (model.shading == "margins", "margin_lines", pens.dotted),
        (model.shading == "probability", "probability", surer),
        ("margin" in view.neighbours and story.separator, "best_separator", pens.separator),
    ]
    return entries + [(view.say(key, n=drawn, total=hidden), m) for on, key, m in marks if on]
