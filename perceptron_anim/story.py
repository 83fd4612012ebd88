"""One run in words and numbers: its title, its counters, each update's arithmetic, its verdict."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from .arrays import Floats, Ints
from .bound import Separator, best_separator
from .captions import Captions
from .data.labels import class_name
from .history import History
from .numerals import Decimals, padded, short, symbol, vector
from .timeline import MOST_SLIDES, Moment, stops

SEPARATOR = "  ·  "


class Arithmetic(NamedTuple):
    """A table of before + step = after, or of `after` alone."""

    heading: str
    detail: str
    columns: list[str]
    lines: list[tuple[str, list[str]]]
    groups: tuple[str, ...] = ()  # whose the columns are, when they come in equal groups


class Story:
    """What is said of a run. Series are computed only for the moments that will be shown."""

    def __init__(
        self,
        history: History,
        moments: Sequence[Moment],
        say: Captions,
        *,
        every: str = "update",
        online: bool = False,
        class_names: Sequence[str] | Mapping[Any, str] | None = None,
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
    def losses(self) -> Floats:
        """The mean loss at each of `rows`."""
        return self.history.loss_at(self.rows)

    @cached_property
    def decimals(self) -> Decimals:
        """The format of this run's weights."""
        rows = self.rows[:: len(self.rows) // 100 + 1]
        after = self.history.states(np.append(rows, -1), working=True)
        with np.errstate(all="ignore"):
            steps = after[:-1] - self.history.states((rows - 1).clip(0), working=True)
        logged = self.history.log[
            :: len(self.history.log) // 100 + 1, ..., self.history.rule.dual :
        ]
        return Decimals(np.append(logged, after[-1]), steps)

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
        if history.converged:
            return "converged"
        return "not_converged" if history.rule.mistake_driven else "stopped"

    @property
    def verdict(self) -> str:
        """How the run ended."""
        return self.say(self.outcome, n=self.total_updates)

    @property
    def ending(self) -> str:
        """The verdict and the final standing, as a sentence without its full stop."""
        return f"{self.verdict}, {self.standing(len(self.history) - 1, final=True)}"

    def standing(self, row: int, *, brief: bool = False, final: bool = False) -> str:
        """How well the model in `row` does."""
        if self.history.rule.regression:
            loss = self.losses[self.index[row]]
            return self.say("loss_value", loss=short(loss))
        wrong = int(self.errors[self.index[row]])
        total = int(self.seen[self.index[row]])
        count = wrong if final else padded(wrong, self._most_errors)
        if brief:
            return self.say("short_error_count", n=count)
        if final and not wrong:
            return self.say("all_correct", n=total)
        return self.say("error_count", n=count, total=total)

    def status(self, moment: Moment, *, brief: bool = False) -> str:
        """The line of counters, or at the end the verdict."""
        history, say, row = self.history, self.say, moment.row
        standing = self.standing(row, brief=brief, final=moment.final)
        separator = " · " if brief else SEPARATOR
        if moment.final:
            return self.verdict + separator + standing
        updates = padded(int(history.updates[row]), self.total_updates)
        if brief:
            return say("short_update_count", n=updates) + separator + standing
        parts = [say("update_count", n=updates, total=self.total_updates), standing]
        if self.every == "sample":
            visits = len(history) - 1
            parts.insert(0, say("visit_count", n=padded(moment.after, visits), total=visits))
        if epochs := int(history.epoch[-1]):
            epoch = padded(max(1, int(history.epoch[moment.after])), epochs)
            parts.insert(0, say("epoch_count", n=epoch))
        return separator.join(parts)

    def arithmetic(self, moment: Moment, most: int = 12) -> Arithmetic:
        """What the moment does to the weights, in at most `most` columns."""
        history, say = self.history, self.say
        if moment.before == moment.after:
            return self._resting(moment, most)
        row = moment.visit or moment.after
        before, after = (history.state(r, working=True) for r in (moment.before, row))
        sample = int(history.sample[row]) if moment.visit else -1
        involved, rule, details = list(range(before.size)), say("change"), []
        if sample >= 0:
            involved = history.rule.involved(before, sample)
            heading, rule, details = self._visit(row, sample, before, involved)
        elif moment.visit:
            heading = say("recorded", n=row)
        else:
            count = int(history.updates[row] - history.updates[moment.before])
            heading = say("whole_epoch", n=int(history.epoch[row]), total=count)
        groups = self._owners(involved) if sample >= 0 and history.rule.task.multiclass else ()
        shown, note = self._fitted(involved, most, len(groups) or 1)
        old, new = before.ravel()[shown], after.ravel()[shown]
        lines = [
            (label, list(map(self.decimals, values)))
            for label, values in (
                (say("before"), old.tolist()),
                (rule, [b - a for a, b in zip(old.tolist(), new.tolist())]),
                (say("after"), new.tolist()),
            )
        ]
        details += [say("working_weights")] * history.reports + note
        return Arithmetic(heading, ",  ".join(details), self._symbols(shown), lines, groups)

    def narrate(self, moment: Moment) -> str:
        """The moment as plain lines, for speaker notes."""
        heading, detail, columns, lines, _ = self.arithmetic(moment)
        sums = [f"{label}: ({', '.join(columns)}) = ({', '.join(row)})" for label, row in lines]
        told = [self.status(moment), *([] if heading == self.verdict else [heading, detail]), *sums]
        return "\n".join(" ".join(line.split()) for line in told if line)

    @cached_property
    def _most_errors(self) -> int:
        return int(self.errors.max())

    @cached_property
    def _names(self) -> list[str]:
        return self.history.rule.names()

    def _symbols(self, indices: list[int]) -> list[str]:
        return [symbol(self._names[k]) for k in indices]

    def _owners(self, indices: list[int]) -> tuple[str, ...]:
        width = self.history.rule.task.rows.shape[1]
        return tuple(self.class_names[k // width] for k in indices[::width])

    def _resting(self, moment: Moment, most: int) -> Arithmetic:
        history, row = self.history, moment.after
        state = history.state(row)
        heading = self.verdict if moment.final else self.say("start")
        details = [self.standing(row, final=True)]
        if history.rule.task.multiclass:
            shown, note = self._fitted(list(range(state.shape[1])), most)
            lines = list(zip(self.class_names, state[:3, shown].tolist()))
            count = len(lines) * len(shown)
            if len(state) > len(lines) or note:
                note = [self.say("some_weights", n=count, total=state.size)]
        else:
            indices = (
                list(range(state.size)) if history.rule.dual else history.rule.involved(state, 0)
            )
            shown, note = self._fitted(indices, most)
            lines = [(self.say("weights_now"), state[shown].tolist())]
        texts = [(label, list(map(self.decimals, values))) for label, values in lines]
        return Arithmetic(heading, ",  ".join(details + note), self._symbols(shown), texts)

    def _fitted(
        self, indices: list[int], most: int, groups: int = 1
    ) -> tuple[list[int], list[str]]:
        """The first few of each group and its bias, with a note if any were left out."""
        size, room, shown = len(indices) // groups, most // groups, []
        fit_bias = self.history.rule.fit_bias
        for start in range(0, len(indices), size):
            *weights, bias = indices[start : start + size]
            shown += weights[: room - fit_bias] + [bias] * fit_bias
        total = len(indices) if self.history.rule.task.multiclass else len(self._names)
        total -= groups * (not fit_bias)
        cut = len(shown) < total and not (self.history.rule.dual and len(indices) == 2)
        return shown, [self.say("some_weights", n=len(shown), total=total)] * cut

    def _visit(
        self, row: int, sample: int, before: Floats, involved: list[int]
    ) -> tuple[str, str, list[str]]:
        """A visit's heading, the rule that it applied, and the numbers that went into it."""
        history, rule, say = self.history, self.history.rule, self.say
        x, y, n = rule.task.rows[sample], float(rule.task.targets[sample]), sample + 1
        with np.errstate(all="ignore"):
            scores = rule.score(before, x[None])
        right = rule.decide(scores)[0] == (y if rule.task.multiclass else y > 0)
        moved, score = history.updated[row], float(scores.flat[0])
        details = [f"x = {vector(x[:-1].tolist(), 2)}"]
        if rule.task.multiclass:
            true, rival = self._owners(involved)
            tied = scores[int(y), 0] == scores.max()
            heading = say("tied" if tied else "confused", n=n, true=true, rival=rival)
            if not moved or (right and not (tied and rule.mistake_driven)):
                heading = say(_JUDGEMENTS[bool(right), bool(moved)], n=n)
        elif rule.regression:
            heading = say("residual_of", n=n, residual=short(y - score))
        else:
            tied = score == 0 and history.fired[row]
            heading = say("on_the_line" if tied else _JUDGEMENTS[bool(right), bool(moved)], n=n)
        if not rule.task.multiclass:
            terms = rule.terms(score, y) or {"y": y, say("score"): score}
            details += [f"{name} = {short(value)}" for name, value in terms.items()]
        if history.own_loop or not moved:
            return heading, say("change"), details
        rate = short(history.rate[row], 3 if callable(rule.learning_rate) else 6)
        return heading, rule.rule_at(score, y).replace("{rate}", rate) or say("change"), details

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
        elif given is None or (not isinstance(given, str) and len(given) == len(names)):
            return list(map(str, names.values() if given is None else given))
        raise ValueError(f"class names {given!r} do not match the classes: {', '.join(names)}")


# By whether the sample was classified correctly, and whether the weights moved.
_JUDGEMENTS = {
    (False, True): "wrong_side",
    (False, False): "wrong_no_change",
    (True, True): "right_but_moves",
    (True, False): "right_side",
}


def _signed(label: Any, classes: list[Any]) -> str:
    name = class_name(label).replace("-", "−")
    return f"+{name}" if sorted(classes) == [-1, 1] and label == 1 else name


def labels_for(stories: Sequence[Story]) -> tuple[str, list[str]]:
    """A comparison's title, from what its runs share, and their labels, from what differs."""
    say, traits = stories[0].say, [story.traits for story in stories]
    differing = [key for key in traits[0] if len({run[key] for run in traits}) > 1]
    labels = [""] * len(stories)
    for key in differing:
        if len(set(labels)) < len(labels):
            labels = [", ".join(filter(None, (old, run[key]))) for old, run in zip(labels, traits)]
    if len(set(labels)) < len(labels):
        runs = (say("run", n=k) for k in range(1, len(labels) + 1))
        labels = [": ".join(filter(None, pair)) for pair in zip(runs, labels)]
    shared = [traits[0][key] for key in ("learner", "data") if key not in differing]
    title = say("title", **traits[0]) if len(shared) == 2 else "".join(shared)
    title = title or say("title_comparison", n=len(stories))
    return _capital(title), list(map(_capital, labels))


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
