"""Whole runs with absorbed effects: every other key works with them, or is refused."""

import numpy as np
import pandas as pd
import pytest

import lmreport
from lmreport import limits
from lmreport.data import numbered_labels
from lmreport.errors import LmreportError
from tests.support import REFERENCE, approximately, codes, leaves, run

TABLE = pd.read_csv(REFERENCE / "panels" / "table.csv")
SEEN_TWICE = TABLE[TABLE.groupby("firm").firm.transform("size") > 1]
DUMMIES = " + factor(firm) + factor(year)"


def finding(results, code):
    return next(one for one in results.findings if one.code == code)


def test_rows_are_left_out_until_no_group_is_fitted_perfectly():
    # Firm 4 has only zeros. Without it, year 3 has one row, and without that, so has firm 3.
    table = {"firm": [1, 1, 1, 2, 2, 2, 3, 3, 4, 4], "year": [1, 2, 2, 1, 2, 1, 2, 3, 3, 3]}
    table |= {"y": [1, 4, 2, 3, 1, 6, 2, 5, 0, 0], "x": np.sin(np.arange(10))}
    results = run(table, {"formula": "y ~ x | firm + year", "family": "poisson"})
    dropped = {one.values["variant"]: one.values["rows"] for one in results.findings if one.code == "rows_dropped"}
    assert (results.models["m"].fit.n, dropped) == (6, {"constant_groups": 2, "single_rows": 2})


@pytest.mark.parametrize(
    ("model", "words"),
    [
        ("y ~ x | firm | year", "single `|`"),
        ("y ~ x || firm", "single `|`"),
        ("y ~ 1 | firm | x ~ z", "instrumental"),
        ("y ~ x | firm:year", "state\\^year"),
        ("y ~ x | firm - year", "not a factor that can be absorbed"),
        ("y ~ x | firm[z] + year", "slope cannot be absorbed"),
        ("y ~ x | y", "cannot also be absorbed"),
        ("y ~ x | frim", "firm"),
        ("y ~ x + (1 | state) | firm", "not both"),
        ("y ~ x | firm^year", "fit every row perfectly"),
        ({"formula": "event ~ x | firm", "family": "binomial", "firth": True}, "Firth"),
        ({"formula": "count ~ x | firm", "family": "poisson", "zeros": "hurdle"}, "zero part"),
        ({"formula": "count ~ x | firm", "family": "tweedie"}, "quasipoisson"),
        ({"formula": "y ~ x | firm", "hypotheses": {"h": "`(Intercept)` = 0"}}, "no coefficient"),
        ({"formula": "y ~ x | firm", "predict": [{"x": 1}]}, "firm"),
        ({"formula": "y ~ x", "std_errors": {"cluster": ["firm", "year", "state"]}}, "two different"),
    ],
)
def test_what_cannot_be_fitted_is_refused_with_its_cause(model, words):
    with pytest.raises(LmreportError, match=words.replace("|", "\\|")):
        run(TABLE, model)


