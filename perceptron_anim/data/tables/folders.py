"""A folder with a subfolder of small images for each class, as a table of grey pixels."""

from pathlib import Path

import numpy as np

from ...basics import limits
from ...basics.arrays import Floats
from .objects import fill
from .table import Table, listing, quote, reading

_SUFFIXES = {".bmp", ".gif", ".jpeg", ".jpg", ".pgm", ".png", ".ppm", ".tif", ".tiff", ".webp"}


def read_images(table: Table, folder: Path) -> None:
    found = [path.relative_to(folder) for path in sorted(folder.glob("[!.]*/[!.]*"))]
    files = [path for path in found if path.suffix.lower() in _SUFFIXES]
    if not files:
        raise ValueError(f"{folder.name!r} is a folder without a subfolder of images for a class")
    limits.enforce(len(files), limits.IMAGES, "images")
    first = _grey(folder, files[0])
    limits.enforce(len(files) * first.size, limits.CELLS, "pixels in all")
    pixels = np.empty((len(files), first.size))
    for row, file in zip(pixels, files):
        if (image := _grey(folder, file)).shape != first.shape:
            sizes = ["{1}x{0}".format(*shape) for shape in (image.shape, first.shape)]
            raise ValueError(f"{file} is {sizes[0]}, but {files[0]} is {sizes[1]}; give one size")
        row[:] = image.ravel()
    fill(table, [("", column) for column in (*pixels.T, [file.parent.name for file in files])])
    table.headed, table.image_shape = False, first.shape
    table.notes.append("the features are {1}x{0} pixels, 0 black to 1 white".format(*first.shape))
    if others := [quote(str(path)) for path in found if path.suffix.lower() not in _SUFFIXES]:
        table.notes.append(f"skipped {listing(others, 5)} as not an image")


def _grey(folder: Path, file: Path) -> Floats:
    import imageio.v3 as iio

    with reading(str(file)):
        facts = iio.improps(path := folder / file, index=0, plugin="pillow")  # unpacks no pixel
        limits.enforce(facts.shape[0] * facts.shape[1], limits.IMAGE_PIXELS, "pixels")
        if facts.dtype.kind in "iu" and facts.dtype.itemsize > 1:  # Pillow would clip 16 bits
            return iio.imread(path, index=0, plugin="pillow") / 65535
        both = iio.imread(path, index=0, plugin="pillow", mode="LA", rotate=True) / 255
    grey, opacity = both[..., 0], both[..., 1]
    return grey * opacity + (1 - opacity)  # what is transparent lies on white paper
