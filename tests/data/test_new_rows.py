import pytest

from lmreport.blocks import Rows
from lmreport.errors import LmreportError

DATA = "y,x,g,day,code\n1,1,F,2026-01-01,010\n2,2,M,2026-01-02,020\n3,6,F,2026-01-03,010\n"
KEYS = {
    "derive": {"c": "x - mean(x)", "y": "y * 10"},
    "columns": {"g": {"reference": "M"}, "x": {"max": 6}, "code": {"type": "factor"}},
}


@pytest.fixture
def data(folder):
    return folder.load(DATA, "y c g day code", **KEYS)


def test_rows_in_a_spec_are_typed_and_derived_like_the_data(folder, data):
    records = [{"x": "10.125", "g": "F", "day": "2027-01-01", "code": "010"}]
    table = data.training.typed_rows(records, ["c", "g", "day", "code"])
    assert folder.values(table) == {"c": [7.125], "g": ["F"], "day": ["2027-01-01"], "code": ["010"]}
    assert (table["g"].levels, table["g"].ordered, table["day"].kind) == (("M", "F"), True, "date")


def test_a_derived_column_may_be_given_unless_it_overwrites_its_input(folder, data):
    table = data.training.typed_rows([{"c": "1", "y": "2"}, {"c": None, "y": "3"}], ["c", "y"])
    assert folder.values(table) == {"c": [1, None], "y": [20, 30]}


def test_an_unseen_level_passes(data):
    g = data.training.typed_rows([{"g": "X"}, {"g": "F"}], ["g"])["g"]
    assert (g.text(), g.ordered) == (["X", "F"], False)


@pytest.mark.parametrize(
    ("records", "words"),
    [
        ([{"x": "1", "dya": "1"}], "did you mean `day`"),
        ([{"g": "F"}], "no column `x`"),
        ([{"x": "1"}, {"g": "F"}], "row 2"),
        ([{"x": "tall"}], "`tall`"),
        ([{"x": "Inf"}], "finite"),
    ],
)
def test_a_wrong_row_is_explained(data, records, words):
    with pytest.raises(LmreportError, match=words):
        data.training.typed_rows(records, ["c"])


def typed_and_written(rows):
    return map(Rows.of, zip(*(piece for pieces in rows.blocks for piece in pieces)))


def test_a_file_comes_typed_and_as_typed_block_for_block(folder, data, small_blocks):
    path = folder.write("id;X;g\n" + "007;4,50;F\n" * 99 + "NA;;new\n", "new.csv")
    typed, own = typed_and_written(data.read_rows(path, ["c", "g"]))
    assert list(typed.each(len)) == list(own.each(len))
    assert folder.cells(typed) == {"c": [1.5] * 99 + [None], "g": ["F"] * 99 + ["new"]}
    assert folder.cells(own) == {"id": ["007"] * 99 + ["NA"], "X": ["4,50"] * 99 + [""], "g": ["F"] * 99 + ["new"]}


def test_a_file_that_lacks_a_predictor_is_named(folder, data):
    with pytest.raises(LmreportError, match=r"`new\.csv` has no column `code`(.|\n)*did you mean `cod`"):
        data.read_rows(folder.write("cod,x\n1,2\n", "new.csv"), ["code"])
