"""Model averaging, with the unconditional standard errors of Burnham and Anderson (2004)."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lmreport.blocks import Array
from lmreport.engine import Fit
from lmreport.inference.distributions import t_critical


@dataclass(frozen=True)
class Averaged:
    """`importance` is the summed weight of the models that hold the coefficient."""

    name: str
    term: str
    estimate: float
    std_error: float
    conf_low: float
    conf_high: float
    importance: float


def average(estimates: Array, errors: Array, weights: Array, confidence: float) -> tuple[Array, Array, Array, Array]:
    """Estimate, standard error and normal interval, from arrays with one row for each model."""
    mean = weights @ estimates
    error = np.sqrt(weights @ (errors**2 + (estimates - mean) ** 2))
    margin = t_critical(confidence, np.inf) * error
    return mean, error, mean - margin, mean + margin


def average_coefficients(fits: Sequence[Fit], weights: Array, confidence: float) -> tuple[Averaged, ...]:
    """A coefficient that a model lacks, or has aliased, counts as zero there. The weights sum to one."""
    terms = {name: term for fit in fits for name, term in zip(fit.design.names, fit.design.term_of)}
    position = {name: i for i, name in enumerate(terms)}
    estimates, errors, present = np.zeros((3, len(fits), len(terms)))
    for i, fit in enumerate(fits):
        at = [position[fit.design.names[j]] for j in fit.kept]
        estimates[i, at], errors[i, at] = (part[fit.kept] for part in fit.coefficients)
        present[i, at] = 1
    numbers = (*average(estimates, errors, weights, confidence), np.minimum(weights @ present, 1))
    return tuple(map(Averaged, terms, terms.values(), *(part.tolist() for part in numbers)))
