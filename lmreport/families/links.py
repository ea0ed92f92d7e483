"""Link functions. Means stay a rounding error away from the edges of their range, as in R."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy

from lmreport.blocks import Array

EPSILON = float(np.finfo(float).eps)


@dataclass(frozen=True)
class Link:
    name: str
    link: Callable[[Array], Array]  # η of μ
    mean: Callable[[Array], Array]  # μ of η, NaN where there is none
    slope: Callable[[Array, Array], Array]  # dμ/dη, given η and μ
    limits: tuple[float, float] = (np.nan, np.nan)  # μ as η → −∞ and +∞, where a fit can run off to them
    ratios: bool = False  # exp(coefficient) is a ratio of odds, rates or means

    @property
    def for_proportions(self) -> bool:
        return self.limits == (0, 1)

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


LINKS = {
    link.name: link
    for link in (
        Link("identity", lambda mu: mu, lambda eta: eta, lambda eta, mu: np.ones_like(eta)),
        Link("log", np.log, lambda eta: np.exp(np.maximum(eta, -300)), lambda eta, mu: mu, (0, np.inf), ratios=True),
        Link("inverse", lambda mu: 1 / mu, lambda eta: 1 / eta, lambda eta, mu: -mu * mu),
        Link("sqrt", np.sqrt, lambda eta: np.where(eta > 0, eta * eta, np.nan), lambda eta, mu: 2 * eta),
        Link("1/mu^2", lambda mu: mu**-2.0, lambda eta: eta**-0.5, lambda eta, mu: -(mu**3) / 2),
        Link("logit", lambda mu: np.log(mu / (1 - mu)), _logistic, lambda eta, mu: mu * (1 - mu), (0, 1), ratios=True),
        Link(
            "probit",
            lambda mu: scipy.special.ndtri(mu),
            lambda eta: _inside(scipy.special.ndtr(eta)),
            lambda eta, mu: np.maximum(np.exp(-eta * eta / 2) / np.sqrt(2 * np.pi), EPSILON),
            (0, 1),
        ),
        Link(
            "cloglog",
            lambda mu: np.log(-np.log1p(-mu)),
            lambda eta: _inside(-np.expm1(-np.exp(eta))),
            lambda eta, mu: np.maximum(np.exp(eta - np.exp(eta)), EPSILON),
            (0, 1),
        ),
    )
}
