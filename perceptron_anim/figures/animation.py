"""`animate`, and the FuncAnimation that it returns."""

import os
import shutil
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.animation import FuncAnimation
from matplotlib.artist import Artist

from ..basics import checks
from ..drawing.style import DRAWING, own_settings
from ..drawing.theme import Theme
from ..export.clip import Clip, Frame
from ..export.formats import kind_of
from ..export.saving import Saved
from ..export.staging import check_writable, staged
from ..panels.look import Look
from ..run.record import Run
from ..run.timeline import MOST_SLIDES, Pace, Shot, plan, stops
from .picture import Picture
from .scene import Scene, as_runs, tell


def animate(
    *runs: Any,
    panels: Sequence[Any] | None = None,
    size: tuple[int, int] | str = (960, 540),
    fps: float = 20,
    every: str = "update",
    tween: int | None = None,
    max_frames: int | None = 300,
    hold: float = 2.0,
    loop: bool = True,
    theme: str | Theme = "light",
    title: str | None = None,
    labels: Sequence[str] | None = None,
    axis_names: Sequence[str] | None = None,
    class_names: Sequence[str] | Mapping[Any, str] | None = None,
    captions: Mapping[str, str] | None = None,
    trail: str | None = None,
    online: bool = False,
    predict: Any = None,
) -> "Animation":
    """Animate one run, or compare up to six on one clock.

    Args:
        runs: Recorders or histories.
        panels: Names, or panels of your own. By default "boundary", "update" and "errors", or
            the nearest that suit the learner; a comparison shows fewer.
        size: Width and height in pixels, or "blog", "slide", "square" or "portrait".
        fps: Frames a second.
        every: A state for every "update", "sample" or "epoch".
        tween: Frames between two states. None picks a watchable pace; 0 gives one frame a state.
        max_frames: A longer run is thinned to this, early states densest. None lifts the cap.
        hold: Seconds on the last frame.
        loop: Play for ever, or once.
        theme: "light", "dark", "print" or a `Theme`.
        title: Replaces the generated title.
        labels: A name for each run of a comparison. By default, what differs between them.
        axis_names: Replace the data's own column names.
        class_names: A name for each class, negative first, or a mapping from labels to names.
        captions: Replacements for built-in phrases.
        trail: Earlier lines stay and fade, one for each "update" or "epoch".
        online: Samples appear only as they are first visited.
        predict: Points to mark with their predicted class as the model moves.
    """
    look = Look(
        panels,
        size,
        theme,
        title,
        labels,
        axis_names,
        class_names,
        captions,
        trail,
        online,
        predict,
    )
    pace = Pace(fps, every, tween, max_frames, hold)
    return Animation(as_runs(runs), look, pace, checks.flag("loop", loop))


