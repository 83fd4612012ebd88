"""`explore`: sliders for a notebook."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..basics import checks
from ..demos import demo
from ..drawing.style import own_settings
from ..export.formats.images import image
from ..figures.animation import animate
from ..learners import LEARNERS, learner_class, make_learner, settings_of
from ..training.recorder import TrainingRecorder

if TYPE_CHECKING:
    from ..datasets import Dataset

DATASETS = ("linear", "blobs", "xor", "circles", "moons")


def explore(dataset: str = "linear", learner: str = "perceptron", **look: Any) -> "Explorer":
    """Controls for a notebook, over a picture that follows them. Keywords go to `animate`."""
    return Explorer(checks.choice("dataset", dataset, DATASETS), learner, look)


class Explorer:
    """Ends a cell as a widget. `controls` holds each ipywidget by name."""

    def __init__(self, dataset: str, learner: str, look: dict[str, Any]) -> None:
        try:
            import ipywidgets as w
        except ModuleNotFoundError as error:
            raise ValueError(
                "explore needs the 'notebook' extra: run `pip install ipywidgets`,"
                ' or `pip install ".[notebook]"` in a clone'
            ) from error
        self._look, self._busy = look, False
        learners = [name for name in LEARNERS if not learner_class(name).regression]
        checks.choice("learner", learner, learners)
        slow = {"continuous_update": False}
        self.controls = {
            "dataset": w.Dropdown(options=DATASETS, value=dataset, description="Dataset"),
            "learner": w.Dropdown(options=learners, value=learner, description="Learner"),
            "learning_rate": w.FloatLogSlider(min=-3, max=1, description="Rate", **slow),
            "fit_bias": w.Checkbox(value=True, description="Bias"),
            "epochs": w.IntSlider(5, min=1, max=50, description="Epochs", **slow),
            "samples": w.IntSlider(100, min=4, max=400, step=2, description="Samples", **slow),
            "step": w.IntSlider(description="Step", layout={"width": "100%", "max_width": "960px"}),
            "save": w.Button(description="Save as GIF"),
        }
        self.image = w.Image(format="png", layout={"max_width": "100%", "object_fit": "contain"})
        self.message = w.Label()
        *settings, step, save = self.controls.values()
        self.widget = w.VBox(
            [
                w.Box(settings, layout={"flex_flow": "row wrap", "max_width": "960px"}),
                w.Box([self.image]),
                step,
                w.HBox([save, self.message]),
            ]
        )
        self._retrain("learner")
        for name in list(self.controls)[: len(settings)]:
            self.controls[name].observe(lambda _, name=name: self._retrain(name), "value")
        step.observe(lambda _: self._redraw(), "value")
        save.on_click(lambda _: self.save())

    def _ipython_display_(self) -> None:
        # ipywidgets 7 and 8 show themselves by different methods.
        from IPython.display import display

        display(self.widget)

    def save(self, filename: str | os.PathLike[str] | None = None) -> Path:
        """Write the present settings' animation; by default a GIF, under a name that is free."""
        stem = f"{self.controls['dataset'].value}-{self.controls['learner'].value}"
        names = (Path(f"{stem}.gif" if k == 1 else f"{stem}-{k}.gif") for k in count(1))
        path = Path(filename or next(name for name in names if not name.exists()))
        with self._reporting():
            animate(self.recorder, **self._look).save(path)
            self.message.value = f"Saved {path}"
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
            self.image.value = picture
            self.image.layout.display = None if picture else "none"
            self.controls["step"].disabled = self.controls["save"].disabled = not picture

    def _train(self, changed: str) -> None:
        now: dict[str, Any] = {
            name: getattr(control, "value", None) for name, control in self.controls.items()
        }
        name, rate = now["learner"], self.controls["learning_rate"]
        settings = dict(demo(now["dataset"]).tuned_for(name, fit_bias=now["fit_bias"]).settings)
        if changed in ("dataset", "learner"):  # one rate does not suit them all
            rate.value = make_learner(name, **settings).learning_rate
        settings["learning_rate"] = float(f"{rate.value:.3g}")
        bias = self.controls["fit_bias"]
        bias.disabled = "fit_bias" not in settings_of(name)
        if bias.disabled:
            bias.value = True  # a learner without the setting always trains one
        else:
            settings["fit_bias"] = bias.value
        X, y = _data(now["dataset"], now["samples"])
        self.recorder = TrainingRecorder(make_learner(name, **settings))
        self.recorder.fit(X, y, epochs=now["epochs"])
        clip = animate(self.recorder, **{**self._look, "tween": 0, "max_frames": 500}).clip()
        with own_settings():
            self._camera = clip.camera(clip.size)
        step = self.controls["step"]
        at_end = step.value == step.max or not self.image.value
        step.max = len(clip.frames) - 1
        step.value = step.max if at_end else step.value
        self.message.value = ""

    def _redraw(self) -> None:
        if self.image.value and not self._busy:
            self.image.value = self._picture()

    def _picture(self) -> bytes:
        png = io.BytesIO()
        image(self._camera(self.controls["step"].value)).save(png, "PNG", compress_level=1)
        return png.getvalue()


@lru_cache(maxsize=16)
def _data(name: str, samples: int) -> "Dataset":
    return demo(name).load(n_samples=samples)
