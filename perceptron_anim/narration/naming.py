"""What a run's features, weights, classes and rule are called, in the user's notation."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..basics.arrays import Floats
from ..data.features import DEGREES, products
from ..data.labels import class_name
from ..models.dual import Dual
from ..models.planes import Linear
from ..run.record import Run
from .captions import Captions
from .notation import Notation, subscript

if TYPE_CHECKING:
    from ..panels.look import Look


class Column(NamedTuple):
    """One number of a state, as it is shown."""

    at: int  # along the state's last axis
    symbol: str
    feature: str = ""  # what it multiplies, if that has a name of its own
    sign: int = 1  # a threshold is minus the bias
    is_bias: bool = False


class Naming:
    """Every symbol comes from the one `Notation`."""

    def __init__(self, run: Run, look: "Look", say: Captions) -> None:
        self.run, self.say, self.notation = run, say, look.notation or Notation()
        width, given = run.X.shape[1], look.axis_names or ()
        # The features' names and the target's, where they have any.
        self.given = [*(run.names.features or [""] * width), run.names.target]
        self.given[: len(given)] = given
        self.inputs = [subscript(self.notation.inputs, j) for j in range(1, width + 1)]
        if width == 1:
            self.inputs = [self.notation.inputs]
        usual = [*self.inputs, self.notation.target * run.model.regression]
        self.axes = [*given, *[a or b for a, b in zip(self.given, usual)][len(given) :]]
        self.classes, self.keys = self._classes(look)

    @cached_property
    def terms(self) -> list[str]:
        """The symbol of each feature that the model trains on."""
        features, count = self.run.space.features, self.run.task.rows.shape[1] - 1
        if not isinstance(features, str):
            return [subscript("φ", j + 1) for j in range(count)] if features else self.inputs
        powers = map(Counter, products(len(self.inputs), DEGREES[features]))
        return [
            "".join(self.inputs[j] + ("", "²", "³")[n - 1] for j, n in p.items()) for p in powers
        ]

    @cached_property
    def features(self) -> list[str]:
        """What each weight multiplies, where its own subscript does not say."""
        if self.run.space.features:
            return self.terms
        names = (re.sub(r"(?<=\S) \(.*\)$", "", name) for name in self.given)  # less any unit
        return [name * (name != own) for name, own in zip(names, self.inputs)]

    @cached_property
    def _names(self) -> list[str]:
        return self.run.model.names()

    def column(self, at: int) -> Column:
        """The number at this place along a state's last axis."""
        notation, name = self.notation, self._names[at].partition("[")[0]
        if name == "b":
            fixed = self.say("fixed") * self.run.model.fixed_bias
            return Column(
                at, notation.bias, fixed, -1 if notation.bias_as == "threshold" else 1, True
            )
        if not (numbered := re.fullmatch(r"([^\W\d])(\d+)", name)):
            return Column(at, name)
        symbol = subscript(notation.weights if numbered[1] == "w" else numbered[1], numbered[2])
        return Column(at, symbol, self.features[at] if isinstance(self.run.model, Linear) else "")

    def columns(self, w: Floats, sample: int | None = None, most: int = 10**9) -> list[Column]:
        """In the notation's order, up to `most` of a state's numbers: those that matter most."""
        model = self.run.model
        if not (telling := model.telling(w, sample)):
            return []
        *weights, bias = telling
        room = max(1, most - model.has_bias)
        if len(weights) > room:
            weights = sorted(self.ranking[:room]) if isinstance(model, Linear) else weights[:room]
        own = [bias] * model.has_bias
        order = own + weights if self.notation.bias_as == "first" else weights + own
        return list(map(self.column, order))

    @cached_property
    def ranking(self) -> list[int]:
        """A linear model's weights, by how much they move the score in the end."""
        rows, final = self.run.task.rows, np.atleast_2d(self.run.state(-1))[:, :-1]
        with np.errstate(all="ignore"):
            sway = np.abs(final).max(axis=0) * rows[:: len(rows) // 1000 + 1, :-1].std(axis=0)
        return np.argsort(-sway, kind="stable").tolist()

    def formula(self, text: str) -> str:
        """A learner's rule or loss, true under this notation. A rate of 1 is left out."""
        notation, run, sign = self.notation, self.run, None
        if notation.targets == "0/1" and not run.model.regression:
            by_mistake = run.on_mistakes and "{rate}" in text
            target = notation.target
            sign = f"({target} − {notation.prediction})" if by_mistake else f"(2{target} − 1)"
        if isinstance(run.model, Dual):  # its step is written for (α, b)
            bias = "−y" if notation.bias_as == "threshold" else "y"
            text = text.replace(
                "1, y", f"{bias}, 1" if notation.bias_as == "first" else f"1, {bias}"
            )
        text = text.replace("{rate} · ", "η · " * self.shows_rate)
        text = notation.rewrite(text.replace("{rate}", "η" if self.shows_rate else "1"), sign)
        words = {"true class": "true_class", "true score": "true_score", "rival": "rival"}
        words |= {"score": "score", "loss": "loss_word"}
        return re.sub("|".join(words), lambda word: self.say(words[word[0]]), text)

    @property
    def shows_rate(self) -> bool:
        """Whether formulas need the learning rate."""
        return self.run.learner.learning_rate != 1 or self.notation.rate != Notation.rate

    def _classes(self, look: "Look") -> tuple[list[str], list[str]]:
        """Each class's name, and its entry in a legend, which ties the name to the target."""
        labels = [] if self.run.task.classes is None else self.run.task.classes.tolist()
        names = {class_name(c): c if isinstance(c, str) else self._numbered(c) for c in labels}
        targets = [f"{self.notation.target} = {self.notation.value(k > 0)}" for k in range(2)]
        if labels in ([0, 1], [-1, 1]) and not self.say.replaced("class"):
            names = dict(zip(names, targets))
        given = look.class_names
        if isinstance(given, Mapping):
            given = {class_name(label): str(name) for label, name in given.items()}
            given = list((names | given).values())
        if given is not None and len(given) != len(names):
            known = ", ".join(names)
            raise ValueError(f"class names {look.class_names!r} do not match the classes: {known}")
        found = list(map(str, names.values() if given is None else given))
        if len(found) != 2:
            return found, [""] * len(found)
        return found, [target * (target != name) for name, target in zip(found, targets)]

    def _numbered(self, label: object) -> str:
        return self.say("class", label=class_name(label).replace("-", "−"))
