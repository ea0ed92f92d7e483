"""Statements that can be wrong although every number behind them is right."""

import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lmreport.messages import words_in
from tests.report.reading import build, html_text, plots

WORDS = words_in("en")


@pytest.fixture
def told(tmp_path):
    def of(model, frame=None, sections=("summary",), **spec):
        build(tmp_path, {"models": {"m": model}, "report": {"sections": list(sections)}} | spec, frame)
        return html_text(tmp_path)

    return of


def test_every_table_says_what_became_of_an_exposure(told):
    model = {"formula": "pests ~ soil + offset(log(area))", "family": "poisson", "means": ["soil"]}
    text = told(model | {"predict": [{"soil": "clay", "area": 2}]}, sections=["summary", "models"])
    assert "Means of pests per unit of exposure by soil" in text
    assert "Marginal means of pests per unit of exposure" in text
    assert "The offset log(area) is an exposure" in text
    assert not re.search("Predictions of m: pests per unit", text)
    assert "Each prediction includes its own row's offset" in text


def test_a_count_that_is_mostly_zero_is_compared_with_zero(told):
    frame = plots(200).assign(visits=np.resize([0] * 16 + [1, 2, 3, 4], 200))
    text = told({"formula": "sick ~ visits", "family": "binomial", "link": "probit"}, frame)
    assert "At 1 compared with 0," in text
    assert "At 2 compared with 0," in told("crop ~ visits + I(visits^2)", frame)


def test_a_curve_is_told_within_each_groups_own_range(told):
    frame = plots().assign(dose=lambda d: d.dose + 100 * (d.soil == "sand"))
    frame["crop"] += (frame.dose - 130) ** 2 * (frame.soil == "sand") / 20
    found = re.findall(r"Where soil is (\w+): at ([\d.]+) compared", told("crop ~ poly(dose, 2) * soil", frame))
    assert found
    assert all((float(dose) > 100) == (soil == "sand") for soil, dose in found)


def test_means_leave_the_effect_in_the_summary_and_the_right_way_up(told):
    frame = plots().assign(wet=lambda d: np.where(d.rain > 0, "wet", "dry"))
    model = {"formula": "pests ~ wet + dose", "family": "poisson"}
    sentence = re.search(r"For wet compared with dry, .*?\)\.", told(model, frame))[0]
    text = told(model | {"means": ["wet"]}, frame, ["summary", "models"])
    assert sentence in text
    assert float(re.search(r"wet / dry ([\d.]+)", text)[1]) > 1
    assert "Numeric predictors are held at their means" in text.split("Means of pests by wet")[1].split("Figure")[0]


def test_predictors_that_get_no_sentence_are_not_called_weaker(told):
    frame = plots().assign(plot=np.resize(list("ABCDE"), 90), side=np.resize(list("abcdefghi"), 90))
    frame["row"] = np.repeat(list("vwxyz"), 18)
    text = told(
        {"formula": "crop ~ plot + row + dose", "means": ["plot", "row"], "focus": ["plot", "row", "dose"]}, frame
    )
    assert "The evidence is also clear for dose." in text
    assert "weaker" not in text


def test_methods_counts_the_held_out_rows_that_were_scored(told):
    frame = plots().assign(test=np.arange(90) < 30, dose=lambda d: d.dose.where(d.index >= 6))
    for by in ({}, {"by": "soil"}):
        text = told("crop ~ dose", frame, ["methods"], data={"holdout": "test"}, **by)
        assert "Of the 30 rows held out of all fitting and selection, 24 could be scored." in text


def test_a_poisson_model_of_zeros_and_ones_gives_prevalence_ratios_and_is_not_ranked(told):
    frame = plots().assign(ill=lambda d: 1 * (d.sick == "yes"))
    models = {name: {"formula": "ill ~ rain", "family": name} for name in ("poisson", "binomial")}
    text = told(None, frame, ["summary", "comparisons", "models"], models=models)
    assert "the probability of ill is" in text
    assert "Risk or prevalence ratio" in text
    assert "Models ranked" not in text


def test_side_by_side_tables_match_coefficients_by_what_they_are(told):
    frame = plots().assign(q=np.resize(["1", "2"], 90), q2=lambda d: d.rain)
    models = {"a": "crop ~ q + dose:area", "b": "crop ~ q2 + area:dose"}
    text = told(None, frame, ["comparisons"], models=models, data={"columns": {"q": {"type": "factor"}}})
    table, number = text.split("Coefficients side by side")[1], r" \S*\d"
    assert re.search(rf"q 1 \(reference\) 2({number}){{2}} q2({number}){{2}} dose × area({number}){{4}} n ", table)


def test_levels_with_colons_and_minus_signs_stay_whole(told):
    frame = plots().assign(soil=np.resize(["a", "b:hon", "c - d"], 90), h=np.resize(["off", "on"], 90))
    text = told({"formula": "crop ~ soil:h + soil", "means": ["soil"]}, frame, ["models"])
    assert "b:hon × on" in text
    assert "a − (c - d)" in text


