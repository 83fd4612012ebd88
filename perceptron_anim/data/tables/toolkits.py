"""The files of other toolkits: Weka's ARFF and LIBSVM's sparse rows."""

import io
import re

from ...basics import limits
from .objects import fill
from .table import Table, reading

ARFF = re.compile(r"(?im)^[ \t]*@relation\s")
LIBSVM = re.compile(r"(?m)^[+-]?[\d.]+(?:[ \t]+(?:\d+|qid):[\d.eE+-]+)+[ \t]*(?:#|\r?$)")


def read_arff(table: Table, text: str) -> None:
    from scipy.io import arff

    with reading("this ARFF file"):
        records, facts = arff.loadarff(io.StringIO(text, newline=None))
    fill(table, [(name, records[name]) for name in facts.names()])


def read_libsvm(table: Table, text: str) -> None:
    from sklearn.datasets import load_svmlight_file

    with reading("this LIBSVM file"):
        X, y = load_svmlight_file(io.BytesIO(text.encode()))
    limits.enforce(X.shape[1], limits.COLUMNS, "columns")
    limits.enforce(X.shape[0] * X.shape[1], limits.CELLS, "cells, zeros included,")
    fill(table, [*((f"x{i}", x) for i, x in enumerate(X.toarray().T, 1)), ("label", y)])
