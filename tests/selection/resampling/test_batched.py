import pickle
from dataclasses import asdict

import numpy as np
import pytest

from lmreport.blocks import Local, stream
from lmreport.errors import DataError
from lmreport.selection.resampling import batched as resampling
from lmreport.selection.resampling import plan
from lmreport.selection.resampling.draws import bootstrap_counts
from tests.selection.naive import Naive
from tests.selection.simulated import assert_same, data_for, selected, spec_of
from tests.support import problem_of, table_of

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")
FORMULA = "y ~ a + b + c + g + h + a:h + offset(o)"
SEARCHES = [
    {},
    {"weights": "w", "method": "best_subset", "criterion": "bic"},
    {"method": "minimal", "merge_levels": True, "drop_intercept": True, "remove": 0.3},
    {"family": "binomial", "method": "backward"},
    {"family": "binomial", "firth": True, "method": "forward", "criterion": "lrt"},
    {"family": "poisson", "method": "best_subset"},
    {"family": "gamma", "criterion": "f", "staged": True},
    {"family": "negative_binomial", "method": "forward"},
    {"std_errors": "hc3", "criterion": "wald", "method": "backward"},
]


class Pickling(Local):
    def map(self, f, items):
        return (pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(f))(pickle.loads(pickle.dumps(i))))) for i in items)


def rows_of(data, rows):
    return {name: values[rows] for name, values in data.items()}


def naive_fit(data, spec):
    naive = Naive(problem_of(data, spec), spec)
    if spec.method == "best_subset":
        return naive.fit(frozenset(tuple(label.split(":")) for label in naive.all_subsets()[0][1]))
    return naive.simplify(naive.fit(naive.run()))


def inclusion(selection, fits):
    return [np.mean([term in fitted.design.term_of for fitted in fits]) for term in selection.candidates]


def codes(outcome):
    return {finding.code: finding for finding in outcome.findings}


@pytest.mark.parametrize("keys", SEARCHES, ids=str)
def test_each_bootstrap_sample_gets_the_whole_search(keys):
    data, spec = data_for(9, keys), spec_of(FORMULA, **keys)
    selection = selected(data, FORMULA, **keys, resample={"bootstrap": 5, "folds": 0}).selection
    samples = [np.repeat(np.arange(120), counts) for counts in bootstrap_counts(1, "final", range(5), 120)]
    fits = [naive_fit(rows_of(data, rows), spec) for rows in samples]
    assert [row.inclusion for row in selection.stability] == pytest.approx(inclusion(selection, fits))
    for row in (row for row in selection.spread if row.term != "g"):
        estimates = [dict(zip(fitted.design.names, fitted.coefficients.estimate)).get(row.name, 0) for fitted in fits]
        expected = np.quantile(estimates, [0.5, 0.025, 0.975])
        assert [row.median, row.conf_low, row.conf_high] == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("keys", [SEARCHES[i] for i in (0, 1, 3, 5, 6)], ids=str)
def test_each_fold_gets_the_whole_search_and_its_own_null_model(keys):
    data, spec = data_for(9, keys), spec_of(FORMULA, **keys)
    outcome = selected(data, FORMULA, **keys, resample={"bootstrap": 0, "folds": 3})
    fold_of, deviances = stream(1, "folds", "final").permutation(120) % 3, np.zeros(2)
    for fold in range(3):
        chosen = naive_fit(rows_of(data, fold_of != fold), spec)
        for i, fitted in enumerate([chosen, chosen.problem.with_terms(()).fit()]):
            block = fitted.design(table_of(rows_of(data, fold_of == fold)))
            deviances[i] += fitted.model.deviance(block, fitted.model.at(block).mu)
    validation, final = outcome.selection.validation, outcome.fitted
    assert validation.cross_validated == pytest.approx(1 - deviances[0] / deviances[1], abs=1e-4)
    assert validation.apparent == pytest.approx(1 - final.deviance / final.null_deviance)
    assert validation.metric == ("deviance_explained" if "family" in keys else "r_squared")


