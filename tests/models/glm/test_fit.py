from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from scipy.optimize import linprog, minimize

from lmreport import DataError
from lmreport.spec import ModelSpec
from tests.support import codes, problem_of, reference_table, run

pytestmark = pytest.mark.usefixtures("quiet_arithmetic")


def exact_least_squares(X, y):
    """The normal equations, in rational arithmetic."""
    rows = np.array([[Fraction(value) for value in row] for row in np.column_stack([X, y])])
    system = rows[:, :-1].T @ rows
    for i in range(len(system)):
        system[i] /= system[i, i]
        for j in set(range(len(system))) - {i}:
            system[j] -= system[j, i] * system[i]
    return system[:, -1].astype(float)


@pytest.mark.parametrize("block_rows", [None, 7])
def test_a_nearly_singular_polynomial_keeps_every_column_and_six_digits(block_rows):
    x = np.linspace(3, 9, 60)
    y = np.sin(x) + np.random.default_rng(1).normal(0, 0.01, 60)
    formula = "y ~ x + " + " + ".join(f"I(x^{k})" for k in range(2, 11))
    found = problem_of({"x": x, "y": y}, formula, block_rows).fit().coefficients.estimate
    np.testing.assert_allclose(found, exact_least_squares(x[:, None] ** np.arange(11), y), rtol=1e-6)


@pytest.mark.parametrize("block_rows", [None, 7])
def test_a_timestamp_is_not_aliased(block_rows):
    time = 1.7e12 + 1000 * np.arange(30.0)
    y = np.arange(30) / 7 + np.random.default_rng(2).normal(size=30)
    found = problem_of({"time": time, "y": y}, "y ~ time", block_rows).fit().coefficients.estimate
    np.testing.assert_allclose(found, exact_least_squares(np.c_[np.ones(30), time], y), rtol=1e-11)


def test_the_later_of_dependent_columns_is_aliased_and_not_counted():
    a, b, c, y = np.random.default_rng(3).normal(size=(4, 20))
    results = run({"a": a, "b": b, "total": a + b, "c": c, "y": y}, "y ~ a + b + total + c")
    estimates = results.models["m"].coefficients.estimate
    assert np.isnan(estimates["total"]) and results.models["m"].fit.k == 5 and "aliased" in codes(results)
    np.testing.assert_allclose(estimates.dropna(), exact_least_squares(np.c_[np.ones(20), a, b, c], y), rtol=1e-11)


@pytest.mark.parametrize("family", ["gaussian", "gamma"])
def test_a_perfect_fit_gives_estimates_and_no_tests(family):
    x = np.arange(1.0, 11)
    results = run({"x": x, "y": np.exp(x / 5) if family == "gamma" else x / 5}, {"formula": "y ~ x", "family": family})
    model = results.to_dict()["models"]["m"]
    assert codes(results) == {"perfect_fit"}
    assert model["coefficients"][1]["estimate"] == pytest.approx(0.2)
    assert [model["coefficients"][1]["p_value"], model["anova"][0]["p_value"], model["fit"]["aic"]] == [None] * 3


def test_firth_adds_a_half_to_each_cell_of_a_two_by_two_table():
    data = {"x": [0] * 10 + [1] * 8, "y": [1] * 4 + [0] * 14}
    results = run(data, {"formula": "y ~ x", "family": "binomial", "firth": True})
    expected = [np.log(4.5 / 6.5), np.log(0.5 / 8.5) - np.log(4.5 / 6.5)]
    np.testing.assert_allclose(results.models["m"].coefficients.estimate, expected, rtol=1e-7)
    assert "separation" not in codes(results)


def can_diverge(X, y, column):
    """Whether some direction that moves no row away from its outcome changes this coefficient."""
    pulls = X * (2 * y - 1)[:, None]
    goals = (sign * np.eye(X.shape[1])[column] for sign in (1, -1))
    return any(linprog(goal, -pulls, np.zeros(len(y)), bounds=(-1, 1)).fun < -1e-7 for goal in goals)


