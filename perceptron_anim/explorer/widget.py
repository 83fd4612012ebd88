"""`explore`: sliders for a notebook."""

import io
import os
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..basics import checks
from ..demos import demo
from ..export.formats.images import image
from ..export.preview import Bundle, of_png
from ..figures.animation import animate
from ..learners import LEARNERS, learner_class, make_learner, settings_of
from ..training.recorder import TrainingRecorder

if TYPE_CHECKING:
    from ..datasets import Dataset

DATASETS = ("linear", "blobs", "xor", "circles", "moons")
_MOST_STEPS = 2000
_SAVE = "Save as GIF"


def explore(
    *given: Any, dataset: str = "linear", learner: str = "perceptron", **look: Any
) -> "Explorer":
    """Controls for a notebook, over a picture that follows them.

    Args:
        given: Your own `X, y` or a dataset's name, and then perhaps a learner's.
        dataset: "linear", "blobs", "xor", "circles" or "moons".
        learner: The one to start with.
        look: Keywords of `animate`.
    """
    own = bool(given) and not isinstance(given[0], str)
    data, rest = (given[:2], given[2:]) if own else (given[0] if given else dataset, given[1:])
    if len(rest) > 1 or (own and (len(data) < 2 or isinstance(data[1], str))):
        raise ValueError('explore takes X and y, or a dataset such as "moons", and then a learner')
    if not own:
        checks.choice("dataset", data, DATASETS)
    return Explorer(data, rest[0] if rest else learner, look)


