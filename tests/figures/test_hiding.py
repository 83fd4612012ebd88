import numpy as np
import pytest
from clips import decoded
from runs import count, linear_run, pixels, texts

from perceptron_anim import Theme, animate, still
from perceptron_anim.cli import main
from perceptron_anim.panels.look import PARTS


@pytest.mark.parametrize("part", PARTS)
def test_each_part_can_be_hidden(part):
    usual, without = (animate(linear_run(), tween=0, hide=hide) for hide in ((), [part]))
    assert not np.array_equal(
        pixels(usual, 1 - (part == "model")), pixels(without, 1 - (part == "model"))
    )
    words = {"title": "Perceptron on linear data", "legend": "misclassified", "arrows": "x"}
    assert words.get(part, "") not in texts(without.figure)


def test_without_the_model_it_is_a_scatter_plot_with_no_verdict():
    for picture in (still(linear_run(), hide=["model"]), animate(linear_run(), hide="model")):
        image = pixels(picture)
        assert texts(picture.figure) == ["Linear data", "y = +1", "y = −1"]
        assert picture.description.endswith("Linear data. 100 samples of 2 classes.")
        assert len(picture.clip().frames) == 1
        assert not any(count(image, colour) > 50 for colour in picture.scene.theme.regions)


@pytest.mark.parametrize("name", ["linear", "blobs", "xor", "circles", "moons"])
def test_a_bare_six_second_gif_is_small_and_goes_edge_to_edge(name, here):
    assert main(f"{name} --bare --duration 6 --size 640x360 -q -o a.gif".split()) == 0
    frames, durations = decoded(here / "a.gif")
    assert (sum(durations), frames[0].shape) == (6000, (360, 640, 3))
    assert (here / "a.gif").stat().st_size < 300_000
    edges = np.concatenate(
        [frames[0][[0, -1]].reshape(-1, 3), frames[0][:, [0, -1]].reshape(-1, 3)]
    )
    assert not count(edges, Theme().background)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"hide": ["legnd"]}, "did you mean 'legend'"),
        ({"bare": True, "panels": ["boundary", "errors"]}, "drop panels"),
        ({"text_scale": 9}, "text_scale must be"),
    ],
)
def test_bad_settings_are_refused(options, message):
    with pytest.raises(ValueError, match=message):
        still(linear_run(), **options)
