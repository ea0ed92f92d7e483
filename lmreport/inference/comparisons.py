"""This module ranks models by a criterion, and tests them against each other where they are nested."""

from __future__ import annotations

import itertools
from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np

from lmreport.errors import DataError, SpecError
from lmreport.findings import Finding, note
from lmreport.inference.averaging import Averaged, average_coefficients
from lmreport.inference.comparable import jacobians, restriction
from lmreport.inference.predictions import Prediction
from lmreport.models import (
    CRITERIA,
    Contrasts,
    Deviance,
    Fitted,
    Likelihood,
    Observed,
    Obstacle,
    Problem,
    Test,
    akaike_weights,
)
from lmreport.models.criteria import QUASI_CRITERIA, objection_to_quasi, overdispersion, require_overdispersion
from lmreport.spec import ComparisonSpec


@dataclass(frozen=True)
class Ranked:
    name: str
    k: int
    log_likelihood: float
    aic: float
    aicc: float
    bic: float
    delta: float
    weight: float
    qaic: float = np.nan
    qaicc: float = np.nan


@dataclass(frozen=True)
class NestedTest:
    smaller: str
    larger: str
    test: str
    df: int
    statistic: float
    p_value: float
    df_residual: float  # of an F test
    deviance: float  # its decrease, which for linear models is the extra sum of squares; null if each has its own θ


@dataclass(frozen=True)
class Comparison:
    """With `jacobian`, the likelihoods are on the scale of the untransformed response."""

    name: str
    criterion: str
    models: tuple[Ranked, ...]
    best: str | None
    tests: tuple[NestedTest, ...]
    jacobian: bool
    averaged: tuple[Averaged, ...] = ()
    predictions: tuple[Prediction, ...] = ()
    overdispersion: float = np.nan  # the ĉ of QAIC


@dataclass(frozen=True, eq=False)
class NestedPair:
    names: tuple[str, str]
    smaller: Likelihood
    larger: Likelihood
    constraint: Contrasts

    @property
    def df(self) -> int:
        return self.larger.k - self.smaller.k

    def shares_errors(self, largest: Likelihood) -> bool:
        return largest.has_errors_of(self.smaller) and largest.has_errors_of(self.larger)

    @property
    def deviance_decrease(self) -> float:
        """Deviances do not compare where each model has its own θ."""
        smaller, larger = self.smaller, self.larger
        if isinstance(smaller, Deviance) and isinstance(larger, Deviance) and not larger.family.parameters:
            return np.float64(smaller.deviance - larger.deviance)
        return np.nan


def check_test(test: str, name: str, problem: Problem) -> None:
    """A test is refused if the model cannot have it as the larger of a pair."""
    if objection := problem.objection_to(test, problem.family, problem.robust):
        hint = f"use `test: {problem.default_test(problem.family, problem.robust)}`"
        raise SpecError(f"`{name}` cannot be tested this way: {objection}", hint)


def _test(name: str, pair: NestedPair, largest: Likelihood) -> Test:
    smaller, larger = pair.names
    if name == "wald" and len(pair.constraint) != pair.df:
        message = f"`{smaller}` and `{larger}` differ in more than coefficients, which Wald's test ignores"
        raise SpecError(message, "use `test: lrt`")
    if name == "f" and not pair.shares_errors(largest):
        message = f"`{smaller}`, `{larger}` and the largest model differ in their error terms"
        raise SpecError(f"{message}, and an F test needs the same in all", "use `test: lrt`")
    return pair.larger.nested_test(name, pair.smaller, pair.constraint, largest)


def _nested_pair(
    fits: Mapping[str, Likelihood], names: tuple[str, str], shifts: Mapping[str, float]
) -> NestedPair | Obstacle:
    """Two models form a pair, in order of size, unless an obstacle keeps them from being nested."""
    first, second = sorted(names, key=lambda name: fits[name].k)
    smaller, larger = fits[first], fits[second]
    if shifts[first] != shifts[second] or not np.isclose(smaller.problem.mean_response, larger.problem.mean_response):
        return Obstacle("their responses differ")
    if obstacle := larger.excludes(smaller):
        return obstacle
    if (constraint := restriction(smaller, larger)) is None:
        return Obstacle("neither contains the other")
    return NestedPair((first, second), smaller, larger, constraint)


