"""One run in words and numbers: its title, its counters, each update's arithmetic, its verdict."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from ..basics.arrays import Floats, Ints
from ..data.labels import class_name
from ..run.bound import Separator, best_separator
from ..run.history import History
from ..run.timeline import MOST_SLIDES, Moment, stops
from .captions import Captions
from .digits import Decimals, padded, short, vector

_MOST_UNITS = 16  # more lines than this are a tangle that hides the samples


class Story:
    """What is said of a run. Series are computed only for the moments that will be shown."""

    def __init__(
        self,
        history: History,
        moments: Sequence[Moment],
        say: Captions,
        every: str,
        online: bool,
        class_names: Sequence[str] | Mapping[Any, str] | None,
    ) -> None:
        self.history, self.moments, self.say = history, moments, say
        self.every, self.online = every, online
        self.class_names = self._class_names(class_names)
        self.total_updates = int(history.updates[-1])

    @cached_property
    def rows(self) -> Ints:
        """The rows that charts pass through: all that are shown, and an even spread of the rest."""
        strikes = stops(self.history, self.every)
        spread = strikes[np.linspace(0, len(strikes) - 1, 200).astype(int)]
        if len(strikes) <= MOST_SLIDES + 1:  # a deck shows them all, however thin the animation
            spread = np.append(strikes, strikes[1:] - (self.every != "epoch"))
        shown = [row for moment in self.moments for row in (moment.before, moment.after)]
        return np.unique([*spread.tolist(), *shown, len(self.history) - 1])

    @cached_property
    def index(self) -> dict[int, int]:
        """Each row's place in `rows`."""
        return {row: k for k, row in enumerate(self.rows.tolist())}

    @cached_property
    def arrival(self) -> Ints:
        """The row in which each sample is first visited."""
        history = self.history
        arrival = np.full(len(history.X) + 1, len(history))  # the extra place takes sample -1
        np.minimum.at(arrival, history.sample, np.arange(len(history)))
        return arrival[:-1]

    @cached_property
    def errors(self) -> Ints:
        """Misclassified samples at each of `rows`. Online, only those that have arrived count."""
        history = self.history
        if not self.online:
            return history.errors_at(self.rows)
        score, truth = history.scorer(history.X), history.index_of(history.rule.task.targets)
        wrong = (history.rule.decide(score(history.state(row))) != truth for row in self.rows)
        return np.array([w[self.arrival <= row].sum() for w, row in zip(wrong, self.rows)])

    @cached_property
    def seen(self) -> Ints:
        """How many samples `errors` is out of, at each of `rows`."""
        if not self.online:
            return np.full(len(self.rows), len(self.history.X))
        return np.sort(self.arrival).searchsorted(self.rows, side="right")

    @cached_property
    def separator(self) -> Separator | None:
        """The widest-margin separator, if there is one."""
        return best_separator(self.history)

    @cached_property
    def units(self) -> list[int]:
        """The hidden units whose lines are drawn: of many, those that end with most say."""
        if not self.history.rule.hidden:
            return []
        _, outputs, _ = self.history.rule.layers(self.history.state(-1))
        return sorted(np.argsort(-np.abs(outputs), kind="stable")[:_MOST_UNITS].tolist())

    @cached_property
    def losses(self) -> Floats:
        """The mean loss at each of `rows`."""
        return self.history.loss_at(self.rows)

    @cached_property
    def decimals(self) -> Decimals:
        """The format of this run's weights."""
        rows, states = self.rows[:: len(self.rows) // 100 + 1], self.history.states
        after = states(np.append(rows, -1), working=True)
        with np.errstate(all="ignore"):
            steps = after[:-1] - states((rows - 1).clip(0), working=True)
        return Decimals(np.concatenate([after, states(np.append(rows, -1))]), steps)

    @property
    def traits(self) -> dict[str, str]:
        """What could tell this run from another."""
        history, say = self.history, self.say
        features, rate = history.space.features, history.learner.learning_rate
        kind = features if isinstance(features, str) else "custom_features"
        first = short(history.rate[min(1, len(history) - 1)], 6)
        return {
            "learner": say("own_loop") if history.own_loop else history.learner.title,
            "data": history.names.source or say("unnamed_data", n=len(history.X)),
            "features": say(kind if features else "raw_features"),
            "standardized": "" if history.space.mean is None else say("standardized"),
            "rate": say("decaying" if callable(rate) else "rate", rate=first),
            "start": say("start_at", start=vector(history.state(0).ravel())),
        }

    @property
    def title(self) -> str:
        """The default title."""
        return self.say("title_features" if self.history.space.features else "title", **self.traits)

    @property
    def outcome(self) -> str:
        """The key of the verdict's caption."""
        history = self.history
        if history.diverged:
            return "diverged"
        if history.converged and history.reports and self.errors[-1]:
            return "working_converged"
        if history.rule.mistake_driven:
            return "converged" if history.converged else "not_converged"
        # Weights at rest need not be good ones, so this is not shown as a success.
        return "settled" if history.converged else "stopped"

    @property
    def verdict(self) -> str:
        """How the run ended."""
        return self.say(self.outcome, n=self.total_updates)

    @property
    def ending(self) -> str:
        """The verdict and the final standing, as a sentence without its full stop."""
        return f"{self.verdict}, {self.standing(len(self.history) - 1, final=True)}"

    def time(self, rows: Any, clock: str) -> Any:
        """What a clock that counts each "update", "sample" or "epoch" reads at these rows."""
        if clock == "sample":
            return rows
        return (self.history.updates if clock == "update" else self.history.epoch)[rows]

    def standing(self, *rows: int, brief: bool = False, final: bool = False) -> str:
        """How well the model does in a row, or in one and then another."""
        places = [self.index[row] for row in dict.fromkeys(rows)]
        if self.history.rule.regression:
            return self.say("loss_value", loss=" → ".join(map(short, self.losses[places])))
        wrong, total = self.errors[places].tolist(), int(self.seen[places[-1]])
        count = " → ".join(f"{n:,}" for n in wrong)
        if not final:
            count = padded(count, " → ".join([f"{self._most_errors:,}"] * len(wrong)))
        if brief:
            return self.say("short_error_count", n=count)
        if final and total and not wrong[-1]:
            return self.say("all_correct", n=total)
        return self.say("error_count", n=count, total=total)

    def status(self, moment: Moment, *, brief: bool = False) -> str:
        """The line of counters, true all through a sweep; at the end, the verdict."""
        history, say, row = self.history, self.say, moment.after
        separator = " · " if brief else "  ·  "
        if moment.final:
            return self.verdict + separator + self.standing(row, brief=brief, final=True)
        standing = self.standing(moment.before, row, brief=brief)
        if brief:
            return f"{say(self.every)} {self.time(row, self.every):,}{separator}{standing}"
        parts = [
            say("update_count", n=int(history.updates[row]), total=self.total_updates),
            standing,
        ]
        if self.every == "sample":
            parts.insert(0, say("visit_count", n=row, total=len(history) - 1))
        if history.epoch[-1]:
            parts.insert(0, say("epoch_count", n=max(1, int(history.epoch[row]))))
        return separator.join(parts)

    @cached_property
    def _most_errors(self) -> int:
        return int(self.errors.max())

    @cached_property
    def weight_names(self) -> list[str]:
        """A name for each number of a state."""
        return self.history.rule.names()

    def _class_names(self, given: Sequence[str] | Mapping[Any, str] | None) -> list[str]:
        classes = [] if self.history.classes is None else self.history.classes.tolist()
        names = {
            class_name(c): c if isinstance(c, str) else self.say("class", label=_signed(c, classes))
            for c in classes
        }
        if isinstance(given, Mapping):
            given = {class_name(label): str(name) for label, name in given.items()}
            if given.keys() <= names.keys():
                return list((names | given).values())
        elif given is None or len(given) == len(names):
            return list(map(str, names.values() if given is None else given))
        raise ValueError(f"class names {given!r} do not match the classes: {', '.join(names)}")


def _signed(label: Any, classes: list[Any]) -> str:
    name = class_name(label).replace("-", "−")
    return f"+{name}" if sorted(classes) == [-1, 1] and label == 1 else name
