"""What the command says when it is done."""

from collections.abc import Sequence
from typing import Any, TextIO

import numpy as np

from ..data.labels import class_name
from ..export.saving import Saved
from ..export.targets import format_bytes
from ..narration.story import Story
from ..run.record import Run
from ..run.verdict import remedy
from .runs import Trained


def say(lines: Sequence[str], stream: TextIO) -> None:
    """Print lines on a terminal that may not know their characters."""
    for line in lines:
        encoding = stream.encoding or "utf-8"
        print(line.encode(encoding, "replace").decode(encoding), file=stream, flush=True)


def of_runs(runs: Sequence[Trained], stories: Sequence[Story], points: Any) -> list[str]:
    """Each run's data, settings and verdict."""
    lines = []
    for made, story in zip(runs, stories):
        run = story.run
        data = f"{made.source}: {len(run.X):,} sample{'s' * (len(run.X) > 1)}"
        if run.held_out:
            data += f", {len(run.held_out[0]):,} more held out"
        if run.task.classes is not None and len(run.task.classes) == 2:
            data += f", positive class {class_name(run.task.classes[1])}"
        settings = ", ".join(_setting(name, value) for name, value in made.settings.items())
        ones = (
            ""
            if run.names.ones is None
            else f"Feature {run.names.ones + 1} is all ones, so it is taken as the bias input."
        )
        details = [made.note, ones, settings, f"{story.ending}.", *_tests(run, points)]
        details += [_hint(story), *_order_and_pocket(made, story)]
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
    notes = [*saved.remarks, *[f"its subtitles are in {saved.subtitles}"] * bool(saved.subtitles)]
    lines = [f"Wrote {saved.path} ({', '.join(facts)})", *(f"  {line}" for line in notes)]
    return lines + [line for other in saved.variants.values() for line in of_file(other)]


def _setting(name: str, value: Any) -> str:
    name = name.replace("_", " ")
    if isinstance(value, bool):
        return f"{name} {'on' if value else 'off'}"
    if name == "order" and not isinstance(value, str):
        return f"{len(value):,} visits in the order given"
    return f"{name} {'zeros' if value is None else value}"


def _tests(run: Run, points: Any) -> list[str]:
    """How the final model does on points that it did not train on."""
    lines = []
    if run.held_out and run.task.classes is not None:
        wrong, count = run.errors_at([-1], held_out=True)[0], len(run.held_out[0])
        lines.append(f"Held out: {wrong:,} of {count:,} misclassified.")
    elif run.held_out:
        lines.append(f"Held out: loss {run.loss_at([-1], held_out=True)[0]:.3g}.")
    if points is not None:
        for point, answer in zip(points, run.predict(points)):
            lines.append(f"Predicts {class_name(answer)} at ({', '.join(map(class_name, point))}).")
    return lines


def _hint(story: Story) -> str:
    cures = {
        "scale": "The features' scales or offsets may be what holds it back: try --standardize.",
        "rate": "Try a smaller --learning-rate.",
    }
    return cures.get(remedy(story.run, story.outcome.removeprefix("working_")), "")


def _order_and_pocket(made: Trained, story: Story) -> list[str]:
    """Why the last weights may be poor ones, when they still make mistakes."""
    run, settings = story.run, made.settings
    if run.task.classes is None or story.outcome == "diverged" or not run.errors_at([-1])[0]:
        return []
    lines, targets = [], run.task.targets
    blocks = np.count_nonzero(np.diff(targets)) + 1
    # A handful of rows may be in blocks by chance.
    in_blocks = len(targets) >= 8 and 1 < blocks == len(np.unique(targets))
    if in_blocks and not settings.get("shuffle") and not settings.keys() & {"order", "replay"}:
        lines.append("The rows are sorted by class, so each epoch ends on one: try --shuffle.")
    if settings.get("learner") == "perceptron" and story.outcome == "not_converged":
        lines.append("If the classes cannot be separated, --learner pocket keeps the best weights.")
    return lines
