"""What inference and the report rely on, held against every kind of model. A new kind adds a line to MODELS."""

from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd
import pytest
import scipy.stats

import lmreport
from lmreport.messages import words_in
from lmreport.models import Contrasts, Estimator, Fitted, Likelihood, Observed, Problem, registry
from lmreport.models.estimates import CommonDf, Covariance
from lmreport.spec import ModelSpec, SelectionSpec
from tests.support import Pickling, codes, copy_of, problem_of, run

MODELS = {
    "linear": {"formula": "y ~ x * a"},
    "weighted": {"formula": "y ~ x + a + offset(w)", "weights": "w"},
    "clustered": {"formula": "y ~ x + a", "std_errors": {"cluster": "g"}},
    "logistic": {"formula": "event ~ x + a", "family": "binomial"},
    "firth": {"formula": "event ~ x + a", "family": "binomial", "firth": True},
    "negative binomial": {"formula": "count ~ x + a + offset(log(w))", "family": "negative_binomial"},
    "mixed": {"formula": "y ~ x + a + (x | g)"},
    "kenward-roger": {"formula": "y ~ x + a + offset(w) + (1 | g/a)", "weights": "w", "df": "kenward_roger"},
    "strata": {"formula": "y ~ x + a + Error(g)"},
    "tweedie": {"formula": "I(count * w / 3) ~ x + a", "family": "tweedie"},
    "beta": {"formula": "I(1 / (1 + exp(-y))) ~ x + a", "family": "beta"},
    "inflated": {"formula": "count ~ x + a + offset(log(w))", "family": "negative_binomial", "zeros": "inflated"},
    "hurdle": {"formula": "count ~ x + a", "family": "negative_binomial", "zeros": {"hurdle": "~ x + a"}},
    "mixed logistic": {"formula": "event ~ x + a + (1 | g)", "family": "binomial"},
    "mixed hurdle": {"formula": "I(count * w / 3) ~ x + a + (1 | g)", "family": "gamma", "zeros": {"hurdle": "~ x"}},
    "two-way": {"formula": "y ~ x + a", "std_errors": {"cluster": ["g", "h"]}},
    "absorbed": {"formula": "y ~ x + a + offset(w) | g", "weights": "w"},
    "absorbed counts": {"formula": "count ~ x + a | g", "family": "negative_binomial"},
    "quasi": {"formula": "count ~ x + a", "family": "quasipoisson"},
}
each_model = pytest.mark.parametrize("name", MODELS)
# These have no standard errors, and are held to the rest of the contract.
PENALIZED = {"lasso": {"formula": "count ~ x + a + offset(log(w))", "family": "poisson", "method": "lasso"}}
each_kind = pytest.mark.parametrize("name", MODELS | PENALIZED)


def simulated(n=240):
    random = np.random.default_rng(7)
    g, a, x, w = np.arange(n) % 20, random.integers(3, size=n), random.normal(size=n), random.uniform(1, 2, n)
    eta = 0.5 * x + 0.3 * a + random.normal(0, 0.6, 20)[g]
    return {
        "y": eta + random.normal(size=n),
        "event": 1.0 * (random.logistic(size=n) < eta),
        "count": random.poisson(w * np.exp(eta) * random.gamma(3, 1 / 3, n)) * (random.random(n) < 0.8),
        "x": x,
        "h": np.arange(n) // 16,
        "w": w,
        "a": np.array(list("pqr"))[a],
        "g": np.char.add("g", g.astype(str)),
    }


DATA = simulated()
BALANCED = DATA | {"x": np.tile(DATA["x"][:20], 12), "a": np.tile(np.repeat(list("pqr"), 20), 4)}


def data_for(name):
    return BALANCED if name == "strata" else DATA


@cache
def fitted(name, block_rows=None):
    spec = SelectionSpec(**PENALIZED[name]) if name in PENALIZED else ModelSpec(**MODELS[name])
    with np.errstate(all="ignore"):
        return problem_of(data_for(name), spec, block_rows, Pickling() if block_rows else None).fit()


def slope(model):
    return Contrasts(np.eye(model.design.width)[[model.design.names.index("x")]])


