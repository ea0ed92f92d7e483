import datetime

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pyreadstat
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lmreport.data.typing.numbers import widen
from lmreport.formula import parse


def printed(values):
    return values.astype(str).astype(float)


@given(st.lists(st.floats(width=32), max_size=30))
def test_widening_gives_the_shortest_decimal(values):
    single = np.array(values, np.float32)
    np.testing.assert_array_equal(widen(single), printed(single))


def test_widening_gives_the_shortest_decimal_of_any_bits_and_of_powers_of_two():
    bits = np.random.default_rng(1).integers(0, 0x7F800000, 50_000, dtype=np.uint32)
    single = np.r_[bits.view(np.float32), (2.0 ** np.arange(-60, 90)).astype(np.float32)]
    np.testing.assert_array_equal(widen(single), printed(single))


@pytest.mark.parametrize("source", ["dta", "parquet", "feather", "frame", "objects"])
def test_single_precision_matches_missing_codes_and_limits(folder, source):
    frame = pd.DataFrame({"y": [1.1, -99.9, 2.2, 3.3], "x": [0.1, 0.2, 0.3, 0.4]}, dtype=np.float32)
    if source == "objects":
        keys = {"frame": pd.DataFrame({name: pd.Series(list(frame[name].values), dtype=object) for name in frame})}
    elif source == "frame":
        keys = {"frame": frame}
    else:
        getattr(frame, "to_stata" if source == "dta" else f"to_{source}")(f"data.{source}")
        keys = {"path": f"data.{source}"}
    assert folder.read(na=[-99.9], filter="x <= 0.3", **keys) == {"y": [1.1, None, 2.2], "x": [0.1, 0.2, 0.3]}


@pytest.mark.parametrize("codes", [("1.1", "1.10"), ("1", "01")])
def test_codes_that_are_equal_as_numbers_are_not_merged_in_silence(folder, codes):
    content, trees = "y,x\n1,{}\n2,{}\n3,2\n".format(*codes), [parse("factor(x)")]
    with pytest.raises(Exception, match="the codes `{}` and `{}`".format(*codes)):
        folder.open(content).load(["y", "x"], 1, trees=trees)
    assert "equal as numbers" in str(folder.refusal(content, "y z", derive={"z": "factor(x)"}))
    for kind, levels in (("factor", 3), ("number", 2)):
        read = folder.read(content, "y z", derive={"z": "factor(x)"}, columns={"x": {"type": kind}})
        assert len(set(read["z"])) == levels


def test_a_factor_of_numbers_names_its_levels_as_r_does(folder):
    read = folder.read("y,x\n1,0.50\n2,1.00\n3,1\n", "y x z", derive={"z": "factor(x)"})
    assert (read["x"], read["z"]) == ([0.5, 1, 1], ["0.5", "1", "1"])


@pytest.mark.parametrize("code", ["0x1A", "0XFF", "0x10"])
def test_hexadecimal_is_not_a_number(folder, code):
    assert f"`{code}`" in str(folder.refusal(f"y,x\n1,2\n2,{code}\n3,4\n"))
    assert folder.read(f"y,x\n1,{code}\n2,0xAB\n") == {"y": [1, 2], "x": [code, "0xAB"]}


def test_integer_categories_in_parquet_are_a_factor(folder, small_blocks):
    codes = [30] * 20 + [4, None, 100]
    pd.DataFrame({"y": range(23), "x": pd.Categorical(codes)}).to_parquet("data.parquet", row_group_size=5)
    column = folder.table(folder.load(path="data.parquet").rows)["x"]
    assert (column.levels, column.text()) == (("4", "30", "100"), [code and str(code) for code in codes])
    assert folder.read(path="data.parquet", columns={"x": {"type": "number"}})["x"] == codes


