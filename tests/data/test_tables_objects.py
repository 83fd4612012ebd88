"""Workbooks, frames and lists."""

import datetime
import io
import re
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pytest

from perceptron_anim.basics import limits
from perceptron_anim.data.tables import load

HEADER = ["a", "b", "k"]
BODY = [[1.234, 20, "yes"], [5.678, -4, "no"], [9.012, 7, "yes"]]
COLUMNS = dict(zip(HEADER, map(list, zip(*BODY))))


def assert_loads(source, **options):
    X, y = load(source, **options)
    assert [[*x, label] for x, label in zip(X.tolist(), y.tolist())] == BODY
    assert [*X.names, *y.names] == HEADER
    return X.note


def workbook(sheets=None, cells=(), edit=None):
    """A workbook in memory; `edit` rewrites its XML as another program would have."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in (sheets or {"Data": [HEADER, *BODY]}).items():
        page = book.create_sheet(title)
        for row in rows:
            page.append(row)
    for place, value in dict(cells).items():
        page[place] = value
    book.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(edited := io.BytesIO(), "w") as new:
        for name in old.namelist():
            new.writestr(name, re.sub(*edit, old.read(name).decode()) if edit else old.read(name))
    return io.BytesIO(edited.getvalue())


@pytest.mark.parametrize(
    "source",
    [
        [HEADER, *BODY],
        [dict(zip(HEADER, row)) for row in BODY],
        COLUMNS,
        pd.DataFrame(COLUMNS, index=[7, 8, 9]).astype({"k": "category"}),
        pd.DataFrame(COLUMNS).to_records(),
        pl.DataFrame(COLUMNS),
    ],
)
def test_python_objects(source):
    assert_loads(source)


def test_incomplete_rows_of_a_frame():
    gaps = {"a": [None, *COLUMNS["a"]], "b": [1, *COLUMNS["b"]], "k": ["no", *COLUMNS["k"]]}
    for frame in (pd.DataFrame(gaps), pd.DataFrame(gaps).convert_dtypes(), pl.DataFrame(gaps)):
        assert "skipped row 1 as incomplete" in assert_loads(frame, skip_incomplete=True)


def test_floats_are_exact():
    values = np.random.default_rng(0).normal(size=(50, 2)) * [1e-30, 1e30]
    X, y = load(np.column_stack([values, np.arange(50) % 2]))
    assert (X.tolist(), y.tolist(), X.names) == (values.tolist(), [0, 1] * 25, ())


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (pd.DataFrame({**COLUMNS, "b": [1, None, 7]}), "row 2, column 'b'"),
        (pd.DataFrame({**COLUMNS, "k": ["u", "v", None]}).convert_dtypes(), "row 3, column 'k'"),
        (pl.DataFrame({**COLUMNS, "b": [1, None, 7]}), "row 2, column 'b'"),
        ({**COLUMNS, "b": [1]}, "has 1 values, but 'a' has 3"),
        ({"a": 1}, "must be a list"),
        ({"a": range(limits.SAMPLES + 1)}, "1,000,001 samples"),
        ([1, 2], "row 1 must be a list"),
        ([], "no samples"),
        (None, "cannot read a table from NoneType"),
        (pl.LazyFrame(COLUMNS), "cannot read a table from LazyFrame"),
    ],
)
def test_refused_objects(source, message):
    with pytest.raises(ValueError, match=message):
        load(source)


def test_a_sheet_with_a_title_margins_and_a_wrong_stated_size():
    rows = [["Results"], [], *([None, *row] for row in [HEADER, *BODY])]
    book = workbook({"Data": rows}, {"G5": "check", "XFD50000": 1}, (r'ref="A1:\w+"', 'ref="A1"'))
    assert "ignored the cells to the right of column 4" in assert_loads(book)


def test_sheets():
    sheets = {"About": [["Read me"]], "Data": [HEADER, *BODY]}
    assert "the sheet is 'Data'" in assert_loads(workbook(sheets))
    sheets["Old"] = BODY
    assert_loads(workbook(sheets), sheet=" data")
    assert_loads(workbook(sheets), sheet="2")
    for sheet in (None, "Dta", 4):
        with pytest.raises(ValueError, match=r"--sheet.*'About', 'Data', 'Old'"):
            load(workbook(sheets), sheet=sheet)


NO_RESULT = r"<v ?/>|<v></v>"


def test_a_formula_gives_its_saved_result():
    assert_loads(formula("", result=-4))


def formula(flag, result=0):
    """A formula with a saved result, in a workbook that has `flag` among its settings."""

    def rewrite(found):
        return flag if found[0].startswith("full") else f"<v>{result}</v>"

    return workbook(cells={"B3": "=1-1"}, edit=(f'{NO_RESULT}|fullCalcOnLoad="1"', rewrite))


@pytest.mark.parametrize("value", ['="1"', '="true"', "='1'", ' =\n" true "', '="&#49;"'])
def test_a_zero_is_no_result_if_the_workbook_asks_to_be_computed(value):
    with pytest.raises(ValueError, match=r"row 3, column 'b'.*without a saved result"):
        load(formula(f"fullCalcOnLoad{value}"))


@pytest.mark.parametrize("flag", ["", 'fullCalcOnLoad="0"', "fullCalcOnLoad='false'"])
def test_otherwise_a_zero_is_a_result(flag):
    assert load(formula(flag))[0][:, 1].tolist() == [20, 0, 7]


@pytest.mark.parametrize(
    ("cells", "edit", "message"),
    [
        ({"B3": "=1+1"}, None, "row 3, column 'b'.*without a saved result"),
        ({"A5": "=1", "B5": "=2", "C5": "=C4"}, None, "row 5, column 'a'.*without a saved"),
        ({"B3": "#DIV/0!"}, None, "row 3, column 'b'.*spreadsheet error"),
        ({"B3": datetime.date(2024, 1, 2)}, None, "row 3, column 'b': '2024-01-02"),
        ({"A900": 1}, None, "row 900, column 'b': the cell is empty"),
        ({}, ("</sheetData>", ""), "damaged"),
        ({}, ("schemas.openxmlformats.org/(officeDocument)/2006", r"purl.oclc.org/\1"), "Strict"),
    ],
)
def test_refused_workbooks(cells, edit, message):
    with pytest.raises(ValueError, match=message):
        load(workbook(cells=cells, edit=edit))


def test_a_main_part_of_another_name():
    with zipfile.ZipFile(workbook()) as old, zipfile.ZipFile(edited := io.BytesIO(), "w") as new:
        for name in old.namelist():
            content = old.read(name).replace(b"workbook.xml", b"book2.xml")
            new.writestr(name.replace("workbook.xml", "book2.xml"), content)
    assert_loads(io.BytesIO(edited.getvalue()))


def test_the_size_limit_counts_unpacked_bytes(monkeypatch):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", " " * 20_000)
    monkeypatch.setattr(limits, "TABLE_BYTES", 10_000)
    with pytest.raises(ValueError, match="20,000 bytes of unpacked workbook"):
        load(io.BytesIO(packed.getvalue()))
