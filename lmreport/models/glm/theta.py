"""The negative binomial's θ is fitted by maximum likelihood, in turn with the coefficients (Lawless, 1987)."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import scipy

from lmreport.blocks import Array
from lmreport.design import Block
from lmreport.families import negative_binomial
from lmreport.models.glm.irls import MOST_ITERATIONS, State, iterate
from lmreport.models.glm.problem import GlmModel, GlmProblem

_LARGEST = 1e8


def _trigamma(x: Any) -> Any:
    """A short asymptotic series is many times faster than SciPy's function, and exact enough for a Newton step."""
    z = x + 3
    return 1 / x**2 + 1 / (x + 1) ** 2 + 1 / (x + 2) ** 2 + (1 + (0.5 + (1 / 6 - 1 / (30 * z * z)) / z) / z) / z


def theta_derivatives(theta: Any, y: Array, mu: Array) -> tuple[Array, Array]:
    """Each row has a first and a second derivative of its log-likelihood in log θ."""
    digamma = scipy.special.digamma
    first = digamma(y + theta) - digamma(theta) - np.log1p(mu / theta) + (mu - y) / (mu + theta)
    second = _trigamma(y + theta) - _trigamma(theta) + mu / (theta * (mu + theta)) - (mu - y) / (mu + theta) ** 2
    return theta * first, theta * first + theta * theta * second


def _excess(model: GlmModel, block: Block) -> Array:
    mu = model.at(block).mu
    return np.array([block.weight @ ((block.y - mu) ** 2 - block.y), block.weight @ mu**2])


def _derivatives(model: GlmModel, theta: float, block: Block) -> Array:
    return np.array(theta_derivatives(theta, block.y, model.at(block).mu)) @ block.weight


def _best_theta(problem: GlmProblem, model: GlmModel, theta: float) -> float:
    """Newton's method in log θ finds the maximum for fixed means."""
    for _ in range(50):
        first, second = problem.blocks.reduce(partial(_derivatives, model, theta))
        step = float(np.clip(-first / second if second < 0 else np.sign(first), -1, 1))
        theta *= np.exp(step)
        if abs(step) < 1e-3 or theta > _LARGEST:
            break
    return theta


def _alternate(problem: GlmProblem, state: State, theta: float, basis: Array | None) -> State | None:
    """θ and the coefficients are fitted in turn. The result is None if θ runs off to the Poisson limit."""
    for _ in range(MOST_ITERATIONS):
        state = iterate(problem, [replace(state.model, family=negative_binomial(theta))], basis) or state
        theta, previous = _best_theta(problem, state.model, theta), theta
        if theta > _LARGEST:
            return None
        # The score of a large θ is mostly rounding error, and matters as little.
        if abs(theta / previous - 1) < 1e-9 * (1 + theta):
            return state
    return replace(state, converged=False)


def estimate_theta(problem: GlmProblem, poisson: State, basis: Array | None) -> State:
    """The search starts from the Poisson fit, and from a small θ too where a large count may give two maxima."""
    excess, squares = problem.blocks.reduce(partial(_excess, poisson.model)).tolist()
    moments = squares / excess if excess > squares / _LARGEST else np.inf
    starts = [moments] if moments < np.inf else []
    if moments > 10 and poisson.deviance > problem.n:
        starts.append(0.5)
    ends = [poisson, *filter(None, (_alternate(problem, poisson, theta, basis) for theta in starts))]
    return max(ends, key=lambda end: problem.log_likelihood(end.deviance, end.model.family))
