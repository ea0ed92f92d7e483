import json
from operator import attrgetter
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lmreport

FOLDER = Path(__file__).parents[1] / "reference" / "margins"
TABLE = pd.read_csv(FOLDER / "table.csv")
ANSWERS = json.loads((FOLDER / "answers.json").read_text("utf-8"))
MODELS = {
    "curved": {"formula": "y ~ ns(x, 3) * t + f + z"},
    "clustered": {"formula": "y ~ log(x) + t * f + z", "std_errors": {"cluster": "g"}},
    "probit": {"formula": "sick ~ x * t + f + z", "family": "binomial", "link": "probit"},
    "exposure": {"formula": "count ~ x + t * f + z + offset(log(area))", "family": "poisson"},
    "mixed": {"formula": "y ~ x * t + f + z + (1 | g)"},
    "grouped": {"formula": "sick ~ x + t + f + z + (1 | g)", "family": "binomial"},
    "hurdle": {"formula": "cost ~ x + t + f", "family": "gamma", "zeros": {"hurdle": "~ z + t"}},
    "absorbed": {"formula": "y ~ x * t + f + z | g"},
}


def fitted(model, frame=TABLE, **data):
    return lmreport.run({"data": data, "models": {"m": model}}, frame).models["m"]


def numbers(rows, *fields):
    return rows[list(fields)].to_numpy().T


@pytest.mark.parametrize("name", MODELS)
def test_margins_equal_those_of_marginaleffects(name):
    margins = fitted(MODELS[name] | {"margins": ["t", "f", "x", "z"]}).margins
    # R's intervals for a linear mixed model are normal ones, and lack Satterthwaite's degrees of freedom.
    fields = {"estimate": "estimate", "std_error": "std.error"} | ({} if name == "mixed" else {"conf_low": "conf.low"})
    for variable, answer in ANSWERS[name].items():
        for part in {"levels", "effects"} & answer.keys():
            expected = np.array([answer[part][key] for key in fields.values()])
            assert numbers(getattr(margins[variable], part), *fields) == pytest.approx(expected, rel=2e-4, abs=1e-5)
        if "log_ratios" in answer and name != "mixed":
            expected = np.exp([answer["log_ratios"][key] for key in ("estimate", "conf.low")])
            assert numbers(margins[variable].effects, "ratio", "ratio_low") == pytest.approx(expected, rel=2e-4)


@pytest.mark.parametrize("formula", ["y ~ x + f", "y ~ x + f + (1 | g)", "y ~ x + f | g"])
def test_margins_of_an_additive_linear_model_are_its_coefficients(formula):
    model = fitted({"formula": formula, "margins": ["x", "f"]})
    rows = model.coefficients.loc[["x", "fb", "fc"]]
    fields = "estimate", "std_error", "conf_low", "p_value"
    found = numbers(pd.concat([model.margins["x"].effects, model.margins["f"].effects]), *fields)
    assert found == pytest.approx(numbers(rows, *fields), rel=1e-6)


@given(st.integers(-8, 8), st.sampled_from([0, 1e3, -1e6]))
def test_a_slope_follows_the_units_and_not_the_origin_of_its_column(power, origin):
    model, scale = {"formula": "sick ~ poly(x, 2) + t", "family": "binomial", "margins": ["x"]}, 10.0**power
    usual = fitted(model).margins["x"].effects.loc["slope"]
    moved = fitted(model, TABLE.assign(x=(TABLE.x + origin) * scale)).margins["x"].effects.loc["slope"]
    assert (moved.estimate * scale, moved.std_error * scale) == pytest.approx((usual.estimate, usual.std_error), 1e-5)


@pytest.mark.parametrize("jump", ["I(x > 5)", "ifelse(x >= 5, 2, 0)", "floor(x / 5)"])
def test_a_jump_is_not_part_of_a_slope(jump):
    model = fitted({"formula": f"y ~ x + {jump}", "margins": ["x"]}, TABLE.assign(x=TABLE.x.round()))
    assert model.margins["x"].effects.estimate["slope"] == pytest.approx(model.coefficients.estimate["x"])


@pytest.mark.parametrize("factor", ["cut(x, c(0, 3, 6, 10))", "factor(round(x / 4))", 'relevel(f, "c")'])
def test_a_factor_made_in_the_formula_gives_its_own_levels(factor):
    model = fitted({"formula": f"y ~ {factor} + z", "margins": [factor]})
    (margins,), (levels,) = model.margins.values(), model.factors.values()
    assert list(margins.levels.index) == [row.name for row in levels]
    rows = model.coefficients.iloc[1:3]
    assert numbers(margins.effects, "estimate") == pytest.approx(numbers(rows, "estimate"))


def test_a_margin_that_needs_an_empty_cell_has_no_estimate():
    margins = fitted({"formula": "y ~ t * f", "margins": ["t"]}, TABLE.query("t == 0 or f != 'c'")).margins["t"]
    assert np.isfinite(numbers(margins.levels, "estimate")).tolist() == [[True, False]]


def test_a_frequency_table_is_averaged_and_scored_by_its_cases():
    model = {"formula": "sick ~ t + f", "family": "binomial", "margins": ["t"]}
    counted = TABLE.value_counts(["sick", "t", "f", "test"]).reset_index()
    whole, table = (
        fitted(model, holdout="test == 1"),
        fitted(model | {"weights": "count"}, counted, holdout="test == 1"),
    )
    fields = "estimate", "std_error", "ratio_low"
    assert numbers(table.margins["t"].effects, *fields) == pytest.approx(numbers(whole.margins["t"].effects, *fields))
    fields = "rmse", "mae", "bias", "null_rmse", "auc", "brier", "calibration_intercept", "calibration_slope"
    assert attrgetter(*fields)(table.holdout) == pytest.approx(attrgetter(*fields)(whole.holdout))
    assert table.holdout.cases == whole.holdout.n == 80


def test_held_out_probabilities_are_scored_as_in_r():
    scores = fitted({"formula": "sick ~ x + t + z", "family": "binomial"}, holdout="test == 1").holdout
    for key, (expected,) in ANSWERS["holdout"].items():
        assert getattr(scores, key) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("holdout", "known"), [("test == 1 & sick == 1", "brier"), ("test == 1 & (x > 5) == sick", "auc")]
)
def test_one_outcome_or_a_perfect_split_has_no_calibration_slope(holdout, known):
    scores = fitted({"formula": "sick ~ x", "family": "binomial"}, holdout=holdout).holdout
    assert np.isnan(scores.calibration_slope)
    assert np.isfinite(getattr(scores, known))


@pytest.mark.parametrize("key", ["focus", "margins"])
@pytest.mark.parametrize("name", ["count", "area", "g", "x:t", "log(z)", "nothing"])
def test_only_a_predictor_can_be_asked_about(key, name):
    with pytest.raises(lmreport.SpecError, match="not a predictor"):
        fitted({"formula": "count ~ x * t + z + offset(log(area)) + (1 | g)", "family": "poisson", key: [name]})
