"""A report shows each thing once, and only numbers that mean something."""

import re

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import lmreport
from tests.report.reading import build, html_text, plots


def text_of(folder, spec, data=None):
    return html_text(build(folder, spec, data))


def trial():
    """Four blocks of three whole plots, each split in two."""
    block, a, b = np.indices((4, 3, 2)).reshape(3, -1)
    y = 20 + 3 * a + 2 * b + a * b + np.random.default_rng(1).normal(size=24)
    return pd.DataFrame({"block": np.array(list("wxyz"))[block], "a": np.array(list("pqr"))[a], "b": b == 1, "y": y})


@pytest.mark.parametrize("error", ["", " + Error(block:a)"])
@pytest.mark.parametrize(("response", "shown"), [("y", True), ("sqrt(y)", True), ("log(y)", False)])
def test_a_logarithm_has_no_coefficient_of_variation(tmp_path, response, shown, error):
    text = text_of(tmp_path, {"models": {"m": f"{response} ~ block + a * b{error}"}}, trial())
    assert ("CV" in text) == ("oefficient of variation" in text) == shown


@pytest.mark.parametrize(
    "more", [{}, {"report": {"detail": "full"}}, {"report": {"sections": ["models"]}}, {"by": "s"}]
)
def test_a_two_way_table_is_printed_once(tmp_path, more):
    spec = {"models": {"m": {"formula": "y ~ a * b", "means": ["a | b", "b | a"]}}} | more
    assert text_of(tmp_path, spec, trial().assign(s="one")).count("Means of y by a and b") == 1


def test_a_full_report_interprets_each_of_many_responses(tmp_path):
    spec = {"models": {"m": "c(crop, area) ~ rain"}, "report": {"detail": "full"}}
    assert re.findall(r"For each increase of 1, mean (\w+)", text_of(tmp_path, spec)) == ["crop", "area"]


@pytest.mark.parametrize(("resample", "advised"), [({"bootstrap": 0, "folds": 3}, 0), (False, 2)])
def test_the_last_of_several_searches_says_why_it_leads_and_only_untested_ones_get_advice(tmp_path, resample, advised):
    lasso = {"formula": "crop ~ dose + rain + noise", "method": "lasso", "resample": resample}
    text = text_of(tmp_path, {"selections": {"a": lasso | {"penalty": 0.1}, "b": lasso | {"penalty": 2}}})
    assert "preferred to a only because it was listed last" in text
    assert text.count("data.holdout") == advised
    assert text.count("Friedman") == text.count("adds some bias") == 1


def test_an_outlier_of_a_lasso_is_not_said_to_affect_intervals():
    data = plots()
    data.loc[3, "crop"] += 200
    lasso = {"formula": "crop ~ dose + rain", "method": "lasso", "penalty": 0.1, "resample": False}
    (outlier,) = (one for one in lmreport.run({"selections": {"m": lasso}}, data).findings if one.code == "outlier")
    assert "interval" not in outlier.message


def test_the_methods_give_each_sentence_once_with_the_models_that_it_holds_for(tmp_path):
    counts = {"formula": "pests ~ rain + offset(log(area))", "family": "poisson", "std_errors": "hc3"}
    models = {"a": {"formula": "crop ~ rain", "std_errors": "hc3"}, "b": counts, "c": counts | {"std_errors": "hc1"}}
    text = text_of(tmp_path, {"models": models, "comparisons": [], "report": {"sections": ["methods"]}})
    text = text.partition("All computations")[0]
    assert text.count("as an offset") == text.count("HC3") == text.count("HC1") == 1
    assert re.search(r"In b and c, pests was analysed with a Poisson regression[^.]*\. The linear predictor", text)
    assert re.search(r"In a and b, [^.]*HC3[^.]*\. In c, [^.]*HC1", text)
    assert "The predictor of a and b was rain" in text


@pytest.mark.parametrize(("asked", "noted"), [({}, False), ({"comparisons": [{"models": ["a", "b"]}]}, True)])
def test_only_a_comparison_that_was_asked_for_notes_that_it_has_no_test(tmp_path, asked, noted):
    results = lmreport.run({"models": {"a": "crop ~ dose", "b": "crop ~ rain"}} | asked, plots(), tmp_path)
    assert [len(one.tests) for one in results.comparisons] == [0]
    assert any(one.code == "not_nested" for one in results.findings)
    assert ("No test between the models" in html_text(tmp_path)) == noted


