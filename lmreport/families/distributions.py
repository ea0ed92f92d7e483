"""Families. Every function broadcasts, so one call can serve many models or resamples at once."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

import numpy as np
import scipy

from lmreport.blocks import Array

Support = Literal["real", "positive", "count", "proportion"]


@dataclass(frozen=True)
class Family:
    """The log-likelihood is split in two, so that comparing models needs only their deviances.

    `constant(y, weight, trials)` is each row's share of the part that is the same for every model, and
    `log_likelihood(deviance, n, total weight, sum of the constants)` equals R's `logLik`.
    """

    name: str
    support: Support
    link: str  # the default
    variance: Callable[[Array], Array]
    deviance: Callable[[Array, Array], Array]  # of one row of unit weight, given y and μ
    constant: Callable[[Array, Array, Array], Array]
    log_likelihood: Callable[[Any, Any, Any, Any], Any] | None  # None for a quasi family
    cdf: Callable[[Array, Array, Array], Array] | None = None  # given y, μ and weight / dispersion
    estimates_dispersion: bool = False
    canonical: str | None = None  # the link whose slope is the variance, which simplifies the score
    theta: float | None = None  # the negative binomial's

    @property
    def extra_parameters(self) -> int:
        """What k counts beside the coefficients."""
        return int(self.estimates_dispersion or self.theta is not None)

    @property
    def discrete(self) -> bool:
        return self.support in ("count", "proportion")

    def start(self, y: Array, weight: Array) -> Array:
        """Means close to the data and inside the family's range."""
        if self.support == "proportion":
            return (weight * y + 0.5) / (weight + 1)
        return y + 0.1 if self.support == "count" else y

    def admits(self, mu: Array) -> Array:
        if self.support == "real":
            return np.isfinite(mu)
        return (mu > 0) & (mu < (1 if self.support == "proportion" else np.inf))

    def __reduce__(self) -> tuple[Any, ...]:
        return _named, (self.name, self.theta)


def _named(name: str, theta: float | None) -> Family:
    return FAMILIES[name] if theta is None else negative_binomial(theta)


def _y_log_ratio(y: Array, mu: Array) -> Array:
    """y log(y/μ), which is zero where y is."""
    return y * np.log((y + (y == 0)) / mu)


def _gammaln(x: Any) -> Any:
    return scipy.special.gammaln(x)


def _from_saturated(deviance: Any, n: Any, weight: Any, constant: Any) -> Any:
    return constant - deviance / 2


def _gamma_log_likelihood(deviance: Any, n: Any, weight: Any, constant: Any) -> Any:
    shape = weight / deviance
    # a log a − a − log Γ(a) cancels badly for a large shape, where Stirling's series is exact to rounding.
    stirling = np.log(shape / (2 * np.pi)) / 2 - 1 / (12 * shape) + 1 / (360 * shape**3)
    return weight * (np.where(shape > 1e3, stirling, shape * np.log(shape) - shape - _gammaln(shape)) - 0.5) + constant


def _inverse_gaussian_cdf(y: Array, mu: Array, precision: Array) -> Array:
    root = np.sqrt(precision / y)
    reflected = np.exp(2 * precision / mu + scipy.special.log_ndtr(-root * (y / mu + 1)))
    return np.asarray(scipy.special.ndtr(root * (y / mu - 1)) + reflected)


def _binomial_deviance(y: Array, mu: Array) -> Array:
    if ((y == 0) | (y == 1)).all():
        return -2 * np.log(np.abs(1 - y - mu))
    return 2 * (_y_log_ratio(y, mu) + _y_log_ratio(1 - y, 1 - mu))


def _binomial_constant(y: Array, weight: Array, trials: Array) -> Array:
    if ((y == 0) | (y == 1)).all():
        return np.zeros_like(weight)
    successes = np.round(trials * y)
    ways = _gammaln(trials + 1) - _gammaln(successes + 1) - _gammaln(trials - successes + 1)
    return weight * (ways / trials + scipy.special.xlogy(y, y) + scipy.special.xlogy(1 - y, 1 - y))


def _binomial_cdf(y: Array, mu: Array, trials: Array) -> Array:
    successes = np.round(y * trials)
    return np.where(successes < trials, scipy.special.betainc(trials - successes, successes + 1, 1 - mu), 1)


GAUSSIAN = Family(
    "gaussian",
    "real",
    "identity",
    variance=np.ones_like,
    deviance=lambda y, mu: (y - mu) ** 2,
    constant=lambda y, weight, trials: np.log(weight) / 2,
    log_likelihood=lambda deviance, n, weight, constant: constant - n / 2 * (np.log(2 * np.pi * deviance / n) + 1),
    cdf=lambda y, mu, precision: scipy.special.ndtr((y - mu) * np.sqrt(precision)),
    estimates_dispersion=True,
)
GAMMA = Family(
    "gamma",
    "positive",
    "log",
    variance=np.square,
    deviance=lambda y, mu: 2 * (y / mu - 1 - np.log(y / mu)),
    constant=lambda y, weight, trials: -weight * np.log(y),
    log_likelihood=_gamma_log_likelihood,
    cdf=lambda y, mu, precision: scipy.special.gammainc(precision, y * precision / mu),
    estimates_dispersion=True,
)
INVERSE_GAUSSIAN = Family(
    "inverse_gaussian",
    "positive",
    "log",
    variance=lambda mu: mu * mu * mu,
    deviance=lambda y, mu: (y / mu - 1) ** 2 / y,
    constant=lambda y, weight, trials: -1.5 * weight * np.log(y),
    log_likelihood=lambda deviance, n, total, constant: (
        constant - total / 2 * (np.log(2 * np.pi * deviance / total) + 1)
    ),
    cdf=_inverse_gaussian_cdf,
    estimates_dispersion=True,
)
BINOMIAL = Family(
    "binomial",
    "proportion",
    "logit",
    variance=lambda mu: mu * (1 - mu),
    deviance=_binomial_deviance,
    constant=_binomial_constant,
    log_likelihood=_from_saturated,
    cdf=_binomial_cdf,
    canonical="logit",
)
POISSON = Family(
    "poisson",
    "count",
    "log",
    variance=lambda mu: mu,
    deviance=lambda y, mu: 2 * (_y_log_ratio(y, mu) - (y - mu)),
    constant=lambda y, weight, trials: weight * (scipy.special.xlogy(y, y) - y - _gammaln(y + 1)),
    log_likelihood=_from_saturated,
    cdf=lambda y, mu, precision: scipy.special.gammaincc(y + 1, mu),
    canonical="log",
)


def _negative_binomial_constant(theta: Any, y: Array, weight: Array, trials: Array) -> Array:
    ways = -scipy.special.betaln(theta, y + 1) - np.log(theta + y)
    return weight * (ways - theta * np.log1p(y / theta) + scipy.special.xlogy(y, y / (y + theta)))


def negative_binomial(theta: Any) -> Family:
    """With θ known. An infinite θ is the Poisson limit."""
    limit = replace(POISSON, name="negative_binomial", theta=theta)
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


def _quasi(family: Family) -> Family:
    return replace(family, name="quasi" + family.name, log_likelihood=None, cdf=None, estimates_dispersion=True)


FAMILIES = {
    family.name: family
    for family in (
        GAUSSIAN,
        GAMMA,
        INVERSE_GAUSSIAN,
        BINOMIAL,
        POISSON,
        negative_binomial(np.inf),
        _quasi(BINOMIAL),
        _quasi(POISSON),
    )
}