def test_a_cluster_is_drawn_whole_and_counts_anew_each_time():
    keys = {"std_errors": {"cluster": "site"}, "criterion": "wald", "method": "backward"}
    data, fits = data_for(9), []
    selection = selected(data, FORMULA, **keys, resample={"bootstrap": 8, "folds": 0}).selection
    sites = np.unique(data["site"])
    for counts in bootstrap_counts(1, "final", range(8), len(sites)):
        drawn = [np.flatnonzero(data["site"] == site) for site in np.repeat(sites, counts)]
        renamed = {"site": np.repeat(np.arange(len(drawn)), [len(rows) for rows in drawn])}
        fits.append(naive_fit(rows_of(data, np.concatenate(drawn)) | renamed, spec_of(FORMULA, **keys)))
    assert [row.inclusion for row in selection.stability] == pytest.approx(inclusion(selection, fits))


def test_copies_of_a_row_flatter_cross_validation_unless_they_stay_together():
    rng = np.random.default_rng(1)
    data = {name: np.repeat(rng.normal(size=25), 6) for name in ["y", *(f"x{i}" for i in range(15))]}
    apart = selected(data, "y ~ .", resample={"bootstrap": 0})
    together = selected(data | {"id": np.repeat(np.arange(25), 6)}, "y ~ .", resample={"bootstrap": 0, "group": "id"})
    assert apart.selection.validation.cross_validated > 0.3 > 0 > together.selection.validation.cross_validated
    assert codes(together)["no_better_than_noise"].severity == "warning"


@pytest.mark.parametrize("link", ["inverse", "identity"])
def test_the_units_of_the_response_change_no_resample(link):
    data, keys = data_for(3, {"family": "gamma"}), {"family": "gamma", "link": link, "resample": {"bootstrap": 8}}
    usual, huge = (selected(data | {"y": data["y"] * unit}, "y ~ a + c + g", **keys).selection for unit in (1, 1e12))
    assert usual.stability == huge.stability != ()
    assert usual.validation.cross_validated == pytest.approx(huge.validation.cross_validated)


def test_one_group_cannot_be_resampled():
    with pytest.raises(DataError, match="two or more groups"):
        selected(data_for(1) | {"site": np.ones(120)}, "y ~ a + b", resample={"group": "site"})


@pytest.mark.parametrize("family", ["gaussian", "poisson"])
@pytest.mark.parametrize("rare", ["a", "z"])
def test_a_level_missing_from_a_sample_costs_no_degree_of_freedom(family, rare):
    data, formula = data_for(3, {"family": family}), "y ~ a + b + g + c"
    data["g"][0] = rare
    spec = spec_of(formula, family=family, method="backward")
    selection = selected(data, formula, family=family, method="backward", resample={"bootstrap": 12}).selection
    counts = bootstrap_counts(1, "final", range(12), 120)
    fits = [naive_fit(rows_of(data, np.repeat(np.arange(120), row)), spec) for row in counts]
    assert (counts[:, 0] == 0).any()
    assert [row.inclusion for row in selection.stability] == pytest.approx(inclusion(selection, fits))
    assert np.isfinite(selection.validation.cross_validated)


def test_a_separated_fold_does_not_make_a_strong_predictor_look_like_noise():
    data = data_for(1, n=40)
    data["y"] = 1.0 * (data["c"] > 0)
    data["y"][np.argsort(data["c"])[-8]] = 0
    outcome = selected(data, "y ~ b + c", family="binomial", resample=True)
    assert outcome.selection.validation.cross_validated > 0.3


@pytest.mark.parametrize("keys", [*SEARCHES, {"std_errors": {"cluster": "site"}, "criterion": "wald"}], ids=str)
def test_seven_row_blocks_through_a_pickling_runner_give_the_same_selection(keys):
    data, keys = data_for(2, keys, n=60), keys | {"resample": {"bootstrap": 4, "folds": 2}}
    whole, split = (asdict(selected(data, FORMULA, *way, **keys).selection) for way in [(), (7, Pickling())])
    assert_same(split, whole)


