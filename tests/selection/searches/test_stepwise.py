"""Every fast search takes the path of naive refitting."""

from dataclasses import asdict

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lmreport.formula import parse_formula
from lmreport.selection.scoring.glm_scorer import GlmScorer
from tests.selection.naive import CRITERIA, Naive
from tests.selection.simulated import FORMULAS, MODELS, assert_same, data_for, rules_for, selected, spec_of
from tests.support import problem_of

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")


def assert_naive_path(data, formula, rtol=1e-6, **keys):
    spec, outcome = spec_of(formula, **keys), selected(data, formula, **keys)
    naive, steps = Naive(problem_of(data, spec), spec), outcome.selection.steps
    chosen = naive.simplify(naive.fit(naive.run()))
    assert [(step.action, step.term) for step in steps] == [step[:2] for step in naive.steps]
    rtol *= 1e-3 if naive.rule in CRITERIA else 1
    np.testing.assert_allclose([step.value for step in steps], [step[2] for step in naive.steps], rtol)
    assert outcome.fitted.problem.design.names == chosen.design.names
    np.testing.assert_allclose(outcome.fitted.deviance, chosen.deviance, rtol=1e-6, atol=1e-9)
    return outcome


@pytest.mark.parametrize("model", MODELS, ids=str)
@settings(max_examples=4, derandomize=True, deadline=None, database=None)
@given(draws=st.data(), seed=st.integers(0, 10**6), formula=st.sampled_from(FORMULAS), staged=st.booleans())
def test_a_search_takes_the_path_of_naive_refitting(model, draws, seed, formula, staged):
    rule = draws.draw(st.sampled_from(rules_for(model)))
    ways = [{}, {"start": "full"}, {"method": "forward"}, {"method": "backward"}]
    minimal = {"method": "minimal", "merge_levels": True, "drop_intercept": "0 +" not in formula}
    way = draws.draw(st.sampled_from(ways + [minimal] * (rule not in CRITERIA)))
    assert_naive_path(data_for(seed, model), formula, **model, **way, criterion=rule, staged=staged)


@pytest.mark.parametrize("model", [{}, {"family": "poisson"}, {"family": "gamma"}, {"std_errors": "hc2"}], ids=str)
@pytest.mark.parametrize("formula", ["y ~ factor(trials) + a", "y ~ 0 + g * a", "y ~ g * h + a", "y ~ h / g"])
def test_levels_merge_as_refits_would_merge_them(model, formula):
    keep = [":".join(term) for term in parse_formula(formula).terms]
    keys = {"method": "minimal", "merge_levels": True, "keep": keep}
    assert_naive_path(data_for(5, model), formula, **model, **keys)


@pytest.mark.parametrize("family", ["binomial", "poisson", "gamma", "negative_binomial"])
@pytest.mark.parametrize(("formula", "share"), [("y ~ factor(site) + a", 0.6), ("y ~ factor(trials) * h", 0.9)])
def test_screened_merges_and_their_rivals_are_those_of_refitting_every_pair(monkeypatch, family, formula, share):
    data, fitted, fit = data_for(3, {"family": family}, 300), [], GlmScorer.fit
    data["site"] %= 14
    keys = {"family": family, "method": "minimal", "merge_levels": True, "keep": [formula[4:]]}

    def counting(scorer, candidates, *near):
        fitted.append(len(candidates))
        return fit(scorer, candidates, *near)

    monkeypatch.setattr(GlmScorer, "fit", counting)
    screened = selected(data, formula, **keys, resample={"bootstrap": 2, "folds": 0}).selection
    screened_fits = sum(fitted)
    monkeypatch.delattr(GlmScorer, "merge_bounds")
    every = selected(data, formula, **keys, resample={"bootstrap": 2, "folds": 0}).selection
    assert screened.steps and screened_fits < share * (sum(fitted) - screened_fits)
    assert_same(asdict(screened), asdict(every))


@pytest.mark.parametrize("empty", [1, 3, 8])
def test_levels_merge_across_an_empty_cell_as_refits_would_merge_them(empty):
    data = data_for(empty)
    data["h"] = np.where(np.isin(data["trials"], [empty, 5]), "u", data["h"])
    keys = {"method": "minimal", "merge_levels": True, "keep": ["factor(trials):h"]}
    assert_naive_path(data, "y ~ factor(trials) * h", **keys)