def test_a_factorial_with_a_control_has_no_dashes_and_loses_no_term(told):
    cells = [("no", "none", "zero"), *(("yes", p, d) for p in "PQ" for d in ("low", "high"))]
    frame = pd.DataFrame(cells * 6, columns=["treated", "product", "dose"]).assign(y=plots(30).noise)
    text = told({"formula": "y ~ treated/(product * dose)", "means": ["product | dose"]}, frame, ["summary", "models"])
    assert "follows from the design" in text
    assert not re.search("redundant|gives no estimate", text)
    assert "–" not in text.split("Marginal means of")[1].split("All coefficients")[0]


def test_rounding_stays_off_the_boundaries():
    assert [WORDS.percent(share, 1) for share in (2999 / 3000, 1 / 3000, 1, 0, 1 - 1e-9)] == [
        *("99.97%", "0.03%", "100.0%", "0.0%", ">99.9%")
    ]
    assert [WORDS.p_value(p) for p in (0.9996, 1, 0.0496, 0.05004, 0.05)] == [
        ">0.999",
        ">0.999",
        "0.0496",
        "0.05004",
        "0.050",
    ]
    assert WORDS.judging_at(1 - 0.975).p_value(0.0249) == "0.0249"
    assert WORDS.p_clause(1) == "p\xa0>\xa00.999"


@given(st.floats(1e-9, 0.01), st.sampled_from([-1, 1]), st.sampled_from([0.05, 1, 2]), st.integers(-1, 4))
def test_a_shown_number_is_on_the_same_side_of_a_boundary_as_its_value(gap, side, boundary, decimals):
    assert np.sign(float(WORDS.apart(boundary + side * gap, decimals, boundary)) - boundary) == side


@pytest.mark.parametrize(("t", "clear"), [(2.2, False), (3.0, True)])
def test_a_curve_without_a_sentence_is_called_clear_only_if_its_test_is(told, t, clear):
    """The curve is a straight line with this t, so its contrast over the middle is clearer than its F = t²/2."""
    rng = np.random.default_rng(1)
    frame = pd.DataFrame(rng.normal(size=(200, 11)), columns=[f"x{i}" for i in range(11)])
    others = " + ".join(frame)
    frame["bend"] = np.linspace(-1, 1, 200) ** 3 + np.linspace(0, 1, 200) ** 8
    basis = np.linalg.qr(np.column_stack([np.ones(200), frame, frame.bend**2, rng.normal(size=200)]))[0]
    frame["y"] = frame.iloc[:, :11].sum(axis=1) + t * basis[:, 12] + np.sqrt(200 - 14) * basis[:, 14]
    text = told(f"y ~ {others} + poly(bend, 2)", frame)
    assert ("bend" in re.search(r"also clear for (.*?)\.", text)[1]) == clear


def test_a_confidential_report_names_its_exclusions_and_says_why_it_hides_all_counts(told):
    frame = plots().assign(age=np.resize([40, 50, 60], 90), rain=lambda d: d.rain.where(d.index > 1))
    data = {"filter": {"Adults": "age > 18", "Treated": "dose > 0"}, "describe_by": "sick"}
    text = told("crop ~ rain + age", frame, ["data"], data=data, confidential=True)
    assert "these conditions were kept: Adults (age > 18) and Treated (dose > 0)." in text
    assert "hides all its counts" in text and "brings the counts back" in text
    assert "50 (40, 60)" in text and "Missing – – –" not in text


def test_the_table_of_exclusions_says_that_missing_values_fail_a_condition(told):
    frame = plots().assign(rain=lambda d: d.rain.where(d.index > 6))
    text = told("crop ~ dose", frame, ["data"], data={"filter": {"Not flooded": "rain < 99"}})
    assert "rain < 99 7 83" in text and "a missing value leaves it undecided" in text


def test_the_margins_of_one_factor_share_their_decimals(told):
    sizes, events = [350, 1300, 1200], [18, 148, 61]
    frame = pd.DataFrame({"arm": np.repeat(list("abc"), sizes)})
    frame["ill"] = np.concatenate([np.arange(n) < k for n, k in zip(sizes, events)]) * 1
    text = told({"formula": "ill ~ arm", "family": "binomial", "margins": ["arm"]}, frame, ["models"])
    assert "a (reference) 5.14 2.83 to 7.46 b 11.38 9.66 to 13.11" in text


@pytest.mark.parametrize("link", ["log", "identity"])
def test_a_model_of_risks_that_does_not_converge_gets_advice_and_no_false_warnings(told, link):
    text = told({"formula": "sick ~ rain + soil + dose", "family": "binomial", "link": link}, sections=["models"])
    assert "use the default logit link with margins" in text
    assert "exactly, whatever the response" not in text and "strongly correlated" not in text