def _tests(
    fits: Mapping[str, Likelihood], named: str | None, shifts: Mapping[str, float], c_hat: float
) -> tuple[tuple[NestedTest, ...], Obstacle | None]:
    """Each model is tested against the next. There are no tests if any pair has an obstacle."""
    pairs = []
    for names in itertools.pairwise(fits):
        if isinstance(pair := _nested_pair(fits, names, shifts), NestedPair):
            pairs.append(pair)
        elif named:
            message = f"`{names[0]}` and `{names[1]}` are not nested ({pair.reason}), so no test compares them"
            raise DataError(message, "write `test: none` to rank them by a criterion")
        else:
            return (), pair
    if not pairs:
        return (), None
    largest = max(fits.values(), key=lambda fitted: fitted.k)
    robust = any(pair.larger.problem.robust for pair in pairs)
    # Beside QAIC, a plain likelihood ratio would ignore the overdispersion that the ranking allows for.
    scaled = np.isfinite(c_hat) and named in (None, "f") and not robust
    usual = "f" if scaled else named or largest.problem.default_test(largest.family, robust)
    found = []
    for pair in pairs:
        name = "lrt" if usual == "f" and not (scaled or named or pair.shares_errors(largest)) else usual
        if scaled:
            test = Test.of(name, _test("lrt", pair, largest).statistic / c_hat, pair.df, largest.df_residual)
        else:
            check_test(name, pair.names[1], pair.larger.problem)
            test = _test(name, pair, largest)
        test = test if pair.smaller.converged and pair.larger.converged else Test(name)
        numbers = test.statistic, test.p_value, test.df_residual, pair.deviance_decrease
        found.append(NestedTest(*pair.names, name, pair.df, *numbers))
    return tuple(found), None


def _overdispersion(fits: Mapping[str, Likelihood], criterion: str) -> float:
    """A quasi criterion takes ĉ from the largest model. Any other has NaN."""
    if criterion not in QUASI_CRITERIA:
        return np.nan
    for fitted in fits.values():
        if objection := objection_to_quasi(criterion, fitted.family):
            raise SpecError(*objection)
    largest = max(fits.values(), key=lambda fitted: fitted.k)
    pearson = largest.pearson if isinstance(largest, Observed) and largest.converged else np.nan
    estimate = float(overdispersion(pearson, largest.df_residual))
    require_overdispersion(criterion, estimate, largest.problem.binary)
    return estimate


def _ranking(
    fits: Mapping[str, Likelihood], shifts: Mapping[str, float], criterion: str, c_hat: float
) -> tuple[list[Ranked], str | None]:
    k, n = np.array([fitted.k for fitted in fits.values()]), next(iter(fits.values())).n
    likelihoods = np.array([f.log_likelihood + shifts[name] if f.converged else np.nan for name, f in fits.items()])
    values = {name: formula(likelihoods, k, n) for name, formula in CRITERIA.items()}
    values |= {name: CRITERIA[plain](likelihoods / c_hat, k + 1, n) for name, plain in QUASI_CRITERIA.items()}
    ranked, weights, best = values[criterion], np.full(len(k), np.nan), None
    delta = ranked - np.fmin.reduce(ranked)
    if (usable := ranked < np.inf).any():
        weights[usable] = akaike_weights(ranked[usable])
        # Among ties, which include perfect fits, the smallest and then the first.
        best = list(fits)[np.where(usable & ~(delta > 1e-9), k, np.inf).argmin()]
    columns = values | {"k": k + (criterion in QUASI_CRITERIA), "log_likelihood": likelihoods}
    columns |= {"delta": delta, "weight": weights}
    return [Ranked(name, **{key: columns[key][i].item() for key in columns}) for i, name in enumerate(fits)], best


def _by_maximum_likelihood(name: str, fitted: Fitted) -> Likelihood:
    if not isinstance(fitted, Likelihood):
        message = f"`{name}` has no likelihood, so it cannot be ranked or tested"
        raise SpecError(message, "compare it on held-out rows, with `data.holdout`")
    return fitted.by_maximum_likelihood


def compare(
    spec: ComparisonSpec, models: Mapping[str, Fitted], confidence: float, untested: Collection[str] = ()
) -> tuple[Comparison, list[Finding]]:
    """The comparison ranks all the models, and tests those that are not `untested`."""
    fits = {name: _by_maximum_likelihood(name, fitted) for name, fitted in models.items()}
    shifts = jacobians({name: fitted.problem for name, fitted in fits.items()})
    c_hat = _overdispersion(fits, spec.criterion)
    quasi = any(fitted.family.log_likelihood is None for fitted in fits.values())
    tested = {name: fitted for name, fitted in fits.items() if name not in untested and spec.test != "none"}
    tests, obstacle = _tests(tested, spec.test, shifts, c_hat)
    if quasi and (spec.gives("criterion") or spec.average or not tests):
        message = "a quasi family has no likelihood, so its models can be tested if nested, but not ranked or averaged"
        raise SpecError(message, "for counts, `family: negative_binomial` has one")
    ranking, best = _ranking(fits, shifts, spec.criterion, c_hat)
    weights = np.array([row.weight for row in ranking])
    comparison = Comparison(
        name=spec.title,
        criterion=spec.criterion,
        models=tuple(ranking),
        best=best,
        tests=tests,
        jacobian=any(shifts.values()),
        averaged=average_coefficients(list(fits.values()), weights, c_hat, confidence) if spec.average else (),
        overdispersion=c_hat,
    )
    if obstacle is None:
        return comparison, []
    return comparison, [note("not_nested", comparison=spec.title, criterion=spec.criterion, variant=obstacle.variant)]
