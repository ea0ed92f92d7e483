"""Searches of other kinds of model, and QAIC, against every subset's fit in R."""

import json

import numpy as np
import pandas as pd
import pytest
import scipy.stats

from lmreport import DataError, SpecError
from tests.selection.simulated import selected
from tests.support import REFERENCE, run

TABLE = pd.read_csv(REFERENCE / "selection" / "table.csv")
ANSWERS = json.loads((REFERENCE / "selection" / "answers.json").read_text("utf-8"))
KINDS = {
    "poisson_mixed": {"formula": "count ~ a + b + c + g + (1 | plot)", "family": "poisson"},
    "inflated": {"formula": "catch ~ a + b + c + g", "family": "poisson", "zeros": {"inflated": "~ c"}},
    "linear_mixed": {"formula": "y ~ a + b + c + g + (1 | site) + (1 | plot)"},
}
POISSON = {"formula": "count ~ a + b + c + g", "family": "poisson"}


def subsets_of(kind):
    return {frozenset(row["terms"]): row for row in ANSWERS[kind]}


def assert_ranked_as_in_r(selection, subsets, criterion):
    ranked = sorted(subsets.values(), key=lambda row: row[criterion])
    support = np.exp(-np.array([row[criterion] - ranked[0][criterion] for row in ranked]) / 2)
    assert [list(row.terms) for row in selection.best] == [row["terms"] for row in ranked[:10]]
    assert [row.value for row in selection.best] == pytest.approx([row[criterion] for row in ranked[:10]], rel=1e-6)
    assert [row.weight for row in selection.best] == pytest.approx(support[:10] / support.sum(), abs=1e-4)


@pytest.mark.parametrize(("kind", "criterion"), list(zip(KINDS, ["aicc", "bic", "aic"])))
def test_best_subsets_are_ranked_by_maximum_likelihood(kind, criterion):
    selection = selected(TABLE, **KINDS[kind], method="best_subset", criterion=criterion).selection
    assert_ranked_as_in_r(selection, subsets_of(kind), criterion)
    assert selection.best[0].k == subsets_of(kind)[frozenset(selection.terms)]["k"]


@pytest.mark.parametrize("kind", KINDS)
def test_the_default_test_is_the_likelihood_ratio(kind):
    selection = selected(TABLE, **KINDS[kind], method="minimal").selection
    subsets, terms = subsets_of(kind), frozenset("abcg")
    assert selection.criterion == "lrt"
    assert selection.steps
    for step in selection.steps:
        larger, smaller = subsets[terms], subsets[terms := terms - {step.term}]
        ratio = 2 * (larger["log_likelihood"] - smaller["log_likelihood"])
        assert step.value == pytest.approx(scipy.stats.chi2.sf(ratio, larger["k"] - smaller["k"]), rel=2e-3)


def test_the_chosen_mixed_model_keeps_its_random_terms_and_is_fitted_by_reml():
    outcome = selected(TABLE, **KINDS["linear_mixed"], criterion="bic")
    assert str(outcome.fitted.design.formula) == "y ~ a + g + (1 | site) + (1 | plot)"
    assert outcome.fitted.method == "reml"


def test_merging_too_many_levels_by_refitting_is_refused_before_any_fit():
    with pytest.raises(DataError, match="limit of 20 levels"):
        selected(TABLE, "y ~ factor(plot) + (1 | g)", method="minimal", merge_levels=True)


def test_an_f_test_of_mixed_models_is_refused():
    with pytest.raises(SpecError, match="sums of squares"):
        selected(TABLE, **KINDS["linear_mixed"], criterion="f")


@pytest.mark.parametrize("criterion", ["qaic", "qaicc"])
def test_quasi_criteria_equal_mumin_s_in_searches_and_comparisons(criterion):
    subsets = subsets_of("quasi")
    outcome = selected(TABLE, **POISSON, method="best_subset", criterion=criterion, average=True)
    assert_ranked_as_in_r(outcome.selection, subsets, criterion)
    assert outcome.selection.overdispersion == pytest.approx(ANSWERS["overdispersion"])
    models = {"a": POISSON | {"formula": "count ~ a"}, "abcg": POISSON}
    (comparison,) = run(TABLE, models, comparisons=[{"models": [*models], "criterion": criterion}]).comparisons
    expected = np.array([subsets[frozenset(name)][criterion] for name in models])
    assert list(comparison.models[criterion]) == pytest.approx(expected)
    assert list(comparison.models.delta) == pytest.approx(expected - expected.min())
    assert list(comparison.tests.p_value) == pytest.approx([ANSWERS["quasi_p"]], rel=1e-5, abs=0)


def test_an_average_under_qaic_has_the_standard_errors_of_the_quasi_family():
    """Where the largest model has all the weight, Burnham and Anderson's variance is ĉ times its own."""
    rows = {"formula": "count ~ a", "predict": [{"a": 1}]}
    search = {"from": "m", "method": "best_subset", "criterion": "qaic", "average": True, "resample": False}
    results = run(
        TABLE,
        {"null": POISSON | {"formula": "count ~ 1"}, "m": POISSON | rows, "quasi": rows | {"family": "quasipoisson"}},
        comparisons=[{"models": ["null", "m"], "criterion": "qaic", "average": True}],
        selections={"s": search | {"predict": [{"a": 1}]}},
    )
    quasi, (comparison,) = results.models["quasi"], results.comparisons
    for averaged in (comparison.averaged, results.selections["s"].averaged):
        assert list(averaged.std_error) == pytest.approx(list(quasi.coefficients.std_error), rel=1e-6)
    scored = results.models["s"].predict(pd.DataFrame({"a": [1]}))
    for error in (comparison.predictions.std_error, scored.averaged_std_error):
        assert list(error) == pytest.approx(list(quasi.predictions.std_error), rel=1e-6)


def test_qaic_is_refused_where_the_data_cannot_show_overdispersion():
    with pytest.raises(DataError, match="0 and 1 cannot show"):
        selected(TABLE, "I(y > 0) ~ a + b", family="binomial", criterion="qaic")
    with pytest.raises(DataError, match="saturated"):
        selected(TABLE[:3], "count ~ a + b", family="poisson", criterion="qaic")


def test_a_search_starts_from_listed_terms_and_their_lower_terms():
    selection = selected(TABLE, "y ~ a + b * c + g", start=["c:b"], criterion="bic").selection
    assert selection.start_terms == ("b", "c", "b:c")
    assert ("drop", "b:c") in [(step.action, step.term) for step in selection.steps]
