"""The summary's sentences against the coefficients that they come from."""

import json
import math
import re

import numpy as np
import pytest

from tests.report.reading import build, html_text, plots


@pytest.fixture
def summary(tmp_path):
    def of(model, frame=None, **spec):
        build(tmp_path, {"models": {"m": model}, "report": {"sections": ["summary"]}, **spec}, frame)
        fitted = json.loads((tmp_path / "results.json").read_text("utf-8"))["models"]["m"]
        return html_text(tmp_path).replace("−", "-"), {row["name"]: row for row in fitted["coefficients"]}

    return of


def numbers(pattern, text):
    found = re.search(re.escape(pattern).replace(r"\#", r"(-?[\d.]*\d)"), text)
    assert found, text
    return pytest.approx([float(number) for number in found.groups()], rel=0.04)


def limits(row):
    return np.array([row["estimate"], row["conf_low"], row["conf_high"]])


def test_a_slope_is_told_for_a_round_step_with_units(summary):
    columns = {"crop": {"label": "Yield", "unit": "kg"}, "dose": {"unit": "g"}}
    text, b = summary("crop ~ dose + rain + noise", data={"columns": columns})
    assert "mean Yield is not clearly different" in text
    assert "These are associations" in text
    assert numbers("For each additional 10 g, mean Yield is # kg higher (95% CI # to #)", text) == 10 * limits(
        b["dose"]
    )


def test_a_fall_is_told_by_its_size(summary):
    text, b = summary("crop ~ soil + dose")
    told = numbers("For sand compared with clay, mean crop is # lower (95% CI # to #)", text)
    assert told == -limits(b["soilsand"])[[0, 2, 1]]


def test_under_an_interaction_each_group_gets_its_own_slope(summary):
    text, b = summary("crop ~ dose * soil + rain")
    slope = b["dose"]["estimate"] + b["dose:soilsand"]["estimate"]
    assert numbers("Where soil is sand: for each increase of 10, mean crop is # higher", text) == [10 * slope]


def test_logarithms_are_told_as_percentages_and_doublings(summary):
    text, b = summary("log(crop) ~ log(dose)")
    percent = 100 * (2 ** b["log(dose)"]["estimate"] - 1)
    assert numbers("For each doubling, the geometric mean of crop is #% higher", text) == [percent]


def test_a_curve_is_told_piece_by_piece(summary):
    text, b = summary("crop ~ dose + I(dose^2) + soil")
    end, start, change = numbers("At # compared with #, mean crop is # higher", text).expected
    expected = b["dose"]["estimate"] * (end - start) + b["I(dose^2)"]["estimate"] * (end**2 - start**2)
    assert change == pytest.approx(expected, rel=0.02)
    assert "is modelled as a curve" in text


def test_odds_are_told_with_the_same_profile_interval_as_the_table(summary):
    text, b = summary({"formula": "sick ~ rain", "family": "binomial", "intervals": "profile"})
    told = numbers("the odds of sick = yes are # times as high (95% CI # to #)", text).expected
    assert told == pytest.approx(np.exp(limits(b["rain"])), rel=0.005)


def test_an_offset_makes_it_a_rate(summary):
    text, b = summary({"formula": "pests ~ rain + offset(log(area))", "family": "poisson"})
    assert numbers("the rate of pests is #% higher", text) == [100 * math.expm1(b["rain"]["estimate"])]
    assert "× rain + log(area)" in text


def test_a_probit_is_told_by_probabilities(summary):
    text, b = summary({"formula": "sick ~ rain", "family": "binomial", "link": "probit"})
    end, _, percent = numbers("At # compared with #, the probability of sick = yes is #% instead of", text).expected
    eta = b["(Intercept)"]["estimate"] + b["rain"]["estimate"] * end
    assert percent == pytest.approx(50 * math.erfc(-eta / math.sqrt(2)), abs=0.3)


def test_a_separated_fit_shows_its_warning_and_no_measure_of_fit(summary):
    text, _ = summary({"formula": "wet ~ rain", "family": "binomial"}, plots().assign(wet=lambda d: d.rain > 0))
    assert "Separation." in text
    assert not re.search("explained|ROC|odds of|logit", text)


def test_portuguese_has_decimal_commas(summary):
    text, _ = summary("crop ~ rain + dose", language="pt")
    assert re.search(r"a média de crop é \d,\d+ maior \(IC de 95%: \d,\d+ a \d,\d+\)", text)
