"""The error of Laplace's approximation, against `glmer(nAGQ = 25)` and direct integration."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, logsumexp

from lmreport.models.distributional.quadrature import gradient_error
from lmreport.spec import ModelSpec
from tests.support import REFERENCE, Pickling, codes, problem_of, run

TABLE = pd.read_csv(REFERENCE / "mixed/quadrature.csv")
ANSWERS = json.loads((REFERENCE / "mixed/quadrature.json").read_text("utf-8"))


def warned(table, formula, family="binomial", **keys):
    findings = run(table, {"formula": formula, "family": family}, **keys).findings
    return [finding for finding in findings if finding.code == "laplace_error"]


def binary(table, formula, *blocks):
    return problem_of(table, ModelSpec(formula=formula, family="binomial"), *blocks)


@pytest.mark.parametrize(("response", "language"), [("even", "en"), ("few", "pt")])
def test_the_warning_gives_about_the_sd_that_quadrature_would(response, language):
    answer = ANSWERS[response]
    (finding,) = warned(TABLE, f"{response} ~ x + (1 | g)", answer["family"], language=language)
    assert (finding.severity, finding.values["name"]) == ("warning", "(Intercept) | g")
    error = answer["std_dev"] - finding.values["estimate"]
    assert finding.values["corrected"] - finding.values["estimate"] == pytest.approx(error, rel=0.02)


def test_a_fit_close_to_that_of_quadrature_gets_no_warning():
    results = run(TABLE, {"formula": "many ~ x + (1 | g)", "family": "poisson"})
    assert results.models["m"].random.std_dev.iloc[0] == pytest.approx(ANSWERS["many"]["std_dev"], rel=0.02)
    assert "laplace_error" not in codes(results)


def test_a_zero_part_that_is_barely_there_raises_no_alarm():
    model = {"formula": "many ~ x + (1 | g)", "family": "poisson", "zeros": "inflated"}
    assert "laplace_error" not in codes(run(TABLE, model))


def test_a_true_maximum_far_away_is_reached_or_else_no_value_is_given(monkeypatch):
    random, g = np.random.default_rng(0), np.repeat(np.arange(600), 2)
    x = random.normal(size=1200)
    table = {"y": random.binomial(1, expit(-3 + 0.7 * x + random.normal(0, 1.5, 600)[g])), "x": x, "g": g}
    (finding,) = warned(table, "y ~ x + (1 | g)")
    assert finding.values["name"] == "(Intercept)"
    assert finding.values["corrected"] == pytest.approx(-2.951, abs=0.01)  # glmer(y ~ x + (1 | g), nAGQ = 25)
    monkeypatch.setattr("lmreport.models.distributional.grouped._MOST_CORRECTIONS", 2)
    (finding,) = warned(table, "y ~ x + (1 | g)")
    assert "far from these estimates" in finding.message


def test_a_second_grouping_that_does_not_vary_leaves_the_correction_as_it_is():
    twice = pd.concat([TABLE.assign(h=h, g=TABLE.g + 300 * h) for h in range(2)])
    (one,), (two,) = (warned(twice, f"even ~ x + (1 | g){more}") for more in ("", " + (1 | h)"))
    assert two.values["corrected"] == pytest.approx(one.values["corrected"], rel=1e-3)


@pytest.mark.parametrize("zeros", ["inflated", "hurdle"])
def test_the_other_groupings_are_held_without_changing_a_zero_part(zeros):
    twice = pd.concat([TABLE.assign(h=h, g=TABLE.g + 300 * h) for h in range(2)])
    errors = []
    for more in ("", " + (1 | h)"):
        problem = problem_of(twice, ModelSpec(formula=f"many ~ x + (1 | g){more}", family="poisson", zeros=zeros))
        with np.errstate(all="ignore"):
            fit = problem.fit()
            errors.append(gradient_error(fit.laplace, fit.maximum.point, problem.one_grouping)[:4])
    assert errors[0].any()
    assert errors[1] == pytest.approx(errors[0], rel=1e-2, abs=1e-3)


def test_the_gradient_with_a_slope_is_that_of_the_integral_on_a_fine_grid_in_any_blocks():
    table = TABLE.assign(g=(TABLE.g - 1) // 3)[:120]
    with np.errstate(all="ignore"):
        fit = binary(table, "even ~ x + (x | g)", 50, Pickling()).fit()
    grid = np.linspace(-6, 6, 41)
    u = np.stack(np.meshgrid(grid, grid)).reshape(2, -1)
    rows = fit.problem.frame.sample
    X, Z = fit.problem.mean.columns(rows), fit.grouped.structure.columns(rows)[0]

    def log_likelihood(at):
        eta = (at[:2] @ X)[:, None] + Z.T @ fit.laplace.roots(at)[0] @ u
        logs = (table.even.to_numpy()[:, None] * eta - np.logaddexp(0, eta)).reshape(20, 6, -1).sum(axis=1)
        return logsumexp(logs - np.square(u).sum(axis=0) / 2, axis=1).sum()

    point = fit.laplace(np.array([0.2, 0.5, 1.0, 0.2, 0.6]))
    expected = [(log_likelihood(point.at + h) - log_likelihood(point.at - h)) / 2e-5 for h in 1e-5 * np.eye(5)]
    error = gradient_error(fit.laplace, point, fit.problem.one_grouping)
    assert np.abs(error).max() > 0.1
    assert point.gradient + error == pytest.approx(expected, abs=0.01)


def test_only_a_resample_holds_an_sd_that_is_running_off():
    wild, tame = (binary(TABLE[:80], f"{response} ~ x + (1 | g)") for response in ("I(g %% 2)", "even"))
    with np.errstate(all="ignore"):
        free, held = wild.fit(), wild.for_resamples.fit()
        assert tame.for_resamples.fit().log_likelihood == tame.fit().log_likelihood
    assert held.converged
    assert free.group_variance > held.group_variance == pytest.approx(64)
