"""No count from 1 to 4 is shown, or follows from those that are."""

import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

import lmreport
from lmreport.confidential.counts import suppressed
from lmreport.confidential.plots import _bin_means

RANDOM = np.random.default_rng(3)
TABLE = pd.DataFrame(
    {
        "y": RANDOM.normal(size=100),
        "x": RANDOM.normal(size=100),
        "arm": np.repeat(list("abcd"), [50, 30, 17, 3]),
        "sex": np.tile(list("FM"), 50),
        "smoker": (np.arange(100) < 40) * 1,
        "rare": (np.arange(100) < 2) * 1,
    }
)


def results(table, formula, **data):
    return lmreport.run({"confidential": True, "data": data, "models": {"m": formula}}, table).to_dict()


def columns(summaries):
    return {one["name"]: one | {"levels": {level["name"]: level["n"] for level in one["levels"]}} for one in summaries}


@given(st.lists(st.lists(st.integers(0, 12), min_size=4, max_size=4), min_size=1, max_size=3))
def test_what_is_hidden_of_a_table_never_adds_up_to_a_small_count(rows):
    tables = [dict(zip("abcd", row)) for row in rows]
    hidden = suppressed(tables)
    for table in tables:
        shown = [count for level, count in table.items() if count and level not in hidden]
        assert min(shown, default=5) >= 5
        assert not (shown and 0 < sum(table.values()) - sum(shown) < 5)
    assert hidden or all(count not in range(1, 5) for row in rows for count in row)


@given(st.lists(st.integers(0, 30), max_size=80))
def test_each_bin_is_the_mean_of_five_rows_or_more(x):
    """If one row has a y of 1 and the others 0, the mean of its bin is one over the size."""
    for row in range(0, len(x), 7):
        means = _bin_means(np.array(x, float), 1.0 * (np.arange(len(x)) == row))[1]
        assert means.max(initial=0) <= 1 / 5 and (len(x) < 5 or means.max() > 0)


def test_a_small_level_goes_with_the_next_smallest_and_all_else_stays():
    found = results(TABLE, "y ~ x + arm + sex", describe=["smoker", "rare"])
    described, factors = columns(found["data"]["columns"]), found["models"]["m"]["factors"]
    assert described["arm"]["levels"] == {"a": 50, "b": 30, "c": None} and described["sex"]["levels"] == {
        "F": 50,
        "M": 50,
    }
    assert [level["n"] for level in factors["arm"]][2:] == [None, None] and factors["arm"][3]["mean"] is None
    assert (found["data"]["rows"], described["smoker"]["mean"], described["rare"]["mean"]) == (100, 0.4, None)
    assert (described["x"]["min"], described["x"]["max"], described["x"]["n"]) == (None, None, 100)


def test_a_small_cell_of_a_split_table_is_hidden_in_every_group():
    table = TABLE.assign(arm=np.where(TABLE.arm == "d", "c", TABLE.arm), smoker=(np.arange(100) % 50 < 20) * 1)
    table.loc[82:, "smoker"] = 1  # leaves two non-smokers in arm c
    data = results(table, "y ~ x + arm", describe_by="smoker")["data"]
    for summaries in (data["columns"], *data["described_by"].values()):
        levels = columns(summaries)["arm"]["levels"]
        assert levels["c"] is None and sum(n is None for n in levels.values()) >= 2
    assert "arm" not in data["standardized_differences"]


def test_a_few_missing_rows_hide_every_total_but_that_of_the_model():
    found = results(TABLE.assign(x=TABLE.x.where(TABLE.index > 1)), "y ~ x + sex")
    data, model = found["data"], found["models"]["m"]
    assert (model["fit"]["n"], model["rows_dropped"], data["rows"], data["rows_read"]) == (98, None, None, None)
    described = columns(data["columns"])
    assert {described["x"]["missing"], described["y"]["n"], *described["sex"]["levels"].values()} == {None}
    assert [level["n"] for level in model["factors"]["sex"]] == [49, 49]
    assert [f["values"].keys() for f in found["findings"] if f["code"] == "rows_dropped"] == [{"columns", "variant"}]


def test_a_filter_that_removes_a_few_rows_hides_how_many_were_read():
    data = results(TABLE, "y ~ x", filter={"common": "arm != 'd'", "women": "sex == 'F'"})["data"]
    assert (data["rows"], data["rows_read"], [step["removed"] for step in data["filters"]]) == (49, None, [None, None])


def test_nothing_says_which_group_holds_the_rows_of_a_rare_level():
    table = TABLE.assign(sex=TABLE.sex.where(TABLE.arm != "d", "F"))
    groups = results(table, "y ~ x + arm", describe_by="sex")["data"]["described_by"]
    assert [columns(groups[sex])["arm"]["n_levels"] for sex in "FM"] == [4, 4]


def test_the_digits_of_a_mean_do_not_tell_its_hidden_count():
    table = pd.DataFrame({"age": np.arange(997) ** 2 % 41.0, "arm": np.resize(list("abc"), 997)})
    table["x"] = np.where(table.index < 2, np.nan, np.cos(table.index))
    spec = {"confidential": True, "models": {"m": "age ~ x + arm", "all_rows": "sqrt(size) ~ arm"}}
    found = lmreport.run(spec, table.assign(size=table.index % 7)).to_dict()
    age, levels = columns(found["data"]["columns"])["age"], found["models"]["m"]["factors"]["arm"]
    assert (age["n"], age["mean"], age["sd"]) == (None, round(table.age.mean(), 1), round(table.age.std(), 1))
    assert all(level["n"] is None and level["mean"] is None for level in levels)


def test_separation_does_not_name_the_few_rows_that_share_an_outcome():
    table = TABLE.assign(sick=(TABLE.y > 0) | (TABLE.arm == "d"))
    found = results(table, {"formula": "sick ~ x + arm", "family": "binomial"})
    (separation,) = (finding for finding in found["findings"] if finding["code"] == "separation")
    assert "arm" not in str(separation)
