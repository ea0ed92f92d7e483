import json

import numpy as np
import pandas as pd
import pyreadstat
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lmreport
from tests.support import run

SEX = {"x": {"levels": {1: "Female", 0: "Male"}}}


def test_codes_become_labels_in_the_order_of_the_map(folder):
    column = folder.table(folder.load("y,x\n1,0\n2,1.0\n3,\n4,Male\n", columns=SEX).rows)["x"]
    assert (column.levels, column.text()) == (("Female", "Male"), ["Male", "Female", None, "Male"])


def test_codes_may_share_a_label_and_a_label_is_the_reference(folder):
    columns = {"x": {"levels": {"a": "Low", "b": "Low", "NA": "Unknown"}, "reference": "Unknown"}}
    column = folder.table(folder.load("y,x\n1,a\n2,B\n3,NA\n", columns=columns).rows)["x"]
    assert (column.levels, column.text()) == (("Unknown", "Low"), ["Low", "Low", "Unknown"])


def test_labels_that_are_other_codes_are_applied_once(folder):
    columns = {"x": {"levels": {0: 1, 1: 2}}}
    data = folder.load("y,x\n1,0\n2,1\n", columns=columns, filter="y > 0")
    assert (
        folder.cells(data.rows)["x"]
        == data.training.typed_rows([{"x": "0"}, {"x": "1"}], ["x"])["x"].text()
        == ["1", "2"]
    )
    assert folder.refusal("y,x\n1,0\n2,2\n", columns=columns).mistakes[0].place.line == 3


def test_an_unlisted_code_stops_the_run_unless_it_is_missing(folder):
    assert "`9`, which is not among" in str(folder.refusal("y,x\n1,0\n2,9\n", columns=SEX))
    assert folder.read("y,x\n1,0\n2,9\n", columns=SEX, na=[9])["x"] == ["Male", None]


def test_expressions_see_the_labels(folder):
    content = "y,x\n1,0\n2,1\n"
    assert folder.read(content, columns=SEX, filter='x == "Female"')["y"] == [2]
    for condition in ('x != "1"', "x %in% c(1)"):
        assert 'did you mean "Female"' in str(folder.refusal(content, columns=SEX, filter=condition))


def test_a_derived_column_takes_labels_also_in_rows_to_predict(folder):
    data = folder.load("y,x\n1,a\n2,b\n", columns=SEX, derive={"x": 'as.numeric(x == "b")'})
    assert folder.cells(data.rows)["x"] == ["Male", "Female"]
    assert data.training.typed_rows([{"x": "b"}], ["x"])["x"].text() == ["Female"]


def test_the_map_overrules_the_labels_of_a_file(folder):
    frame = pd.DataFrame({"y": [1.0, 2], "x": [0.0, 1]})
    pyreadstat.write_sav(frame, "data.sav", variable_value_labels={"x": {0: "m", 1: "f"}})
    assert folder.read(path="data.sav", columns=SEX)["x"] == ["Male", "Female"]
    assert folder.read(path="data.sav", columns={"x": {"levels": {"f": "F", "m": "M"}}})["x"] == ["M", "F"]


@given(st.lists(st.integers(0, 29), min_size=1, max_size=4))
def test_each_step_counts_what_it_removes_from_the_rows_left(bounds):
    x, steps, expected = np.arange(40.0), {}, []
    left = x
    for i, bound in enumerate(bounds):
        steps[f"step {i}"] = f"x >= {bound}"
        expected.append(int((left < bound).sum()))
        left = left[left >= bound]
    data = run({"y": np.sin(x), "x": x}, "y ~ x", data={"filter": steps}).to_dict()["data"]
    assert [(step["name"], step["removed"]) for step in data["filters"]] == list(zip(steps, expected))
    assert data["rows_filtered"] == sum(expected)


def test_a_step_learns_from_the_rows_that_earlier_steps_leave(folder, small_blocks):
    content = "y,x\n" + "".join(f"{i},{i if i else ''}\n" for i in range(21))
    steps = {"measured": "!is.na(x)", "small": "x <= 10", "upper half": "x > median(x)"}
    data = folder.load(content, filter=steps)
    assert [step.removed for step in data.filters] == [1, 10, 5]
    assert folder.cells(data.rows)["x"] == [6, 7, 8, 9, 10]


def test_a_mistake_in_a_step_is_blamed_on_it(folder):
    for condition in ("x > 9", "x + 1", "log(x - 2) > 0"):
        error = folder.refusal("y,x\n1,1\n2,2\n", filter={"first": "x > 1", "second": condition, "third": "y > 0"})
        assert error.mistakes[0].key == ("data", "filter", "second")


@pytest.mark.parametrize("by", [None, "g"])
def test_steps_and_labels_reach_the_report_and_the_results(tmp_path, by):
    rows = np.arange(40)
    frame = pd.DataFrame({"y": np.sin(rows), "x": rows % 2, "age": rows, "g": rows % 3})
    data = {"columns": SEX, "filter": {"working age": "age < 35", "adults": "age >= 18"}}
    spec = {"data": data, "models": {"m": "y ~ x"}, "checks": [] if by else ['data.filters["adults"].removed == 18']}
    assert lmreport.run(spec | {"by": by}, data=frame, output=tmp_path).passed
    stored = json.loads((tmp_path / "results.json").read_text(encoding="utf-8"))
    assert [step["removed"] for step in stored["data"]["filters"]] == [5, 18]
    assert "age &gt;= 18" in (tmp_path / "report.html").read_text(encoding="utf-8")
