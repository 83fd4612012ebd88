"""ARFF, LIBSVM and .npy files, and folders of images."""

import io
import pickle

import numpy as np
import pytest
from PIL import Image

from perceptron_anim import TrainingRecorder
from perceptron_anim.basics import limits
from perceptron_anim.data.samples import Names
from perceptron_anim.data.tables import load

ARFF = """% Leaves, 2 kinds
@RELATION leaves
@attribute length numeric
@attribute 'leaf width' real
@attribute kind {ash,elm}
@data
1,1,ash
2,0,ash
4,4,elm
5,3,elm
"""
LIBSVM = "# two kinds\n-1 1:1 2:1\n-1 1:2\n+1 1:4 2:4 # odd\n+1 1:5 2:3\n"
VALUES = [[1, 1], [2, 0], [4, 4], [5, 3]]


def saved(array, save=np.save):
    save(file := io.BytesIO(), array)
    return file.getvalue()


@pytest.mark.parametrize(("encoding", "end"), [("utf-8", "\n"), ("utf-16", "\r\n")])
@pytest.mark.parametrize(
    ("text", "names", "labels"),
    [
        (ARFF, ("length", "leaf width"), ["ash", "ash", "elm", "elm"]),
        (LIBSVM, ("x1", "x2"), [-1, -1, 1, 1]),
    ],
)
def test_other_toolkits(text, names, labels, encoding, end):
    X, y = load(io.BytesIO(text.replace("\n", end).encode(encoding)))
    assert (X.tolist(), X.names, y.tolist()) == (VALUES, names, labels)


def test_npy():
    X, y = load(io.BytesIO(saved(np.column_stack([VALUES, [0.0, 0, 1, 1]]))))
    assert (X.tolist(), repr(y.tolist())) == (VALUES, "[0, 0, 1, 1]")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (ARFF.replace("2,0", "2,?").encode(), "row 2, column 'leaf width'.*--skip-incomplete"),
        (ARFF.replace("3,elm", "3,oak").encode(), "ARFF file: oak"),
        (ARFF.replace("real", "string").encode(), "ARFF file.*String attributes"),
        (LIBSVM.replace("1:4 2:4", "2:4 1:4").encode(), "LIBSVM file.*sorted"),
        (b"1 1:1 999999999:1\n0 1:2\n", "999,999,999 columns is over"),
        (b"1 1:1 16000:1\n" * 4000, "64,000,000 cells"),
        (saved(np.array([[1, {}]], dtype=object)), "npy file: Object arrays"),
        (saved(np.zeros((2, 3, 4))), r"shape \(2, 3, 4\)"),
        (saved(np.zeros((9, 3)))[:-9], "cannot read this .npy"),
        (saved(np.zeros((9, 3)), np.savez), ".npz"),
    ],
    ids=range(10),
)
def test_refused_files(data, message):
    with pytest.raises(ValueError, match=message):
        load(io.BytesIO(data))


PIXELS = np.array([[0, 51, 102], [153, 204, 255]], dtype=np.uint8)


@pytest.fixture
def folder(tmp_path):
    ink = np.dstack([*[np.zeros_like(PIXELS)] * 3, 255 - PIXELS])
    images = {
        "ash/grey.png": Image.fromarray(PIXELS),
        "ash/colour.BMP": Image.fromarray(PIXELS).convert("RGB"),
        "ash/palette.gif": Image.fromarray(PIXELS).convert("P"),
        "elm/deep.png": Image.fromarray(PIXELS.astype(np.uint16) * 257),
        "elm/transparent.png": Image.fromarray(ink),
    }
    for name, image in images.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        image.save(tmp_path / name)
    (tmp_path / "ash/._grey.png").write_text("left by macOS")
    (tmp_path / "elm/notes.txt").write_text("picked in May")
    return tmp_path


def test_images_of_any_mode_give_the_same_grey(folder):
    X, y = load(folder)
    assert np.allclose(X, PIXELS.ravel() / 255)
    assert (y.tolist(), X.image_shape, X.names) == (["ash"] * 3 + ["elm"] * 2, (2, 3), ())
    assert "notes.txt' as not an image" in X.note


def test_whole_rows_keep_the_shape_of_the_images(folder):
    X, y = load(folder, keep="ash,elm")
    for rows in (X[1:], X[y == "elm"], X[[0, 3]], pickle.loads(pickle.dumps(X))):
        assert Names.of(rows, y).image_shape == (2, 3)
    assert Names.of(X[:, :4], y).image_shape == Names.of([[1]], [1]).image_shape == ()
    assert len(TrainingRecorder().fit(X[1:], y[1:], epochs=1).history.classes) == 2


def test_refused_folders(folder, monkeypatch):
    with pytest.raises(ValueError, match="no columns"):
        load(folder, columns="1-2")
    for size, message in [
        ((2, 3), r"odd.png is 2x3, but ash.\w+.BMP is 3x2"),
        ((129, 128), "16,384"),
    ]:
        Image.new("L", size).save(folder / "elm/odd.png")
        with pytest.raises(ValueError, match=message):
            load(folder)
    (folder / "elm/odd.png").write_text("not a picture")
    with pytest.raises(ValueError, match=r"cannot read elm.odd\.png"):
        load(folder)
    monkeypatch.setattr(limits, "IMAGES", 5)
    with pytest.raises(ValueError, match="6 images is over"):
        load(folder)
