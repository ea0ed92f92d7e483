"""A family is a variance and a deviance for IRLS, and a log density for every other fitter."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal

import numpy as np

from lmreport.blocks import Array
from lmreport.families.taylor import Taylor, exp

Support = Literal["real", "positive", "nonnegative", "count", "proportion", "unit_interval"]


@dataclass(frozen=True)
class Parameter:
    """This is a density's parameter besides its mean. It is estimated as a free value, which can be any number."""

    name: str
    guess: Callable[[Array, Array], float]  # a free value to start from, given some y and their rough means
    bounds: tuple[float, float] = (-np.inf, np.inf)  # of the free value, which is held there if it runs off
    constrain: Callable[[Taylor], Taylor] = exp  # the parameter, given its free value
    limit: float | None = None  # its value at the upper bound, if the family has a simpler form there


@dataclass(frozen=True)
class Density:
    """A row's log density is `kernel(y, mean, *parameters) + normalizer(y, *parameters)`, in Taylor series.

    The normalizer does not depend on the mean, so it is taken once for each distinct y. It is zero where a zero has
    a probability. A binomial density is that of one trial, without the binomial coefficient.
    """

    kernel: Callable[..., Taylor]
    normalizer: Callable[..., Any]
    parameters: tuple[Parameter, ...] = ()


@dataclass(frozen=True)
class Family:
    """Every function broadcasts, so that one call can serve many models or resamples.

    For IRLS the log-likelihood is split in two, so that comparing models needs only their deviances.
    `constant(y, weight, trials)` is each row's share of the part that is the same for every model, and
    `log_likelihood(deviance, n, total weight, sum of the constants)` equals R's `logLik`. It is NaN for a family
    whose likelihood only the density gives.
    """

    name: str
    support: Support
    link: str  # the default
    variance: Callable[[Array], Array]  # given μ, at a dispersion of 1
    deviance: Callable[[Array, Array], Array]  # of one row of unit weight, given y and μ
    constant: Callable[[Array, Array, Array], Array] = lambda y, weight, trials: np.zeros_like(weight)
    log_likelihood: Callable[[Any, Any, Any, Any], Any] | None = lambda *_: np.nan  # None for a quasi family
    density: Density | None = None  # None for a quasi family
    cdf: Callable[[Array, Array, Array], Array] | None = None  # given y, μ and weight / dispersion
    estimates_dispersion: bool = False
    canonical: str | None = None  # the link whose slope is the variance, which simplifies the score
    normal: bool = False
    by_irls: bool = True  # if not, only the density fits the family's parameters
    zero_parts: tuple[str, ...] = ()  # those of `inflated` and `hurdle` that go with the family
    nearest_quasi: str = ""  # the quasi family to advise where this one's parameters cannot be estimated
    parameters: Mapping[str, Any] = field(default_factory=dict, hash=False)  # the values of all but the dispersion
    define: Callable[..., Family] | None = None  # the family at other values of the parameters

    def at(self, **parameters: Any) -> Family:
        """This returns the family with these values of its parameters."""
        return self.define(**{**self.parameters, **parameters}) if self.define else self

    @property
    def extra_parameters(self) -> int:
        """The family has this many estimated parameters besides the coefficients."""
        return self.estimates_dispersion + len(self.parameters)

    @property
    def discrete(self) -> bool:
        return self.support in ("count", "proportion")

    @property
    def binomial(self) -> bool:
        """A binomial family counts successes, whereas a quasi family takes any proportion."""
        return self.support == "proportion" and self.log_likelihood is not None

    def is_linear(self, link: str) -> bool:
        """A linear model has a normal response whose mean is the linear predictor itself."""
        return self.normal and link == "identity"

    def start(self, y: Array, weight: Array) -> Array:
        """The starting means are close to the data and inside the family's range."""
        if self.support == "proportion":
            return (weight * y + 0.5) / (weight + 1)
        return y + 0.1 if self.support == "count" else y

    def log_chance_of_zero(self, mu: Array) -> Array:
        """This returns log P(Y = 0) for a family of counts, whose saturated model gives a zero all the probability."""
        return -self.deviance(np.zeros(1), mu) / 2

    def admits(self, mu: Array) -> Array:
        """The family admits each mean that is inside its range."""
        if self.support == "real":
            return np.isfinite(mu)
        return (mu > 0) & (mu < (1 if self.support in ("proportion", "unit_interval") else np.inf))

    def __reduce__(self) -> tuple[Any, ...]:
        return (partial(self.define, **self.parameters), ()) if self.define else (_named, (self.name,))


def _named(name: str) -> Family:
    from lmreport.families import FAMILIES

    return FAMILIES[name]