@pytest.mark.parametrize("keys", [*SEARCHES[3:8], {"std_errors": {"cluster": "site"}, "criterion": "wald"}], ids=str)
def test_blocks_left_empty_by_missing_values_change_nothing(keys):
    data = data_for(2, keys, n=90)
    data["b"][:30] = np.nan
    assert_same(*(asdict(selected(data, FORMULA, rows, **keys).selection) for rows in (30, None)))


@pytest.mark.parametrize("family", ["gaussian", "poisson"])
def test_resamples_of_rows_that_stay_on_disk_equal_those_in_memory(monkeypatch, family):
    data, keys = data_for(2, {"family": family}), {"family": family, "resample": {"bootstrap": 4, "group": "site"}}
    whole = asdict(selected(data, FORMULA, **keys).selection)
    monkeypatch.setattr(resampling, "_MEMORY_CELLS", 0)
    split = asdict(selected(data, FORMULA, 50, Pickling(), **keys).selection)
    assert_same(split, whole)


def test_who_runs_the_resamples_changes_no_byte(monkeypatch):
    monkeypatch.setattr(resampling, "_WORTH_SPREADING", 0)
    monkeypatch.setattr(resampling, "_TASK_WORK", 1e7)
    data, keys = data_for(2, {"family": "poisson"}), {"family": "poisson", "resample": {"bootstrap": 40}}
    results = {repr(selected(data, FORMULA, None, runner, **keys).selection) for runner in (None, Local(2), Pickling())}
    assert len(results) == 1
    assert repr(selected(data, FORMULA, seed=2, **keys).selection) not in results


@pytest.mark.parametrize("limit", ["DEFAULT_CELLS", "DEFAULT_WORK"])
def test_default_resampling_is_skipped_past_its_size_unless_asked_for(monkeypatch, limit):
    assert selected(data_for(1), "y ~ a + g", resample=None).selection.bootstrap == 200
    monkeypatch.setattr(plan, limit, 100)
    skipped = selected(data_for(1), "y ~ a + g", resample=None)
    assert codes(skipped)["resampling_skipped"].values == {"variant": "text", "rows": 120, "columns": 4}
    assert skipped.selection.validation is None
    assert selected(data_for(1), "y ~ a + g", resample=True).selection.validation.folds == 10


def test_idle_candidates_beside_a_real_effect_seldom_bring_a_warning():
    warned = 0
    for seed in range(40):
        data = data_for(seed, n=30)
        data["y"] = data["a"] + np.random.default_rng([seed, 1]).normal(size=30)
        outcome = selected(data, "y ~ a + b + c + d + e + g", resample=None)
        warned += any(finding.severity == "warning" for finding in outcome.findings)
    assert warned <= 2


def test_a_choice_that_most_samples_reject_is_a_warning():
    """Thirty copies of one predictor are equally good, and the samples disagree about which to take."""
    rng = np.random.default_rng(3)
    signal = rng.normal(size=80)
    data = {f"x{i}": signal + 0.05 * rng.normal(size=80) for i in range(30)} | {"y": signal + rng.normal(size=80)}
    outcome = selected(data, "y ~ .", criterion="f", enter=1e-4, remove=1e-4, resample=None)
    finding = codes(outcome)["unstable_selection"]
    assert (finding.severity, finding.values["terms"]) == ("warning", list(outcome.selection.terms))
    assert finding.values["frequency"] < 0.5


def test_significant_terms_that_predict_badly_are_not_put_down_to_chance():
    x = np.r_[np.linspace(0, 1, 39), 30]  # the fold without the last row extrapolates far beyond it
    data = {"x": x, "y": np.minimum(5 * x, 9) + np.resize([-0.1, 0.1], 40)}
    found = codes(selected(data, "y ~ x", resample={"bootstrap": 0}))["no_better_than_noise"]
    assert (found.severity, found.values["variant"]) == ("note", "signal")
