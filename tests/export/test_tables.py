"""The step table in its three forms."""

import csv

import numpy as np
import openpyxl
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from clips import AWKWARD, AWKWARD_SHOWN, table
from markdown_it import MarkdownIt
from programs import libreoffice, pdflatex, run

from perceptron_anim.export.clip import Table
from perceptron_anim.export.saving import Saved, save_table

MISREAD = [
    *("=1+1", " =A1", "+x", "-x", "@x", "#N/A", "'quoted", "007", "1-2", "1/2", "1E5", "1e-5"),
    *("TRUE", "false", "1.50", "1,000", "50%", "$5", "(5)", "12:30", "1 PM", "MARCH1", "2-Sep"),
    *("2024-01-02T03:04:05", "12345678901234567"),
]
HARMLESS = ["cat", "class 1", "w1", "e2", "May", "猫", 'a,"b"\nc', "", "0", "1", "-1"]


def write(path, columns, rows):
    return save_table(lambda brief: Table(columns, iter(rows)), path).path


def labelled(path, labels):
    return write(path, ["step", "label"], list(enumerate(labels)))


def read_csv(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_a_table_has_bytes_but_no_frames(tmp_path):
    saved = save_table(table, tmp_path / "a.csv", target="zenn")
    assert saved == Saved(tmp_path / "a.csv", saved.path.stat().st_size, (0, 0), 0, 0)
    assert save_table(table, saved.path, max_bytes=saved.bytes) == saved


def test_a_table_is_no_picture(tmp_path):
    with pytest.raises(ValueError, match=r"\.csv, \.md or \.tex, not as a\.gif"):
        save_table(pytest.fail, tmp_path / "a.gif")


def test_csv_floats_read_back_exactly(tmp_path):
    values = [0.1 + 0.2, -1e-300, np.float64(1 / 3)]
    assert [float(row["label"]) for row in read_csv(labelled(tmp_path / "a.csv", values))] == values


def test_csv_marks_only_the_text_that_a_spreadsheet_would_misread(tmp_path):
    path = labelled(tmp_path / "a.csv", MISREAD + HARMLESS)
    rows = read_csv(path)
    assert [row["label"] for row in rows] == [f"'{text}" for text in MISREAD] + HARMLESS
    assert list(rows[0]) == list(pd.read_csv(path).columns) == ["step", "label"]


def test_calc_keeps_labels_as_text(tmp_path):
    labels = [*MISREAD, "猫", "class 1", "May"]
    # Commas, quotes, UTF-8, from line 1, US English, and detecting dates and other special numbers.
    options = "--infilter=CSV:44,34,76,1,,1033,false,true"
    book = libreoffice(labelled(tmp_path / "a.csv", labels), "xlsx", options)
    if not book.exists():
        pytest.skip("LibreOffice Calc is not installed")
    cells = openpyxl.load_workbook(book).active["B"][1:]
    assert {cell.data_type for cell in cells} == {"s"}
    assert [cell.value.removeprefix("'") for cell in cells] == labels


def test_markdown_renders_as_the_same_cells(tmp_path):
    row = [12345678, 2 / 3, -0.0, -1.5e-7, AWKWARD]
    path = write(tmp_path / "a.md", ["step", "a|b", "`c`", "_d_", "e\\"], [row])
    page = BeautifulSoup(MarkdownIt("js-default").render(path.read_text("utf-8")), "html.parser")
    assert [cell.text for cell in page("th")] == ["step", "a|b", "`c`", "_d_", "e\\"]
    cells = ["12345678", "0.6667", "0", "-1.5e-07", AWKWARD_SHOWN.replace("\n", " ")]
    assert [cell.text for cell in page("td")] == cells


def test_a_long_latex_table_compiles_and_its_text_stays_text(tmp_path):
    words = [
        "[1]",
        "*a",
        "50% & $x$",
        "=1+1",
        "</script>",
        "a--b",
        r"\end{x}",
        "#|",
        "猫😀",
        "\x07",
    ]
    rows = [(word, -1.5e-7) for word in (*words, AWKWARD, "é ß η")] + [("z", 0.25)] * 150
    write(tmp_path / "steps.tex", ["x_1", "100%"], rows)
    pdf = pdflatex(tmp_path, "article", ["booktabs", "longtable"], r"\input{steps}")
    text = run("pdftotext", "-layout", pdf, "-")
    for shown in (*words[:-2], "[U+732B][U+1F600]", r"\x07", "−1.5 × 10−7"):
        assert shown in text
    assert text.count("0.25") == 150
    assert text.count("100%") == text.count("\f") > 1
