"""The solver against glmnet, and against the conditions that define a solution."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lmreport.models.penalized.cross_validation import ErrorCurves
from lmreport.models.penalized.path import ElasticNet
from lmreport.spec import SelectionSpec
from tests.support import REFERENCE, problem_of

TABLE = pd.read_csv(REFERENCE / "lasso.csv")
ANSWERS = json.loads((REFERENCE / "lasso.json").read_text("utf-8"))


@pytest.fixture(autouse=True)
def quiet_arithmetic():
    with np.errstate(all="ignore"):
        yield


def penalized(data, block_rows=None, **keys):
    spec = SelectionSpec(method="lasso", **keys)
    keep = tuple((name,) for name in spec.keep)
    return replace(problem_of(data, spec, block_rows), penalty=spec.penalty, alpha=spec.alpha, keep=keep)


@pytest.mark.parametrize("answer", ANSWERS)
def test_the_coefficients_equal_glmnets(answer):
    fit = penalized(TABLE[: answer["rows"]], 40, **answer["spec"]).fit()
    found = {name: value for name, value in zip(fit.design.names, fit.coefficients.estimate) if value}
    assert fit.converged and found == pytest.approx(answer["coefficients"], rel=1e-6)


@pytest.mark.parametrize("answer", [answer for answer in ANSWERS if "error" in answer])
def test_the_penalties_and_their_errors_equal_cv_glmnets_on_the_same_folds(answer):
    problem = penalized(TABLE, **answer["spec"])
    columns = problem.columns()
    weights = (columns.weight * (TABLE.fold.to_numpy() != np.arange(11)[:, None]))[None]
    net = ElasticNet(columns, problem.alpha, weights)
    curves, steps = ErrorCurves.of(columns, weights, net.paths(net.penalties[:, :50])), np.array(answer["steps"]) - 1
    assert net.largest[0] == pytest.approx(answer["largest"], rel=1e-6)
    assert curves.error[0, steps] == pytest.approx(answer["error"], rel=1e-4)
    assert curves.std_error[0, steps] == pytest.approx(answer["std_error"], rel=1e-3)
    assert [curves.step(rule)[0] + 1 for rule in ("min", "1se")] == answer["chosen"]


def simulated(random, rows, numbers, family):
    x = (random.normal(size=(numbers, rows)) + random.choice([0, 1, 10]) * random.normal(size=rows)).round(3)
    x[-1] = x[0] if random.random() < 0.2 else x[-1]
    a, eta = random.permutation(rows) % 4, x[0] / x[0].std()
    responses = {
        "gaussian": 3 * eta + a + random.normal(size=rows),
        "binomial": np.r_[0, 1, random.logistic(size=rows - 2) < 2 * eta[2:]],
        "poisson": np.r_[1, random.poisson(np.exp(eta[1:]))],
        "gamma": random.gamma(3, np.exp(eta)),
    }
    data = {f"x{i}": column * 10.0 ** random.integers(-3, 4) for i, column in enumerate(x)}
    extras = {"w": random.integers(1, 4, rows), "o": random.normal(0, 0.3, rows), "a": np.array(list("pqrs"))[a]}
    return {"y": responses[family], **data, **extras}


@given(
    seed=st.integers(0, 10**6),
    rows=st.sampled_from([12, 30, 100]),
    numbers=st.sampled_from([2, 6, 70]),
    family=st.sampled_from(["gaussian", "binomial", "poisson", "gamma"]),
    alpha=st.sampled_from([1, 1, 0.9, 0.2]),
    extra=st.sampled_from(["", " + a", " + a + x1:a + offset(o)", " + poly(o, 3)"]),
    share=st.floats(0.005, 1.2),
)
@settings(deadline=None)
def test_a_solution_meets_the_conditions_of_optimality(seed, rows, numbers, family, alpha, extra, share):
    """The conditions are worked out from the raw model matrix, with none of the solver's own columns."""
    data = simulated(np.random.default_rng(seed), rows, numbers, family)
    formula = "y ~ " + " + ".join(f"x{i}" for i in range(numbers)) + extra
    keep = ["x1"] if seed % 3 == 0 and family in ("gaussian", "gamma") else []
    problem = penalized(data, formula=formula, family=family, weights="w", alpha=alpha, keep=keep, penalty=1)
    columns = problem.columns()
    penalty = share * ElasticNet(columns, alpha, columns.weight[None, None]).largest[0]
    fit = replace(problem, penalty=penalty).fit()

    (block,), design, beta = problem.blocks, problem.design, fit.estimator.beta
    weight, eta = block.weight / block.weight.sum(), block.X @ beta + block.offset
    mu = fit.link.mean(eta)
    score = (block.y - mu) * fit.link.slope(eta, mu) / fit.family.variance(mu)
    ridge = 1 / np.sqrt(np.cov(block.y - block.offset, aweights=weight, bias=True)) if family == "gaussian" else 1
    scaled, tolerance = penalty * (design.width - 1) / (design.width - 1 - len(keep)), 1e-6 * penalty + 1e-9
    assert fit.converged and abs(weight @ score) < tolerance
    for term, span in design.spans.items():
        own = np.sqrt(weight)[:, None] * (block.X[:, span] - weight @ block.X[:, span])
        vectors, values, _ = np.linalg.svd(own, full_matrices=False)
        basis = vectors[:, values > 1e-6 * values[0]]
        pull, theta = basis.T @ (np.sqrt(weight) * score), basis.T @ own @ beta[span]
        threshold = scaled * alpha * np.sqrt(len(theta))
        if term[0] in keep and len(term) == 1:
            assert np.abs(pull).max() < tolerance
        elif beta[span].any():
            expected = theta * (threshold / np.linalg.norm(theta) + scaled * (1 - alpha) * ridge)
            assert pull == pytest.approx(expected, abs=tolerance)
        else:
            assert np.linalg.norm(pull) <= threshold + tolerance


@pytest.mark.parametrize("family", ["binomial", "poisson", "gamma"])
def test_a_large_tables_path_is_close_and_its_model_exact(family):
    """The path of a table this large takes its gradients in single precision."""
    data = simulated(np.random.default_rng(1), 10_000, 21, family)
    formula = "y ~ " + " + ".join(f"x{i}" for i in range(21))
    problem = penalized(data, formula=formula, family=family, penalty=1)
    columns = problem.columns()
    net = ElasticNet(columns, 1, columns.weight[None, None])
    paths = net.paths(net.penalties[:, ::5], shorten=False)

    def violation(beta, penalties):
        mu = problem.link.mean(eta := beta @ columns.values)
        pull = ((columns.y - mu) * problem.link.slope(eta, mu) / problem.family.variance(mu)) @ columns.values.T / 1e4
        bound = penalties[:, None] * ~columns.kept
        return np.where(beta != 0, np.abs(pull - bound * np.sign(beta)), np.abs(pull) - bound).max() / net.score_size[0]

    last = paths.penalties[:, -1]
    assert paths.converged.all() and violation(paths.beta[0, 0], paths.penalties[0]) < 1.1e-5
    assert violation(net.exactly(last, paths.beta[:, 0, -1]).beta, last) < 1.1e-11


@pytest.mark.filterwarnings("error")
def test_an_unpenalized_intercept_and_an_excluded_factor_raise_no_arithmetic_warning():
    data = simulated(np.random.default_rng(1), 100, 2, "poisson")
    problem = penalized(data, formula="y ~ x0 + a", family="poisson", penalty=0.1)
    with np.errstate(divide="warn", over="warn", invalid="warn"):
        assert problem.fit().converged
