import csv
import io

import numpy as np

from lmreport.blocks import Column
from lmreport.data import csv_bytes


def written(columns, header=True):
    return list(csv.reader(io.StringIO(csv_bytes(columns, header).decode(), newline="")))


def test_every_kind_is_written_in_full_and_missing_is_empty():
    columns = {
        "n": Column("number", np.array([0.1 + 0.2, np.nan, 30_000_000])),
        "ok": Column("logical", np.array([1, np.nan, 0])),
        "day": Column("date", np.array([0, np.nan, 1.5])),
        "text": Column.of_text(['é, "a"\nb', None, "c"]),
    }
    assert written(columns, header=False) == [
        ["0.30000000000000004", "TRUE", "1970-01-01", 'é, "a"\nb'],
        ["", "", "", ""],
        ["30000000", "FALSE", "1970-01-02 12:00:00", "c"],
    ]


def test_text_cannot_become_a_formula():
    cells = ["=1+1", "+a", "-2+3", "@x", "\tb", "\rc"]
    rows = written({"=name": Column.of_text([*cells, "-1.5", "+2"])})
    assert [row[0] for row in rows] == ["'=name", *("'" + cell for cell in cells), "-1.5", "+2"]


def test_no_rows_give_the_header_alone():
    assert written({"a": Column.of_text([]), "b": Column("number", np.zeros(0))}) == [["a", "b"]]
