"""A model with absorbed effects is fitted like any other, by regressions within the groups."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from lmreport.blocks import Array, Table
from lmreport.models.absorbed.confined import unknown_without
from lmreport.models.absorbed.factors import GroupedBlock
from lmreport.models.absorbed.fit import AbsorbedFit
from lmreport.models.absorbed.problem import AbsorbedModel, AbsorbedProblem
from lmreport.models.glm.fitting import has_converged, optimum
from lmreport.models.glm.irls import working_piece
from lmreport.models.glm.separation import near_boundary


def fit(problem: AbsorbedProblem) -> AbsorbedFit:
    """A linear model needs only the first regression. A GLM goes on from there by IRLS."""
    solution, (projection, solver) = problem.solution, problem.first_projection
    flat = AbsorbedModel(
        problem.family, problem.link, problem.origin, problem.factors, np.zeros(len(projection.effects))
    )
    model, diverging, separated = flat.moved(projection.completed(solution.beta)[0]), solution.null[:, :0], 0
    deviance = pearson = solution.rss
    triangle, root, converged = projection.triangle.select(solution.kept), solution.root, True
    if not problem.linear:
        state, basis = optimum(problem, [model, replace(flat, beta=problem.flat)]), problem.kept_basis
        assert isinstance(state.model, AbsorbedModel)
        projection, solver = problem.project(partial(working_piece, state.model), problem.shares)
        model, deviance = _with_centred_effects(state.model, projection.shares), state.deviance
        if state.extreme:
            extreme = partial(_is_extreme, model, partial(problem.factors.block, problem.design))
            diverging = unknown_without(problem, model, extreme)
            separated = state.extreme if diverging.shape[1] else 0
        triangle = projection.triangle.select(solution.kept)
        root, pearson = triangle.solve().root, float(triangle.lengths[-1] ** 2)
        converged = has_converged(problem, state, root.shape[1], separated)
        root = root if basis is None else basis @ root
    assert solver is not None
    return AbsorbedFit(
        problem=problem,
        model=model,
        triangle=triangle,
        root=root,
        raw_deviance=deviance,
        pearson=pearson,
        objective=deviance,
        converged=converged and (projection.solved or bool(separated)),
        diverging=diverging,
        separated=separated,
        projection=projection,
        solver=solver,
    )


def _with_centred_effects(model: AbsorbedModel, shares: Array) -> AbsorbedModel:
    """The effects' mean moves from the first factor into the intercept."""
    in_first_factor = np.arange(len(model.effects)) < model.factors.levels[0]
    return model.moved(shares @ model.effects * np.r_[np.eye(1, len(model.beta))[0], -1.0 * in_first_factor])


def _is_extreme(model: AbsorbedModel, block_of: Callable[[Table], GroupedBlock], table: Table) -> Array:
    block = block_of(table)
    return near_boundary(model, block, model.at(block).mu)
