"""`lmreport predict`, and predictions, covariances and rows from Python."""

import pickle
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import scipy.stats

import lmreport
from lmreport.data import sizes
from tests.models.test_contract import DATA

TABLE = pd.DataFrame(DATA)
X = np.column_stack([np.ones(len(TABLE)), TABLE.x, TABLE.a == "q", TABLE.a == "r"])
BETA, (RSS,), *_ = np.linalg.lstsq(X, TABLE.y)
VARIANCE = RSS / (len(X) - 4)
COVARIANCE = VARIANCE * np.linalg.inv(X.T @ X)


@pytest.fixture
def predict(shell):
    lmreport.run({"models": {"m": {"formula": "y ~ x + a", "save": True}}}, TABLE, "run", formats="json")
    return lambda data, output: shell("predict", "run/models/m.json", data, "-o", output)


def read(path):
    return pd.read_csv(path) if path.endswith("csv") else pd.read_parquet(path)


@pytest.mark.parametrize("output", ["p.csv", "deep/p.parquet"])
@pytest.mark.parametrize("data", ["d.csv", "d.csv.gz", "d.parquet", "d.feather", "d.dta"])
def test_any_format_is_scored_in_blocks_as_the_textbook_says(predict, monkeypatch, data, output):
    monkeypatch.setattr(sizes, "MOST_ROWS", 17)
    monkeypatch.setattr(sizes, "BLOCK_BYTES", 2000)
    rows = TABLE[["g", "x", "a"]].assign(note=lambda t: t.g.where(t.index > 100))
    writers = {
        "parquet": rows.to_parquet,
        "feather": rows.to_feather,
        "dta": lambda p: rows.to_stata(p, write_index=False),
    }
    writers.get(data[2:], lambda path: rows.to_csv(path, index=False))(data)
    said, scored = predict(data, output), read(output)
    assert said.status == 0 and "240 rows" in said.out
    assert list(scored)[:5] == ["g", "x", "a", "note", "estimate"] and scored.g.tolist() == TABLE.g.tolist()
    np.testing.assert_allclose(scored.x, TABLE.x)
    margin = scipy.stats.t.ppf(0.975, len(X) - 4) * np.sqrt(((X @ COVARIANCE) * X).sum(axis=1) + VARIANCE)
    np.testing.assert_allclose(scored.pred_high, X @ BETA + margin)


def test_parquet_keeps_its_types_and_csv_its_spelling(predict):
    rows = pd.DataFrame({"id": [2**62 + 1, 2], "at": pd.to_datetime(["2026-01-01", None]), "x": 1.0, "a": "p"})
    rows.to_parquet("d.parquet")
    predict("d.parquet", "p.parquet")
    pd.testing.assert_frame_equal(read("p.parquet")[rows.columns], rows)
    Path("d.csv").write_text("id,x,a,estimate\n007,-1.50,p,=1+1\n-x,2,q, @a\n")
    predict("d.csv", "p.csv")
    scored = pd.read_csv("p.csv", dtype=str)
    assert scored.iloc[:, :4].to_numpy().tolist() == [["007", "-1.50", "p", "'=1+1"], ["'-x", "2", "q", "' @a"]]
    assert "predicted_estimate" in scored


@pytest.mark.parametrize("output", ["p.csv", "p.parquet"])
def test_no_rows_give_only_the_columns(predict, output):
    Path("d.csv").write_text("x,a\n")
    assert predict("d.csv", output).status == 0 and read(output).shape == (0, 9)


def test_rows_without_a_prediction_are_counted(predict):
    Path("d.csv").write_text("x,a\n1,p\n,p\n1,z\n99,q\n")
    said = predict("d.csv", "p.csv")
    assert all(words in said.err for words in ("[new_level]", "[extrapolation]", "no estimate for 2 rows"))


@pytest.mark.parametrize(("rows", "told"), [("1,p\n,p\n", False), ("1,z\n,p\n", True)])
def test_quiet_scoring_speaks_only_if_no_row_gets_a_prediction(predict, shell, rows, told):
    Path("d.csv").write_text("x,a\n" + rows)
    said = shell("predict", "run/models/m.json", "d.csv", "-o", "p.csv", "--quiet")
    assert (said.status, "no estimate for" in said.err) == (0, told)


