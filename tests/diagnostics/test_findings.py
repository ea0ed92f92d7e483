import numpy as np
import pytest
from scipy import stats

from benchmarks.false_alarms import FAMILIES, FAULTS, warnings_of
from lmreport.diagnostics.normality import shapiro_wilk
from tests.support import codes, reference_table, run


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