@pytest.mark.parametrize("more", [{}, {"by": "soil"}, {"confidential": True}, {"by": "soil", "confidential": True}])
@pytest.mark.parametrize("term", ["factor(code)", 'relevel(factor(code), "20")'])
def test_a_number_that_is_only_a_factor_is_counted_and_not_averaged(tmp_path, term, more):
    data = plots(180).assign(code=np.repeat([10, 20, 30], 60))
    text = text_of(tmp_path, {"models": {"m": f"crop ~ {term}"}} | more, data)
    assert "code 10 60 (33.3%) 20 60 (33.3%)" in text
    assert "code 180 0" not in text


def test_a_confidential_run_keeps_no_mean_from_which_a_rare_codes_count_would_follow():
    code = np.repeat([10, 20, 30, 10, 20, 30], [20, 20, 2, 16, 16, 16])
    data = plots().assign(code=code, arm=np.repeat(["a", "b"], [42, 48]))
    spec = {"data": {"describe_by": "arm"}, "models": {"m": "crop ~ factor(code)"}, "confidential": True}
    described = lmreport.run(spec, data).to_dict()["data"]["described_by"]["a"]
    (summary,) = (column for column in described if column["name"] == "code")
    assert summary["mean"] is summary["sd"] is summary["median"] is None
    assert [level["n"] for level in summary["levels"]].count(None) >= 2


@pytest.mark.parametrize("log", ["log", "log2", "log10"])
def test_the_ratio_of_a_logged_predictor_is_for_a_doubling_in_every_table(tmp_path, log):
    """The mean count is 5 x², so it grows fourfold with each doubling."""
    x = np.tile([1, 1, 2, 2, 4, 4, 8, 8], 2)
    data = pd.DataFrame({"x": x, "y": 5 * x**2 + np.tile([-1, 1], 8), "site": np.repeat(["a", "b"], 8)})
    spec = {"models": {"m": {"formula": f"y ~ {log}(x)", "family": "poisson", "crude": True}}}
    text = text_of(tmp_path, spec | {"report": {"tables": {"Paper": ["m"]}}}, data)
    assert "21% higher" in text  # the sentence is for 10% more, as x spans no more than a factor of 8
    assert len(re.findall(rf"{log}\(x\) (?:\S+ \S+ )?4\.00 ", text)) == text.count("is for a doubling") == 3
    assert f"{log}(x) a 4.00 " in text_of(tmp_path, spec | {"by": "site"}, data)


def test_the_coefficient_plot_has_the_ratio_for_a_doubling_too(tmp_path):
    spec = {"models": {"m": {"formula": "pests ~ log(area) + rain", "family": "poisson"}}}
    assert text_of(tmp_path, spec).count("is for a doubling") == 2


def test_the_methods_give_no_one_penalty_for_many_responses(tmp_path):
    lasso = {"formula": "c(crop, area) ~ dose + rain", "method": "lasso", "resample": False}
    text = text_of(tmp_path, {"selections": {"m": lasso}, "report": {"sections": ["methods"]}})
    assert "Each response had its own penalty" in text
    assert "The penalty was" not in text


@pytest.mark.parametrize(("groups", "shown"), [("", True), (" + (1 | farm)", False), (" | farm", False)])
def test_fitted_rows_are_not_scored_where_they_set_their_groups_effects(tmp_path, groups, shown):
    spec = {"models": {"m": {"formula": f"sick ~ rain{groups}", "family": "binomial"}}}
    text = text_of(tmp_path, spec, plots().assign(farm=np.repeat(np.arange(6), 15)))
    assert ("ROC" in text) == ("AUC" in text) == shown


def test_the_highest_of_many_contrasts_has_bonferronis_interval(tmp_path):
    """Seven levels of four rows have a residual variance of 10 / 3 on 21 df, and six contrasts with the first."""
    level, row = np.indices((7, 4)).reshape(2, -1)
    data = pd.DataFrame({"g": np.array(list("abcdefg"))[level], "y": 3 * level + np.array([-2, -1, 1, 2])[row]})
    half = stats.t.ppf(1 - 0.025 / 6, 21) * np.sqrt(10 / 3 / 2)
    text = text_of(tmp_path, {"models": {"m": "y ~ g"}, "report": {"sections": ["summary"]}}, data)
    assert f"18.00 higher (95% CI {18 - half:.2f} to {18 + half:.2f})" in text
    assert "Bonferroni" in text
