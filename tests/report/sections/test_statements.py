"""What a report states about awkward formulas, experiments, averages and groups."""

import json
import re

import numpy as np
import pandas as pd
import pytest

from tests.report.reading import NOT_A_NUMBER, build, html_text, plots, word_xml


@pytest.fixture
def told(tmp_path):
    def of(model=None, frame=None, **spec):
        build(tmp_path, {**({"models": {"m": model}} if model else {}), **spec}, frame)
        text = html_text(tmp_path)
        assert not NOT_A_NUMBER.search(text)
        return text

    return of


@pytest.fixture
def results(tmp_path):
    return lambda: json.loads((tmp_path / "results.json").read_text("utf-8"))


def row_after(start, text, count):
    cells = text.split(start, 1)[1].split()[:count]
    return [float(cell.replace("−", "-").replace(",", "")) for cell in cells]


def trial(interaction=0):
    cells = pd.MultiIndex.from_product([list("ABCDEF"), ["early", "late"], ["0", "0.2", "0.4"]])
    data = cells.to_frame(index=False, name=["block", "variety", "n"])
    dose, late = data.n.astype(float), data.variety == "late"
    noise = np.random.default_rng(3).normal(size=len(data))
    return data.assign(y=50 + 9 * (data.index // 6) + 20 * dose + 3 * late + interaction * dose * late + noise)


FACTORIAL = {"formula": "y ~ block + variety * n", "means": ["n"]}
AS_FACTOR = {"columns": {"n": {"type": "factor"}}}


def test_arithmetic_keeps_its_parentheses_in_a_product(told):
    text = told("crop ~ I(dose - 10) + I(area + 1000):rain + I(noise^2)")
    assert re.search(r"\d × \(dose - 10\) [+−] \S+ × noise² [+−] \S+ × \(area \+ 1000\) × rain", text)
    assert "area + 1000 ×" not in text


@pytest.mark.parametrize(("right", "ending"), [("", r"[\d.]+ \+ log\(area\)"), ("0 + ", r"log\(area\)")])
def test_a_model_of_only_an_offset_keeps_it(told, right, ending):
    text = told({"formula": f"pests ~ {right}offset(log(area))", "family": "poisson"})
    assert re.search(r"log E\(pests\) = " + ending, text)
    assert "expects the same rate" in text
    assert "included log(area) as an offset" in text


def test_a_coefficient_that_rounds_to_zero_has_no_sign(told):
    frame = pd.DataFrame({"x": [1, 2, 3, 4, 5], "y": np.array([2.1, 3.9, 6, 7.9, 10.1]) - 1e-9})
    assert "E(y) = 0.000" in told("y ~ x", frame)


@pytest.mark.parametrize("term", ["I(dose/1000)", "I(dose - 10)", "I(2 * (dose + 1))"])
def test_a_straight_line_is_told_by_its_slope(told, term):
    text = told(f"crop ~ {term}")
    assert re.search(r"For each increase of 10, mean crop is 3\.\d+ higher", text)
    assert "is modelled as a curve" not in text


@pytest.mark.parametrize("right", ["I(1/dose)", "dose + dose:I(dose - 10)", "log(dose + 1)"])
def test_a_curve_is_not(told, right):
    assert "is modelled as a curve" in told(f"crop ~ {right}")


def test_a_power_is_plotted_in_the_unit_of_its_base(told):
    text = told("crop ~ dose + I(dose^2)")
    assert "dose, per 10 " in text
    assert "dose², per 100 " in text


def test_a_zero_that_the_formula_forces_is_no_result(told):
    text = told("crop ~ dose:wet", plots().assign(wet=lambda d: 1 * (d.rain > 0)))
    assert "Where wet is 0: for each increase of 10, the formula itself allows no difference" in text


def test_a_factorial_leads_with_its_tests_and_its_means(told, results):
    text = told(FACTORIAL, trial(), data=AS_FACTOR)
    summary, model = text.split("The model m is")[1].split("rows were given")[0], results()["models"]["m"]
    crossed = next(row for row in model["anova"] if row["name"] == "variety:n")
    assert f"does not support this interaction (F(2, 25) = {crossed['statistic']:.2f}" in summary
    assert " n Its levels differ" in summary
    assert "The estimates are adjusted for block and variety." in summary
    assert not re.search("Where |lowest and the highest", summary)
    assert re.search(r"Mean 0 [\d.]+ c 0\.2 [\d.]+ b 0\.4 [\d.]+ a ", summary)
    assert "Numeric predictors" not in text
    assert "always correlated with its own factors" in text
    assert row_after("GVIF^(1/df) block", text, 3) == [5, 1, 1]
    assert "Leverage is the same in all rows" in text


def test_a_supported_interaction_is_told_level_by_level(told):
    text = told("y ~ block + variety * n", trial(interaction=30), data=AS_FACTOR)
    assert "The data supports this interaction" in text
    assert "Where n is 0.4: for late compared with early" in text


def test_portuguese_levels_inputs_and_tables_suit_a_decimal_comma(told, tmp_path):
    model = {"formula": "y ~ n + noise", "means": ["n"], "predict": [{"n": "0.2", "noise": 0.5}]}
    frame = trial().assign(noise=np.resize([0, 1, 0.3, 0.8, 0.1], 36))
    text = told(model, frame, data=AS_FACTOR, language="pt", report={"export": ["csv"]})
    assert "0,2 − 0,4" in text
    assert " 0,2 0,5 " in text
    assert "não está claro que a média de y seja diferente" in text
    (path,) = tmp_path.glob("tables/*-m-coefficients.csv")
    assert pd.read_csv(path, sep=";", decimal=",")["Estimativa"].dtype == float


def test_an_average_has_its_scale_its_references_and_a_place_in_the_summary(told, results):
    search = {"formula": "pests ~ rain + soil", "family": "poisson", "method": "best_subset", "criterion": "bic"}
    text = told(selections={"s": search | {"average": True, "resample": False}})
    assert results()["selections"]["s"]["terms"] == ["rain"]
    assert re.search(r"Averaged over \d models, the 95% interval excludes zero for “rain”", text)
    table = text.split("Coefficients for pests, averaged")[1].split("Importance:")[0]
    slope = next(row for row in results()["selections"]["s"]["averaged"] if row["name"] == "rain")
    assert row_after(" rain ", table, 3)[2] == pytest.approx(np.exp(slope["estimate"]), abs=0.01)
    assert "clay (reference)" in table
    assert "on the log scale" in table


def test_the_summary_says_what_averaging_puts_in_doubt(told):
    x = np.resize([-1.0, 1.0], 40)
    frame = pd.DataFrame({"x": x, "y": 0.35 * x + np.resize([1, 1, -1, -1], 40)})
    text = told(None, frame, models={"a": "y ~ 1", "b": "y ~ x"}, comparisons=[{"models": ["a", "b"], "average": True}])
    assert "in b alone, but are in doubt once the uncertainty about the best model is allowed for: “x”." in text


def test_a_comparison_is_sorted_and_gives_the_sums_of_squares(told, results):
    text = told(models={"small": "crop ~ dose", "large": "crop ~ dose + rain"})
    assert "Weight large" in text
    small, large = (results()["models"][name]["fit"]["deviance"] for name in ("small", "large"))
    assert row_after("small large F test", text, 3) == pytest.approx([small, large, small - large], abs=0.06)


def test_a_column_of_zeros_and_ones_is_counted_and_told_as_two_groups(told):
    frame = plots().assign(wet=np.resize([1, 0, 0], 90), share=np.linspace(0, 1, 90))
    model = {"formula": "crop ~ wet + share + area", "crude": True}
    text = told(model, frame, data={"columns": {"area": {"unit": "acres"}}})
    assert "wet 0 60 (66.7%) 1 30 (33.3%)" in text
    assert "share 90 0 0.500" in text
    assert "With wet = 1 rather than 0" in text
    assert "Each crude estimate came from" in text


def test_a_step_of_one_has_no_plural_unit(told):
    text = told("crop ~ rain", data={"columns": {"rain": {"unit": "inches"}}})
    assert "For each increase of 1 in rain (inches)" in text


def test_a_logged_response_is_also_given_in_its_own_units(told, results):
    text = told({"formula": "log10(crop/area) ~ soil", "means": ["soil"], "predict": [{"soil": "sand"}]})
    model = results()["models"]["m"]
    means, (new,) = model["means"]["soil"], model["predictions"]
    limits = [10 ** means["levels"][0][key] for key in ("estimate", "conf_low", "conf_high")]
    assert row_after("Upper Group clay", text, 7)[4:] == pytest.approx(limits, rel=0.01)
    assert row_after("loam / clay", text, 1) == pytest.approx([10 ** -means["pairs"][0]["estimate"]], abs=0.01)
    limits = [10 ** new["pred_low"], 10 ** new["pred_high"]]
    assert row_after("Upper Mean sand", text, 5)[3:] == pytest.approx(limits, rel=0.01)


def test_a_logged_ratio_changes_by_a_percentage(told):
    assert re.search(r"geometric mean of crop/area is [\d.]+% higher", told("log(crop/area) ~ dose"))


def test_a_glm_gives_pairs_as_ratios_and_its_deviance_once(told, results):
    text = told({"formula": "sick ~ soil", "family": "binomial", "means": ["soil"]})
    pair = results()["models"]["m"]["means"]["soil"]["pairs"][1]
    assert row_after("sand / clay", text, 1) == pytest.approx([np.exp(-pair["estimate"])], abs=0.01)
    assert "Source df Deviance (χ²) p Partial share" in text


def test_one_fit_under_two_names_shows_each_request_once(told):
    asked = {"formula": "crop ~ soil + dose", "means": ["soil"], "crude": True, "description": "Second."}
    text = told(models={"a": "crop ~ soil + dose", "b": asked})
    for once in ("Fit of ", "Residual checks of ", "Marginal means of ", "Crude and adjusted estimates of b"):
        assert text.count(once) == 1
    assert "Second. a is a linear model" in text


def test_groups_get_all_that_was_asked_for(told):
    search = {"formula": "crop ~ dose + rain", "method": "best_subset", "average": True, "description": "Searched."}
    text = told(
        {"formula": "crop ~ dose", "description": "Plain."},
        by="soil",
        selections={"s": search | {"resample": {"bootstrap": 10, "folds": 3}}},
        comparisons=[{"models": ["m", "s"], "average": True, "test": "none", "description": "Compared."}],
    ).split("The spec that made")[0]
    assert all(description in text for description in ("Searched.", "Plain.", "Compared."))
    assert text.count("Coefficients for crop, averaged") == 6
    assert text.count("Coefficients across the bootstrap samples") == 3


def test_groups_can_have_just_their_comparisons(told):
    text = told(models={"a": "crop ~ 1", "b": "crop ~ dose"}, by="soil", report={"sections": ["comparisons"]})
    assert text.count("Tests between nested models") == 3


def test_groups_are_named_in_full_and_share_their_steps(told, results):
    frame = plots().assign(month=np.resize([5, 6, 7], 90))
    frame["dose"] /= np.where(frame.month == 5, 10, 1)
    text = told("crop ~ dose + rain", frame, by="month", checks=["models.m.fit.r_squared > 1"])
    assert "In month 5," in text
    slopes = re.findall(r"dose For each increase of (\d+), mean crop is ([\d.]+)", text)
    assert [step for step, _ in slopes] == ["10"] * 3
    slope = results()["groups"]["5"]["models"]["m"]["coefficients"][1]["estimate"]
    assert float(slopes[0][1]) == pytest.approx(10 * slope, rel=0.01)


def test_notes_speak_only_of_what_is_there(told):
    assert "cannot be worked out by hand" in told("crop ~ poly(dose, 2)")
    text = told("crop ~ dose + rain")
    assert "No row reaches a Cook's distance of 0.5" in text
    assert not re.search("by hand|dashed curve|Factors that", text)
    assert "Bands and bars" not in told("double ~ dose", plots().assign(double=lambda d: 2 * d.dose))


def test_the_contents_of_a_word_file_lead_to_its_headings(tmp_path):
    xml = word_xml(build(tmp_path, {"models": {"m": "crop ~ dose"}}, formats=["docx"]))
    links = set(re.findall(r'w:anchor="(\w+)"', xml))
    assert len(links) == 5
    assert links <= set(re.findall(r'w:name="(\w+)"', xml))


def test_a_staged_search_shows_where_each_stage_starts(told):
    staged = {"from": "m", "method": "backward", "staged": True, "resample": False}
    text = told("crop ~ dose * soil + noise", selections={"s": staged})
    assert re.findall(r"Start with [^\d]*", text)[-1].count("×") == 1