@pytest.mark.parametrize("family", ["gaussian", "binomial"])
def test_rivals_and_declined_moves_have_the_values_of_their_refits(family):
    data, formula = data_for(3, {"family": family}), "y ~ a + b + c + d + e + g + h"
    selection, problem = (
        selected(data, formula, family=family).selection,
        problem_of(data, spec_of(formula, family=family)),
    )
    model = set()
    assert selection.start_value == pytest.approx(problem.with_terms(()).fit().criterion("aic"))
    for step in (*selection.steps, None):
        moves = step.beaten if step else selection.declined
        values = [problem.with_terms(model ^ {(move.term,)}).fit().criterion("aic") for move in moves]
        assert [move.value for move in moves] == pytest.approx(sorted(values), rel=1e-9)
        assert len(moves) == (step.considered - 1 if step else 7)
        model ^= {(step.term,)} if step else set()


@pytest.mark.parametrize("way", [{"method": "backward"}, {"criterion": "lrt", "enter": 0.9, "remove": 0.95}], ids=str)
@pytest.mark.parametrize("family", ["gaussian", "poisson"])
def test_timestamps_and_raw_powers_take_the_exact_path(family, way):
    data = data_for(7, {"family": family})
    data |= {"year": 2000 + 8 * data["a"], "time": 1.7e9 + 1e3 * data["b"], "near": data["c"] + 1e-7 * data["d"]}
    formula = "y ~ year + I(year^2) + I(year^3) + time * g + c + near + e"
    assert_naive_path(data, formula, rtol=1e-4, family=family, **way)


@pytest.mark.parametrize("way", [{"method": "backward"}, {}, {"start": "full", "criterion": "lrt"}], ids=str)
@pytest.mark.parametrize("family", ["gaussian", "gamma"])
def test_empty_cells_and_aliased_terms_take_the_exact_path(family, way):
    data = data_for(2, {"family": family})
    data["h"] = np.where(data["g"] == "p", "u", data["h"])
    data |= {"sum": data["a"] + data["c"], "is_q": 1.0 * (data["g"] == "q"), "constant": np.full(120, 0.1)}
    assert_naive_path(data, "y ~ g * h + a + b + twin + c + sum + is_q + constant + d + e", family=family, **way)


@pytest.mark.parametrize("way", [{"method": "backward"}, {"criterion": "lrt"}, {"criterion": "wald"}], ids=str)
@pytest.mark.parametrize("family", ["binomial", "poisson"])
def test_a_separated_level_takes_the_exact_path(family, way):
    data = data_for(4, {"family": family})
    data["y"] = data["y"] * (data["g"] != "r")
    assert_naive_path(data, "y ~ a + b + g + h + c", family=family, **way)


def test_a_term_that_separates_completely_is_chosen_alone():
    data = data_for(1)
    data["y"] = 1.0 * (data["c"] > 0)
    for method in ("stepwise", "backward", "best_subset"):
        assert selected(data, "y ~ a + b + c + g", family="binomial", method=method).selection.terms == ("c",)


@pytest.mark.parametrize(
    "model", [{"family": "poisson", "link": "identity"}, {"family": "gamma", "link": "inverse"}], ids=str
)
def test_links_that_can_leave_the_range_take_the_exact_path(model):
    data = data_for(8, model)
    assert_naive_path(data | {"y": data["y"] + 2}, "y ~ a + b + c + g", **model)


def test_screening_loses_no_move_on_many_rows():
    model = {"family": "binomial"}
    assert_naive_path(data_for(6, model, n=12_000), "y ~ a + b + c + d + e + g + h + a:h", **model, start="full")


def test_forward_selection_among_more_candidates_than_rows_leaves_a_degree_of_freedom():
    rng = np.random.default_rng(1)
    data = {name: rng.normal(size=12) for name in ["y", *(f"x{i}" for i in range(25))]}
    outcome = assert_naive_path(data, "y ~ .", rtol=1e-4, method="forward")
    assert outcome.fitted.df_residual == 1
