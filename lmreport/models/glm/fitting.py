"""A linear model is fitted by one regression, and a GLM by IRLS followed by a search for separation."""

from __future__ import annotations

from functools import partial

import numpy as np

from lmreport.blocks import Array
from lmreport.design import Block
from lmreport.errors import DataError
from lmreport.linalg.triangle import Piece, factorize
from lmreport.models.glm.fit import GlmFit
from lmreport.models.glm.irls import State, iterate
from lmreport.models.glm.problem import GlmModel, GlmProblem
from lmreport.models.glm.separation import free_directions, separated_rows
from lmreport.models.glm.theta import estimate_theta
from lmreport.models.problem import Problem


def fit_linear(problem: GlmProblem) -> GlmFit:
    solution = problem.solution
    return GlmFit(
        problem=problem,
        model=GlmModel(problem.family, problem.link, problem.origin + solution.beta),
        triangle=problem.triangle.select(solution.kept),
        root=solution.root,
        raw_deviance=solution.rss,
        pearson=solution.rss,
        objective=solution.rss,
        converged=True,
        diverging=solution.null[:, :0],
    )


def fit_by_irls(problem: GlmProblem, starts: list[GlmModel]) -> GlmFit:
    """Separated rows are left out of the covariance, since their weights are only rounding error."""
    state, basis = optimum(problem, starts), problem.kept_basis
    triangle, diverging, separated = state.triangle, problem.solution.null[:, :0], 0
    if state.extreme and not problem.firth:
        diverging = free_directions(problem, state.model, basis)
    if diverging.shape[1]:
        triangle, separated = factorize(problem.blocks, partial(_overlap_piece, state.model, diverging), basis)
    root = triangle.solve().root
    return GlmFit(
        problem=problem,
        model=state.model,
        triangle=triangle,
        root=root if basis is None else basis @ root,
        raw_deviance=state.deviance,
        pearson=float(triangle.lengths[-1] ** 2),
        objective=state.objective,
        converged=has_converged(problem, state, root.shape[1], separated),
        diverging=diverging,
        separated=separated,
    )


def optimum(problem: GlmProblem, starts: list[GlmModel]) -> State:
    """The optimum is over the kept coefficients, and over θ if the family has one."""
    if (state := iterate(problem, starts, problem.kept_basis)) is None:
        raise means_out_of_range(problem)
    return estimate_theta(problem, state, problem.kept_basis) if problem.family.parameters else state


def means_out_of_range(problem: Problem) -> DataError:
    message = f"no coefficients were found that keep every {problem.family.name} mean in range"
    return DataError(f"{message} under the {problem.link.name} link", f"try `link: {problem.family.link}`")


def has_converged(problem: GlmProblem, state: State, rank: int, separated: int) -> bool:
    """Only separation excuses coefficients that run off, or a `rank` that the final weights have lowered."""
    steady = separated or not (state.drifting or rank < len(problem.solution.kept))
    return bool(state.converged and steady and not _is_on_edge(problem, state)) or separated == problem.n


def _overlap_piece(model: GlmModel, diverging: Array, block: Block) -> Piece:
    working, separated = model.at(block), separated_rows(model, diverging, block)
    return block.X, working.residual, working.weight * ~separated, int(separated.sum())


def _edge_rows(model: GlmModel, block: Block) -> int:
    mu = model.at(block).mu
    edges = {0.0, 1.0 if model.family.support == "proportion" else 0.0} - {*model.link.limits}
    return sum(int((np.abs(mu - edge) < 1e-7).sum()) for edge in edges)


def _is_on_edge(problem: GlmProblem, state: State) -> bool:
    """A link such as the identity can press a mean against the edge of its range, where no standard error holds."""
    if not problem.family.discrete or problem.link.name == problem.family.link or problem.link.for_proportions:
        return False
    return problem.blocks.reduce(partial(_edge_rows, state.model)) > 0
