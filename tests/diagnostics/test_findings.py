import numpy as np
import pandas as pd
import pytest
from scipy import stats

import lmreport
from benchmarks.false_alarms import FAMILIES, FAULTS, warnings_of
from lmreport.diagnostics.normality import shapiro_wilk
from lmreport.models.glm import GlmFit
from tests.support import approximately, codes, leaves, reference_table, run


@pytest.mark.parametrize("n", [3, 4, 5, 6, 11, 12, 100, 5000])
def test_shapiro_wilk_equals_scipys_at_every_size(n):
    values = np.random.default_rng(n).gamma(30, size=n)
    test = shapiro_wilk(values)
    assert (test.statistic, test.p_value) == pytest.approx(tuple(stats.shapiro(values)), rel=1e-4)


@pytest.mark.parametrize("family", FAMILIES)
def test_correct_models_seldom_get_a_warning(family):
    random = np.random.default_rng(1)
    assert sum(bool(warnings_of(random, family, n)) for n in [30, 300] * 20) <= 4


@pytest.mark.parametrize(("fault", "family"), [(fault, family) for fault in FAULTS for family in FAULTS[fault][1]])
def test_a_planted_fault_gets_its_warning(fault, family):
    random = np.random.default_rng(1)
    assert sum(FAULTS[fault][0] in warnings_of(random, family, 300, fault) for _ in range(10)) >= 9


def test_a_row_that_decides_the_slope_is_named_and_its_effect_shown():
    random = np.random.default_rng(1)
    x = np.r_[random.normal(size=30), 15]
    y = np.r_[x[:30] + random.normal(size=30), -10]
    results = run({"x": x, "y": y, "who": [f"p{i}" for i in range(31)]}, "y ~ x", data={"id": "who"})
    diagnostics = results.models["m"].diagnostics
    assert next(f for f in results.findings if f.code == "influential").values["rows"] == ["p30"]
    assert diagnostics.notable.name.iloc[0] == "p30"
    rest = [i for i in range(31) if f"p{i}" not in diagnostics.left_out]
    assert diagnostics.sensitivity.without["x"] == pytest.approx(np.polyfit(x[rest], y[rest], 1)[0])


def test_inflation_is_of_centred_variables_and_the_condition_number_is_not():
    data = reference_table(1).dropna().assign(far=lambda d: d.x + 100)
    results = run(data, "amount ~ far * z")
    a, b = data.far - data.far.mean(), data.z - data.z.mean()
    X = np.c_[np.ones(len(data)), data.far, data.z, data.far * data.z]
    diagnostics = results.models["m"].diagnostics
    np.testing.assert_allclose(diagnostics.vif.gvif, np.linalg.inv(np.corrcoef([a, b, a * b])).diagonal())
    assert diagnostics.condition_number == pytest.approx(np.linalg.cond(X / np.linalg.norm(X, axis=0)))
    assert "collinear" not in codes(results)


def test_the_remaining_findings_appear_where_they_should():
    random = np.random.default_rng(1)
    x, noise = np.arange(60.0), random.normal(size=60)
    data = {"x": x, "twin": x + noise / 10, "wave": np.sin(x / 3), "skew": np.exp(1.5 * noise), "code": x % 4}
    data |= {"g": ["a", "b"] * 29 + ["a", "c"], "rare": x % 20 == 0}
    assert {"collinear", "autocorrelated"} <= codes(run(data, "wave ~ x + twin"))
    assert {"non_normal", "numeric_codes", "leverage_one"} <= codes(run(data, "skew ~ code + g"))
    assert "few_events" in codes(run(data, {"formula": "rare ~ x", "family": "binomial"}))
    assert "empty_level" in codes(run(data, "wave ~ g", data={"columns": {"g": {"levels": ["z", "a", "b", "c"]}}}))


def test_firths_correction_does_not_pass_for_a_curve():
    random, alarms = np.random.default_rng(1), 0
    for _ in range(20):
        x, g = random.normal(size=90), np.repeat(["a", "b", "c"], 30)
        y = random.random(90) < np.where(g == "c", 0.01, 1 / (1 + np.exp(-x)))
        alarms += "nonlinear" in codes(
            run({"x": x, "g": g, "y": y}, {"formula": "y ~ g + x", "family": "binomial", "firth": True})
        )
    assert alarms <= 2


def finding(results, code):
    return next((found for found in results.findings if found.code == code), None)


@pytest.mark.parametrize(("blocks", "first"), [(4, 1), (10, 1), (40, 101), (300, 0)])
def test_numbered_blocks_fitted_as_a_slope_get_a_warning_with_the_lack_of_fit_test(blocks, first):
    random = np.random.default_rng(blocks)
    block, treatment = np.repeat(np.arange(blocks), 5), np.tile(list("abcde"), blocks)
    data = {"block": block + first, "t": treatment, "y": 3 * np.sin(block**2) + random.normal(size=5 * blocks)}
    results = run(data, {"slope": "y ~ block + t", "factor": "y ~ factor(block) + t"})
    found = finding(results, "numeric_codes")
    assert (found.severity, found.model, found.values["count"]) == ("warning", "slope", blocks)
    assert found.values["p_value"] == pytest.approx(results.comparisons[0].tests.p_value.iloc[0], rel=1e-6)


