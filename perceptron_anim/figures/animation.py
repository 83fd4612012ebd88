"""`animate`, and the FuncAnimation that it returns."""

import os
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, cast

import matplotlib
from matplotlib.animation import FuncAnimation
from matplotlib.artist import Artist
from matplotlib.backend_bases import FigureCanvasBase

from ..basics import checks
from ..drawing.style import DRAWING
from ..drawing.theme import Theme
from ..export.clip import Clip, Frame
from ..export.saving import Saved
from ..export.staging import check_writable, staged
from ..narration.notation import Notation
from ..narration.story import tell
from ..panels.look import Look
from ..panels.panel import Panel
from ..run.history import as_runs
from ..run.pacing import Pace, plan, usual_clock, with_rise
from ..run.record import Run
from ..run.timeline import MOST_SLIDES, Shot, glanced, stops
from . import embedding
from .filming import film
from .picture import Picture, chosen
from .scene import Scene
from .tracing import Trace


def animate(
    *runs: Any,
    panels: Sequence[Any] | None = None,
    size: tuple[int, int] | str = (960, 540),
    fps: float = 20,
    every: str | None = None,
    tween: int | None = None,
    max_frames: int | None = 300,
    hold: float | None = None,
    duration: float | None = None,
    ask: bool = False,
    loop: bool = True,
    theme: str | Theme | None = None,
    title: str | None = None,
    labels: Sequence[str] | None = None,
    axis_names: Sequence[str] | None = None,
    class_names: Sequence[str] | Mapping[Any, str] | None = None,
    captions: Mapping[str, str] | None = None,
    trail: str | None = None,
    online: bool = False,
    predict: Any = None,
    xlim: Sequence[float | None] | None = None,
    ylim: Sequence[float | None] | None = None,
    mathtext: bool = False,
    ax: Any = None,
    notation: Notation | None = None,
    language: str = "en",
    text_scale: float = 1.0,
    hide: Sequence[str] = (),
    bare: bool = False,
    truth: Sequence[float] | None = None,
    image_shape: tuple[int, int] | None = None,
) -> "Animation":
    """Animate one run, or compare up to six on one clock.

    Args:
        runs: Recorders or histories.
        panels: Names, or panels of your own. By default "boundary", "update" and "errors", or
            the nearest that suit the learner; a comparison shows fewer.
        size: Width and height in pixels, or "blog", "slide", "square", "portrait" or "phone".
        fps: Frames a second.
        every: A state for every "update", "sample" or "epoch". By default each update, or each
            epoch where runs have batches of different sizes.
        tween: Frames between two states. None picks a watchable pace; 0 gives one frame a state.
        max_frames: A longer run is thinned to this, early states densest. None lifts the cap.
        hold: Seconds on the last frame: 2, or a quarter of a shorter `duration`.
        duration: The whole playing time in seconds, hold included.
        ask: Three stops an update: the sample as a question, its score, and the move.
        loop: Play for ever, or once.
        theme: "light", "dark", "print", "matplotlib" for the current style, or a `Theme`. The
            default is "light", or with `ax` "matplotlib".
        title: Replaces the generated title.
        labels: A name for each run of a comparison. By default, what differs between them.
        axis_names: Replace the data's own column names.
        class_names: A name for each class, negative first, or a mapping from labels to names.
        captions: Replacements for built-in phrases.
        trail: Earlier lines stay and fade, one for each "update" or "epoch".
        online: Samples appear only as they are first visited.
        predict: Points to mark with their predicted class as the model moves.
        xlim: The left and right ends of the boundary panel's view.
        ylim: Its bottom and top.
        mathtext: Typeset `$...$` in your text.
        ax: Draw in your own figure, with no header: one Axes for one panel, a list, or a mapping
            from panel names to Axes. For several runs, a list with one of those for each.
        notation: Your course's symbols, as a `Notation`.
        language: "en", or the model-translated "es", "ja" or "zh".
        text_scale: A factor on all text. What then has no room is left out.
        hide: Any of "title", "status", "legend", "progress", "ticks", "arrows", "ring" and "model".
        bare: The plane alone, edge to edge.
        truth: The target line to draw, as its weights and then its bias, in your units.
        image_shape: Rows and columns, if each sample is a picture.
    """
    given = locals()
    look = Look(**{field.name: given[field.name] for field in fields(Look)})
    found = as_runs(runs)
    pace = Pace(
        fps, usual_clock(found) if every is None else every, tween, max_frames, hold, duration, ask
    )
    return Animation(found, look, pace, checks.flag("loop", loop))


