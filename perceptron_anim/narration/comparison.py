"""Naming the runs of a comparison."""

from collections.abc import Sequence

from .story import Story


def title_and_labels(
    stories: Sequence[Story], title: str | None, labels: Sequence[str] | None
) -> tuple[str, list[str]]:
    """A picture's title and a label for each run: the user's, or else the usual ones."""
    usual = _compared(stories) if len(stories) > 1 else (stories[0].title, [""])
    if labels is not None and len(labels) != len(stories):
        raise ValueError(f"give one label for each of {len(stories)} runs, not {len(labels)}")
    return usual[0] if title is None else title, list(labels or usual[1])


def _compared(stories: Sequence[Story]) -> tuple[str, list[str]]:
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
