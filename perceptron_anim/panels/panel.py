"""The panel protocol."""

from collections.abc import Iterable, Sequence
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes

from ..drawing.artists import Pen, Symbol
from ..run.history import History, run_of
from ..run.record import Run
from ..run.timeline import Moment
from .view import View

type Entry = tuple[str, Symbol | Pen]


class Panel:
    """One view of a run. Build the artists once; then `draw` only sets their data."""

    name: str = ""
    """The key in `animation.axes`. By default the class's name in lower case."""
    heading: str = ""
    """Printed above the axes."""
    ideal: tuple[float, float] = (330, 190)
    """The size, in pixels of a 960×540 frame, below which its text must shrink."""
    projection: str | None = None
    """Set it to "3d" for matplotlib's 3-D axes."""

    def objection(self, history: History) -> str | None:
        """Why this panel cannot show the run, as in "needs two features"; None if it can."""
        return None

    def legend(self, view: View) -> Sequence[tuple[str, Any]]:
        """Its entries in the frame's legend, each a name and the colour of a line."""
        return []

    def build(self, ax: Axes, view: View) -> Iterable[Artist] | None:
        """Draw what stands still, fix the limits, and return the artists that `draw` changes.

        If it returns nothing, the whole axes is redrawn for each frame, which is slower.
        """
        raise NotImplementedError

    def draw(self, moment: Moment) -> None:
        """Show a moment. The result must not depend on which moments came before."""
        raise NotImplementedError


class BuiltIn(Panel):
    """The package's own. It draws through its view, and is built again if the axes change."""

    least: tuple[float, float] = (0, 0)  # from `ideal` down to this, it leaves things out
    leads = False  # it shows the samples, and so would have a side of the frame to itself

    def objection(self, history: History) -> str | None:
        return self.unfit(run_of(history))

    def unfit(self, run: Run) -> str | None:
        """`objection`, with the run behind the history."""
        return None


def lacks_two_classes(run: Run) -> str | None:
    """The objection of any panel that draws one plane or line between the classes."""
    return "needs two classes" if run.model.regression or run.task.multiclass else None


def is_solid(panel: Panel) -> bool:
    """Whether it asks for 3-D axes. A user's panel may keep something else under that name."""
    return isinstance(panel.projection, str) and panel.projection == "3d"


def least_size(panel: Panel) -> tuple[float, float]:
    """The size below which a panel's text must shrink."""
    return panel.least if isinstance(panel, BuiltIn) else panel.ideal
