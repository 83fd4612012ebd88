"""Updates in each epoch."""

import numpy as np
from matplotlib.axes import Axes

from ..drawing.artists import Pen
from ..drawing.theme import mix
from ..run.record import Run
from ..run.timeline import Moment
from .bars import Bars
from .panel import BuiltIn
from .view import View

_MOST = 400  # bars; of more, each column shows its tallest, which is all that the eye would see


class Epochs(BuiltIn):
    """The bar of the present epoch grows with each update."""

    name = "epochs"
    ideal, least = (330, 190), (200, 100)

    def unfit(self, run: Run) -> str | None:
        return (
            "needs a run that counts its epochs" if len(run) > 1 and not run.epoch.any() else None
        )

    def build(self, ax: Axes, view: View) -> None:
        self.view, run, theme, say = view, view.run, view.theme, view.say
        self.counts = np.bincount(run.epoch, run.updated)[1:].astype(float)
        longest = max(int(peer.run.epoch.max()) for peer in view.peers)
        heading = view.fitting([say("epochs"), say("brief_epochs")], view.place().width, bold=True)
        self.bars = Bars(view, heading, say("epoch"), self.counts, longest)
        self.past = view.shape(Pen(fill=mix(theme.background, theme.muted, 0.75)))
        self.present = view.shape(Pen(fill=theme.accent))

    def draw(self, moment: Moment) -> None:
        run = self.view.run
        epoch = int(run.epoch[moment.after])  # as the status line has it
        counts = self.counts[:epoch]
        counts = (run.updates[moment.row] - counts.cumsum() + counts).clip(0, counts)
        done = len(counts) - (not moment.final and epoch > 0)
        places = np.arange(0, done, len(self.counts) // _MOST + 1)
        heights = np.maximum.reduceat(counts[:done], places) if done else counts[:0]
        self.past.path = self.bars.path(places, heights)
        self.present.path = self.bars.path(np.arange(done, epoch), counts[done:])
        self.bars.label(counts, counts)
