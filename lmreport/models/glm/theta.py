"""The negative binomial's θ is fitted by maximum likelihood, in turn with the coefficients (Lawless, 1987)."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

import numpy as np

from lmreport.blocks import Array
from lmreport.design import Block
from lmreport.families import negative_binomial
from lmreport.families.discrete import LARGEST_THETA
from lmreport.models.glm.irls import MOST_ITERATIONS, State, iterate
from lmreport.models.glm.problem import GlmModel, GlmProblem
from lmreport.models.information import excess_variance, log_theta_step, theta_derivatives


def _excess(model: GlmModel, block: Block) -> Array:
    return np.array([block.weight @ part for part in excess_variance(block.y, model.at(block).mu)])


def _derivatives(model: GlmModel, theta: float, block: Block) -> Array:
    return np.array(theta_derivatives(theta, block.y, model.at(block).mu)) @ block.weight


def _best_theta(problem: GlmProblem, model: GlmModel, theta: float) -> float:
    """Newton's method in log θ finds the maximum for fixed means."""
    for _ in range(50):
        step = float(log_theta_step(*problem.blocks.reduce(partial(_derivatives, model, theta))))
        theta *= np.exp(step)
        if abs(step) < 1e-3 or theta > LARGEST_THETA:
            break
    return theta


def _alternate(problem: GlmProblem, state: State, theta: float, basis: Array | None) -> State | None:
    """θ and the coefficients are fitted in turn. The result is None if θ runs off to the Poisson limit."""
    for _ in range(MOST_ITERATIONS):
        state = iterate(problem, [replace(state.model, family=negative_binomial(theta))], basis) or state
        theta, previous = _best_theta(problem, state.model, theta), theta
        if theta > LARGEST_THETA:
            return None
        # The score of a large θ is mostly rounding error, and matters as little.
        if abs(theta / previous - 1) < 1e-9 * (1 + theta):
            return state
    return replace(state, converged=False)


def estimate_theta(problem: GlmProblem, poisson: State, basis: Array | None) -> State:
    """The search starts from the Poisson fit, and from a small θ too where a large count may give two maxima."""
    excess, squares = problem.blocks.reduce(partial(_excess, poisson.model)).tolist()
    moments = squares / excess if excess > squares / LARGEST_THETA else np.inf
    starts = [moments] if moments < np.inf else []
    if moments > 10 and poisson.deviance > problem.n:
        starts.append(0.5)
    ends = [poisson, *filter(None, (_alternate(problem, poisson, theta, basis) for theta in starts))]
    return max(ends, key=lambda end: problem.log_likelihood(end.deviance, end.model.family))