@pytest.mark.parametrize(
    ("text", "output", "words"),
    [
        ("x,b\n1,p\n", "p.csv", "`d.csv` has no column `a`"),
        ("x,a\n1,p\ntall,q\n", "p.csv", "d.csv:3"),
        ("x,a\n1,p\n", "p.xlsx", "neither a CSV nor a Parquet"),
        ("x,a\n1,p\n", "./d.csv", "a file that this command reads"),
        ("x,a\n1,p\n", "d.csv/p.csv", "cannot write"),
    ],
)
def test_a_refusal_names_the_cause_and_changes_no_file(predict, text, output, words):
    Path("d.csv").write_text(text)
    Path("p.csv").write_text("yesterday")
    before = set(Path().iterdir())
    said = predict("d.csv", output)
    assert said.status == 2 and words in said.err
    assert (Path("p.csv").read_text("utf-8"), Path("d.csv").read_text("utf-8"), set(Path().iterdir())) == (
        "yesterday",
        text,
        before,
    )


def test_a_groups_model_scores_only_its_own_rows_however_they_are_coded(shell):
    table = TABLE.assign(sex=np.arange(len(TABLE)) % 2)
    table.to_csv("d.csv", index=False)
    data, model = (
        {"columns": {"sex": {"levels": {0: "M", 1: "F"}}}},
        {"formula": "y ~ x", "save": True, "predict": "d.csv"},
    )
    results = lmreport.run({"by": "sex", "data": data, "models": {"m": model}}, table, "run", formats="json")
    assert "leaves out 120 rows" in shell("predict", "run/groups/F/models/m.json", "d.csv", "-o", "p.csv").err
    assert Path("p.csv").read_bytes() == Path("run/groups/F/predictions/m.csv").read_bytes()
    own = results.groups["F"].models["m"]
    assert own.predict(table).index.tolist() == own.rows.index.tolist() == list(range(1, 240, 2))
    assert len(own.predict(table[["x"]])) == 240


def test_python_keeps_the_callers_index():
    table = TABLE.set_axis([f"r{i // 2}" for i in range(len(TABLE))])
    model = lmreport.run({"models": {"m": "y ~ x + a"}}, table).models["m"]
    pd.testing.assert_series_equal(model.predict(table).estimate, pd.Series(X @ BETA, table.index, name="estimate"))
    pd.testing.assert_series_equal(model.rows.residual, (table.y - X @ BETA).rename("residual"))
    names = ["(Intercept)", "x", "aq", "ar"]
    pd.testing.assert_frame_equal(model.covariance, pd.DataFrame(COVARIANCE, names, names))
    assert model.predict(table[:0]).shape == (0, 7)
    with pytest.raises(lmreport.DataError, match="the DataFrame has no column `a`"):
        model.predict(table[["x"]])
    with pytest.raises(lmreport.DataError, match="must be a pandas DataFrame"):
        model.predict("new.csv")


def test_rows_are_those_that_were_fitted_and_an_aliased_coefficient_has_no_covariance():
    table = TABLE.set_axis(TABLE.index + 1000).assign(x=lambda t: t.x.where(t.w < 1.9))
    model = lmreport.run({"data": {"filter": "a != 'q'"}, "models": {"m": "y ~ x + I(2 * x)"}}, table).models["m"]
    pd.testing.assert_series_equal(model.rows.observed, table.y[(table.a != "q") & (table.w < 1.9)], check_names=False)
    assert model.covariance.notna().sum().tolist() == [2, 2, 0]


def test_pickled_results_predict_and_carry_no_rows():
    results = pickle.loads(pickle.dumps(lmreport.run({"models": {"m": "y ~ x + a"}}, TABLE)))
    np.testing.assert_allclose(results.models["m"].predict(TABLE).estimate, X @ BETA)
    with pytest.raises(lmreport.DataError, match="no rows"):
        _ = results.models["m"].rows


