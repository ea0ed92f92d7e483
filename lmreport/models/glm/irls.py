"""This module runs iteratively reweighted least squares, with step halving (McCullagh and Nelder, 1989, §2.5)."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from lmreport.blocks import Array
from lmreport.design import Block
from lmreport.linalg.triangle import Piece, Triangle
from lmreport.models.glm.problem import GlmModel, GlmProblem, Regression
from lmreport.models.glm.separation import near_boundary
from lmreport.models.information import firth_adjusted, observed_information

MOST_ITERATIONS = 300
_MOST_HALVINGS = 40
_TOLERANCE = 1e-18  # on the squared length of a step in standard errors, for each row
_STALLED = 1e-8  # a step below this that no longer shrinks is rounding error


@dataclass(frozen=True, eq=False)
class State:
    model: GlmModel
    regression: Regression  # of the weighted columns and working residuals, in the coordinates of the basis
    deviance: float
    objective: float  # the deviance, less Firth's penalty
    extreme: int  # rows fitted all but exactly at the edge of the family's range
    converged: bool = False
    drifting: bool = False  # the deviance has settled, but the coefficients are running off

    @property
    def triangle(self) -> Triangle:
        return self.regression.triangle


def working_piece(model: GlmModel, block: Block) -> Piece:
    working = model.at(block)
    extreme = np.count_nonzero(near_boundary(model, block, working.mu))
    return block.X, working.residual, working.weight, (model.deviance(block, working.mu), extreme)


def _firth_piece(model: GlmModel, root: Array, block: Block) -> Piece:
    leverage = model.at(block).weight * np.square(block.X @ root).sum(axis=1)
    successes, trials = firth_adjusted(block.y, block.weight, leverage)
    working = model.at(replace(block, y=successes / trials, weight=trials))
    return block.X, working.residual, working.weight, None


def _newton_piece(model: GlmModel, block: Block) -> Piece:
    """The weights are the observed information, except at the edge of the family's range."""
    working = model.at(block)
    observed = block.weight * observed_information(model.family, model.link, working.eta, working.mu, block.y)[1]
    weight = np.where(near_boundary(model, block, working.mu), working.weight, observed)
    return block.X, working.weight * working.residual / weight, weight, None


def _evaluate(problem: GlmProblem, model: GlmModel, basis: Array | None) -> State:
    # Firth's penalty is always that of the whole model, so that nested fits can be compared (Heinze and Schemper).
    regression = problem.regress(partial(working_piece, model), problem.kept_basis if problem.firth else basis)
    triangle, (deviance, extreme) = regression.triangle, regression.carried
    penalty = 2 * np.log(np.abs(triangle.R.diagonal()[:-1])).sum() if problem.firth else 0
    objective = deviance - penalty if np.isfinite(triangle.R).all() else np.nan
    return State(model, regression, deviance, objective, extreme)


def _step(problem: GlmProblem, state: State, basis: Array | None, newton: bool) -> tuple[Array, float, float]:
    """The next step comes with the decrease in deviance that it promises, and the dispersion to judge that by."""
    regression = state.regression
    if problem.firth:
        inverse = state.triangle.solve().root
        root = np.zeros((problem.design.width, inverse.shape[1]))
        root[problem.solution.kept] = inverse
        regression = problem.regress(partial(_firth_piece, state.model, root), basis)
    elif newton and state.model.family.canonical != problem.link.name:
        observed = problem.regress(partial(_newton_piece, state.model), basis)
        regression = observed if np.isfinite(observed.triangle.R).all() else regression
    solution = regression.triangle.solve()
    step, gain = regression.completed(solution.beta if basis is None else basis @ solution.beta)
    decrease = float(solution.effects @ solution.effects) + gain
    if not problem.family.estimates_dispersion:
        return step, decrease, 1.0
    # The dispersion, but no less than rounding allows in a perfect fit.
    residual = abs(min(state.triangle.lengths[-1] ** 2, state.deviance))
    size = state.triangle.R[0, 0] ** 2 * (state.model.beta[:1] ** 2).sum() + residual
    return step, decrease, residual / problem.n + 1e-13 * size


def iterate(problem: GlmProblem, starts: list[GlmModel], basis: Array | None) -> State | None:
    """The deviance is minimized over `start + basis @ u`, from each start in turn until one converges.

    The result is None if every start puts some mean outside the family's range.
    """
    ends = []
    for start in starts:
        if np.isfinite((state := _evaluate(problem, start, basis)).objective):
            ends.append(state := _iterate_from(problem, state, basis))
            if state.converged and (state.extreme or not state.drifting):
                return state
    return min(ends, key=lambda end: end.objective, default=None)


def _iterate_from(problem: GlmProblem, state: State, basis: Array | None) -> State:
    """Fisher's scoring converges slowly or oscillates where a model fits badly. Newton's method then takes over."""
    previous, newton = np.inf, problem.firth or state.model.family.canonical == problem.link.name
    for iteration in range(MOST_ITERATIONS):
        step, decrease, scale = _step(problem, state, basis, newton)
        if not newton and decrease > previous / 10 and (iteration > 4 or decrease < scale):
            previous, newton = np.inf, True
            step, decrease, scale = _step(problem, state, basis, newton)
        if decrease <= _TOLERANCE * max(problem.n, 100) * scale or previous <= decrease <= _STALLED * scale:
            return _settled(problem, state, step)
        small = decrease <= 100 * _STALLED * scale + 1e-13 * abs(state.objective)
        if (better := _descend(problem, state, step, decrease, small, basis)) is None:
            return state
        state, previous = better, decrease
    return replace(state, converged=previous <= 1e-12 * scale)


def _settled(problem: GlmProblem, state: State, step: Array) -> State:
    """A step that gains nothing may still be long, where the weights of some rows have vanished."""
    R = problem.triangle.R[:-1, :-1]
    if np.linalg.norm(R @ step[: len(R)]) > 1e-4 * (
        np.linalg.norm(R @ state.model.beta) + abs(problem.triangle.R[-1, -1])
    ):
        return replace(state, converged=True, drifting=True)
    return replace(state, model=state.model.moved(step), converged=True)


def _descend(
    problem: GlmProblem, state: State, step: Array, decrease: float, small: bool, basis: Array | None
) -> State | None:
    """The step is halved until it delivers a fair share of the decrease that it promised (Armijo's rule)."""
    for halvings in range(_MOST_HALVINGS):
        share = 0.5**halvings
        trial = _evaluate(problem, state.model.moved(share * step), basis)
        # A decrease too small to show above rounding errors is taken on trust.
        if trial.objective <= state.objective - share * decrease / 5 or (small and np.isfinite(trial.objective)):
            return trial
    return None