class Animation(Picture, FuncAnimation):
    """A `FuncAnimation` that also saves fast. Make one with `animate`."""

    def __init__(self, runs: Sequence[Run], look: Look, pace: Pace, loop: bool) -> None:
        self.pace, self.loop = pace, loop
        named = look.panels or (look.ax if isinstance(look.ax, Mapping) else ())
        rises = "space" in ([named] if isinstance(named, str | Panel | type) else named)
        planner = with_rise if rises and any(run.lifted for run in runs) else plan
        self.shots = list(glanced(planner(runs, pace, not look.hides("arrows")), pace.fps))
        if look.hides("model") and not look.online:  # nothing would move
            self.shots = [self.shots[-1]._replace(ticks=sum(shot.ticks for shot in self.shots))]
        scene = Scene(tell(runs, self.shots, look, pace.every), look)
        Picture.__init__(self, scene, scene.describe())
        self._pose = scene.poser(self.shots)
        self.draw_frame(0)
        self._wind_up()
        scene.cue.owner = self  # so that `plt.show()` plays it, even if it was given no name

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
            self._pose(k)
        return self.scene.moving

    def _clip_of(self, shots: Sequence[Shot], fps: float | None = None) -> Clip:
        pace = self.pace if fps is None else replace(self.pace, fps=fps)
        return film(self.scene, shots, self.description, pace.fps, self.loop)

    def save(  # type: ignore[override]
        self,
        filename: str | os.PathLike[str],
        writer: Any = None,
        fps: float | None = None,
        dpi: float | str | None = None,
        *args: Any,
        metadata: Mapping[str, str] | None = None,
        progress_callback: Callable[[int, int], object] | None = None,
        max_bytes: int | str | None = None,
        target: str | None = None,
        steps: bool = False,
        paused: bool = False,
        subtitles: bool = False,
        variants: Sequence[str] = (),
        worksheet: bool = False,
        progress: Callable[[Sequence[Frame]], Iterable[Frame]] = iter,
        **kwargs: Any,
    ) -> Saved:
        """Write a file, whole or not at all, in the format that its suffix names.

        Args:
            filename: Such as "run.gif", or "frames/f-%04d.png" for numbered frames.
            writer: Use matplotlib's own `save` with this writer and its other arguments.
            fps: Play the same frames at this rate, and so faster or slower.
            dpi: Pixels to an inch of the figure, which scales the whole picture.
            metadata: Such as "title", "artist", "copyright" and "comment", stored in the file.
            progress_callback: Called with each frame's number and the total.
            max_bytes: Make the file fit, as in 500_000 or "1MB", or write nothing.
            target: Fit the limits of "github", "x", "devto" or "zenn".
            steps: In a .pptx or .beamer.tex, a slide for each update in place of the movie.
            paused: In an .html, .pptx or .beamer.tex, wait to be started.
            subtitles: Beside an .mp4, write its narration as a .vtt file.
            variants: "dark", "phone" or both: sibling files, between which a snippet chooses.
            worksheet: In a step table, leave the answers blank.
            progress: Wraps each pass over the frames; `tqdm.tqdm` gives a progress bar.

        Returns:
            What was written: `path`, `bytes`, `size`, `frames`, `seconds` and `remarks`.
            With a `writer`, nothing, as in matplotlib.
        """
        if writer is not None:
            if max_bytes or target or steps or paused or subtitles or variants or worksheet:
                raise ValueError(
                    "max_bytes, target, steps, paused, subtitles, variants and worksheet"
                    " do not work with a writer"
                )
            return self._save_with(
                Path(filename),
                writer,
                fps,
                dpi,
                *args,
                metadata=metadata,
                progress_callback=progress_callback,
                **kwargs,
            )
        if args or kwargs:
            raise ValueError(
                f"{', '.join(kwargs) or 'that'} is for matplotlib's save and needs writer="
            )
        options = chosen(Path(filename), steps=steps, paused=paused, subtitles=subtitles)
        if worksheet:
            return Trace(self.scene.stories, self.scene.look).save(
                filename, worksheet=worksheet, max_bytes=max_bytes, target=target
            )
        shots, remarks = self._slides() if steps else (self.shots, ())

        def watched(frames: Sequence[Frame]) -> Iterator[Frame]:
            for k, frame in enumerate(progress(frames)):
                if progress_callback:
                    progress_callback(k, len(frames))
                yield frame

        clip = replace(self._clip_of(shots, fps), **options, progress=watched)
        saved = self._export(
            clip, filename, dpi, metadata, variants, max_bytes=max_bytes, target=target
        )
        return replace(saved, remarks=(*saved.remarks, *remarks))

    def _slides(self) -> tuple[Sequence[Shot], tuple[str, ...]]:
        """Every step, even where the animation leaves some out, unless they are too many."""
        runs, every = [story.run for story in self.scene.stories], self.pace.every
        total = max(len(stops(run, every)) for run in runs) - 1
        if total <= MOST_SLIDES:
            return plan(runs, Pace(every=every, max_frames=None, ask=self.pace.ask)), ()
        return self.shots, (
            f"{total:,} steps are too many for a slide each; later ones are thinned",
        )

    def _save_with(self, path: Path, *args: Any, **kwargs: Any) -> Any:
        from imageio_ffmpeg import get_ffmpeg_exe

        ffmpeg = shutil.which(matplotlib.rcParams["animation.ffmpeg_path"]) or get_ffmpeg_exe()
        check_writable(path, path.parent)
        with self.scene.settings({"animation.ffmpeg_path": ffmpeg}), staged(path.parent) as folder:
            FuncAnimation.save(self, folder / path.name, *args, **kwargs)

    def to_html5_video(self, embed_limit: float | None = None) -> str:
        """A `<video>` element that holds the MP4, made to fit `embed_limit` megabytes if given."""
        budget = {"max_bytes": int(embed_limit * 2**20 * 3 / 4)} if embed_limit else {}
        return embedding.video(self.clip(), self._encoded(self.clip(), ".mp4", **budget))

    def to_jshtml(
        self, fps: float | None = None, embed_frames: bool = True, default_mode: str | None = None
    ) -> str:
        """matplotlib's JavaScript player, with every frame embedded."""
        with self.scene.settings():
            mode = default_mode or ("loop" if self.loop else "once")
            return embedding.jshtml(self._clip_of(self.shots, fps), mode)

    def show(self) -> None:
        """Play in a window until it is closed."""
        from matplotlib import pyplot

        if self.stand_ins:
            self.stand_ins[-1](self)
            return
        figure, (width, height) = self.figure, self.figure.get_size_inches()
        loose = figure.canvas.manager is None
        if loose:  # matplotlib 3.10's pyplot adopts a figure only by making it
            pyplot.figure(FigureClass=cast(Any, lambda **_: figure))
        try:
            if figure.canvas.required_interactive_framework is None:
                raise ValueError(
                    f"matplotlib's {pyplot.get_backend()} backend has no window; "
                    "save a file instead, or install Tk or Qt on a machine with a screen"
                )
            if loose:
                self._wind_up()
            pyplot.show(block=True)
        finally:
            if loose:
                pyplot.close(figure)
                FigureCanvasBase(figure)  # 3.10 would leave it on the closed window
                figure.set_size_inches(width, height, forward=False)