class Explorer:
    """Ends a cell as a widget. `controls` holds each ipywidget by name."""

    def __init__(self, data: str | tuple[Any, ...], learner: str, look: dict[str, Any]) -> None:
        try:
            import ipywidgets as w
        except ModuleNotFoundError as error:
            raise ValueError(
                "explore needs the 'notebook' extra: run `pip install ipywidgets`,"
                ' or `pip install ".[notebook]"` in a clone'
            ) from error
        self._look, self._busy = look, False
        self._own = None if isinstance(data, str) else data
        self._views: list[Any] = []  # the outputs that show the picture
        regression = self._own is not None and learner_class(learner).regression
        learners = [name for name in LEARNERS if learner_class(name).regression == regression]
        checks.choice("learner", learner, learners)
        slow = {"continuous_update": False}
        self.controls = {
            "dataset": w.Dropdown(options=DATASETS, description="Dataset"),
            "learner": w.Dropdown(options=learners, value=learner, description="Learner"),
            "learning_rate": w.FloatLogSlider(min=-3, max=1, description="Rate", **slow),
            "fit_bias": w.Checkbox(value=True, description="Bias"),
            "epochs": w.IntSlider(5, min=1, max=50, description="Epochs", **slow),
            "samples": w.IntSlider(100, min=4, max=400, step=2, description="Samples", **slow),
            "step": w.IntSlider(layout={"width": "100%", "max_width": "960px"}),
            "save": w.Button(description=_SAVE),
        }
        if self._own:
            del self.controls["dataset"], self.controls["samples"]
        else:
            self.controls["dataset"].value = data
        self.image = w.Image(format="png", layout={"max_width": "100%", "object_fit": "contain"})
        self.message = w.Label()
        *settings, step, save = self.controls.values()
        rows = [
            w.Box(settings, layout={"flex_flow": "row wrap", "max_width": "960px"}),
            w.HBox([save, self.message]),
            step,
        ]
        self._panel, self.widget = w.VBox(rows), w.VBox([*rows, w.Box([self.image])])
        self._retrain("learner")
        for name in list(self.controls)[: len(settings)]:
            self.controls[name].observe(lambda _, name=name: self._retrain(name), "value")
        step.observe(self._redraw, "value")
        save.on_click(lambda _: self.save())

    def _ipython_display_(self) -> None:
        """The picture is an output of its own, which an exported notebook keeps."""
        from IPython.display import display

        # With no text of its own, the panel leaves nothing behind where widgets cannot be shown.
        view = {"version_major": 2, "version_minor": 0, "model_id": self._panel.model_id}
        display({"application/vnd.jupyter.widget-view+json": view, "text/plain": ""}, raw=True)
        data, about = self._output()
        self._views.append(display(data, metadata=about, raw=True, display_id=True))

    def _output(self) -> Bundle:
        data, about = of_png(bytes(self.image.value), self._description)
        return (data, about) if self.image.value else ({"text/plain": ""}, {})

    def _show(self, picture: bytes) -> None:
        self.image.value = picture
        self.image.layout.display = None if picture else "none"
        for view in self._views:
            data, about = self._output()
            view.update(data, metadata=about, raw=True)

    def save(self, filename: str | os.PathLike[str] | None = None) -> Path:
        """Write the present settings' animation; by default a GIF, under a name that is free."""
        button = self.controls["save"]
        data = "data" if self._own else self.controls["dataset"].value
        stem = f"{data}-{self.controls['learner'].value}"
        names = (Path(f"{stem}.gif" if k == 1 else f"{stem}-{k}.gif") for k in count(1))
        path = Path(filename or next(name for name in names if not name.exists()))

        def report(frame: int, total: int) -> None:
            button.description = f"Saving… {frame * 10 // total * 10}%"

        was_disabled, button.disabled, self.message.value = button.disabled, True, ""
        report(0, 1)
        try:
            with self._reporting():
                animate(self.recorder, **self._look).save(path, progress_callback=report)
                self.message.value = f"Saved {path}"
        finally:
            button.description, button.disabled = _SAVE, was_disabled
        return path

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """An error in a widget's callback would otherwise go to a log that nobody reads."""
        try:
            yield
        except (ValueError, OSError) as error:
            self.message.value = str(error)
            raise

    def _retrain(self, changed: str) -> None:
        if self._busy:
            return
        self._busy = True  # setting one control from another must not train twice
        picture = b""  # if the settings are refused, the last picture is not theirs
        try:
            with self._reporting():
                self._train(changed)
                picture = self._picture()
        finally:
            self._busy = False
            self._show(picture)
            self.controls["step"].disabled = self.controls["save"].disabled = not picture

    def _train(self, changed: str) -> None:
        now: dict[str, Any] = {
            name: getattr(control, "value", None) for name, control in self.controls.items()
        }
        name, rate = now["learner"], self.controls["learning_rate"]
        settings: dict[str, Any] = {}
        if not self._own:
            settings |= demo(now["dataset"]).tuned_for(name, fit_bias=now["fit_bias"]).settings
        if changed in ("dataset", "learner"):  # one rate does not suit them all
            rate.value = make_learner(name, **settings).learning_rate
        settings["learning_rate"] = float(f"{rate.value:.3g}")
        bias = self.controls["fit_bias"]
        bias.disabled = "fit_bias" not in settings_of(name)
        if bias.disabled:
            bias.value = True  # a learner without the setting always trains one
        else:
            settings["fit_bias"] = bias.value
        X, y = self._own or _data(now["dataset"], now["samples"])
        self.recorder = TrainingRecorder(make_learner(name, **settings))
        self.recorder.fit(X, y, epochs=now["epochs"])
        animation = animate(self.recorder, **{**self._look, "tween": 0, "max_frames": _MOST_STEPS})
        clip, self._scene = animation.clip(), animation.scene
        with self._scene.settings():
            self._camera = clip.camera(clip.size)
        self._steps, self._description = [frame.step for frame in clip.frames], clip.description
        step = self.controls["step"]
        at_end = step.value == step.max or not self.image.value
        step.description, step.max = clip.unit.capitalize(), self._steps[-1]
        step.value = step.max if at_end else self._steps[bisect_left(self._steps, step.value)]
        self.message.value = ""

    def _redraw(self, change: Any) -> None:
        if self._busy or not self.image.value:
            return
        k = bisect_left(self._steps, change.new)
        if self._steps[k] == change.new:
            self._show(self._picture())
        else:  # it was thinned out, so go on to the next that was kept
            self.controls["step"].value = self._steps[k - (change.new < change.old)]

    def _picture(self) -> bytes:
        with self._scene.settings():
            pixels = self._camera(bisect_left(self._steps, self.controls["step"].value))
        image(pixels, self._scene.transparent).save(png := io.BytesIO(), "PNG", compress_level=1)
        return png.getvalue()


@lru_cache(maxsize=16)
def _data(name: str, samples: int) -> "Dataset":
    return demo(name).load(n_samples=samples)