def test_every_registered_kind_is_held_to_the_contract():
    tried = {type(fitted(name).problem).__name__ for name in MODELS | PENALIZED}
    assert tried == {name.partition(":")[2] for name in registry.KINDS}


@each_model
def test_a_coefficient_its_contrast_and_its_wald_test_agree(name):
    model = fitted(name)
    found, at = model.estimate(slope(model)), model.design.names.index("x")
    assert (found.estimate[0], found.std_error[0]) == pytest.approx(
        (model.coefficients.estimate[at], model.coefficients.std_error[at])
    )
    assert found.p_value[0] == pytest.approx(2 * scipy.stats.t.sf(abs(found.statistic[0]), found.each_df[0]))
    assert model.wald("", slope(model)).p_value == pytest.approx(found.p_value[0], rel=1e-5)


@each_model
def test_an_interval_ends_where_the_test_starts_to_reject(name):
    model = fitted(name)
    for limit in model.estimate(slope(model)).interval(0.9):
        assert model.estimate(Contrasts(slope(model).rows, -limit)).p_value[0] == pytest.approx(0.1)


@each_kind
def test_small_blocks_through_pickle_give_the_same_fit(name):
    whole, pieces = fitted(name), fitted(name, 37)
    np.testing.assert_allclose(pieces.coefficients.estimate, whole.coefficients.estimate, rtol=1e-5, atol=1e-7)
    np.testing.assert_allclose(pieces.coefficients.std_error, whole.coefficients.std_error, rtol=1e-4)


@each_kind
def test_a_refit_keeps_the_kind_and_fits_no_better_with_fewer_terms(name):
    model = fitted(name)
    smaller = model.refit(terms=[("a",)])
    assert (smaller.kind, smaller.design.terms) == (model.kind, (("a",),))
    if isinstance(model, Likelihood) and model.family.log_likelihood:
        assert model.by_maximum_likelihood.excludes(smaller.by_maximum_likelihood) is None
        assert smaller.by_maximum_likelihood.log_likelihood < model.by_maximum_likelihood.log_likelihood


@each_kind
def test_the_predictor_travels_and_gives_the_fitted_values(name):
    model = fitted(name)
    table = model.frame.sample
    means = copy_of(model.predictor).mean(table)
    assert means.mean() == pytest.approx(model.design.response(table)[0].mean(), abs=0.15)
    if isinstance(model, Observed):
        np.testing.assert_allclose(copy_of(model.observer)(table).fitted, means, atol=1e-9)


@each_kind
@pytest.mark.parametrize("language", ["en", "pt"])
def test_the_catalogues_describe_it(name, language):
    model = fitted(name)
    assert {f"kinds.{model.kind}.other", f"methods.{model.method}"} <= words_in(language).catalogue.keys()


@each_model
def test_every_question_is_answered(name):
    asked = {"means": ["a"], "hypotheses": {"flat": "x = 0"}, "predict": [{"x": 0, "a": "q", "w": 1, "g": "g3"}]}
    result = run(data_for(name), MODELS[name] | asked).models["m"]
    assert result.hypotheses.p_value["flat"] == pytest.approx(result.coefficients.p_value["x"], rel=1e-5)
    assert result.anova.df["a"] == 2
    assert np.isfinite(result.means["a"].pairs.p_value).all()
    assert (result.predictions.conf_low < result.predictions.estimate).all()


def new_rows():
    """These include a new level, a new group, a group left out, a missing number and one far out of range."""
    rows = pd.DataFrame(simulated(23)).drop(columns=["y", "event", "count"])
    rows.loc[1, "a"], rows.loc[2, "g"], rows.loc[3, "g"], rows.loc[4, "x"], rows.loc[5, "x"] = "s", "new", None, None, 9
    return rows


