"""This module defines the families of measurements: normal, gamma, inverse Gaussian and beta."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
import scipy

from lmreport.blocks import Array
from lmreport.families.discrete import BINOMIAL
from lmreport.families.family import Density, Family, Parameter
from lmreport.families.links import MeanSeries
from lmreport.families.taylor import Taylor, exp, log, log_gamma, stirling_error


def dispersion(variance: Callable[[Array], Array]) -> Parameter:
    """This returns the dispersion of a family with this variance function. It starts at Pearson's estimate."""
    return Parameter("dispersion", guess=lambda y, mu: float(np.log(np.mean((y - mu) ** 2 / variance(mu)))))


def _squared(x: Taylor) -> Taylor:
    return x * x


def _gamma_kernel(y: Array, mean: MeanSeries, dispersion: Taylor) -> Taylor:
    log_ratio = np.log(y) - mean.log
    return (log_ratio + 1.0 - exp(log_ratio)) / dispersion


def _gamma_log_likelihood(deviance: Any, n: Any, weight: Any, constant: Any) -> Any:
    shape = weight / deviance
    # a log a − a − log Γ(a) cancels badly for a large shape, where Stirling's series is exact to rounding.
    stirling = np.log(shape / (2 * np.pi)) / 2 - 1 / (12 * shape) + 1 / (360 * shape**3)
    direct = shape * np.log(shape) - shape - scipy.special.gammaln(shape)
    return weight * (np.where(shape > 1e3, stirling, direct) - 0.5) + constant


def _inverse_gaussian_cdf(y: Array, mu: Array, precision: Array) -> Array:
    root = np.sqrt(precision / y)
    reflected = np.exp(2 * precision / mu + scipy.special.log_ndtr(-root * (y / mu + 1)))
    return np.asarray(scipy.special.ndtr(root * (y / mu - 1)) + reflected)


GAUSSIAN = Family(
    "gaussian",
    "real",
    "identity",
    variance=np.ones_like,
    deviance=lambda y, mu: (y - mu) ** 2,
    constant=lambda y, weight, trials: np.log(weight) / 2,
    log_likelihood=lambda deviance, n, weight, constant: constant - n / 2 * (np.log(2 * np.pi * deviance / n) + 1),
    density=Density(
        kernel=lambda y, mean, phi: _squared(mean.mu - y) * (-0.5 / phi),
        normalizer=lambda y, phi: log(2 * np.pi * phi) * -0.5,
        parameters=(dispersion(np.ones_like),),
    ),
    cdf=lambda y, mu, precision: scipy.special.ndtr((y - mu) * np.sqrt(precision)),
    estimates_dispersion=True,
    normal=True,
)
GAMMA = Family(
    "gamma",
    "positive",
    "log",
    variance=np.square,
    deviance=lambda y, mu: 2 * (y / mu - 1 - np.log(y / mu)),
    constant=lambda y, weight, trials: -weight * np.log(y),
    log_likelihood=_gamma_log_likelihood,
    density=Density(
        kernel=_gamma_kernel,
        normalizer=lambda y, phi: log(2 * np.pi * phi) * -0.5 - stirling_error(1 / phi) - np.log(y),
        parameters=(dispersion(np.square),),
    ),
    cdf=lambda y, mu, precision: scipy.special.gammainc(precision, y * precision / mu),
    estimates_dispersion=True,
    zero_parts=("hurdle",),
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
    density=Density(
        kernel=lambda y, mean, phi: _squared(y * exp(-mean.log) - 1.0) * (-0.5 / y) / phi,
        normalizer=lambda y, phi: log(2 * np.pi * phi) * -0.5 - 1.5 * np.log(y),
        parameters=(dispersion(lambda mu: mu**3),),
    ),
    cdf=_inverse_gaussian_cdf,
    estimates_dispersion=True,
)


def _beta_kernel(y: Array, mean: MeanSeries, precision: Taylor) -> Taylor:
    a, b = mean.mu * precision, exp(mean.log_complement) * precision
    return a * np.log(y) + b * np.log1p(-y) - log_gamma(a) - log_gamma(b)


def _beta_guess(y: Array, mu: Array) -> float:
    return float(np.log(max(np.mean(mu * (1 - mu)) / np.mean((y - mu) ** 2) - 1, 0.5)))


def beta(precision: float) -> Family:
    """The beta family has the shapes μ × precision and (1 − μ) × precision (Ferrari and Cribari-Neto, 2004)."""
    return Family(
        "beta",
        "unit_interval",
        "logit",
        variance=lambda mu: mu * (1 - mu) / (1 + precision),
        deviance=lambda y, mu: (1 + precision) * BINOMIAL.deviance(y, mu),
        density=Density(
            kernel=_beta_kernel,
            normalizer=lambda y, precision: log_gamma(precision) - np.log(y * (1 - y)),
            parameters=(Parameter("precision", _beta_guess, bounds=(-12, 25)),),
        ),
        cdf=lambda y, mu, _: scipy.special.betainc(mu * precision, (1 - mu) * precision, y),
        by_irls=False,
        zero_parts=("hurdle",),
        nearest_quasi="quasibinomial",
        parameters={"precision": precision},
        define=beta,
    )
