import json

import numpy as np
import pytest

from lmreport import LmreportError
from tests.support import REFERENCE, codes, reference_table, run

R = json.loads((REFERENCE / "language.json").read_text("utf-8"))["comparisons"]
DATA = reference_table().dropna()


def compared(formulas, keys=None, **comparison):
    models = {f"m{i}": {"formula": f} | (keys or {}) if isinstance(f, str) else f for i, f in enumerate(formulas)}
    return run(DATA, models, comparisons=[{"models": list(models), **comparison}]).comparisons[0]


def test_a_chain_of_f_tests_uses_the_largest_models_dispersion():
    tests = compared(["amount ~ x", "amount ~ x + a", "amount ~ x * a + z"]).tests
    np.testing.assert_allclose([tests.statistic, tests.p_value], [R["chain_f"], R["chain_p"]], rtol=1e-9)
    assert tests.df.tolist() == [2, 3]


@pytest.mark.parametrize(
    ("formulas", "keys", "test", "used", "answer"),
    [
        (["amount ~ x + a", "amount ~ x"], {"family": "gamma"}, None, "f", "gamma_f"),
        (["amount ~ x", "amount ~ x + a"], {"family": "gamma"}, "lrt", "lrt", "gamma_lrt"),
        (["count ~ x", "count ~ poly(x, 3)"], {"family": "poisson"}, None, "lrt", "poisson_lrt"),
        (["count ~ x", "count ~ poly(x, 3)"], {"family": "poisson"}, "wald", "wald", "poisson_wald"),
        (["amount ~ offset(x) + a", "amount ~ x + a"], {}, None, "f", "offset_f"),
        (["amount ~ offset(x) + a", "amount ~ x + a"], {}, "wald", "wald", "offset_f"),
        (["amount ~ x", "amount ~ x + a"], {"std_errors": "hc3"}, None, "wald", "robust_wald"),
    ],
)
def test_nested_models_are_tested_as_in_r(formulas, keys, test, used, answer):
    (found,) = compared(formulas, keys, test=test).tests.itertuples()
    assert (found.test, found.statistic) == (used, pytest.approx(R[answer], rel=1e-6))


def test_transformed_responses_are_ranked_on_the_original_scale():
    table = compared(["amount ~ x", "log(amount) ~ x", "log10(amount) ~ x", "sqrt(amount) ~ x"]).models
    np.testing.assert_allclose(table.aic[1:], [R["log_aic"], R["log_aic"], R["sqrt_aic"]], rtol=1e-9)


@pytest.mark.parametrize(
    ("formulas", "keys", "test", "words"),
    [
        (["amount ~ x", "amount ~ z + a"], {}, "f", "not nested"),
        (["amount ~ x", "log(amount) ~ x + a"], {}, "lrt", "not nested"),
        (["amount ~ x", "z ~ x"], {}, "none", "different responses"),
        (["amount ~ x", "abs(amount - 8) ~ x"], {}, "none", "one-to-one"),
        (["amount ~ x", {"formula": "amount ~ x + a", "weights": "t"}], {}, None, "different weights"),
        (["count ~ x", {"formula": "count ~ x", "family": "poisson"}], {}, "none", "density"),
        (["count ~ x", "count ~ x + a"], {"family": "quasipoisson"}, "lrt", "quasi"),
        (["count ~ x", "count ~ x + a"], {"family": "poisson"}, "f", "dispersion"),
        (["amount ~ x", "amount ~ x + a"], {"std_errors": "hc1"}, "f", "robust"),
    ],
)
def test_an_invalid_comparison_is_refused_with_its_cause(formulas, keys, test, words):
    with pytest.raises(LmreportError, match=words):
        compared(formulas, keys, test=test)


def test_by_default_each_set_of_comparable_models_is_compared():
    poisson = {"formula": "count ~ x", "family": "poisson"}
    results = run(DATA, {"a": "amount ~ x", "b": "count ~ x", "c": "amount ~ z", "d": poisson})
    assert [(c.name, len(c.tests)) for c in results.comparisons] == [("a vs c", 0)]
    assert "not_nested" in codes(results)


def test_a_selected_model_is_ranked_by_default_but_not_tested():
    selections = {"s": {"from": "large", "method": "backward", "resample": False}}
    (comparison,) = run(DATA, {"small": "amount ~ 1", "large": "amount ~ x + t + z"}, selections=selections).comparisons
    assert comparison.models.name.tolist() == ["small", "large", "s"]
    assert comparison.tests[["smaller", "larger"]].to_numpy().tolist() == [["small", "large"]]


def test_averaging_counts_an_absent_coefficient_as_zero():
    models = {"a": {"formula": "amount ~ x", "predict": [{"x": 1, "t": 2}]}, "b": "amount ~ x + t"}
    results = run(DATA, models, comparisons=[{"models": ["a", "b"], "average": True}])
    comparison, own = results.comparisons[0], results.models["b"].coefficients.loc["t"]
    w, averaged = comparison.models.weight["b"], comparison.averaged
    mean = w * own.estimate
    error = np.sqrt(w * (own.std_error**2 + (own.estimate - mean) ** 2) + (1 - w) * mean**2)
    assert averaged.loc["t", ["estimate", "std_error", "importance"]].tolist() == pytest.approx([mean, error, w])
    assert comparison.predictions.estimate[0] == pytest.approx(averaged.estimate @ [1, 1, 2])


def test_coefficients_are_averaged_only_where_they_mean_the_same():
    with pytest.raises(LmreportError, match="code `a` differently"):
        compared(["amount ~ a", "amount ~ 0 + a"], average=True)
    assert compared(["amount ~ x * b", "amount ~ b * x"], average=True).averaged.importance.tolist() == pytest.approx(
        [1] * 4
    )


COUNTS = {"formula": "count ~ x", "family": "poisson"}


@pytest.mark.parametrize(
    ("models", "comparison", "words"),
    [
        ([COUNTS, COUNTS | {"link": "sqrt"}], {"average": True}, "share a response and a link"),
        ([COUNTS, COUNTS | {"zeros": "hurdle"}], {"average": True}, "treat zeros in the same way"),
        ([COUNTS, COUNTS | {"family": "quasipoisson"}], {}, "a quasi family has no likelihood"),
        (["amount ~ x", "amount ~ x + (1 | a)"], {"test": "wald"}, "differ in more than coefficients"),
        (["amount ~ x", "round(amount) ~ x"], {}, "not a smooth one-to-one function"),
    ],
)
def test_a_comparison_that_would_mean_nothing_is_refused_with_its_cause(models, comparison, words):
    with pytest.raises(LmreportError, match=words):
        compared(models, **comparison)