def test_too_many_dummies_are_refused_with_the_absorbed_form():
    n = 2 * limits.LEVELS + 2
    with pytest.raises(LmreportError, match=r"y ~ x \| g"):
        run({"y": np.sin(np.arange(n)), "g": np.arange(n) // 2}, "y ~ factor(g)")


@pytest.mark.parametrize(("response", "family"), [("y", "gaussian"), ("count", "poisson")])
def test_a_comparison_tests_the_effects_on_all_rows(response, family):
    formulas = {"pooled": "x", "firms": "x | firm", "both": "x + z | firm + year"}
    written = {"pooled": "x", "firms": "x + factor(firm)", "both": "x + z" + DUMMIES}
    ours, theirs = (
        run(
            TABLE,
            {name: {"formula": f"{response} ~ {right}", "family": family} for name, right in models.items()},
            comparisons=[{"models": list(models)}],
        )
        for models in (formulas, written)
    )
    assert ours.models["firms"].fit.n < len(TABLE)
    for table, columns in (("tests", ["df", "statistic", "p_value"]), ("models", ["k", "aic"])):
        found, expected = (getattr(results.comparisons[0], table)[columns] for results in (ours, theirs))
        np.testing.assert_allclose(found, expected, rtol=1e-6)


def test_robust_errors_rank_models_with_different_effects_and_test_none():
    models = {
        name: {"formula": f"y ~ x | {name}", "std_errors": {"cluster": "firm"}} for name in ("firm", "firm + year")
    }
    assert "not_nested" in codes(run(SEEN_TWICE, models))


def test_a_new_group_has_no_prediction_and_nor_has_a_pair_that_no_rows_link():
    table = SEEN_TWICE.assign(year=SEEN_TWICE.year + 100 * (SEEN_TWICE.firm > 20))
    rows = [{"x": 0, "firm": firm, "year": year} for firm, year in ((1, 2012), (1, 2112), (999, 2012))]
    results = run(table, {"formula": "y ~ x | firm + year", "predict": rows})
    assert np.isfinite(results.models["m"].predictions.estimate).tolist() == [True, False, False]
    assert finding(results, "new_level").values["levels"] == ["999"]


def test_held_out_rows_groups_and_other_questions_equal_those_with_dummies():
    asked = {"means": ["a"], "crude": True, "hypotheses": {"same": "x = z"}, "anova": 3}
    ours, theirs = (
        run(
            SEEN_TWICE.assign(half=SEEN_TWICE.firm % 2),
            {"formula": f"y ~ x * a + z{effects}", **asked},
            by="half",
            data={"holdout": "z > 1.5 & firm <= 40"},
        )
        .groups["1"]
        .models["m"]
        for effects in (" | firm + year", DUMMIES)
    )
    assert ours.holdout.rmse == pytest.approx(theirs.holdout.rmse)
    assert list(ours.crude.index) == ["x", "aq", "ar", "z"]
    np.testing.assert_allclose(ours.means["a"].pairs.p_value, theirs.means["a"].pairs.p_value)
    np.testing.assert_allclose(ours.hypotheses.p_value, theirs.hypotheses.p_value)
    np.testing.assert_allclose(ours.anova.p_value, theirs.anova.p_value[ours.anova.index])
    slopes = ours.coefficients.index
    np.testing.assert_allclose(ours.coefficients.standardized, theirs.coefficients.standardized[slopes])


def test_profile_intervals_equal_those_with_dummies():
    ours, theirs = (
        run(SEEN_TWICE, {"formula": f"I(count + 1) ~ x{effects}", "family": "poisson", "intervals": "profile"}).models[
            "m"
        ]
        for effects in (" | state", " + state")
    )
    for limit in ("conf_low", "conf_high"):
        assert ours.coefficients[limit]["x"] == pytest.approx(theirs.coefficients[limit]["x"], rel=1e-5)


def test_a_curve_is_tested_within_the_groups():
    table = SEEN_TWICE.assign(y=SEEN_TWICE.y + 0.3 * SEEN_TWICE.x**2)
    square = run(table, "y ~ x + z + I(x^2) | firm").models["m"].coefficients.p_value["I(x^2)"]
    assert finding(run(table, "y ~ x + z | firm"), "nonlinear").values["p_value"] == pytest.approx(
        square, rel=1e-6, abs=0
    )


@pytest.mark.parametrize("cluster", ["firm", "state", ["firm", "year"]])
def test_a_search_by_wald_tests_does_not_count_dummies_nested_in_clusters(cluster):
    errors = {"std_errors": {"cluster": cluster}}
    search = {
        "formula": "y ~ x + z" + DUMMIES,
        "method": "backward",
        "keep": ["factor(firm)", "factor(year)"],
        **errors,
    }
    search |= {"criterion": "wald", "remove": 1e-9, "resample": False}
    results = run(SEEN_TWICE, {"formula": "y ~ x + z | firm + year", **errors}, selections={"s": search})
    step = results.selections["s"].steps.iloc[0]
    assert step.value == pytest.approx(results.models["m"].coefficients.p_value[step.term], rel=1e-6)


@pytest.mark.parametrize("scale", [1, 2**55])
def test_groups_that_stay_numbers_give_the_same_results(scale, monkeypatch):
    table = TABLE.assign(firm=TABLE.firm + scale)
    rows = [{"x": 0, "firm": firm, "year": 2012} for firm in (str(1 + scale), "unknown")]
    model = {"formula": "y ~ x | firm + year", "std_errors": {"cluster": "firm"}, "predict": rows}
    as_text = run(table, model).to_dict()["models"]
    monkeypatch.setattr(numbered_labels, "_FROM_ROWS", 0)
    assert approximately(as_text) == leaves(run(table, model).to_dict()["models"])


@pytest.mark.parametrize(("language", "words"), [("en", "within R²"), ("pt", "R² intragrupo")])
def test_the_report_says_what_is_absorbed_and_lists_no_dummies(language, words, tmp_path):
    models = {
        "m": {"formula": "y ~ x + a + state | firm + state^year", "std_errors": {"cluster": "firm"}, "means": ["a"]},
        "counts": {"formula": "count ~ x | firm", "family": "poisson", "margins": ["x"]},
        "events": {"formula": "event ~ x | firm", "family": "binomial"},
        "effects": "z ~ 1 | firm",
    }
    results = lmreport.run({"language": language, "models": models, "report": {"rows": True}}, TABLE, tmp_path)
    page = (tmp_path / "report.html").read_text("utf-8")
    assert words in page
    assert "state × year" in page
    assert "Intercept" not in page + (tmp_path / "rows" / "m.csv").read_text("utf-8")
    assert finding(results, "aliased").values["variant"] == "absorbed"
    assert finding(results, "incidental_parameters").model == "events"


def test_a_confidential_run_words_a_very_short_binary_panel():
    model = {"formula": "event ~ x | firm", "family": "binomial"}
    results = run(TABLE[TABLE.year < 2015], model, confidential=True)
    assert finding(results, "incidental_parameters").values["ratio"] < 5


def test_the_analysis_of_variance_adds_up_with_a_row_for_the_effects(tmp_path):
    table = SEEN_TWICE.assign(y=lambda t: 10 * np.sin(t.index) + t.x)
    spec = {"models": {"m": "y ~ x | firm"}, "report": {"export": "csv"}}
    lmreport.run(spec, table, tmp_path, jobs=1)
    shown = pd.read_csv(next(tmp_path.glob("tables/*anova.csv")), index_col=0, thousands=",").iloc[1:, :2]
    x, y = (table[name] - table.groupby("firm")[name].transform("mean") for name in "xy")
    total, slope, firms = table.y.var() * (len(table) - 1), (x @ y) ** 2 / (x @ x), table.firm.nunique()
    assert list(shown.index) == ["Absorbed effects", "Regression", "Residuals", "Total"]
    assert list(shown.iloc[:, 0]) == [firms - 1, 1, len(table) - firms - 1, len(table) - 1]
    assert list(shown.iloc[:, 1]) == pytest.approx([total - y @ y, slope, y @ y - slope, total], abs=0.06)
