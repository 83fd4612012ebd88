"""Any table loads to the values written, or is refused with a ValueError."""

import csv
import io
from contextlib import suppress

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from perceptron_anim.data.tables import load

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)
numbers = st.one_of(
    st.integers(-5000, 5000),
    st.integers(-999_999, 999_999).map(lambda n: n / 1000),
    st.floats(allow_nan=False, allow_infinity=False),
)
CLASSES = [("yes", "no"), (0, 1), (-1, 1), ("not sure", "sí"), ("a, b", "c; d"), (True, False)]
FAULTS = ["", "NaN", "inf", "n/a", "abc", "1.2.3", "#REF!", "12 kg", "--1"]


@seeded
@given(st.data())
def test_a_table_loads_as_written_or_is_refused(data):
    def pick(*choices):
        return data.draw(st.sampled_from(choices))

    width, classes = pick(2, 1), pick(*CLASSES)
    values = data.draw(
        st.lists(st.lists(numbers, min_size=width, max_size=width), min_size=2, max_size=8)
    )
    labels = [*classes, *(pick(*classes) for _ in values[2:])]
    separator, mark, headed = pick(*",;\t| "), pick(".", ","), pick(True, False)
    rows = [[*(str(v).replace(".", mark) for v in row), k] for row, k in zip(values, labels)]
    # Without a header, words in place of the first row's numbers would be a header.
    faulty = pick(False, False, True) and (headed or width > 1)
    if faulty:
        pick(*rows)[pick(*range(width))] = pick(*FAULTS)
    if headed:
        rows.insert(0, [*["größe", "age"][:width], "kind"])
    if pick(False, True):
        rows.insert(pick(*range(len(rows))), [])
    rows = pick([], [["Results"]], [["Class results"], []]) + rows
    if pick(False, True):
        rows.insert(pick(*range(len(rows) + 1)), [pick("# seen in 2024", "#", "#ok")])
    trailing = pick([], [""]) if separator != " " else []
    csv.writer(
        text := io.StringIO(),
        delimiter=separator,
        lineterminator=pick("\n", "\r\n", "\r"),
        quoting=pick(csv.QUOTE_MINIMAL, csv.QUOTE_ALL),
    ).writerows(row + trailing for row in rows)
    file = io.BytesIO(text.getvalue().encode(pick("utf-8", "utf-8-sig", "utf-16")))

    try:
        X, y = load(file)
    except ValueError as error:
        assert faulty or "could mean" in str(error), text.getvalue()
    else:
        assert not faulty, text.getvalue()
        assert (X.tolist(), y.tolist()) == (values, labels), text.getvalue()


@seeded
@given(st.binary() | st.text('012.,;-e"# \t\nab%\0', max_size=60).map(str.encode), st.booleans())
def test_junk_raises_nothing_else(junk, regression):
    with suppress(ValueError):
        X, y = load(io.BytesIO(junk), regression=regression)
        assert len(X) == len(y)
        assert np.isfinite(X).all()