@pytest.mark.parametrize("ordered", [False, True])
def test_row_groups_may_have_different_dictionaries(folder, ordered):
    names = [[f"{letter}{i}" for i in range(100)] for letter in "ab"]
    codes = pa.array(range(100), pa.int8())
    tables = [pa.table({"y": codes, "x": pa.DictionaryArray.from_arrays(codes, own, ordered=ordered)}) for own in names]
    with pq.ParquetWriter("data.parquet", tables[0].schema) as writer:
        for table in tables:
            writer.write_table(table)
    assert folder.read(path="data.parquet")["x"] == names[0] + names[1]


def test_old_timestamps_do_not_wrap_and_string_views_are_text(folder):
    days = pa.array([datetime.datetime(1500, 1, 2), datetime.datetime(9999, 12, 31)], pa.timestamp("us"))
    table = pa.table({"y": days, "x": pa.array(["a", "b"], pa.string_view())})
    pq.write_table(table, "data.parquet", use_deprecated_int96_timestamps=True)
    assert folder.read(path="data.parquet") == {"y": ["1500-01-02", "9999-12-31"], "x": ["a", "b"]}


@pytest.mark.parametrize("shown_as", ["DTHCAUS", "DATEGRP8", "YYN"])
def test_a_sas_format_that_only_starts_like_a_date_is_none(folder, shown_as):
    pyreadstat.write_xport(pd.DataFrame({"y": [1.0, 2], "x": [3.0, 4]}), "data.xpt", variable_format={"x": shown_as})
    assert folder.read(path="data.xpt")["x"] == [3, 4]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (("2026-03-01T00:00:00Z", "2026-02-28T19:00:00-08:00"), ["2026-03-01", "2026-03-01 03:00:00"]),
        (("2026-03-01 12:00 +0530", "2026-03-01 06:30 UTC"), ["2026-03-01 06:30:00"] * 2),
        (("2026-03-01T23:00:00-03:00", "2026-03-02T01:00:00-03:00"), ["2026-03-01 23:00:00", "2026-03-02 01:00:00"]),
        (("2026-03-29T00:00:00+01:00", "2026-03-30T00:00:00+02:00"), ["2026-03-29 01:00:00", "2026-03-30"]),
    ],
)
def test_times_with_offsets_count_on_one_clock(folder, cells, expected):
    assert folder.read("y,x\n1,{}\n2,{}\n".format(*cells))["x"] == expected


def test_a_zone_with_summer_time_gives_what_its_offsets_give_in_text(folder, small_blocks):
    times = pd.date_range("2026-03-20", periods=20, tz="Europe/Berlin")
    frame = pd.DataFrame({"y": range(20), "x": times})
    frame.to_parquet("data.parquet")
    days = folder.table(folder.load(path="data.parquet").rows)["x"].values
    np.testing.assert_allclose(np.diff(days), (times[1:] - times[:-1]) / pd.Timedelta(days=1))
    assert folder.read(path="data.parquet") == folder.read(frame=frame) == folder.read(frame.to_csv(index=False))


def test_rows_to_predict_count_on_the_clock_of_the_data(folder):
    data = folder.load("y,x\n1,2026-03-01T00:00:00Z\n2,2026-03-01T00:00:00-08:00\n")
    assert data.training.typed_rows([{"x": "2026-03-01T09:00:00+03:00"}], ["x"])["x"].text() == ["2026-03-01 06:00:00"]


def test_a_time_without_an_offset_among_different_offsets_is_refused(folder):
    error = folder.refusal("y,x\n1,2026-03-01T00:00Z\n2,2026-03-01T00:00-08:00\n3,2026-03-01T00:00\n")
    assert "has none" in str(error) and error.mistakes[0].place.line == 4


@pytest.mark.parametrize("slip", ["loam.", "ｌｏａｍ"])
def test_a_level_typed_with_a_full_stop_or_wide_letters_is_not_a_second_one(folder, slip):
    content = f"y,x\n1,loam\n2,{slip}\n3,clay\n"
    assert "differ only" in str(folder.refusal(content))
    assert folder.read(content, columns={"x": {"levels": ["loam", "clay"]}})["x"] == ["loam", "loam", "clay"]
