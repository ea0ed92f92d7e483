"""The families of counts are binomial, Poisson and negative binomial, and the quasi families made of the first two."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import scipy

from lmreport.blocks import Array
from lmreport.families.family import Density, Family, Parameter
from lmreport.families.links import MeanSeries
from lmreport.families.taylor import Taylor, log1p, stirling_error

LARGEST_THETA = 1e8  # past this, the negative binomial is taken to be Poisson


def _y_log_ratio(y: Array, mu: Array) -> Array:
    """This returns y log(y/μ), which is zero where y is."""
    return y * np.log((y + (y == 0)) / mu)


def _log_factorial(x: Array) -> Array:
    return np.asarray(scipy.special.gammaln(x + 1))


def _from_saturated(deviance: Any, n: Any, weight: Any, constant: Any) -> Any:
    return constant - deviance / 2


def _binomial_deviance(y: Array, mu: Array) -> Array:
    if ((y == 0) | (y == 1)).all():
        return -2 * np.log(np.abs(1 - y - mu))
    return 2 * (_y_log_ratio(y, mu) + _y_log_ratio(1 - y, 1 - mu))


def log_combinations(y: Array, trials: Array) -> Array:
    """This returns the log of each row's binomial coefficient, where y is the share of successes."""
    if ((y == 0) | (y == 1)).all():
        return np.zeros_like(y)
    successes = np.round(trials * y)
    return _log_factorial(trials) - _log_factorial(successes) - _log_factorial(trials - successes)


def _binomial_constant(y: Array, weight: Array, trials: Array) -> Array:
    if ((y == 0) | (y == 1)).all():
        return np.zeros_like(weight)
    ways = log_combinations(y, trials)
    return weight * (ways / trials + scipy.special.xlogy(y, y) + scipy.special.xlogy(1 - y, 1 - y))


def _binomial_cdf(y: Array, mu: Array, trials: Array) -> Array:
    successes = np.round(y * trials)
    return np.where(successes < trials, scipy.special.betainc(trials - successes, successes + 1, 1 - mu), 1)


BINOMIAL = Family(
    "binomial",
    "proportion",
    "logit",
    variance=lambda mu: mu * (1 - mu),
    deviance=_binomial_deviance,
    constant=_binomial_constant,
    log_likelihood=_from_saturated,
    density=Density(kernel=lambda y, mean: y * mean.log + (1 - y) * mean.log_complement, normalizer=lambda y: 0.0),
    cdf=_binomial_cdf,
    canonical="logit",
)
POISSON = Family(
    "poisson",
    "count",
    "log",
    variance=lambda mu: mu,
    deviance=lambda y, mu: 2 * (_y_log_ratio(y, mu) - (y - mu)),
    constant=lambda y, weight, trials: weight * (scipy.special.xlogy(y, y) - y - _log_factorial(y)),
    log_likelihood=_from_saturated,
    density=Density(kernel=lambda y, mean: y * mean.log - mean.mu, normalizer=lambda y: -_log_factorial(y)),
    cdf=lambda y, mu, precision: scipy.special.gammaincc(y + 1, mu),
    canonical="log",
    zero_parts=("inflated", "hurdle"),
)


def _negative_binomial_constant(theta: Any, y: Array, weight: Array, trials: Array) -> Array:
    ways = -scipy.special.betaln(theta, y + 1) - np.log(theta + y)
    return weight * (ways - theta * np.log1p(y / theta) + scipy.special.xlogy(y, y / (y + theta)))


def _negative_binomial_kernel(y: Array, mean: MeanSeries, theta: Taylor) -> Taylor:
    return y * mean.log - (theta + y) * log1p(mean.mu / theta)


def _negative_binomial_normalizer(y: Array, theta: Taylor) -> Taylor:
    """The normalizer is log Γ(y + θ) − log Γ(θ) − y log θ − log y!, in a form that keeps its digits as θ grows."""
    rising = (theta + (y - 0.5)) * log1p(y / theta) - y + stirling_error(theta + y) - stirling_error(theta)
    return rising - _log_factorial(y)


def _theta_guess(y: Array, mu: Array) -> float:
    return float(-np.log(np.clip(np.sum((y - mu) ** 2 - y) / np.sum(mu * mu), 0.05, 5)))


_NEGATIVE_BINOMIAL = Density(
    kernel=_negative_binomial_kernel,
    normalizer=_negative_binomial_normalizer,
    parameters=(Parameter("theta", _theta_guess, bounds=(-12, np.log(LARGEST_THETA)), limit=np.inf),),
)


def negative_binomial(theta: Any) -> Family:
    """The negative binomial family has the variance μ + μ²/θ. An infinite θ is the Poisson limit."""
    limit = replace(
        POISSON,
        name="negative_binomial",
        density=_NEGATIVE_BINOMIAL,
        nearest_quasi="quasipoisson",
        parameters={"theta": theta},
        define=negative_binomial,
    )
    if np.all(np.isinf(theta)):
        return limit
    return replace(
        limit,
        canonical=None,
        variance=lambda mu: mu + mu * mu / theta,
        deviance=lambda y, mu: 2 * (_y_log_ratio(y, mu) - (y + theta) * np.log1p((y - mu) / (mu + theta))),
        constant=partial(_negative_binomial_constant, theta),
        cdf=lambda y, mu, precision: scipy.special.betainc(theta, y + 1, theta / (theta + mu)),
    )


def quasi(family: Family) -> Family:
    no_likelihood = replace(family, log_likelihood=None, density=None, cdf=None, zero_parts=())
    return replace(no_likelihood, name="quasi" + family.name, estimates_dispersion=True)