@each_model
@pytest.mark.filterwarnings("ignore:.*a level that the model has no estimate for")
def test_a_saved_model_gives_the_predictions_of_its_run_to_the_last_digit(name, shell, tmp_path):
    new_rows().to_csv("new.csv", index=False)
    spec = {"models": {"m": MODELS[name] | {"save": True, "predict": "new.csv"}}}
    model = lmreport.run(spec, pd.DataFrame(data_for(name)), "run", formats="json").models["m"]
    assert shell("predict", "run/models/m.json", "new.csv", "-o", "scored.csv").status == 0
    assert (tmp_path / "scored.csv").read_bytes() == (tmp_path / "run/predictions/m.csv").read_bytes()
    scored = lmreport.load("run/models/m.json").predict(new_rows())
    pd.testing.assert_frame_equal(scored, model.predict(new_rows()), check_exact=True)
    assert scored.estimate[6:].notna().all() and scored.estimate[[1, 4]].isna().all()
    np.testing.assert_allclose(np.diag(model.covariance) ** 0.5, model.coefficients.std_error)


@dataclass(frozen=True, eq=False)
class BareFit(Fitted):
    problem: Problem
    converged: bool
    kind, method = "glm", "ols"

    @property
    def kept(self):
        return np.arange(self.design.width)

    @property
    def estimator(self):
        (block,) = self.problem.blocks
        beta, (rss,), *_ = np.linalg.lstsq(block.X, block.y)
        root = np.linalg.inv(np.linalg.qr(block.X).R) * np.sqrt(rss / (self.n - self.rank))
        return Estimator(beta, Covariance(root, CommonDf(self.n - self.rank)), beta**0, root[:, :0], root[:, :0])


class BareProblem(Problem):
    def fit(self):
        return BareFit(self, True)


def test_the_least_that_a_kind_must_provide_gives_a_whole_report_that_claims_no_checks(monkeypatch, tmp_path):
    spec = {"models": {"m": {"formula": "y ~ x * a", "means": ["a"]}}}
    usual = lmreport.run(spec, pd.DataFrame(DATA)).models["m"]
    monkeypatch.setattr("lmreport.pipeline.analysis.problems.kind_of", lambda formula, model: BareProblem)
    results = lmreport.run(spec, pd.DataFrame(DATA), tmp_path)
    np.testing.assert_allclose(results.models["m"].anova.p_value, usual.anova.p_value[:-1])
    np.testing.assert_allclose(results.models["m"].means["a"].pairs.p_value, usual.means["a"].pairs.p_value)
    assert "unchecked" in codes(results)
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "No warnings" not in page and "Analysis of variance" not in page


@pytest.fixture
def bare(monkeypatch):
    for module in ("analysis.problems", "planning.spec_rules"):
        monkeypatch.setattr(f"lmreport.pipeline.{module}.kind_of", lambda formula, model: BareProblem)


@pytest.mark.parametrize(
    "keys", [{"std_errors": "hc3"}, {"intervals": "profile"}, {"formula": "y ~ x + (1 | g)"}, {"formula": "y ~ x | g"}]
)
def test_a_kind_refuses_by_default_what_it_would_ignore(bare, keys):
    with pytest.raises(lmreport.LmreportError, match="this kind of model"):
        run(DATA, {"formula": "y ~ x"} | keys)


def test_a_kind_without_a_dispersion_gives_no_prediction_interval(bare):
    predictions = run(DATA, {"formula": "y ~ x", "predict": [{"x": 0}]}).models["m"].predictions
    assert predictions.conf_low.notna().all() and predictions.pred_low.isna().all()


def test_any_kind_that_does_not_converge_gets_the_warning(bare, monkeypatch):
    monkeypatch.setattr(BareProblem, "fit", lambda problem: BareFit(problem, False))
    assert "not_converged" in codes(run(DATA, {"formula": "y ~ x"}))


def test_the_summary_of_groups_says_that_residuals_were_not_checked(bare, tmp_path):
    spec = {"by": "a", "models": {"m": "y ~ x"}, "report": {"sections": ["summary"]}}
    lmreport.run(spec, pd.DataFrame(DATA), tmp_path)
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "are not checked" in page and "R²" not in page


@each_kind
def test_the_link_in_new_groups_travels_and_has_no_random_effects(name):
    model = fitted(name)
    table = model.frame.sample
    eta = copy_of(model.link_in_new_groups(model.frame))(table).at(model.estimator.beta)
    np.testing.assert_allclose(model.link.mean(eta), model.predictor.typical_mean(table), rtol=1e-6, atol=1e-8)