class Animation(Picture, FuncAnimation):
    """A `FuncAnimation` that also saves fast. Make one with `animate`."""

    def __init__(self, runs: Sequence[Run], look: Look, pace: Pace, loop: bool) -> None:
        self.pace, self.loop = pace, loop
        self.shots = plan(runs, pace)
        scene = Scene(tell(runs, self.shots, look, pace.every), look)
        Picture.__init__(self, scene, scene.describe())
        self._pose = scene.poser(self.shots)
        self.draw_frame(0)
        self._wind_up()

    def _wind_up(self) -> None:
        """Join the figure's present canvas. matplotlib knows no pauses, so frames repeat."""
        FuncAnimation.__init__(
            self,
            self.figure,
            self.draw_frame,
            [k for k, shot in enumerate(self.shots) for _ in range(shot.ticks)],
            init_func=list,
            interval=1000 / self.pace.fps,
            repeat=self.loop,
            cache_frame_data=False,
        )

    def __del__(self) -> None:
        """Stay silent: matplotlib would warn that nothing was rendered after a fast save."""

    def __len__(self) -> int:
        """How many frames there are. A pause is one frame."""
        return len(self.shots)

    def draw_frame(self, k: int) -> list[Artist]:
        """Pose the figure as frame `k`, in any order."""
        with DRAWING:
            return self._pose(k)

    def clip(self) -> Clip:
        return self._clip_of(self.shots)

    def _clip_of(self, shots: Sequence[Shot]) -> Clip:
        return self.scene.clip(shots, self.description, self.pace.fps, self.loop)

    def save(  # type: ignore[override]
        self,
        filename: str | os.PathLike[str],
        writer: Any = None,
        *args: Any,
        max_bytes: int | str | None = None,
        target: str | None = None,
        steps: bool = False,
        progress: Callable[[Sequence[Frame]], Iterable[Frame]] = iter,
        **kwargs: Any,
    ) -> Saved:
        """Write a file, whole or not at all, in the format that its suffix names.

        Args:
            filename: Such as "run.gif", or "frames/f-%04d.png" for numbered frames.
            writer: Use matplotlib's own `save` with this writer and its other arguments.
            max_bytes: Make the file fit, as in 500_000 or "1MB", or write nothing.
            target: Fit the limits of "github", "x", "devto" or "zenn".
            steps: In a .pptx, a slide for each update in place of the movie.
            progress: Wraps each pass over the frames; `tqdm.tqdm` gives a progress bar.

        Returns:
            What was written: `path`, `bytes`, `size`, `frames`, `seconds` and `remarks`.
            With a `writer`, nothing, as in matplotlib.
        """
        if writer is not None:
            if max_bytes or target or steps:
                raise ValueError("max_bytes, target and steps do not work with a writer")
            return self._save_with(Path(filename), writer, *args, **kwargs)
        if args or kwargs:
            raise ValueError(
                f"{', '.join(kwargs) or 'that'} is for matplotlib's save and needs writer=; "
                "for the fast export, give fps and size to animate"
            )
        if steps and kind_of(Path(filename)) != ".pptx":
            raise ValueError(f"steps makes slides, so it needs a .pptx file, not {filename}")
        shots, remarks = self._slides() if steps else (self.shots, ())
        clip = replace(self._clip_of(shots), slide_per_stop=steps, progress=progress)
        saved = self._export(clip, filename, max_bytes=max_bytes, target=target)
        return replace(saved, remarks=(*saved.remarks, *remarks))

    def _slides(self) -> tuple[list[Shot], tuple[str, ...]]:
        """Every step, even where the animation leaves some out, unless they are too many."""
        runs, every = [story.run for story in self.scene.stories], self.pace.every
        total = max(len(stops(run, every)) for run in runs) - 1
        if total <= MOST_SLIDES:
            return plan(runs, Pace(every=every, max_frames=None)), ()
        return self.shots, (
            f"{total:,} steps are too many for a slide each; later ones are thinned",
        )

    def _save_with(self, path: Path, *args: Any, **kwargs: Any) -> Any:
        from imageio_ffmpeg import get_ffmpeg_exe

        ffmpeg = shutil.which(matplotlib.rcParams["animation.ffmpeg_path"]) or get_ffmpeg_exe()
        check_writable(path, path.parent)
        with own_settings({"animation.ffmpeg_path": ffmpeg}), staged(path.parent) as folder:
            FuncAnimation.save(self, folder / path.name, *args, **kwargs)

    def show(self) -> None:
        """Play in a window until it is closed."""
        from matplotlib import pyplot

        width, height = self.figure.get_size_inches()
        manager = pyplot.figure(self.figure).canvas.manager
        try:
            if manager is None or manager.canvas.required_interactive_framework is None:
                raise ValueError(
                    f"matplotlib's {pyplot.get_backend()} backend has no window; "
                    "save a file instead, or install Tk or Qt on a machine with a screen"
                )
            self._wind_up()
            pyplot.show(block=True)
        finally:
            pyplot.close(self.figure)
            self.figure.set_size_inches(width, height, forward=False)
