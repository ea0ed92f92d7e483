"""This module defines the link functions. Means stay a rounding error away from the edges of their range, as in R."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import scipy

from lmreport.blocks import Array
from lmreport.families.taylor import Taylor, exp, log, log1m_exp, log1p, log1p_exp, log_normal_cdf

EPSILON = float(np.finfo(float).eps)


class MeanSeries:
    """A mean has Taylor series in the three forms that log densities use. A link gives those that it knows exactly."""

    def __init__(self, **known: Taylor) -> None:
        vars(self).update(known)

    @cached_property
    def mu(self) -> Taylor:
        return exp(self.log)

    @cached_property
    def log(self) -> Taylor:
        return log(self.mu)

    @cached_property
    def log_complement(self) -> Taylor:
        """This is the series of log(1 − μ)."""
        return log1p(-self.mu)


@dataclass(frozen=True)
class Link:
    name: str
    link: Callable[[Array], Array]  # η of μ
    mean: Callable[[Array], Array]  # μ of η, NaN where there is none
    slope: Callable[[Array, Array], Array]  # dμ/dη, given η and μ
    expand: Callable[[Taylor], MeanSeries]  # μ of η, with its derivatives
    limits: tuple[float, float] = (np.nan, np.nan)  # μ as η → −∞ and +∞, where a fit can run off to them
    ratios: bool = False  # exp(coefficient) is a ratio of odds, rates or means

    @property
    def for_proportions(self) -> bool:
        return self.limits == (0, 1)

    @property
    def takes_exposure(self) -> bool:
        """An offset multiplies the mean or the hazard, and so is the logarithm of an exposure."""
        return self.name in ("log", "cloglog")

    def of_typical(self, mean: float) -> float:
        """This returns a linear predictor that is in range and suits a response with this mean, even a negative one."""
        return float(self.link(np.array([abs(mean) or 1.0]))[0])

    def __reduce__(self) -> tuple[Any, ...]:
        return _named, (self.name,)


def _named(name: str) -> Link:
    return LINKS[name]


def _inside(mu: Array) -> Array:
    return np.clip(mu, EPSILON, 1 - EPSILON)


def _logistic(eta: Array) -> Array:
    odds = np.exp(np.clip(eta, -36, 36))
    odds /= 1 + odds
    return odds


def _expand_logit(eta: Taylor) -> MeanSeries:
    log_total = log1p_exp(eta)
    return MeanSeries(log=eta - log_total, log_complement=-log_total)


def _expand_cloglog(eta: Taylor) -> MeanSeries:
    log_complement = -exp(eta)
    return MeanSeries(log=log1m_exp(log_complement), log_complement=log_complement)


LINKS = {
    link.name: link
    for link in (
        Link(
            "identity",
            link=lambda mu: mu,
            mean=lambda eta: eta,
            slope=lambda eta, mu: np.ones_like(eta),
            expand=lambda eta: MeanSeries(mu=eta),
        ),
        Link(
            "log",
            link=np.log,
            mean=lambda eta: np.exp(np.maximum(eta, -300)),
            slope=lambda eta, mu: mu,
            expand=lambda eta: MeanSeries(log=eta),
            limits=(0, np.inf),
            ratios=True,
        ),
        Link(
            "inverse",
            link=lambda mu: 1 / mu,
            mean=lambda eta: 1 / eta,
            slope=lambda eta, mu: -mu * mu,
            expand=lambda eta: MeanSeries(mu=1 / eta),
        ),
        Link(
            "sqrt",
            link=np.sqrt,
            mean=lambda eta: np.where(eta > 0, eta * eta, np.nan),
            slope=lambda eta, mu: 2 * eta,
            expand=lambda eta: MeanSeries(log=2 * log(eta)),
        ),
        Link(
            "1/mu^2",
            link=lambda mu: mu**-2.0,
            mean=lambda eta: eta**-0.5,
            slope=lambda eta, mu: -(mu**3) / 2,
            expand=lambda eta: MeanSeries(log=log(eta) * -0.5),
        ),
        Link(
            "logit",
            link=lambda mu: np.log(mu / (1 - mu)),
            mean=_logistic,
            slope=lambda eta, mu: mu * (1 - mu),
            expand=_expand_logit,
            limits=(0, 1),
            ratios=True,
        ),
        Link(
            "probit",
            link=lambda mu: scipy.special.ndtri(mu),
            mean=lambda eta: _inside(scipy.special.ndtr(eta)),
            slope=lambda eta, mu: np.maximum(np.exp(-eta * eta / 2) / np.sqrt(2 * np.pi), EPSILON),
            expand=lambda eta: MeanSeries(log=log_normal_cdf(eta), log_complement=log_normal_cdf(-eta)),
            limits=(0, 1),
        ),
        Link(
            "cloglog",
            link=lambda mu: np.log(-np.log1p(-mu)),
            mean=lambda eta: _inside(-np.expm1(-np.exp(eta))),
            slope=lambda eta, mu: np.maximum(np.exp(eta - np.exp(eta)), EPSILON),
            expand=_expand_cloglog,
            limits=(0, 1),
        ),
    )
}
