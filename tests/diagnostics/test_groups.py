"""The checks of mixed models, where the groups' effects would hide a fault or feign one."""

import numpy as np
import pandas as pd
import pytest
import scipy

from lmreport.spec import ModelSpec
from tests.support import codes, problem_of, run


def split_plot(between_blocks, seed=0):
    random = np.random.default_rng(seed)
    rows = [(block, a, b, 3 * block + i) for block in range(1, 9) for i, a in enumerate("ABC") for b in "wxyz"]
    table = pd.DataFrame(rows, columns=["block", "a", "b", "whole"])
    effects = between_blocks * random.normal(size=9)[table.block] + random.normal(size=27)[table.whole]
    return table.assign(y=20 + effects + random.normal(0, 0.5, 96), count=random.poisson(np.exp(3 + effects / 4)))


def finding(results, code):
    return next(one for one in results.findings if one.code == code)


def residual_squares(y, *columns):
    X = np.column_stack(columns).astype(float)
    return np.square(y - X @ np.linalg.lstsq(X, y)[0]).sum()


@pytest.mark.parametrize("errors", ["Error(block:a)", "Error(whole)", "(1 | whole)"])
def test_numbered_blocks_get_the_f_test_of_the_whole_plots_means(errors):
    table = split_plot(3)
    plots = table.groupby(["block", "a"], as_index=False).y.mean()
    line, factor = (
        residual_squares(plots.y, pd.get_dummies(plots.a), blocks)
        for blocks in (plots.block, pd.get_dummies(plots.block))
    )
    found = finding(run(table, f"y ~ block + a * b + {errors}"), "numeric_codes")
    assert found.severity == "warning"
    assert found.values["p_value"] == pytest.approx(scipy.stats.f.sf((line - factor) / 6 / (factor / 14), 6, 14), 1e-4)


@pytest.mark.parametrize(("between_blocks", "warned"), [(3, True), (0, False)])
def test_numbered_blocks_of_a_generalized_model_warn_only_if_they_differ(between_blocks, warned):
    results = run(split_plot(between_blocks), {"formula": "count ~ block + a + (1 | whole)", "family": "poisson"})
    assert ("numeric_codes" in codes(results, "warning")) == warned


def test_a_curve_between_the_groups_of_a_generalized_model_is_found():
    random, g = np.random.default_rng(1), np.repeat(np.arange(40), 8)
    u = random.normal(size=40)[g]
    table = {"g": g, "u": u, "y": random.poisson(np.exp(3 - 0.4 * u**2 + random.normal(0, 0.3, 40)[g]))}
    assert (
        finding(run(table, {"formula": "y ~ u + (1 | g)", "family": "poisson"}), "nonlinear").values["variable"] == "u"
    )


def test_small_groups_in_one_arm_are_no_uneven_spread():
    random, g = np.random.default_rng(2), np.repeat(np.arange(1100), [1] * 1000 + [10] * 100)
    table = {"g": g, "arm": np.where(g < 1000, "a", "b"), "y": random.normal(0, 2, 1100)[g] + random.normal(size=2000)}
    assert "heteroscedastic" not in codes(run(table, "y ~ arm + (1 | g)"))


def test_skewed_errors_in_pairs_are_no_uneven_spread():
    random, g = np.random.default_rng(3), np.repeat(np.arange(1500), 2)
    x = random.normal(size=3000)
    table = {"g": g, "x": x, "y": random.gamma(2, np.exp(x / 5 + random.normal(0, 0.6, 1500)[g]))}
    tests = run(table, {"formula": "y ~ x + (1 | g)", "family": "gamma"}).to_dict()["models"]["m"]["diagnostics"][
        "tests"
    ]
    assert next(test["p_value"] for test in tests if test["name"] == "spread_fitted") > 0.01


def test_weights_count_as_repeated_rows_in_a_groups_influence():
    table = split_plot(1).assign(w=np.arange(96) % 5 + 1)
    model = {"formula": "count ~ a + (1 | whole)", "family": "poisson"}
    (weighted,) = problem_of(table, ModelSpec(**model, weights="w")).fit().group_influence()
    (repeated,) = problem_of(table.loc[table.index.repeat(table.w)], ModelSpec(**model)).fit().group_influence()
    assert weighted.cooks_distance == pytest.approx(repeated.cooks_distance, rel=1e-3, abs=1e-7)


def test_advice_names_no_key_that_the_model_refuses():
    table = split_plot(1).assign(rare=np.arange(96) % 24 == 0)
    few = finding(run(table, {"formula": "rare ~ a + (1 | block)", "family": "binomial"}), "few_events")
    table["y"] += 8 * np.random.default_rng(1).normal(size=96) * (table.b == "z") - 20
    uneven = finding(run(table, "y ~ factor(block) + a + b + Error(whole)"), "heteroscedastic")
    assert (few.values["variant"], uneven.values["variant"]) == ("no_firth", "no_weights")


def test_numbered_blocks_are_found_among_many_rows():
    random, g = np.random.default_rng(5), np.repeat(np.arange(600), 10)
    y = random.normal(0, 0.6, 60)[g // 10] + random.normal(size=600)[g] + random.normal(size=6000)
    assert "numeric_codes" in codes(run({"g": g, "block": g // 10, "y": y}, "y ~ block + (1 | g)"), "warning")


@pytest.mark.parametrize(("within", "variant"), [(0, "groups"), (0.02, "variable")])
def test_only_a_predictor_that_is_constant_within_groups_is_said_to_curve_their_effects(within, variant):
    random, g = np.random.default_rng(1), np.repeat(np.arange(40), 8)
    u = random.normal(size=40)[g] + within * random.normal(size=320)
    table = {"g": g, "u": u, "y": 3 - u**2 + random.normal(0, 0.3, 40)[g] + random.normal(0, 0.3, 320)}
    assert finding(run(table, {"formula": "y ~ u + (1 | g)"}), "nonlinear").values["variant"] == variant
