import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lmreport.errors import DataError
from lmreport.selection.run import select
from lmreport.selection.searches import best_subset as subsets
from tests.selection.naive import CRITERIA, Naive
from tests.selection.simulated import FORMULAS, MODELS, data_for, selected, spec_of
from tests.support import problem_of

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")
WITH_LIKELIHOOD = [model for model in MODELS if "quasi" not in model.get("family", "") and "std_errors" not in model]


@pytest.fixture(scope="class")
def pruning():
    """So few subsets would all be fitted for their weights, and no bound would be put to the test."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(subsets, "_ALL_WEIGHTED", 0)
        patch.setattr(subsets, "_WEIGHTED", 1)
        yield


def noise(columns, rows=100, seed=1):
    """Correlated predictors, and a response that depends on them a little."""
    random = np.random.default_rng(seed)
    X = random.normal(size=(columns, columns + 3)) @ random.normal(size=(columns + 3, rows))
    return {"y": X[:3].sum(axis=0) / 20 + random.normal(size=rows)} | {f"x{i}": x for i, x in enumerate(X)}


def assert_brute_force(data, formula, **keys):
    spec = spec_of(formula, method="best_subset", **keys)
    selection = selected(data, formula, method="best_subset", **keys).selection
    ranked = Naive(problem_of(data, spec), spec).all_subsets()
    values = {terms: value for value, terms in ranked}
    assert [row.value for row in selection.best] == pytest.approx([value for value, _ in ranked[: spec.top]], rel=1e-9)
    assert [row.value for row in selection.best] == pytest.approx([values[r.terms] for r in selection.best], rel=1e-9)
    assert len({row.terms for row in selection.best}) == len(selection.best)
    assert selection.terms == selection.best[0].terms
    return selection


@pytest.mark.usefixtures("pruning")
@pytest.mark.parametrize("model", WITH_LIKELIHOOD, ids=str)
@settings(max_examples=3, derandomize=True, deadline=None, database=None)
@given(
    seed=st.integers(0, 10**6),
    formula=st.sampled_from(FORMULAS),
    criterion=st.sampled_from(CRITERIA),
    top=st.sampled_from([3, 1, 10]),
)
def test_best_subset_equals_brute_force(model, seed, formula, criterion, top):
    assert_brute_force(data_for(seed, model), formula, **model, criterion=criterion, top=top)


@pytest.mark.usefixtures("pruning")
@settings(max_examples=10, derandomize=True, deadline=None, database=None)
@given(seed=st.integers(0, 10**6), criterion=st.sampled_from(CRITERIA), keep=st.sampled_from([[], ["e"], ["a:g"]]))
def test_bounds_on_columns_lose_no_subset_of_whole_terms(seed, criterion, keep):
    formula = "y ~ a * g + b + h + I(a^2) + c + e"
    assert_brute_force(data_for(seed, n=40), formula, criterion=criterion, keep=keep, top=1 + seed % 6)


def test_best_subset_works_with_more_candidates_than_rows():
    rng = np.random.default_rng(2)
    assert_brute_force({name: rng.normal(size=7) for name in "yabcdefgh"}, "y ~ .", criterion="aicc")


def test_best_subset_is_exact_where_dropping_a_term_widens_another():
    assert_brute_force(data_for(3), "y ~ a:b + a:g + g:h + c", top=5)


def test_of_twin_models_the_one_with_the_earlier_term_is_listed_first():
    data = data_for(1)
    best = selected(data | {"y": data["b"] + data["o"]}, "y ~ twin + b", method="best_subset").selection.best
    assert [row.terms for row in best] == [("twin",), ("b",), ()]


@pytest.mark.parametrize("top", [1, 3, 20])
def test_weights_are_shares_among_all_subsets_whatever_top_is(top):
    data, formula = data_for(4), "y ~ a + b + c + d + e"
    selection, spec = selected(data, formula, method="best_subset", top=top).selection, spec_of(formula)
    support = np.exp(-np.array([value for value, _ in Naive(problem_of(data, spec), spec).all_subsets()]) / 2)
    assert [row.weight for row in selection.best] == pytest.approx((support / support.sum())[:top])
    assert (selection.models_weighted, selection.all_weighted) == (32, True)


def test_of_many_subsets_the_best_ten_share_the_weights_whatever_top_is():
    few, many = (selected(noise(14), "y ~ .", method="best_subset", top=top).selection for top in (2, 12))
    support = np.exp(-np.array([row.delta for row in many.best[:10]]) / 2)
    assert [row.weight for row in many.best] == pytest.approx([*support / support.sum(), np.nan, np.nan], nan_ok=True)
    assert [row.weight for row in few.best] == pytest.approx([row.weight for row in many.best[:2]])
    assert (few.models_weighted, few.all_weighted) == (10, False)


@settings(max_examples=12, derandomize=True, deadline=None, database=None)
@given(seed=st.integers(0, 10**6), rows=st.sampled_from([20, 200]), penalty=st.sampled_from(["aic", "bic"]))
def test_the_dual_bound_loses_no_subset_of_correlated_columns(seed, rows, penalty):
    data = noise(13, rows, seed)
    best = selected(data, "y ~ .", method="best_subset", criterion=penalty).selection.best
    y, *X = (values - values.mean() for values in data.values())
    inside = (np.arange(2**13)[:, None] >> np.arange(13)) % 2
    gram = np.where(inside[:, None] & inside[:, :, None], np.inner(X, X), np.eye(13))
    products = inside * (X @ y)
    rss = y @ y - np.sum(products * np.linalg.solve(gram, products[..., None])[..., 0], axis=1)
    values = np.sort(rows * np.log(rss) + inside.sum(axis=1) * (2 if penalty == "aic" else np.log(rows)))
    assert [row.delta for row in best] == pytest.approx(values[:10] - values[0], abs=1e-7)


@pytest.mark.parametrize(("family", "terms"), [("gaussian", 100), ("poisson", 50)])
def test_a_hopeless_search_is_refused_long_before_its_budget_is_spent(monkeypatch, family, terms):
    monkeypatch.setattr(subsets, "BUDGET", 4e9)
    data, told = noise(terms, 300), []
    spec = spec_of("y ~ .", method="best_subset", family=family)
    with pytest.raises(DataError, match="within the search's budget"):
        select(problem_of(data | {"y": np.arange(300) % 3}, spec), spec, "s", 1, 0.95, told.append)
    assert 0 < int(re.search(r"(\d+)%", told[-1])[1]) < 15


def test_the_average_takes_every_model_within_reach_whatever_top_is():
    data, formula, keys = data_for(4), "y ~ a + b + c + d + e", {"method": "best_subset", "top": 1}
    outcome, spec = selected(data, formula, **keys, average={"within": 6}), spec_of(formula, **keys)
    naive = Naive(problem_of(data, spec), spec)
    close = [(value, terms) for value, terms in naive.all_subsets() if value <= naive.all_subsets()[0][0] + 6]
    weights = np.exp(-np.array([value - close[0][0] for value, _ in close]) / 2)
    fits = [naive.fit(frozenset((term,) for term in terms)) for _, terms in close]
    slopes = [dict(zip(fitted.design.names, fitted.coefficients.estimate)).get("c", 0) for fitted in fits]
    assert outcome.selection.models_averaged == len(outcome.averaged.weights) == len(close) > 1
    averaged = {row.name: row.estimate for row in outcome.selection.averaged}
    assert averaged["c"] == pytest.approx(np.average(slopes, weights=weights))


@pytest.mark.parametrize("family", ["gaussian", "poisson"])
def test_a_search_past_its_budget_is_refused(monkeypatch, family):
    monkeypatch.setattr(subsets, "BUDGET", 3)
    monkeypatch.setattr(subsets, "LEAST_REFITS", 1)
    with pytest.raises(DataError, match="within the search's budget"):
        selected(data_for(1, {"family": family}), "y ~ a + b + c + d + e", method="best_subset", family=family)
