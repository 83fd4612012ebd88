"""Frames as SVG elements: what the drawing gives, and the formats take."""

from collections.abc import Callable, Mapping

FINE = 10  # an element's coordinates in a pixel

# By its place in the order of painting: an element's tag, its clip's "#id", and its attributes.
type Elements = dict[tuple[int, ...], tuple[str, str, dict[str, str]]]
# A frame's groups of elements by their places, which should last from frame to frame. A group that
# is the very same object as in the frame before has not changed.
type Traced = Mapping[tuple[int, ...], Elements]
# Takes a tag and the rest of an element that others will refer to, and gives "#its-id".
type Define = Callable[[str, str], str]
