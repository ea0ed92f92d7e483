"""Expected values come from mathematics, or from the GLM engine where a model reduces to a GLM."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import integrate, stats

import lmreport
from lmreport.spec import ModelSpec
from tests.reference.distributional import RESPONSES, simulate, stored
from tests.support import codes, problem_of, run

TABLE = stored()[0]
RANDOM = np.random.default_rng(1)


def variant(results, code):
    return next(finding.values.get("variant") for finding in results.findings if finding.code == code)


def fitted(table=TABLE, **keys):
    with np.errstate(all="ignore"):
        return problem_of(table, ModelSpec(**keys)).fit()


@settings(max_examples=16, deadline=None)
@given(st.sampled_from(RESPONSES), st.sampled_from(["(x | g)", "(1 | g) + (1 | h)"]), st.integers(0, 1000))
def test_the_gradient_of_laplaces_approximation_is_that_of_its_value(kind, terms, seed):
    random = np.random.default_rng(seed)
    fit = fitted(simulate(random, 120, 10, 0.5), formula=f"{kind[0]} ~ x + {terms}", **kind[1])
    direction, near = random.normal(size=fit.k), fit.maximum.point
    at = np.clip(near.at + random.normal(0, 0.03, fit.k), -4, 4)
    with np.errstate(all="ignore"):
        here, above, below = (fit.laplace(at + h * direction, near) for h in (0, 1e-5, -1e-5))
    assert here.gradient @ direction == pytest.approx((above.value - below.value) / 2e-5, rel=1e-4, abs=1e-4)


def test_laplaces_approximation_is_close_to_the_integral_for_large_counts():
    g = np.repeat(np.arange(6), 8)
    y = RANDOM.poisson(np.exp(5 + RANDOM.normal(0, 0.4, 6)[g]))
    fit = fitted({"y": y, "g": g.astype(str)}, formula="y ~ 1 + (1 | g)", family="poisson")
    mean, spread, b = fit.estimator.beta[0], fit.effects.variances[0] ** 0.5, np.linspace(-2, 2, 4001)
    joint = stats.poisson.logpmf(y.reshape(6, 8, 1), np.exp(mean + b)).sum(axis=1) + stats.norm.logpdf(b, 0, spread)
    assert fit.log_likelihood == pytest.approx(np.log(integrate.trapezoid(np.exp(joint), b)).sum(), abs=2e-3)


def test_a_hurdle_gamma_is_a_logistic_and_a_gamma_regression():
    both = fitted(formula="amount0 ~ x + a", family="gamma", zeros={"hurdle": "~ z"}).coefficients.estimate
    zero = fitted(formula="I(amount0 == 0) ~ z", family="binomial").coefficients.estimate
    positive = fitted(TABLE[TABLE.amount0 > 0], formula="amount0 ~ x + a", family="gamma").coefficients.estimate
    assert both == pytest.approx(np.r_[positive, zero], rel=1e-7)


@pytest.mark.parametrize(
    ("response", "family"), [("amount0", "gamma"), ("count0", "poisson"), ("clumped0", "negative_binomial")]
)
def test_the_means_of_a_saturated_hurdle_are_the_raw_means_with_their_zeros(response, family):
    model = {"formula": f"{response} ~ a", "family": family, "zeros": {"hurdle": "~ ."}, "means": ["a"]}
    levels = run(TABLE, model).models["m"].means["a"].levels
    assert levels.estimate.tolist() == pytest.approx(TABLE.groupby("a")[response].mean().tolist(), rel=1e-6)


def test_a_weight_counts_as_repeated_rows():
    keys = {"formula": "clumped0 ~ x + (1 | g)", "family": "negative_binomial", "zeros": "inflated"}
    weighted, repeated = fitted(weights="w", **keys), fitted(TABLE.loc[TABLE.index.repeat(TABLE.w)], **keys)
    assert weighted.log_likelihood == pytest.approx(repeated.log_likelihood)
    assert weighted.coefficients.std_error == pytest.approx(repeated.coefficients.std_error, rel=1e-4)


@pytest.mark.parametrize(("link", "power"), [("identity", 1), ("inverse", -1)])
def test_the_units_of_the_response_do_not_matter(link, power):
    small, large = (fitted(formula=f"I(amount * {k}) ~ a + (1 | g)", family="gamma", link=link) for k in (1, 1e9))
    assert large.coefficients.estimate == pytest.approx(small.coefficients.estimate * 1e9**power, rel=1e-5, abs=0)
    assert list(large.findings()) == list(small.findings()) == []


def test_without_extra_zeros_or_dispersion_the_fit_is_poisson_and_says_so():
    table = TABLE.assign(y=RANDOM.binomial(4, 0.5, len(TABLE)))
    inflated = {"formula": "y ~ x", "family": "negative_binomial", "zeros": "inflated", "predict": [{"x": 1}]}
    results = run(table, {"m": inflated, "plain": inflated | {"family": "poisson", "zeros": None}})
    ours, plain = results.models["m"], results.models["plain"]
    assert (variant(results, "zero_boundary"), "poisson_limit" in codes(results, "note")) == ("absent", True)
    assert np.isnan(ours.coefficients.estimate["zero_(Intercept)"])
    assert ours.fit.log_likelihood == pytest.approx(plain.fit.log_likelihood, abs=1e-5)
    assert ours.predictions.std_error[0] == pytest.approx(plain.predictions.std_error[0], rel=1e-5)


def test_a_level_with_no_zeros_loses_its_coefficient_and_keeps_its_mean():
    table = TABLE.assign(y=np.where(TABLE.a == "r", TABLE.amount, TABLE.amount0))
    results = run(table, {"formula": "y ~ a", "family": "gamma", "zeros": {"hurdle": "~ a"}, "means": ["a"]})
    model = results.models["m"]
    assert model.coefficients.index[model.coefficients.estimate.isna()].tolist() == ["zero_ar"]
    assert model.means["a"].levels.estimate["r"] == pytest.approx(table.y[table.a == "r"].mean())
    assert "zero_boundary" in codes(results, "warning")


@pytest.mark.parametrize(
    ("model", "code", "wording"),
    [
        ({"formula": "I(x > 0) ~ x + (1 | g)", "family": "binomial"}, "separation", "density"),
        ({"formula": 'I(rain * (a != "r")) ~ a', "family": "tweedie"}, "separation", "density"),
        (
            {"formula": 'I(h %in% c("h1", "h2", "h3", "h4")) ~ x + (1 | h)', "family": "binomial"},
            "separation",
            "groups",
        ),
        (
            {"formula": "I(amount * (x > 0)) ~ a", "family": "gamma", "zeros": {"hurdle": "~ x"}},
            "zero_boundary",
            "hurdle",
        ),
        ({"formula": "I(amount^3) ~ 1", "family": "tweedie"}, "family_boundary", "gamma"),
    ],
)
def test_a_fit_that_runs_off_is_a_finding(model, code, wording):
    assert variant(run(TABLE, model), code) == wording


@pytest.mark.parametrize(
    ("model", "words"),
    [
        ({"formula": "amount0 ~ x", "family": "gamma"}, "`zeros: hurdle`.*tweedie"),
        ({"formula": "share0 ~ x", "family": "beta"}, "`zeros: hurdle`"),
        ({"formula": "amount ~ x", "family": "beta"}, "`family: gamma`"),
        ({"formula": "x ~ z", "family": "tweedie"}, "`family: gaussian`"),
        ({"formula": "rain ~ x", "family": "poisson"}, "`family: tweedie`"),
        ({"formula": "amount ~ x", "family": "gamma", "zeros": "hurdle"}, "never zero"),
        ({"formula": "event ~ x", "family": "poisson", "zeros": "hurdle"}, "`family: binomial`"),
        ({"formula": "amount0 ~ x", "family": "gamma", "zeros": "inflated"}, "use `zeros: hurdle`"),
        ({"formula": "rain ~ x", "family": "tweedie", "zeros": "hurdle"}, "by itself"),
        ({"formula": "count ~ x + (1 | g)", "family": "quasipoisson"}, "need a likelihood"),
        ({"formula": "rain ~ x", "family": "tweedie", "std_errors": "hc3"}, "no robust"),
        ({"formula": "rain ~ x", "family": "tweedie", "intervals": "profile"}, "Wald"),
        ({"formula": "count0 ~ x", "family": "poisson", "zeros": {"hurdle": "~ (1 | g)"}}, "belong to the mean"),
        ({"formula": "count0 ~ x", "family": "poisson", "zeros": {"hurdle": "~ offset(w)"}}, "no offset"),
        ({"formula": "count0 ~ x", "family": "poisson", "zeros": {"hurdle": "~ depth"}}, "`depth`.*\n.*zeros.hurdle"),
    ],
)
def test_what_cannot_be_fitted_is_refused_with_the_way_out(model, words):
    with pytest.raises(lmreport.LmreportError, match=words):
        run(TABLE, model)


def hurdle(mean, zero):
    return {"formula": f"amount0 ~ {mean}", "family": "gamma", "zeros": {"hurdle": f"~ {zero}"}}


def compared(first, second):
    return run(TABLE, {"a": first, "b": second}, comparisons=[{"models": ["a", "b"]}]).to_dict()["comparisons"][0]


def test_only_likelihoods_of_one_kind_are_compared():
    assert compared(hurdle("x", "x"), {"formula": "amount0 ~ x", "family": "tweedie"})["best"] == "a"
    with pytest.raises(lmreport.DataError, match="a probability and the other a density"):
        compared(hurdle("x", "x"), "amount0 ~ x")


def test_two_part_models_are_nested_part_by_part():
    assert [test["df"] for test in compared(hurdle("x", "1"), hurdle("x + a", "x"))["tests"]] == [3]
    assert not compared(hurdle("x", "1"), hurdle("z + a", "x"))["tests"]


def test_a_random_term_is_tested_against_the_glm():
    found = compared(*({"formula": f"count ~ x{term}", "family": "poisson"} for term in ("", " + (1 | g)")))
    (test,), (plain, grouped) = found["tests"], (row["log_likelihood"] for row in found["models"])
    assert (test["test"], test["df"], test["statistic"]) == ("lrt", 1, pytest.approx(2 * (grouped - plain)))


def test_held_out_zeros_have_a_finite_deviance_and_a_search_keeps_the_zero_part():
    search = {"s": {"from": "m", "method": "backward", "criterion": "bic", "resample": False}}
    results = run(TABLE, hurdle("x + w", "x + w"), data={"holdout": "z > 2016"}, selections=search)
    assert 0 < results.models["m"].holdout.deviance < results.models["m"].holdout.null_deviance
    assert results.models["s"].coefficients.index.tolist() == [
        "(Intercept)",
        "x",
        "zero_(Intercept)",
        "zero_x",
        "zero_w",
    ]


@pytest.mark.parametrize(("seed", "expected"), [(61, -274.7978327), (157, -292.6123425)])
def test_an_inflated_mixed_model_reaches_the_higher_of_two_maxima(seed, expected):
    """The likelihoods are those of `glmmTMB(y ~ factor(s) + w + (1 | g), family = nbinom2, ziformula = ~ w)`."""
    random, g, s = np.random.default_rng(seed), np.repeat(np.arange(20), 6), np.tile(np.arange(6), 20)
    w = random.normal(size=20)[g]
    y = random.poisson(np.exp(0.5 + np.linspace(-2, 2, 6)[s] * w + random.normal(0, 0.7, 20)[g]))
    model = {"formula": "y ~ factor(s) + w + (1 | g)", "family": "negative_binomial", "zeros": {"inflated": "~ w"}}
    assert fitted({"y": y, "s": s, "w": w, "g": g}, **model).log_likelihood == pytest.approx(expected, abs=1e-5)


def test_identical_groups_have_an_sd_of_zero_with_an_upper_limit():
    """The log of a group's total of 15 has a sampling variance of 1/15, which 12 groups estimate with 12 df."""
    table = {"y": np.tile([1, 2, 3, 4, 5], 12), "g": np.repeat(np.arange(12), 5)}
    row = run(table, {"formula": "y ~ 1 + (1 | g)", "family": "poisson"}).models["m"].random.iloc[0]
    assert (row.std_dev, row.conf_low) == (0, 0)
    assert row.conf_high**2 == pytest.approx((12 / stats.chi2.ppf(0.025, 12) - 1) / 15, rel=1e-4)