@pytest.mark.parametrize(("first", "between", "warned"), [(170, 0.4, False), (1, 0.4, True), (170, 2, True)])
def test_a_measurement_in_whole_units_is_taken_for_codes_only_if_a_factor_fits_far_better(first, between, warned):
    random = np.random.default_rng(4)
    steps = random.binomial(120, 0.5, 2_000)
    steps -= steps.min()
    y = steps / 10 + between * random.normal(size=120)[steps] + random.normal(size=2_000)
    found = finding(run({"length": first + steps, "y": y}, "y ~ length"), "numeric_codes")
    assert (found and found.values["count"]) == (len(set(steps)) if warned else None)


@pytest.mark.parametrize("family", ["gaussian", "binomial", "poisson"])
def test_whole_numbers_with_a_true_slope_seldom_get_that_warning(family):
    random, alarms = np.random.default_rng(2), 0
    for _ in range(30):
        age = random.integers(20, 60, 300)
        eta = (age - 50) / 20
        drawn = {"gaussian": eta + random.normal(size=300), "poisson": random.poisson(np.exp(eta))}
        y = drawn.get(family, random.logistic(size=300) < eta)
        alarms += "numeric_codes" in codes(run({"age": age, "y": y}, {"formula": "y ~ age", "family": family}))
    assert alarms <= 1


def test_the_spread_is_tested_against_the_fitted_values_by_the_score_test():
    random = np.random.default_rng(3)
    a, b = np.repeat(np.arange(8), 12), np.tile(np.arange(6), 16)
    y = np.exp(a / 5 + b / 4 + random.normal(0, 0.3, 96))
    results = run({"a": a, "b": b, "y": y}, "y ~ factor(a) + factor(b)")
    fitted = y.reshape(8, 12).mean(axis=1)[a] + y.reshape(16, 6).mean(axis=0)[b] - y.mean()
    scaled = (y - fitted) ** 2 / np.mean((y - fitted) ** 2)
    expected = 96 * scaled.var() * np.corrcoef(scaled, fitted)[0, 1] ** 2 / 2
    assert results.models["m"].diagnostics.tests.statistic["spread_fitted"] == pytest.approx(expected)
    assert finding(results, "heteroscedastic").values["variant"] == "grows_power"


def test_a_frequency_table_is_judged_and_described_as_its_cases_are(tmp_path):
    random = np.random.default_rng(4)
    cases = pd.DataFrame({"dose": random.choice([0, 1, 2.5, 5], 900), "s": random.choice(["f", "m"], 900)})
    cases["y"] = 1 * (random.logistic(size=900) < cases.dose / 3 - 2)
    model = {"formula": "y ~ dose + s", "family": "binomial"}
    each, table = run(cases, model), cases.value_counts().reset_index()
    counted = lmreport.run({"models": {"m": model | {"weights": "count"}}}, table, tmp_path)
    assert codes(counted, "warning") == codes(each, "warning") == set()
    ours, theirs = (results.to_dict() for results in (counted, each))
    assert leaves(ours["data"]["columns"][:3]) == approximately(theirs["data"]["columns"])
    ours, theirs = (results["models"]["m"]["diagnostics"] for results in (ours, theirs))
    assert leaves(ours["tests"]) == approximately(theirs["tests"])
    for measure in ("studentized", "leverage", "cooks_distance", "dffits"):
        assert ours["notable"][0][measure] == pytest.approx(theirs["notable"][0][measure], rel=1e-6)
    assert "frequency table of 900 cases" in (tmp_path / "report.html").read_text("utf-8")


def test_a_refit_that_fails_is_a_warning(monkeypatch):
    monkeypatch.setattr(GlmFit, "deviance_increases", lambda self, constraints: np.full(len(constraints), np.nan))
    results = run({"x": [1, 2, 3, 4, 5], "y": [2, 3, 7, 8, 15]}, {"formula": "y ~ x", "family": "poisson"})
    assert finding(results, "refit_failed").values["terms"] == ["x"]


def test_advice_keeps_the_treatment_and_suits_an_experiment():
    random = np.random.default_rng(5)
    arm = np.tile([0, 1], 30)
    data = {"arm": arm, "dose": 10 * arm + random.normal(size=60), "y": random.normal(size=60)}
    assert "Keep what the study is about" in finding(run(data, "y ~ arm + dose"), "collinear").message
    plot = np.repeat(np.arange(15), 4)
    data = {"variety": plot % 3, "n": np.tile(np.arange(4), 15), "y": random.normal(0, 4, 15)[plot] + data["y"]}
    message = finding(run(data, "y ~ factor(variety) * factor(n)"), "autocorrelated").message
    assert "Error(block/plot)" in message and "cluster" not in message


def test_a_separated_fit_has_no_test_of_a_curve():
    x = np.arange(40.0)
    data = {"x": x, "g": np.where(x % 5 == 0, "never", "other"), "y": 1 * (x % 3 == 1) * (x % 5 > 0)}
    results = run(data, {"formula": "y ~ x + g", "family": "binomial"})
    assert "separation" in codes(results)
    assert not len(results.models["m"].diagnostics.tests)
