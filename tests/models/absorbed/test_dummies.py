"""Absorbing a factor gives what writing its dummies gives."""

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from lmreport.linalg import absorption
from lmreport.models import Contrasts
from lmreport.spec import ModelSpec
from tests.support import Pickling, problem_of

FACTORS = {
    "f": "factor(f)",
    "f + t": "factor(f) + factor(t)",
    "t + f + h": "factor(t) + factor(f) + factor(h)",
    "f + s^t": "factor(f) + factor(st)",
    "f^h + h^t + f^t": "factor(fh) + factor(ht) + factor(ft)",
}
RESPONSES = {
    "gaussian": "y",
    "poisson": "count",
    "quasibinomial": "share",
    "gamma": "size",
    "negative_binomial": "count",
}
ERRORS = ["model", "hc0", "hc1", "hc2", "hc3", {"cluster": "f"}, {"cluster": "c"}, {"cluster": ["f", "c"]}]


def panel(seed, n=220, disconnected=False):
    random = np.random.default_rng(seed)
    f, t, h, c = (random.integers(k, size=n) for k in (8, 3, 2, 9))
    t = t + 3 * (f < 4) * disconnected
    x, z = random.normal(size=(2, n)) + np.sin(f)
    eta = 0.3 * x + 0.4 * np.sin(f) + 0.1 * t
    return {
        "y": 1e3 + eta + random.normal(size=n),
        "count": 1 + random.poisson(3 * np.exp(eta) * random.gamma(3, 1 / 3, n)),
        "share": 1 / (1 + np.exp(-eta - random.normal(size=n))),
        "size": np.exp(eta) * random.gamma(4, size=n),
        "a": np.array(list("pqr"))[random.integers(3, size=n)],
        "w": random.integers(1, 4, n),
        "o": random.normal(0, 0.2, n),
        **{"x": x, "z": z, "f": f, "t": t, "h": h, "c": c, "s": f % 2},
        **{"st": f % 2 * 10 + t, "fh": f * 10 + h, "ht": h * 10 + t, "ft": f * 10 + t},
    }


def both(data, terms, factors, response="y", block_rows=None, **keys):
    """The model with dummies is fitted to the rows that the absorbed one keeps, and has its dummies last."""
    model = ModelSpec(formula=f"{response} ~ {terms} | {factors}", **keys)
    with np.errstate(all="ignore"):
        absorbed = problem_of(data, model, block_rows, Pickling() if block_rows else None).fit()
        kept = {name: np.asarray(values)[absorbed.frame.sample.row - 1] for name, values in data.items()}
        dummies = problem_of(kept, ModelSpec(formula=f"{response} ~ {terms} + {FACTORS[factors]}", **keys)).fit()
        assert absorbed.estimator and dummies.estimator
    return absorbed, dummies


def assert_same_slopes(absorbed, dummies):
    at = [dummies.design.names.index(name) for name in absorbed.design.names[1:]]
    for part in ("estimate", "std_error", "each_df"):
        ours, theirs = (getattr(fitted.coefficients, part) for fitted in (absorbed, dummies))
        np.testing.assert_allclose(ours[1:], theirs[at], rtol=1e-6, atol=1e-8)


@settings(deadline=None)
@given(
    seed=st.integers(0, 10**6),
    factors=st.sampled_from(list(FACTORS)),
    family=st.sampled_from(list(RESPONSES)),
    errors=st.sampled_from(ERRORS),
    weights=st.sampled_from([None, "w"]),
    terms=st.sampled_from(["x", "x * a + offset(o)", "x + z + a"]),
    disconnected=st.booleans(),
    iterates=st.booleans(),
    block_rows=st.sampled_from([None, None, 75]),
)
def test_absorbing_equals_dummies(seed, factors, family, errors, weights, terms, disconnected, iterates, block_rows):
    data, keys = panel(seed, disconnected=disconnected), {"family": family, "std_errors": errors, "weights": weights}
    with pytest.MonkeyPatch.context() as patch, np.errstate(all="ignore"):
        if iterates:
            patch.setattr(absorption, "_FEW_LEVELS", 0)
        absorbed, dummies = both(data, terms, factors, RESPONSES[family], block_rows, **keys)
        robust = dummies.estimator.covariance.robust
        if robust and robust.clipped:
            # Repairing a two-way covariance mixes in the dummies' own, so the two are compared with one way.
            keys["std_errors"] = {"cluster": "f"}
            absorbed, dummies = both(data, terms, factors, RESPONSES[family], block_rows, **keys)
        assume(dummies.converged)
        assert (absorbed.converged, absorbed.k, absorbed.df_residual) == (True, dummies.k, dummies.df_residual)
        assert_same_slopes(absorbed, dummies)
        ours, theirs = absorbed.statistics(), dummies.statistics()
        for name in ("log_likelihood", "deviance", "null_deviance", "dispersion", "r_squared", "adj_r_squared"):
            assert getattr(ours, name) == pytest.approx(getattr(theirs, name), rel=1e-7, nan_ok=True)
        ours, theirs = (fitted.observer(fitted.frame.sample) for fitted in (absorbed, dummies))
        for name in ("fitted", "leverage", "studentized", "cooks_distance"):
            np.testing.assert_allclose(getattr(ours, name), getattr(theirs, name), rtol=1e-5, atol=1e-7)
        ours, theirs = ({row.name: row.statistic for row in fitted.anova(2)} for fitted in (absorbed, dummies))
        assert ours["x"] == pytest.approx(theirs["x"], rel=1e-5, abs=1e-7, nan_ok=True)


