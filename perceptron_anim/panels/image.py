"""The weights as a picture, where each sample is one."""

from functools import lru_cache, partial

import numpy as np
from matplotlib.axes import Axes

from ..basics.arrays import Floats
from ..drawing.artists import Pen, Symbol
from ..drawing.layout import Box
from ..drawing.mosaic import Mosaic, ramp
from ..drawing.paths import polygons
from ..drawing.surface import SMALLEST
from ..drawing.theme import Theme, mix
from ..models.planes import Linear
from ..narration.arithmetic import arithmetic, stage
from ..run.record import Run
from ..run.timeline import Moment, whole_step
from .panel import BuiltIn, Entry
from .view import View

_CAPTION = 25


class Image(BuiltIn):
    """Old w + step = w, on one colour scale for the run. With more classes, each one's w."""

    name = "image"
    ideal, least = (560, 330), (290, 130)

    def unfit(self, run: Run) -> str | None:
        if not isinstance(run.model, Linear) or run.space.features:
            return "needs a linear model with a weight for each pixel"
        return (
            None if run.names.image_shape else "needs image_shape, the rows and columns of a sample"
        )

    def legend(self, view: View) -> list[Entry]:
        low, _, high = _colours(view.theme)
        return [
            (view.say(key), Symbol("s", 17, Pen(view.theme.muted, 0.8, colour)))
            for key, colour in (("above_zero", high), ("below_zero", low))
        ]

    def build(self, ax: Axes, view: View) -> None:
        self.view, run, theme, k = view, view.run, view.theme, view.scale
        ax.set_axis_off()
        self.shape = view.look.image_shape or run.names.image_shape
        room = view.place().inset(1, 30 * k * (not view.titled), 1)
        self.headline = view.heading()
        self.told = lru_cache(maxsize=2)(partial(arithmetic, view.story, most=2, blocks=1))
        rows = view.rows[: 3 if view.story.outcome == "diverged" else None]
        some = np.append(rows[:: len(rows) // 100 + 1], rows[-1]).tolist()
        self.peak = max(np.abs(run.state(row, working=True)[..., :-1]).max() for row in some) or 1
        self.ink = np.abs(run.task.rows[:: len(run.X) // 500 + 1, :-1]).max() or 1

        shape = self.shape[1] / self.shape[0]
        count = len(view.story.class_names) + 1 if run.task.multiclass else 3
        columns = range(1, count + 1) if run.task.multiclass else [3]
        gap = (12 if run.task.multiclass else 32) * k
        layouts = (_tiles(room, count, n, shape, gap, _CAPTION * k) for n in columns)
        self.boxes = max(layouts, key=lambda boxes: boxes[0].width)
        self.alone = _tiles(room, 1, 1, shape, gap, _CAPTION * k)[0]
        self.signed = ramp(*_colours(theme))
        self.plain = ramp(theme.accent, theme.background, theme.ink)
        self.tiles = [view.add(Mosaic(self.signed, view.units, view.clip)) for _ in self.boxes]
        edge = Pen(mix(theme.grid, theme.muted, 0.4), 1.2, crisp=True)
        self.frames = view.shape(edge, units=True)
        self.lit = view.shape(Pen(theme.accent, 3 * k, crisp=True), units=True)
        self.room = self.boxes[0].width + gap - 4 * k
        self.captions = [view.label(0, 0, SMALLEST, "", self.room, align=0.5) for _ in self.boxes]
        self.signs = [
            view.label(box.right + gap / 2, box.top + box.height / 2 + 8 * k, 24, theme.ink, gap)
            for box in self.boxes[:2]
        ]
        for sign in self.signs:
            sign.align = 0.5

    def _shade(self, w: Floats) -> Floats:
        """By the square root, so that one step can be seen beside the sum of many."""
        return np.sign(w[:-1]) * np.sqrt(np.abs(w[:-1]) / self.peak)

    def _show(self, at: int, values: Floats, ways: list[str], *, box: Box | None = None) -> None:
        view, tile, caption = self.view, self.tiles[at], self.captions[at]
        tile.values, tile.box = values.reshape(self.shape), (box := box or self.boxes[at])
        caption.at = box.left + box.width / 2, box.bottom + 19 * view.scale
        caption.text = view.fitting(ways, self.room)
        # The first and last captions may be wider than their tiles, but not than the axes.
        half = min(self.room, view.width(caption.text, SMALLEST)) / 2
        caption.at = min(max(caption.at[0], half), view.box.width - half), caption.at[1]

    def _show_sample(self, at: int, sample: int) -> None:
        self.tiles[at].colours = self.plain
        x = self.view.run.task.rows[sample - 1, :-1] / self.ink
        self._show(at, x, [self.view.story.naming.notation.inputs])

    @np.errstate(all="ignore")
    def draw(self, moment: Moment) -> None:
        view, run, theme = self.view, self.view.run, self.view.theme
        for tile, caption in zip(self.tiles, self.captions):
            tile.values, tile.colours = None, self.signed
            caption.text, caption.colour = "", theme.ink
        self.signs[0].text = self.signs[1].text = ""
        self.lit.path = None
        old, new = (run.state(row, working=True) for row in moment[:2])
        ways = [view.say("working_weights" if run.report else "weights")]
        if moment.before == moment.after:
            old = new = run.state(moment.after)
            ways = [view.say("weights")]
        elif "update" not in view.neighbours and not run.report:  # or that one tells the story
            ways.insert(0, self.told(whole_step(moment))[stage(moment)].heading)
        self.headline.text = view.fitting(ways, self.headline.room, bold=True)
        self.headline.colour = theme.ink if self.headline.text == ways[-1] else theme.accent
        (self._classes if run.task.multiclass else self._sum)(moment, old, new)
        self.frames.path = polygons([t.box.corners for t in self.tiles if t.values is not None])

    def _sum(self, moment: Moment, old: Floats, new: Floats) -> None:
        view, w = self.view, self.view.story.weights_symbol
        if moment.before == moment.after:
            self._show(2, self._shade(new), [w], box=self.alone)
            return
        self._show(0, self._shade(old), [view.say("old_weights"), w])
        if stage(moment) >= 2:
            ways = self.told(whole_step(moment))[-1].lines[1].label
            # The tile is the step with its sign, so a rule's leading plus is the one between tiles.
            self._show(1, self._shade(new - old), [way.removeprefix("+").strip() for way in ways])
            self.signs[0].text, self.captions[1].colour = "+", view.theme.accent
        elif sample := view.sample_at(moment):
            self._show_sample(1, sample)
        if moment.t > 0:
            self._show(2, self._shade(old + moment.t * (new - old)), [w])
            self.signs[1].text = "="

    def _classes(self, moment: Moment, old: Floats, new: Floats) -> None:
        view, naming, sample = self.view, self.view.story.naming, self.view.sample_at(moment)
        assert view.run.task.classes is not None
        if sample:
            self._show_sample(len(old), sample)
        rate, lit = naming.notation.rate * naming.shows_rate, []
        for k, name in enumerate(view.story.class_names):
            ways = [name, name.removeprefix(view.say("class", label="").strip()).strip() or name]
            if sample and stage(moment) >= 2 and (step := new[k] - old[k]).any():
                sign = "+" if step @ view.run.task.rows[sample - 1] > 0 else "−"
                if view.run.learner.rule.startswith("± {rate} · x"):
                    sign = f"{sign} {rate}{naming.notation.inputs}"
                ways = [f"{way}:  {sign}" for way in ways] + ways[1:]
                self.captions[k].colour = view.theme.accent
                lit.append(self.boxes[k].corners)
            self._show(k, self._shade(old[k] + moment.t * (new[k] - old[k])), ways)
        self.lit.path = polygons(lit)


def _colours(theme: Theme) -> tuple[str, str, str]:
    """Of the lowest weight, of 0 and of the highest. In greys, 0 must lie in the middle."""
    low, high = theme.classes[:2]
    if all(colour[1:3] == colour[3:5] == colour[5:] for colour in (low, high)):
        return theme.background, mix(theme.background, theme.ink, 0.42), theme.ink
    return low, theme.background, high


def _tiles(
    room: Box, count: int, columns: int, shape: float, gap: float, below: float
) -> list[Box]:
    """The largest boxes of a shape that fit in so many columns, each with room below it."""
    rows = -(-count // columns)
    width = max(1, min((room.width + gap) / columns - gap, (room.height / rows - below) * shape))
    across, down = width + gap, width / shape + below
    left = room.left + (room.width + gap - columns * across) / 2
    top = room.top + (room.height - rows * down) / 2
    return [
        Box(left + k % columns * across, top + k // columns * down, width, width / shape)
        for k in range(count)
    ]