@pytest.mark.parametrize("output", ["p.csv", "p.parquet"])
@pytest.mark.parametrize("suffix", ["csv", "parquet"])
def test_a_partitioned_folder_is_scored_with_its_folders_columns(predict, suffix, output):
    for level, own in TABLE.assign(place=TABLE.index).groupby("a"):
        Path(f"d/a={level}").mkdir(parents=True)
        columns = ["x", "place"] if level == "q" else ["place", "x"]
        getattr(own[columns], f"to_{suffix}")(f"d/a={level}/part-0.{suffix}", index=False)
    assert predict("d" if output == "p.csv" else f"d/*/*.{suffix}", output).status == 0
    scored = read(output).astype({"place": int}).set_index("place").sort_index()
    assert scored.a.tolist() == TABLE.a.tolist()
    np.testing.assert_allclose(scored.estimate, X @ BETA)


@pytest.mark.parametrize(("extra", "words"), [({"other": 1}, "differ in their columns"), ({"k": "z"}, "store `k` as")])
def test_files_that_do_not_make_one_table_are_refused(predict, extra, words):
    Path("d").mkdir()
    TABLE[:9].assign(k=1).to_parquet("d/1.parquet")
    TABLE[9:].assign(**{"k": 1} | extra).to_parquet("d/2.parquet")
    said = predict("d", "p.parquet")
    assert said.status == 2 and words in said.err and not Path("p.parquet").exists()


def test_a_column_that_derive_replaced_in_the_data_is_replaced_in_new_rows():
    table = TABLE.assign(twice=0.0)
    spec = {"data": {"derive": {"twice": "2 * x"}}, "models": {"m": "y ~ twice + a"}}
    model = lmreport.run(spec, table).models["m"]
    np.testing.assert_allclose(model.predict(table).estimate, X @ BETA)
    np.testing.assert_allclose(model.predict(TABLE[["a"]].assign(twice=2 * TABLE.x)).estimate, X @ BETA)


def test_scoring_a_third_time_keeps_both_earlier_estimates(predict):
    TABLE[["x", "a"]].assign(estimate=1, predicted_estimate=2).to_csv("d.csv", index=False)
    predict("d.csv", "p.csv")
    scored = read("p.csv")
    assert set(scored.estimate) == {1} and set(scored.predicted_estimate) == {2}
    np.testing.assert_allclose(scored.predicted_predicted_estimate, X @ BETA)


def test_new_levels_are_all_counted_in_the_terminal_and_in_python(predict):
    rows = pd.DataFrame({"x": 1.0, "a": ["p", *"ABCDEFGHIJKL"]})
    rows.to_csv("d.csv", index=False)
    words = "`J` and 2 more in `a`, levels that"
    assert words in predict("d.csv", "p.csv").err
    with pytest.warns(UserWarning, match=words) as caught:
        assert lmreport.load("run/models/m.json").predict(rows).estimate.count() == 1
    assert caught[0].filename == __file__


def test_advice_on_rows_to_predict_names_no_key_that_they_ignore(shell):
    model = {"formula": "y ~ log(size)", "save": True}
    table = TABLE.assign(size=np.exp(TABLE.x))
    lmreport.run({"models": {"m": model}}, table, "run", formats="json")
    rows = pd.DataFrame({"size": [1, 0]})
    rows.to_csv("zero.csv", index=False)
    with pd.ExcelWriter("two.xlsx") as workbook:
        rows.to_excel(workbook, sheet_name="Monday", index=False)
        rows.to_excel(workbook, sheet_name="Tuesday", index=False)
    with closing(sqlite3.connect("rows.db")) as connection:
        rows.to_sql("rows", connection)
    for data, advice in {"zero.csv": "empty it", "two.xlsx": "file of its own", "rows.db": "SQLite"}.items():
        assert advice in shell("predict", "run/models/m.json", data, "-o", "p.csv").err
        with pytest.raises(lmreport.LmreportError, match=advice) as caught:
            lmreport.run({"models": {"m": model | {"predict": data}}}, table, "listed", formats="json")
        assert data in str(caught.value)
    with pytest.raises(lmreport.DataError, match="empty it"):
        lmreport.load("run/models/m.json").predict(rows)


def test_a_mistake_in_a_listed_row_is_not_placed_in_the_data(shell):
    said = shell("run", "spec.yaml", spec="data: plots.csv\nmodels: {m: {formula: z ~ log(t), predict: [{t: 0}]}}")
    assert said.status == 2 and "--> spec.yaml:2" in said.err and "--> plots.csv" not in said.err