@given(st.integers(0, 10**6), st.sampled_from(["logit", "probit", "cloglog"]), st.sampled_from([1e-4, 1, 1e5]))
def test_exactly_the_coefficients_that_diverge_are_null(seed, link, unit):
    random = np.random.default_rng(seed)
    X = np.c_[np.ones(18), random.integers(0, 5, 18), random.normal(size=18).round(1), np.arange(18) < 4]
    y = np.r_[random.random(16) < 1 / (1 + np.exp(3 - 1.5 * X[:16, 1])), 0, 1]
    data = {"y": y, "a": X[:, 1] * unit, "b": X[:, 2], "c": X[:, 3]}
    fitted = problem_of(data, ModelSpec(formula="y ~ a + b + c", family="binomial", link=link), 7).fit()
    assert np.isnan(fitted.coefficients.estimate).tolist() == [can_diverge(X, y, column) for column in range(4)]
    assert fitted.converged


def test_a_level_with_only_zero_counts_diverges_and_leaves_the_rest_alone():
    data = {"g": list("aaabbbccc"), "y": [2, 3, 4, 5, 6, 7, 0, 0, 0]}
    results = run(data, {"formula": "y ~ g", "family": "poisson", "means": ["g"]})
    model = results.models["m"]
    assert "separation" in codes(results) and "not_converged" not in codes(results)
    np.testing.assert_allclose(model.coefficients.estimate, [np.log(3), np.log(2), np.nan])
    np.testing.assert_allclose(model.coefficients.std_error, [np.sqrt(1 / 9), np.sqrt(1 / 9 + 1 / 18), np.nan])
    np.testing.assert_allclose(model.means["g"].levels.estimate, [3, 6, np.nan])


def test_counts_that_vary_too_little_give_the_poisson_limit():
    results = run(
        {"y": [4, 5, 6, 5, 9, 10, 11, 10], "g": list("aaaabbbb")}, {"formula": "y ~ g", "family": "negative_binomial"}
    )
    assert results.passed and "poisson_limit" in codes(results)
    np.testing.assert_allclose(results.models["m"].coefficients.estimate, np.log([5, 2]))


def test_a_mean_pressed_against_the_edge_of_its_range_is_not_converged():
    data = {"x": range(8), "y": [0, 0, 0, 1, 3, 6, 9, 12]}
    results = run(data, {"formula": "y ~ x", "family": "poisson", "link": "identity"})
    assert not results.passed and results.failed_on == ["not_converged"]
    assert results.models["m"].coefficients.std_error.isna().all()


def test_robust_errors_are_null_where_a_row_is_fitted_exactly():
    data = {"y": [1, 2, 4, 3, 5, 8, 7], "g": list("aaabbbc")}
    errors = run(data, {"formula": "y ~ g", "std_errors": "hc0"}).models["m"].coefficients.std_error
    np.testing.assert_allclose(errors, [np.sqrt(42 / 9) / 3, np.sqrt(42 / 9 + 114 / 9) / 3, np.nan])


def test_theta_is_found_where_the_poisson_limit_is_a_local_maximum():
    data = {"x": np.r_[0:11, 20], "y": np.array([0, 0, 9, 0, 0, 0, 12, 0, 0, 0, 3, 900])}

    def loss(p):
        theta, mu = np.exp(p[2]), np.exp(p[0] + p[1] * data["x"])
        return -stats.nbinom.logpmf(data["y"], theta, theta / (theta + mu)).sum()

    best = minimize(loss, [0, 0.3, -1], method="Nelder-Mead", options={"xatol": 1e-9, "fatol": 1e-12})
    results = run(
        data, {"formula": "y ~ x", "family": "negative_binomial"}, selections={"s": {"from": "m", "resample": False}}
    )
    found = results.models["m"].fit
    assert (found.theta, found.log_likelihood) == pytest.approx((np.exp(best.x[2]), -best.fun), rel=1e-6)
    assert results.selections["s"].steps.value[0] == pytest.approx(2 * best.fun + 6)


