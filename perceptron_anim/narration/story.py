"""One run in words and numbers: its title, its counters, each update's arithmetic, its verdict."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import numpy as np

from ..basics.arrays import Floats, Ints, blocks
from ..models.dual import Dual
from ..models.layers import Layers
from ..models.model import Scorer
from ..models.planes import Linear
from ..run.bound import Separator, best_separator
from ..run.history import History
from ..run.record import Run
from ..run.timeline import MOST_SLIDES, Moment, Shot, stops
from ..run.verdict import outcome, remedy
from .captions import Captions
from .digits import Decimals, by_column, exact, padded, short, vector
from .naming import Naming
from .notation import Notation

if TYPE_CHECKING:
    from ..panels.look import Look

MOST_COLUMNS = 12  # of weights in a table
_MOST_UNITS = 16  # more lines than this are a tangle that hides the samples


def tell(
    runs: Sequence[Run], shots: Sequence[Shot], look: "Look", every: str = "update"
) -> list["Story"]:
    """A story for each run of these shots."""
    return [Story(run, [s.moments[k] for s in shots], look, every) for k, run in enumerate(runs)]


class Story:
    """What is said of a run. Series are computed only for the moments that will be shown."""

    def __init__(self, run: Run, moments: Sequence[Moment], look: "Look", every: str) -> None:
        self.run, self.moments = run, moments
        self.say = Captions(look.captions, look.language, (look.notation or Notation()).weights)
        self.every, self.online, self.data_only = every, look.online, look.hides("model")
        self.naming = Naming(run.weighed, look, self.say)
        self.class_names = self.naming.classes
        self.kinds = max(2, len(self.class_names))  # of marker; a regression uses the second
        self.straight = isinstance(run.model, Linear) and not run.space.features
        self.weights_symbol = self.naming.notation.weights * isinstance(run.weighed.model, Linear)
        self.history = History(run)
        if self.online and len(run) > 1 and run.sample.max() < 0 and not run.batches:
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
        for row, samples in run.batches.items():
            arrival[samples] = np.minimum(arrival[samples], row)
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
        run, rows = self.run.weighed, self.rows[:: -(len(self.rows) // 200 + 1)][::-1]
        if self.outcome == "diverged":  # its first steps are the ones to check by hand
            rows = run.row_of(np.arange(min(1, self.total_updates) + 1))
        width = run.log.shape[-1]
        if isinstance(run.model, Dual):
            rates = run.rate[rows[1:]]
            return [Decimals(np.append(rates, run.state(-1)), rates)] * width
        shown = [column.at for column in self.naming.columns(run.state(-1), most=MOST_COLUMNS)]

        def numbers(rows: Ints, working: bool) -> Floats:
            parts = (run.states(part, working=working) for part in blocks(rows, run.log.last.size))
            return np.concatenate([part[..., shown] for part in parts]).reshape(-1, len(shown))

        after, before = (numbers(r.clip(0), True) for r in (rows, rows - 1))
        with np.errstate(all="ignore"):
            formats = by_column(np.concatenate([after, numbers(rows, False)]), after - before)
        own = dict(zip(shown, formats))
        return [own.get(at, formats[-1]) for at in range(width)]

    @property
    def traits(self) -> dict[str, str]:
        """What could tell this run from another."""
        run, say = self.run, self.say
        features, rate = run.space.features, run.learner.learning_rate
        kind = features if isinstance(features, str) else "custom_features"
        first = run.rate[min(1, len(run) - 1)]
        source = run.names.source if run.names.files else say.name(run.names.source)
        start = np.atleast_2d(run.weighed.state(0))[0]
        shown = [c.sign * start[c.at] for c in self.naming.columns(start, None, 4)]
        known = bool(np.isfinite(first)) and not run.own_loop
        return {
            "learner": say("own_loop") if run.own_loop else say.name(run.learner.name),
            "data": source or say("unnamed_data", n=len(run.X)),
            "features": say(kind if features else "raw_features"),
            "batch": say("batch_size", n=len(run.members(1)))
            if len(run) > 1 and not run.own_loop
            else "",
            "standardized": "" if run.space.mean is None else say("standardized"),
            "rate": say("decaying" if callable(rate) else "rate", rate=short(first, 6)) * known,
            "start": say("start_at", start=vector(shown)),
        }

    @property
    def title(self) -> str:
        """The default title."""
        if self.data_only:
            return self.traits["data"][:1].upper() + self.traits["data"][1:]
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

    def described(self, label: str, on_plane: bool) -> str:
        """For alt text: what there is to see, and how it ends."""
        say, counts = self.say, {"n": len(self.run.X), "classes": len(self.class_names)}
        keys = ("describe_classes", "describe_regression")
        if self.data_only:
            return say("describe_samples" if self.class_names else "describe_points", **counts)
        if not (on_plane and self.total_updates):
            keys = ("describe_run", "describe_fit")
        weights = "" if label else self.weights_at(-1)
        setting = f"{label}:" if label else say(keys[not self.class_names], **counts)
        return f"{setting} {self.ending}." + f" {say('describe_weights', weights=weights)}" * bool(
            weights
        )

    def weights_at(self, row: int) -> str:
        """What a student would write down, where that is short enough."""
        w = self.run.state(row)
        if not isinstance(self.run.model, Linear) or w.size > 3:
            return ""
        parts = [f"{self.weights_symbol} = {vector(w[:-1].tolist())}"]
        for column in self.naming.columns(w):
            if column.is_bias:
                first = self.naming.notation.bias_as == "first"
                parts.insert(not first, f"{column.symbol} = {exact(column.sign * w[-1])}")
        return ", ".join(parts)

    def time(self, rows: Any, clock: str) -> Any:
        """What a clock that counts each "update", "sample" or "epoch" reads at these rows."""
        if clock == "sample":
            return self.run.visits[rows] if self.run.batches else rows
        return (self.run.updates if clock == "update" else self.run.epoch)[rows]

    def standing(self, *rows: int, brief: bool = False, final: bool = False, by: int = 0) -> str:
        """How well the model does in a row, or in one and then another.

        Online, every count takes in the samples that have come `by` a row.
        """
        places = [self.index[row] for row in dict.fromkeys(rows)]
        if self.run.model.regression:
            return self.say("loss_value", loss=" → ".join(map(short, self.losses[places])))
        wrong, total = self.errors[places].tolist(), int(self.seen[places[-1]])
        if self.online and rows[0] < by:
            wrong[0] = self._errors_among_arrived(rows[0], by)
            total = int(self.seen[self.index[by]])
        count = " → ".join(f"{n:,}" for n in wrong)
        if not final:
            count = padded(count, " → ".join([f"{self._most_errors:,}"] * len(wrong)))
        if brief:
            return self.say("short_error_count", n=count)
        if final and total and not wrong[-1]:
            return self.say("all_correct", n=total)
        return self.say("error_count", n=count, total=total)

    def status(self, moment: Moment, *, brief: bool = False) -> Iterator[str]:
        """The counters, true all through a sweep, or the verdict; then shorter ways to say it."""
        run, say, row = self.run, self.say, moment.after
        gap, rows = " · " if brief else "  ·  ", (moment.before, moment.row)[moment.final :]
        standing = partial(self.standing, *rows, final=moment.final, by=row)
        if moment.final:
            word = say(f"brief_{self.outcome.removeprefix('working_')}")
            yield self.verdict + gap + standing(brief=brief)
            yield from (f"{way}{gap}{standing(brief=True)}" for way in (self.verdict, word))
            yield word
            return
        if not brief:
            parts = [say("epoch_count", n=max(1, int(run.epoch[row])))] if run.epoch[-1] else []
            if self.every == "sample":
                visit, total = (int(self.time(at, "sample")) for at in (row, len(run) - 1))
                parts.append(say("visit_count", n=visit, total=total))
            parts += (
                say("update_count", n=int(run.updates[row]), total=self.total_updates),
                standing(),
            )
            yield from map(gap.join, (parts, parts[-2:]))
        yield f"{say(self.every)} {self.time(row, self.every):,}{gap}{standing(brief=True)}"
        yield standing(brief=True)

    def span(self, moment: Moment) -> str:
        """A heading for a moment that takes in a whole epoch, or steps that are skipped."""
        rows = [moment.before, moment.after]
        count = int(np.diff(self.run.updates[rows])[0])
        first, last = self.run.epoch[rows].tolist()
        if self.every == "epoch" and last - first <= 1:
            return self.say("whole_epoch", n=count, epoch=last)
        return self.say("skipping", n=count)

    @cached_property
    def rule(self) -> tuple[str, ...]:
        """The learner's rule in a line, where it has one for all its weights."""
        learner, symbol = self.run.learner, self.weights_symbol
        if not symbol or learner.rule[:1] not in tuple("+−±") or self.run.batches:
            return ()
        rule = f"{symbol} ← {symbol} {self.naming.formula(learner.rule)}"
        key = "on_a_mistake" if self.run.on_mistakes else "the_rule"
        return self.say(key, rule=rule), rule

    @cached_property
    def _most_errors(self) -> int:
        return int(self.errors.max())
