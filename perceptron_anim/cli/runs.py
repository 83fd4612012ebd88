"""From sources and flags to trained recorders."""

from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from .. import datasets
from ..basics import checks, limits
from ..data.split import choose_classes
from ..demos import DEMOS, Demo, demo
from ..learners import learner_class, make_learner, settings_of
from ..learners.learner import Learner
from ..panels import make_panels, pictured
from ..schedules import DECAYS
from ..training.journal import most_visits
from ..training.recorder import TrainingRecorder
from .flags import Flags, given, group, spelt

_NO_DEMO = Demo("", "")


class Trained(NamedTuple):
    """A trained recorder, and what the summary needs to say how it was made."""

    source: str
    note: str
    demo: Demo
    settings: Flags
    recorder: TrainingRecorder


def train(flags: Flags) -> list[Trained]:
    """A run for each source, learner and learning rate."""
    demos = {source: _demo_for(source) for source in flags["sources"]}
    _refuse_unused(flags, [demo for demo in demos.values() if demo is not _NO_DEMO], len(demos))
    plans = [
        (source, name, rate, batch)
        for source in flags["sources"]
        for name, rate, batch in product(
            flags.get("learner", [demos[source].learner]),
            flags.get("learning_rate", [None]),
            flags.get("batch", [None]),
        )
    ]
    limits.enforce(len(plans), limits.RUNS, "runs")
    shared = _learner_flags(flags, [name for _, name, *_ in plans])
    for source, name, *_ in plans:
        # Its short numbers go with its own rule; others are tuned to the classic data.
        own = demos[source]
        if (
            own.by_hand
            and own.settings
            and not own.tuned_for(name, **given(flags, "features")).settings
        ):
            demos[source] = own._replace(by_hand=None)
    loaded: dict[tuple[str, bool], Any] = {}
    runs = []
    for source, name, rate, batch in plans:
        tuned = demos[source].tuned_for(name, **given(flags, "features", "fit_bias"))
        if "classes" in flags:
            tuned = tuned._replace(settings={})  # its start is for two classes
        settings = {**tuned.settings, **given(shared, *settings_of(name))}
        settings |= {} if rate is None else {"learning_rate": rate}
        learner = _learner(name, settings, flags)
        recorder = TrainingRecorder(
            learner, **{**tuned.space, **given(flags, "features", "standardize")}
        )
        key = source, learner.regression
        if key not in loaded:  # standard input can be read only once
            loaded[key] = _load(source, demos[source], flags, learner.regression)
        X, y, held_out = loaded[key]
        epochs = min(tuned.fit.get("epochs", 100), _affordable_epochs(learner, len(X)))
        fit = {**tuned.fit, "epochs": epochs}
        if "order" in flags:
            fit = (
                {"epochs": min(epochs, limits.COMPARISONS // 10 // len(X) ** 2 + 1)}
                if isinstance(flags["order"], str)
                else {}
            )
        fit |= given(flags, "epochs", "shuffle", "order", "seed")
        fit |= {} if batch is None else {"batch": batch}
        if "replay" in flags:
            recorder.start(X, y, **given(flags, "threshold"))
            recorder.replay(flags["replay"], flags.get("replay_bias", "last"))
            runs.append(Trained(source, X.note, tuned, {"replay": flags["replay"]}, recorder))
            continue
        if "panels" in flags:  # now, not after a long run
            history = pictured(recorder.start(X, y).history, flags.get("image_shape"))
            make_panels(flags["panels"], history)
        recorder.fit(X, y, **fit, held_out=held_out)
        shown = {"learner": name, "learning_rate": make_learner(name).learning_rate, **settings}
        shown |= given(dict(tuned.space), "standardize")
        shown |= given(flags, "decay", "half_life", "features", "standardize") | fit
        runs.append(Trained(source, X.note, tuned, shown, recorder))
    return runs


def _demo_for(source: str) -> Demo:
    """A bare word is a demo, unless only a file has that name."""
    path = Path(source)
    is_file = source == "-" or path.suffix or path.name != source or path.exists()
    return _NO_DEMO if is_file and source.lower() not in DEMOS else demo(source)


def _refuse_unused(flags: Flags, demos: list[Demo], sources: int) -> None:
    for name in group(flags, "demo data"):
        if not any(demo.takes(name.removeprefix("data_")) for demo in demos):
            raise ValueError(f"{spelt(name)} does not apply to {', '.join(flags['sources'])}")
    if len(demos) == sources and not isinstance(flags.get("held_out"), str):
        for name in sorted(group(flags, "your own data").keys() - {"keep"}):
            raise ValueError(f"{spelt(name)} is for a data file, not a demo")
    if "half_life" in flags and "decay" not in flags:
        raise ValueError("--half-life needs --decay")
    training = "learning_rate", "decay", "start", "epochs", "shuffle", "order", "batch", "held_out"
    for name in (
        given(flags, *training) if "replay" in flags else given(flags, "replay_bias", "threshold")
    ):
        raise ValueError(
            f"{spelt(name)} {'does not go with' if 'replay' in flags else 'needs'} --replay"
        )
    if isinstance(flags.get("order"), list) and "epochs" in flags:
        raise ValueError("give either --order or --epochs, not both")


def _learner_flags(flags: Flags, names: list[str]) -> Flags:
    """In a comparison a setting goes to the learners that have it, but one of them must."""
    shared = group(flags, "learner")
    for name in ("learner", "learning_rate", "decay", "half_life"):
        shared.pop(name, None)
    known = {setting for name in names for setting in settings_of(name)}
    make_learner(names[0], **{name: shared[name] for name in shared if name not in known})
    return shared


def _learner(name: str, settings: Flags, flags: Flags) -> Learner:
    if "decay" not in flags:
        return make_learner(name, **settings)
    decay = DECAYS[checks.choice("decay", flags["decay"], DECAYS)]
    rate = settings.get("learning_rate", learner_class(name).learning_rate)
    schedule = decay(rate, **given(flags, "half_life"))
    return make_learner(name, **{**settings, "learning_rate": schedule})


def _load(source: str, demo: Demo, flags: Flags, regression: bool) -> tuple[Any, Any, Any]:
    table: Flags = group(flags, "your own data") | given(flags, "positive")
    table["regression"] = regression
    if demo is _NO_DEMO:
        X, y = datasets.load(source, **table)
    else:
        changes = given(flags, "seed") | group(flags, "demo data")
        changes = {name.removeprefix("data_"): value for name, value in changes.items()}
        changes |= {"keep": None} if "keep" in flags else {}  # the user's choice is from them all
        X, y = demo.load(**{name: value for name, value in changes.items() if demo.takes(name)})
        if picks := given(flags, "keep", "positive"):
            if regression:
                raise ValueError(f"{spelt(min(picks))} names a class, but a regression has none")
            X, y = choose_classes(X, y, **picks)
    held_out = flags.get("held_out")
    if isinstance(held_out, str):
        try:
            held_out = _load_like(held_out, X, y, table)
        except ValueError as error:
            raise ValueError(f"in the held-out file {held_out}: {error}") from None
    return X, y, held_out


def _load_like(file: str, X: Any, y: Any, table: Flags) -> Any:
    """The training data's columns: by name wherever they stand, or in order with no header."""
    table = table | {"classes": () if table["regression"] else sorted(set(y.tolist()))}
    if not (X.file and X.names):
        return datasets.load(file, **table)
    try:
        return datasets.load(file, **table | {"columns": X.names, "label": y.names[0]})
    except ValueError:
        with suppress(ValueError):
            bare = datasets.load(file, **given(table, *table.keys() - {"columns", "label"}))
            if not bare[0].names:
                return bare
        raise


def _affordable_epochs(learner: Learner, samples: int) -> int:
    """As many as take a few seconds, so that a default run on large data stays quick."""
    visits = 2_000_000 if learner.mistake_driven else 300_000
    return max(1, min(visits, most_visits(learner, samples) // 10) // samples)
