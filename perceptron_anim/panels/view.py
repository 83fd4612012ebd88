"""What a panel is given: its run, its axes, and tools to draw there."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes

from ..basics.arrays import Floats, Ints
from ..drawing.artists import Label
from ..drawing.layout import Box
from ..drawing.surface import SMALLEST, Sheet, Surface
from ..drawing.theme import Theme
from ..narration.story import Story
from ..run.history import History
from ..run.timeline import Moment
from .look import Look


class View(Surface):
    """A panel's surroundings."""

    history: History
    """The run."""
    theme: Theme
    """The theme, with a colour and a marker for each class."""
    rows: Ints
    """In order, every row of `history` that a moment will name, and a spread of the rest."""

    def __init__(
        self,
        sheet: Sheet,
        ax: Axes,
        story: Story,
        peers: Sequence[Story],
        look: Look,
        neighbours: Sequence[str],
    ) -> None:
        super().__init__(sheet, ax)
        self.ax, self.story, self.look = ax, story, look
        self.peers = peers  # every run in the frame, this one too
        self.neighbours = neighbours  # the names of all this run's panels
        self.history, self.run, self.rows = story.history, story.run, story.rows
        self.say = story.say
        self.slot: Box | None = None  # its part of the figure, unless the user places the axes
        self.limits: dict[str, Any] = {}  # of "x" and "y", where the user has chosen them
        self.names = {"x": "", "y": ""}  # the axis labels that are ours to change
        self.box = self.outer = Box(0, 0, 1, 1)

    def place(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> Box:
        """Leave these margins round the axes, which is then `box`. `outer` takes them in."""
        zoom, frame = self.sheet.zoom, self.sheet.box
        if self.slot is None:
            self.box = Box(
                0, 0, *(100 * float(side) / self.sheet.figure.dpi for side in self.ax.bbox.size)
            )
            self.outer = self.box.inset(top=-top)
            return self.box
        inner = self.slot.inset(left, top, right, bottom)
        x, y, width, height = (round(length * zoom) / zoom for length in inner)  # whole pixels
        self.box = box = Box(0, 0, max(width, 1 / zoom), max(height, 1 / zoom))
        self.outer = self.slot._replace(left=self.slot.left - x, top=self.slot.top - y)
        corner = x / frame.width, 1 - (y + box.height) / frame.height
        self.ax.set_position((*corner, box.width / frame.width, box.height / frame.height))
        return box

    def heading(self, text: str | None = None, room: float | None = None) -> Label:
        """The panel's heading, which moves unless it is given its text. A user's title wins."""
        fixed = {} if text is None else {"text": text}
        x, y, room = self.outer.left, self.outer.top + 17 * self.scale, room or self.outer.width
        label = self.label(x, y, 18, self.theme.ink, room, bold=True, **fixed)
        label.set_visible(y > 0 or not self.titled)
        return label

    def fitting(self, ways: Sequence[str], room: float, *, bold: bool = False) -> str:
        """The first text that fits in so much room, or else the last."""
        return next((w for w in ways[:-1] if self.width(w, SMALLEST, bold) <= room), ways[-1])

    def in_units(self, points: Floats) -> Floats:
        """From the axes' data coordinates."""
        return self.units.inverted().transform(self.data.transform(points))

    def state_at(self, moment: Moment) -> Floats:
        """The state in mid-sweep, for a model whose states are its weights."""
        if moment.t in (0, 1):
            return self.run.state(moment.row)
        before, after = (self.run.state(row) for row in moment[:2])
        return (1 - moment.t) * before + moment.t * after

    def sample_at(self, moment: Moment) -> int:
        """The number, from 1, of the sample in the spotlight; 0 if there is none."""
        return int(self.run.sample[moment.visit or 0]) + 1

    @property
    def titled(self) -> bool:
        """Whether the user has given the axes a title."""
        return any(self.ax.get_title(side) for side in ("left", "center", "right"))
