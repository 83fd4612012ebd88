"""Linear models: the score is w · x + b."""

import numpy as np

from ..basics.arrays import Floats
from ..basics.rounding import RESIDUE, levelled, total
from ..data.labels import class_name
from .model import Model, Scorer

_HUGE = 1e150


class Linear(Model):
    """Its scorer also takes a stack of states, and gives a row of scores for each."""

    def scorer(self, rows: Floats, exact: bool = True) -> Scorer:
        columns, one_state = np.ascontiguousarray(rows.T), (-2, -1) if self.task.multiclass else -1
        reach = RESIDUE * np.nan_to_num(np.fmax.reduce(np.abs(columns), axis=1, initial=0))

        def scores(w: Floats) -> Floats:
            size = np.abs(w)
            if not exact and size.max() > _HUGE:  # keep the sign of a runaway score
                w = np.where(size.max(one_state, keepdims=True) > _HUGE, w / 2.0**530, w)
                size = np.abs(w)
            return self._with_ties(w @ columns, (size @ reach).max(), w, rows)

        bar = self.threshold * np.eye(len(columns))[-1] if self.threshold else None
        return scores if bar is None else lambda w: scores(w - bar)

    def _with_ties(self, scores: Floats, doubt: float, w: Floats, rows: Floats) -> Floats:
        """Add again, with care, the few scores that rounding may have decided."""
        if (near := np.abs(scores) < doubt).any():
            *state, row = at = np.nonzero(near)
            scores[at] = total(w[*state] * rows[row])
        return scores

    def names(self) -> list[str]:
        return [*(f"w{j}" for j in range(1, self.task.rows.shape[1])), "b"]


class PerClass(Linear):
    """A row of weights for each class. The highest score wins, and the earlier class on a tie."""

    def _with_ties(self, scores: Floats, doubt: float, w: Floats, rows: Floats) -> Floats:
        best = scores.max(axis=-2, keepdims=True)
        if (near := ((scores < best) & (scores > best - 2 * doubt)).any(axis=-2)).any():
            *state, row = at = np.nonzero(near)
            scores.swapaxes(-1, -2)[at] = levelled(w[*state] * rows[row, None])
        return scores

    def names(self) -> list[str]:
        assert self.task.classes is not None
        names = super().names()
        return [f"{name}[{class_name(label)}]" for label in self.task.classes for name in names]
