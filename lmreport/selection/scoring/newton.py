"""Newton's method with step halving fits many models at once. Each iteration is one pass over the data."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from lmreport.blocks import Array
from lmreport.selection.scoring.batch import Batch, dots, solved, times
from lmreport.selection.scoring.deviance import POISSON_ALPHA, Evaluations, projected

_LEAST_SHARE = 1e-10  # of a step, below which halving gives up


@dataclass(eq=False)
class Minima(Batch):
    u: Array  # coefficients in the model's basis
    alpha: Array
    deviance: Array
    pearson: Array
    objective: Array
    decrease: Array  # predicted for one more step
    converged: Array

    @staticmethod
    def at(u: Array, alpha: Array) -> Minima:
        deviance, pearson, objective, decrease = np.full((4, len(u)), np.inf)
        return Minima(u, alpha, deviance, pearson, objective, decrease, np.zeros(len(u), bool))


@dataclass(eq=False)
class _Descent(Batch):
    index: Array
    best: Minima
    basis: Array
    curvature: Array
    step: Array
    alpha_step: Array
    share: Array  # of the step to try
    curved: Array  # whether to find the curvature there


@dataclass(frozen=True)
class Objective:
    """This is a function of many models. `at(index, gamma, alpha, curved)` evaluates those that `index` names."""

    at: Callable[[Array, Array, Array, Array], Evaluations]
    scale: Callable[[Array, Array], Array]  # of the objective, given the models' numbers and deviances
    short: float  # the squared length of a step after which the old curvature still serves
    tolerance: float  # on the squared length of a step, in standard errors


def minimize(
    objective: Objective, index: Array, basis: Array, start: Minima, curvature: Array, distance: Array, most: int
) -> Minima:
    """This returns each model's minimum. `distance` is from `start` to where `curvature` holds, in squared errors."""
    found, count = start[np.arange(len(index))], len(index)
    no_step = 0 * start.u, np.zeros(count), np.ones(count)
    state = _Descent(np.arange(count), start, basis, curvature, *no_step, ~(distance < objective.short))
    for _ in range(most):
        _advance(objective, index[state.index], state)
        best = state.best
        going = ~best.converged & (state.share > _LEAST_SHARE) & np.isfinite(best.objective)
        if not going.all():
            best.u[best.converged] += state.step[best.converged]
            found[state.index[~going]] = best[~going]
            if not going.any():
                return found
            state = state[going]
    found[state.index] = state.best
    return found


def _advance(objective: Objective, index: Array, state: _Descent) -> None:
    """Each model's step is tried, and taken if it meets Armijo's rule. Otherwise the step is halved."""
    best = state.best
    u = best.u + state.share[:, None] * state.step
    alpha = np.maximum(best.alpha + state.share * state.alpha_step, POISSON_ALPHA)
    point = objective.at(index, times(state.basis.mT, u), alpha, state.curved)
    state.curvature[state.curved] = projected(state.basis[state.curved], point.curvature)
    score = times(state.basis, point.score)
    step = solved(state.curvature, score[..., None])[..., 0]
    decrease, scale = dots(step, score) + point.alpha_decrease, objective.scale(index, point.deviance)
    # A step is accepted untested if its predicted decrease would be lost in the objective's rounding errors.
    small = best.decrease <= 1e-6 * scale + 1e-13 * np.abs(point.objective)
    enough = ~(point.objective > best.objective - state.share * best.decrease / 10)
    taken = np.isfinite(point.objective + decrease) & (enough | small)
    stalled = state.curved & (best.decrease <= decrease) & (decrease <= 1e-10 * scale + 1e-20 * dots(u, u))
    converged = (decrease <= objective.tolerance * scale) | stalled
    trial = Minima(u, alpha, point.deviance, point.pearson, point.objective, decrease, converged)
    if not taken.all():
        refused = ~taken
        trial[refused], step[refused] = best[refused], state.step[refused]
        point.alpha_step[refused] = state.alpha_step[refused]
    state.curved = (trial.decrease > best.decrease / 300) | (trial.decrease >= 1e-3 * objective.short * scale)
    state.best, state.step, state.alpha_step = trial, step, point.alpha_step
    state.share = np.where(taken, 1, state.share / 2)
