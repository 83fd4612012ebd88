"""What the command says when it is done."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TextIO

import numpy as np

from ..data.labels import class_name
from ..export.saving import Saved
from ..export.targets import format_bytes
from ..run.history import History
from .runs import Run

if TYPE_CHECKING:
    from ..figures.scene import Scene


def say(lines: Sequence[str], stream: TextIO) -> None:
    """Print lines on a terminal that may not know their characters."""
    for line in lines:
        encoding = stream.encoding or "utf-8"
        print(line.encode(encoding, "replace").decode(encoding), file=stream, flush=True)


def of_runs(runs: Sequence[Run], scene: "Scene") -> list[str]:
    """Each run's data, settings and verdict."""
    lines = []
    for run, story in zip(runs, scene.stories):
        history = story.history
        data = f"{run.source}: {len(history.X):,} sample{'s' * (len(history.X) > 1)}"
        if history.held_out:
            data += f", {len(history.held_out[0]):,} more held out"
        if history.classes is not None and len(history.classes) == 2:
            data += f", positive class {class_name(history.classes[1])}"
        settings = ", ".join(_setting(name, value) for name, value in run.settings.items())
        details = [run.note, settings, f"{story.ending}.", *_tests(history, scene), _hint(history)]
        lines += [data, *(f"  {line}" for line in details if line)]
    return lines


def of_file(saved: Saved) -> list[str]:
    """A file's name, size and duration, and anything that it gave up."""
    facts = [format_bytes(saved.bytes)]
    if saved.frames:
        facts.append("{}x{}".format(*saved.size))
    if saved.frames > 1:
        facts.append(f"{saved.frames:,} {'frames' if saved.seconds else 'slides'}")
    if saved.seconds:
        facts.append(f"{saved.seconds:.1f} s")
    return [f"Wrote {saved.path} ({', '.join(facts)})", *(f"  {line}" for line in saved.remarks)]


def _setting(name: str, value: Any) -> str:
    name = name.replace("_", " ")
    if isinstance(value, bool):
        return f"{name} {'on' if value else 'off'}"
    if name == "order":
        return f"{len(value):,} visits in the order given"
    return f"{name} {'zeros' if value is None else value}"


def _tests(history: History, scene: "Scene") -> list[str]:
    """How the final model does on points that it did not train on."""
    lines = []
    if history.held_out and history.classes is not None:
        wrong, count = history.errors_at([-1], held_out=True)[0], len(history.held_out[0])
        lines.append(f"Held out: {wrong:,} of {count:,} misclassified.")
    elif history.held_out:
        lines.append(f"Held out: loss {history.loss_at([-1], held_out=True)[0]:.3g}.")
    if (points := scene.look.predict) is not None:
        for point, answer in zip(points, history.predict(points)):
            lines.append(f"Predicts {class_name(answer)} at ({', '.join(map(class_name, point))}).")
    return lines


def _hint(history: History) -> str:
    """Point to the likely cure when the features' scales have stalled training."""
    spread = history.X.std(axis=0)
    spread, mean = spread[spread > 0], history.X.mean(axis=0)[spread > 0]
    awkward = len(spread) and (
        spread.max() > 5 * min(spread.min(), 2)
        or spread.min() < 0.03
        or (np.abs(mean) > 3 * spread).any()
    )
    solved = history.converged or (history.classes is not None and not history.errors_at([-1])[0])
    if awkward and history.space.mean is None and (history.diverged or not solved):
        return "The features' scales or offsets may be what holds it back: try --standardize."
    return "Try a smaller --learning-rate." if history.diverged else ""
