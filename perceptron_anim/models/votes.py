"""The vote of all the weights so far, each with as many votes as the visits that it lasted."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ..basics.arrays import Floats, Ints, blocks
from .model import Model, Scorer

if TYPE_CHECKING:
    from ..run.record import Run


@dataclass(frozen=True, eq=False, kw_only=True)
class Votes(Model):
    """A state is a row of the working run."""

    working: "Run"

    @property
    def stepped(self) -> bool:
        return True

    def scorer(self, rows: Floats, exact: bool = True) -> Scorer:
        """Carries its count from one state to the next. Whole votes subtract exactly."""
        run, score = self.working, self.working.model.scorer(rows, False)
        classes = np.arange(len(self.task.classes))[:, None]  # type: ignore[arg-type]

        def cast(updates: Ints, votes: Ints) -> Floats:
            scores = score(run.log.take(updates))
            sides = (
                run.model.decide(scores)[:, None] == classes
                if self.task.multiclass
                else np.sign(scores)
            )
            return np.tensordot(votes.astype(float), sides, 1)

        counted, tally = 0, cast(np.zeros(1, int), np.zeros(1, int))

        def scores(w: Floats) -> Floats:
            nonlocal counted, tally
            row, latest = int(w[0]), run.updates[int(w[0]), None]
            for updates in blocks(np.arange(*sorted((counted, latest[0]))), len(rows) // 8):
                lasted = run.row_of(updates + 1) - run.row_of(updates).clip(1)
                tally = tally + np.sign(latest[0] - counted) * cast(updates, lasted)
            counted = int(latest[0])
            # Before any visit, the start has the one vote.
            votes = tally + cast(latest, (row + 1 - run.row_of(latest).clip(1)).clip(1))
            return votes if exact else votes / max(1, row)

        return scores

    def names(self) -> list[str]:
        return ["row"]

    def telling(self, w: Floats, sample: int | None = None) -> list[int]:
        return []