@pytest.mark.parametrize("family", ["gaussian", "poisson"])
@pytest.mark.parametrize("factors", FACTORS)
def test_predictions_and_their_errors_equal_those_with_dummies(family, factors):
    absorbed, dummies = both(panel(1), "x + a", factors, RESPONSES[family], family=family, weights="w")
    ours, theirs = (fitted.predictor.estimates(fitted.frame.sample) for fitted in (absorbed, dummies))
    np.testing.assert_allclose([ours.estimate, ours.std_error], [theirs.estimate, theirs.std_error], rtol=1e-7)


@pytest.mark.parametrize("family", ["gaussian", "poisson"])
@pytest.mark.parametrize("errors", ["model", "hc3", {"cluster": "c"}])
def test_a_mean_is_at_the_average_of_the_rows_effects(family, errors):
    absorbed, dummies = both(panel(2), "x", "f + t", RESPONSES[family], family=family, std_errors=errors)
    ours, theirs = (
        fitted.estimate(Contrasts(fitted.design(fitted.frame.sample).X.mean(axis=0, keepdims=True)))
        for fitted in (absorbed, dummies)
    )
    np.testing.assert_allclose([ours.estimate, ours.std_error], [theirs.estimate, theirs.std_error], rtol=1e-7)


@pytest.mark.parametrize("treated", [[0], [1, 2, 3, 4, 5, 6, 7]])
def test_one_treated_or_one_control_cluster_gives_no_error(treated):
    data = panel(3)
    data["d"] = 1.0 * (np.isin(data["f"], treated) & (data["t"] > 0))
    absorbed, dummies = both(data, "d + x", "f + t", std_errors={"cluster": "f"})
    assert np.isnan(absorbed.coefficients.std_error[1:]).tolist() == [True, False]
    assert_same_slopes(absorbed, dummies)


@pytest.mark.parametrize("cells", [0, 1000])
def test_a_slope_that_rests_on_one_row_has_no_robust_error_with_or_without_leverage(cells, monkeypatch):
    monkeypatch.setattr(absorption, "_FEW_CELLS", cells)
    absorbed, dummies = both(panel(4) | {"d": np.eye(220)[5]}, "d + x", "f + t", std_errors="hc1")
    assert absorbed.observer.projects == bool(cells)
    assert np.isnan(absorbed.coefficients.std_error[1:]).tolist() == [True, False]
    assert_same_slopes(absorbed, dummies)


def test_a_predictor_that_separates_only_together_with_the_effects_has_no_estimate():
    data = panel(5)
    data["count"][:12] = 0
    data["d"] = (np.arange(220) < 12) + np.cos(data["f"]) + data["t"]
    absorbed, dummies = both(data, "d + x", "f + t", "count", family="poisson")
    assert (absorbed.separated, absorbed.converged) == (12, True)
    assert np.isnan(absorbed.coefficients.estimate[1])
    assert_same_slopes(absorbed, dummies)


def chain(links):
    """Each worker is seen at two neighbouring firms, which is the poorest connection there can be."""
    random = np.random.default_rng(6)
    worker = np.repeat(np.arange(links), 4)
    firm = worker + np.tile([0, 0, 1, 1], links)
    x, error = random.normal(size=(2, 2 * links, 2))
    y = (2 * x + error).ravel() + 1e-3 * worker**1.5 + np.sqrt(firm)
    # A tree's effects fit the mean of each cell, so the slope is that of the differences within cells.
    gaps, changes = np.diff(x).ravel(), np.diff(y.reshape(-1, 2)).ravel()
    return {"y": y, "x": x.ravel() + 0.01 * firm, "worker": worker, "firm": firm}, gaps @ changes / (gaps @ gaps)


def test_a_long_chain_is_exact():
    data, slope = chain(20_000)
    fitted = problem_of(data, "y ~ x | worker + firm").fit()
    assert (fitted.converged, fitted.df_residual) == (True, 39_999)
    assert fitted.coefficients.estimate[1] == pytest.approx(slope, rel=1e-10)


def test_a_fit_that_runs_out_of_steps_says_so(monkeypatch):
    monkeypatch.setattr(absorption, "_MOST_CELLS", 0)
    monkeypatch.setattr(absorption, "_MOST_STEPS", 100)
    assert not problem_of(chain(2_000)[0], "y ~ x | worker + firm").fit().converged


def test_rows_without_leverage_keep_their_residuals(monkeypatch):
    monkeypatch.setattr(absorption, "_FEW_CELLS", 0)
    absorbed, dummies = both(panel(4), "x", "f + t")
    seen, expected = (fit.observer(absorbed.frame.sample) for fit in (absorbed, dummies))
    np.testing.assert_allclose(seen.pearson_residual, expected.pearson_residual, atol=1e-7)
    assert np.isnan(seen.leverage).all()
    assert not absorbed.observer.dfbetas(seen).size