@given(st.integers(0, 10**6), st.sampled_from(["gamma", "negative_binomial"]))
def test_a_model_that_fits_badly_still_zeroes_its_score(seed, family):
    random = np.random.default_rng(seed)
    x = random.normal(size=60)
    y = 1 + random.poisson(random.gamma(0.5, 12, 60))
    model = run({"x": x, "y": y}, {"formula": "y ~ 0 + x", "family": family}).models["m"]
    mu = np.exp(x * model.coefficients.estimate["x"])
    pulls = x * (y - mu) / (mu if family == "gamma" else 1 + mu / model.fit.theta)
    assert model.fit.converged and abs(pulls.sum()) < 1e-6 * np.abs(pulls).sum()


def test_clustered_errors_are_null_for_a_clusters_own_coefficient():
    data = reference_table(1).dropna()
    results = run(data, {"formula": "amount ~ x + site", "std_errors": {"cluster": "site"}})
    errors = results.models["m"].coefficients.std_error
    assert errors.notna()[lambda known: known].index.tolist() == ["x"] and "no_robust_error" in codes(results)


def test_clusters_are_labels_and_not_numbers():
    data = reference_table(1).dropna()
    for labels in (
        [f"1.{int(site[1:]) + 1}" for site in data.site],
        [str(10**18 + int(site[1:])) for site in data.site],
    ):
        model = run(data.assign(site=labels), {"formula": "amount ~ x", "std_errors": {"cluster": "site"}}).models["m"]
        assert model.clusters == data.site.nunique()


@pytest.mark.parametrize(("column", "unit"), [("x", 1e160), ("x", 1e-170), ("amount", 1e160), ("amount", 1e-170)])
@pytest.mark.parametrize("family", ["gaussian", "gamma"])
def test_values_that_would_overflow_are_refused(column, unit, family):
    data = reference_table().dropna()
    with pytest.raises(DataError, match="too large or too small"):
        run(data.assign(**{column: data[column] * unit}), {"formula": "amount ~ x", "family": family})


@pytest.mark.parametrize("weights", [None, "w"])
def test_hundreds_of_levels_give_their_weighted_means_and_leverages(weights):
    random = np.random.default_rng(1)
    g, y, w = np.repeat(np.arange(400), 3), random.normal(size=1200), random.uniform(1, 2, 1200) ** bool(weights)
    model = run({"g": g, "y": y, "w": w}, {"formula": "y ~ 0 + factor(g)", "weights": weights}).models["m"]
    np.testing.assert_allclose(model.coefficients.estimate, np.bincount(g, w * y) / np.bincount(g, w), atol=1e-12)
    notable = model.diagnostics.notable
    np.testing.assert_allclose(notable.leverage, (w / np.bincount(g, w)[g])[notable.row - 1])


@pytest.mark.parametrize("family", ["binomial", "poisson"])
def test_a_large_fit_started_from_a_sample_zeroes_its_score(family):
    random = np.random.default_rng(1)
    x, z = random.normal(size=(2, 60_000))
    y = random.random(60_000) < 1 / (1 + np.exp(1 - x))
    results = run({"x": x, "z": z, "y": y}, {"formula": "y ~ x + z", "family": family})
    X = np.c_[np.ones(60_000), x, z]
    odds = np.exp(X @ results.models["m"].coefficients.estimate)
    mu = odds / (1 + odds) if family == "binomial" else odds
    np.testing.assert_allclose((y - mu) @ X, 0, atol=1e-6)
    errors = np.sqrt(np.linalg.inv(X.T * (mu * (1 - mu) if family == "binomial" else mu) @ X).diagonal())
    np.testing.assert_allclose(results.models["m"].coefficients.std_error, errors, rtol=1e-8)
