"""Resamples of grouped rows, against searches of tables that are built by hand."""

import numpy as np
import pandas as pd
import pytest

from lmreport.blocks import stream
from lmreport.selection.resampling import plan
from lmreport.selection.resampling.draws import bootstrap_counts
from tests.selection.simulated import selected
from tests.support import REFERENCE, Pickling

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")
TABLE = pd.read_csv(REFERENCE / "selection" / "table.csv")
NESTED = "y ~ a + b + (1 | plot) + (1 | site)"


def coefficients(fitted):
    return dict(zip(fitted.design.names, fitted.coefficients.estimate))


@pytest.mark.parametrize("way", [(), (50, Pickling())])
def test_a_group_drawn_twice_is_two_groups_and_so_are_those_nested_in_it(way):
    selection = selected(TABLE, NESTED, *way, resample={"bootstrap": 3, "folds": 0}).selection
    fits = []
    for counts in bootstrap_counts(1, "final", range(3), 12):
        drawn = [TABLE[TABLE.site == site] for site in np.repeat(np.arange(1, 13), counts)]
        table = pd.concat(rows.assign(site=i, plot=rows["plot"] + 100 * i) for i, rows in enumerate(drawn))
        fits.append(coefficients(selected(table, NESTED).fitted.by_maximum_likelihood))
    assert selection.resampled_groups == "site"
    for row in selection.spread:
        expected = np.quantile([fit.get(row.name, 0) for fit in fits], [0.5, 0.025, 0.975])
        assert [row.median, row.conf_low, row.conf_high] == pytest.approx(expected, abs=1e-6)


def test_held_out_groups_are_predicted_as_new_ones():
    validation = selected(TABLE, NESTED, resample={"bootstrap": 0, "folds": 3}).selection.validation
    fold_of, squares = (stream(1, "folds", "final").permutation(12) % 3)[TABLE.site - 1], np.zeros(2)
    for fold in range(3):
        chosen, rows = selected(TABLE[fold_of != fold], NESTED).fitted, TABLE[fold_of == fold]
        for i, fitted in enumerate([chosen, chosen.refit(terms=())]):
            beta = coefficients(fitted.by_maximum_likelihood)
            mean = beta.pop("(Intercept)") + sum(rows[name] * slope for name, slope in beta.items())
            squares[i] += ((rows.y - mean) ** 2).sum()
    assert validation.cross_validated == pytest.approx(1 - squares[0] / squares[1])


def test_of_crossed_groupings_the_one_with_more_groups_is_resampled():
    outcome = selected(TABLE, "y ~ a + (1 | g) + (1 | site)", resample={"bootstrap": 0, "folds": 2})
    assert outcome.selection.resampled_groups == "site"


def test_a_small_budget_keeps_the_folds_and_then_skips_them_too(monkeypatch):
    monkeypatch.setattr(plan, "DEFAULT_REFIT_WORK", 2e8)
    outcome = selected(TABLE, "y ~ a + (1 | site)", resample=None)
    assert (outcome.selection.bootstrap, outcome.selection.validation.folds) == (0, 10)
    assert outcome.findings[-1].values["variant"] == "only_folds"
    monkeypatch.setattr(plan, "DEFAULT_REFIT_WORK", 1e6)
    assert selected(TABLE, "y ~ a + (1 | site)", resample=None).findings[-1].code == "resampling_skipped"


def test_a_frequency_table_is_resampled_by_its_cases():
    """Drawing its four rows would lose a cell in most samples. The log odds ratio's error is √Σ(1/count)."""
    counts = np.array([300, 200, 150, 350])
    table = {"y": [0, 1, 0, 1], "x": [0, 0, 1, 1], "count": counts}
    selection = selected(table, "y ~ x", family="binomial", weights="count", resample=True).selection
    slope = selection.spread[1]
    assert (selection.bootstrap, selection.validation.folds) == (200, 10)
    assert slope.conf_high - slope.conf_low == pytest.approx(2 * 1.96 * np.sqrt((1 / counts).sum()), rel=0.15)
    assert selection.validation.cross_validated == pytest.approx(selection.validation.apparent, abs=0.005)


@pytest.mark.parametrize("keys", [{"criterion": "bic"}, {"method": "minimal"}, {"family": "poisson"}], ids=str)
def test_absorbed_effects_are_searched_as_kept_dummies_are(keys):
    response = "count" if "family" in keys else "y"
    absorbed = selected(TABLE, f"{response} ~ a + b + c + g | site", **keys).selection
    dummies = selected(TABLE, f"{response} ~ a + b + c + g + factor(site)", keep=["factor(site)"], **keys).selection
    assert [step.term for step in absorbed.steps] == [step.term for step in dummies.steps] != []
    assert [step.value for step in absorbed.steps] == pytest.approx([step.value for step in dummies.steps])


def test_absorbed_groups_are_drawn_whole_and_validated_within():
    formula, keys = "y ~ a | site", {"keep": ["a"], "resample": {"bootstrap": 3, "folds": 3}}
    selection = selected(TABLE, formula, **keys).selection
    within = TABLE[["y", "a"]] - TABLE.groupby("site")[["y", "a"]].transform("mean")
    aa, ay, yy = ((within[u] * within[v]).groupby(TABLE.site).sum().to_numpy() for u, v in ("aa", "ay", "yy"))
    counts = bootstrap_counts(1, "final", range(3), 12)
    assert [(row.name, row.median) for row in selection.spread] == [
        ("a", pytest.approx(np.median(counts @ ay / (counts @ aa))))
    ]
    fold_of = stream(1, "folds", "final").permutation(12) % 3
    slopes = np.array([ay[fold_of != fold].sum() / aa[fold_of != fold].sum() for fold in fold_of])
    assert selection.validation.cross_validated == pytest.approx((2 * slopes * ay - slopes**2 * aa).sum() / yy.sum())
    assert selection.validation.apparent == pytest.approx(ay.sum() ** 2 / aa.sum() / yy.sum())


def test_absorbed_effects_with_two_way_clusters_are_searched_and_averaged_without_an_intercept():
    table, keys = TABLE.assign(year=np.arange(144) % 12), {"std_errors": {"cluster": ["site", "year"]}, "average": True}
    resample = {"bootstrap": 0, "folds": 10}
    selection = selected(table, "y ~ a + b | site + year", **keys, method="best_subset", resample=resample).selection
    assert [row.name for row in selection.averaged] == ["a", "b"]
    assert selection.validation.folds == 6
