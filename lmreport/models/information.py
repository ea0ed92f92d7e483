"""The engine, the batched fitter and the lasso all use these scores and information of a GLM's rows.

Every function broadcasts, so η and μ may be (rows) for one model or (models, rows) for many.
"""

from __future__ import annotations

from typing import Any

import numpy as np
import scipy

from lmreport.blocks import Array
from lmreport.families import Family, Link


def expected_information(family: Family, link: Link, eta: Array, mu: Array) -> tuple[Array, Array, Array]:
    """This returns dμ/dη, the factor that turns y − μ into the score, and the information of a row of unit weight."""
    slope = link.slope(eta, mu)
    factor = slope / family.variance(mu)
    return slope, factor, slope * factor


def observed_information(family: Family, link: Link, eta: Array, mu: Array, y: Array) -> tuple[Array, Array]:
    """This returns the factor of the score, and the observed information of a row of unit weight, kept positive.

    It comes from a finite difference, whose accuracy affects only the speed of Newton's method.
    """
    step = 1e-6 * np.abs(eta) + 1e-12
    _, factor, expected = expected_information(family, link, eta, mu)
    change = (expected_information(family, link, eta + step, link.mean(eta + step))[1] - factor) / step
    return factor, np.fmax(expected + (mu - y) * change, 1e-3 * expected)


def firth_adjusted(y: Array, weight: Array, leverage: Array) -> tuple[Array, Array]:
    """The ordinary score of the returned successes and trials is Firth's (1993). Each outcome gains leverage/2."""
    return weight * y + leverage / 2, weight + leverage


def _trigamma(x: Any) -> Any:
    """A short asymptotic series is many times faster than SciPy's function, and exact enough for a Newton step."""
    z = x + 3
    return 1 / x**2 + 1 / (x + 1) ** 2 + 1 / (x + 2) ** 2 + (1 + (0.5 + (1 / 6 - 1 / (30 * z * z)) / z) / z) / z


def theta_derivatives(theta: Any, y: Array, mu: Array) -> tuple[Array, Array]:
    """This returns the first and second derivative in log θ of each row's negative binomial log-likelihood."""
    digamma = scipy.special.digamma
    first = digamma(y + theta) - digamma(theta) - np.log1p(mu / theta) + (mu - y) / (mu + theta)
    second = _trigamma(y + theta) - _trigamma(theta) + mu / (theta * (mu + theta)) - (mu - y) / (mu + theta) ** 2
    return theta * first, theta * first + theta * theta * second


def log_theta_step(first: Any, second: Any) -> Any:
    """Newton's step in log θ follows from those derivatives' sums. It is at most 1, and always goes uphill."""
    return np.clip(np.where(second < 0, -first / second, np.sign(first)), -1, 1)


def excess_variance(y: Array, mu: Array) -> tuple[Array, Array]:
    """Each row gives two values. The ratio of their sums estimates 1/θ by the method of moments."""
    return (y - mu) ** 2 - y, mu * mu
