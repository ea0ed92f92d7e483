"""What is said of a model with a zero part."""

import numpy as np
import pandas as pd
import pytest

import lmreport


def catches():
    random = np.random.default_rng(3)
    a, b, c = random.normal(size=(3, 150))
    caught = random.logistic(size=150) < 4 * (a + b)
    amount, count = random.gamma(3, np.exp(a)), random.poisson(np.exp(1.5 * a))
    return pd.DataFrame({"a": a, "b": b, "c": c + a, "amount": caught * amount, "count": caught * count})


def inflation_of(covariance):
    return np.diag(covariance) * np.diag(np.linalg.inv(covariance))


def hurdle(response, family):
    model = {"formula": f"{response} ~ a + b + c", "family": family, "zeros": {"hurdle": "~ ."}}
    return lmreport.run({"models": {"m": model}}, catches()).models["m"]


def test_a_hurdle_gammas_variance_inflation_is_that_of_the_rows_above_zero():
    expected = inflation_of(catches().query("amount > 0")[["a", "b", "c"]].cov())
    assert list(hurdle("amount", "gamma").diagnostics.vif.gvif) == pytest.approx(expected)


def test_a_hurdle_poissons_variance_inflation_is_that_of_its_coefficients():
    model, slopes = hurdle("count", "poisson"), ["a", "b", "c"]
    assert list(model.diagnostics.vif.gvif) == pytest.approx(inflation_of(model.covariance.loc[slopes, slopes]))


def test_an_inflated_model_and_a_plain_one_are_ranked_with_the_reason():
    plain = {"formula": "count ~ a", "family": "poisson"}
    results = lmreport.run({"models": {"p": plain, "z": plain | {"zeros": "inflated"}}}, catches())
    assert any("treat zeros differently" in f.message for f in results.findings if f.code == "not_nested")
