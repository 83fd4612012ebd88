"""One run in words and numbers: its title, its counters, each update's arithmetic, its verdict."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from ..basics.arrays import Floats, Ints
from ..data.labels import class_name
from ..models.dual import Dual
from ..models.layers import Layers
from ..models.model import Scorer
from ..run.bound import Separator, best_separator
from ..run.history import History
from ..run.record import Run
from ..run.timeline import MOST_SLIDES, Moment, Shot, stops
from ..run.verdict import outcome, remedy
from .captions import Captions
from .digits import Decimals, by_column, padded, short, vector

if TYPE_CHECKING:
    from ..panels.look import Look

_MOST_UNITS = 16  # more lines than this are a tangle that hides the samples


def tell(
    runs: Sequence[Run], shots: Sequence[Shot], look: "Look", every: str = "update"
) -> list["Story"]:
    """A story for each run of these shots."""
    return [Story(run, [s.moments[k] for s in shots], look, every) for k, run in enumerate(runs)]


class Story:
    """What is said of a run. Series are computed only for the moments that will be shown."""

    def __init__(self, run: Run, moments: Sequence[Moment], look: "Look", every: str) -> None:
        self.run, self.moments, self.say = run, moments, Captions(look.captions)
        self.every, self.online = every, look.online
        self.class_names = self._class_names(look.class_names)
        self.history = History(run)
        if self.online and len(run) > 1 and run.sample.max() < 0:
            raise ValueError("online shows samples as they are visited; pass sample= to record")
        self.total_updates = int(run.updates[-1])

    @cached_property
    def rows(self) -> Ints:
        """The rows that charts pass through: all that are shown, and an even spread of the rest."""
        strikes = stops(self.run, self.every)
        spread = strikes[np.linspace(0, len(strikes) - 1, 200).astype(int)]
        if len(strikes) <= MOST_SLIDES + 1:  # a deck shows them all, however thin the animation
            spread = np.append(strikes, strikes[1:] - (self.every != "epoch"))
        shown = [row for moment in self.moments for row in (moment.before, moment.after)]
        return np.unique([*spread.tolist(), *shown, len(self.run) - 1])

    @cached_property
    def index(self) -> dict[int, int]:
        """Each row's place in `rows`."""
        return {row: k for k, row in enumerate(self.rows.tolist())}

    @cached_property
    def arrival(self) -> Ints:
        """The row in which each sample is first visited."""
        run = self.run
        arrival = np.full(len(run.X) + 1, len(run))  # the extra place takes sample -1
        np.minimum.at(arrival, run.sample, np.arange(len(run)))
        return arrival[:-1]

    @cached_property
    def errors(self) -> Ints:
        """Misclassified samples at each of `rows`. Online, only those that have arrived count."""
        if not self.online:
            return self.run.errors_at(self.rows)
        return np.array([self._errors_among_arrived(row, row) for row in self.rows])

    def _errors_among_arrived(self, row: int, by: int) -> int:
        run = self.run
        wrong = run.model.decide(self._score(run.state(row))) != run.task.index_of(run.task.targets)
        return int(wrong[self.arrival <= by].sum())

    @cached_property
    def _score(self) -> Scorer:
        return self.run.scorer(self.run.X)

    @cached_property
    def seen(self) -> Ints:
        """How many samples `errors` is out of, at each of `rows`."""
        if not self.online:
            return np.full(len(self.rows), len(self.run.X))
        return np.sort(self.arrival).searchsorted(self.rows, side="right")

    @cached_property
    def separator(self) -> Separator | None:
        """The widest-margin separator, if there is one."""
        return best_separator(self.run)

    @cached_property
    def units(self) -> list[int]:
        """The hidden units whose lines are drawn: of many, those that end with most say."""
        if not isinstance(model := self.run.model, Layers):
            return []
        _, outputs, _ = model.split(self.run.state(-1))
        return sorted(np.argsort(-np.abs(outputs), kind="stable")[:_MOST_UNITS].tolist())

    @cached_property
    def losses(self) -> Floats:
        """The mean loss at each of `rows`."""
        return self.run.loss_at(self.rows)

    @cached_property
    def decimals(self) -> list[Decimals]:
        """The format of each number along a state's last axis. Several classes share them."""
        run, rows = self.run, self.rows[:: -(len(self.rows) // 200 + 1)][::-1]
        if self.outcome == "diverged":  # its first steps are the ones to check by hand
            rows = run.row_of(np.arange(min(1, self.total_updates) + 1))
        width = run.log.shape[-1]
        if isinstance(run.model, Dual):
            rates = run.rate[rows[1:]]
            return [Decimals(np.append(rates, run.state(-1)), rates)] * width
        after, before = (run.states(r.clip(0), working=True) for r in (rows, rows - 1))
        with np.errstate(all="ignore"):
            steps = (after - before).reshape(-1, width)
        values = np.concatenate([after, run.states(rows)]).reshape(-1, width)
        return by_column(values, steps, run.model.telling(run.state(-1)))

    @property
    def traits(self) -> dict[str, str]:
        """What could tell this run from another."""
        run, say = self.run, self.say
        features, rate = run.space.features, run.learner.learning_rate
        kind = features if isinstance(features, str) else "custom_features"
        first = run.rate[min(1, len(run) - 1)]
        known = bool(np.isfinite(first)) and not run.own_loop
        return {
            "learner": say("own_loop") if run.own_loop else run.learner.name,
            "data": run.names.source or say("unnamed_data", n=len(run.X)),
            "features": say(kind if features else "raw_features"),
            "standardized": "" if run.space.mean is None else say("standardized"),
            "rate": say("decaying" if callable(rate) else "rate", rate=short(first, 6)) * known,
            "start": say("start_at", start=vector(run.state(0).ravel())),
        }

    @property
    def title(self) -> str:
        """The default title."""
        return self.say("title_features" if self.run.space.features else "title", **self.traits)

    @cached_property
    def outcome(self) -> str:
        """The key of the verdict's caption."""
        found = outcome(self.run)
        return "working_converged" if found == "converged" and self._still_wrong else found

    @property
    def _still_wrong(self) -> bool:
        return bool(self.run.report and self.errors[-1])

    @cached_property
    def hint(self) -> str:
        """What to try after a run that diverged or stalled."""
        cure = self.outcome in ("diverged", "stalled") and remedy(self.run, self.outcome)
        return self.say(f"hint_{cure}") if cure else ""

    @property
    def verdict(self) -> str:
        """How the run ended."""
        return self.say(self.outcome, n=self.total_updates)

    @property
    def ending(self) -> str:
        """The verdict and the final standing, as a sentence without its full stop."""
        return f"{self.verdict}, {self.standing(len(self.run) - 1, final=True)}"

    def setting(self, on_plane: bool) -> str:
        """For alt text: what there is to see."""
        classes = len(self.class_names)
        keys = ("describe_classes", "describe_regression")
        if not (on_plane and self.total_updates):
            keys = ("describe_run", "describe_fit")
        return self.say(keys[not classes], n=len(self.run.X), classes=classes)

    def time(self, rows: Any, clock: str) -> Any:
        """What a clock that counts each "update", "sample" or "epoch" reads at these rows."""
        if clock == "sample":
            return rows
        return (self.run.updates if clock == "update" else self.run.epoch)[rows]

    def standing(self, *rows: int, brief: bool = False, final: bool = False) -> str:
        """How well the model does in a row, or in one and then another."""
        places = [self.index[row] for row in dict.fromkeys(rows)]
        if self.run.model.regression:
            return self.say("loss_value", loss=" → ".join(map(short, self.losses[places])))
        wrong, total = self.errors[places].tolist(), int(self.seen[places[-1]])
        if self.online and len(wrong) > 1:  # both counts take in the samples that just came
            wrong[0] = self._errors_among_arrived(*rows)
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
        run, say, row = self.run, self.say, moment.after
        separator = " · " if brief else "  ·  "
        if moment.final:
            return self.verdict + separator + self.standing(row, brief=brief, final=True)
        standing = self.standing(moment.before, row, brief=brief)
        if brief:
            return f"{say(self.every)} {self.time(row, self.every):,}{separator}{standing}"
        parts = [
            say("update_count", n=int(run.updates[row]), total=self.total_updates),
            standing,
        ]
        if self.every == "sample":
            parts.insert(0, say("visit_count", n=row, total=len(run) - 1))
        if run.epoch[-1]:
            parts.insert(0, say("epoch_count", n=max(1, int(run.epoch[row]))))
        return separator.join(parts)

    @cached_property
    def _most_errors(self) -> int:
        return int(self.errors.max())

    @cached_property
    def weight_names(self) -> list[str]:
        """A name for each number of a state."""
        return self.run.model.names()

    def _class_names(self, given: Sequence[str] | Mapping[Any, str] | None) -> list[str]:
        classes = [] if self.run.task.classes is None else self.run.task.classes.tolist()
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
