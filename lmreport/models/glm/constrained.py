"""This module refits a GLM under linear constraints, for analyses of deviance and profile intervals.

All refits advance together, one pass over the data a step, by L-BFGS (Nocedal, 1980) from the full fit's own
curvature. That needs no cross-products. A refit that does not settle quickly is handed to IRLS.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from lmreport.blocks import Array
from lmreport.design import Block
from lmreport.linalg.contrasts import Contrasts
from lmreport.linalg.triangle import null_space
from lmreport.models.glm.irls import iterate
from lmreport.models.glm.problem import GlmModel, GlmProblem

if TYPE_CHECKING:
    from lmreport.models.glm.fit import GlmFit

_MOST_STEPS = 25
_TOLERANCE = 1e-10  # of the increase in deviance
_CHUNK_CELLS = 60_000  # rows × refits that stay in the processor's cache


def deviance_increases(fit: GlmFit, constraints: Sequence[Contrasts]) -> Array:
    """Each constraint raises what the fit minimized by this much, or by NaN where no fit is found."""
    increases = np.full(len(constraints), np.nan)
    if constraints and not (fit.problem.firth or fit.separated) and fit.root.shape[1] == fit.rank:
        increases = _by_quasi_newton(fit, constraints)
    for i in np.flatnonzero(np.isnan(increases)).tolist():
        increases[i] = _by_irls(fit, constraints[i])
    return np.maximum(increases, 0)


def _deviances_and_scores(model: GlmModel, block: Block) -> tuple[Array, Array]:
    """`model.beta` has a row for each refit. The results are (refits,) and (refits, coefficients)."""
    family, link, betas = model.family, model.link, model.beta
    deviances, scores = np.zeros(len(betas)), np.zeros(betas.shape)
    size = max(256, _CHUNK_CELLS // len(betas))
    shifted, canonical = block.offset.any(), family.canonical == link.name
    for start in range(0, len(block.y), size):
        X, y, weight, offset = (part[start : start + size] for part in (block.X, block.y, block.weight, block.offset))
        eta = betas @ X.T + offset if shifted else betas @ X.T
        mu = link.mean(eta)
        deviances += family.deviance(y, mu) @ weight
        deviances[~(family.admits(mu.min(axis=1)) & family.admits(mu.max(axis=1)))] = np.nan
        scores += (y - mu if canonical else (y - mu) * link.slope(eta, mu) / family.variance(mu)) @ (X.T * weight).T
    return deviances, scores


def _dots(a: Array, b: Array) -> Array:
    return np.asarray(np.einsum("ij,ij->i", a, b)[:, None])


def _by_quasi_newton(fit: GlmFit, constraints: Sequence[Contrasts]) -> Array:
    """In coordinates u, with beta = fitted + root @ u, half the deviance has unit curvature."""
    held, starts = [], []
    for constraint in constraints:
        Q, R = np.linalg.qr((constraint.rows @ fit.root).T)
        held.append(Q)
        starts.append(Q @ np.linalg.solve(R.T, -constraint.at(fit.model.beta)))
    increases, active, u = np.full(len(held), np.nan), np.arange(len(held)), np.array(starts)
    history: list[tuple[Array, Array]] = []
    step, last_score, last_increase = np.zeros_like(u), np.zeros_like(u), np.full(len(u), np.inf)
    for steps in range(_MOST_STEPS):
        model = replace(fit.model, beta=fit.model.beta + u @ fit.root.T)
        deviances, scores = fit.problem.blocks.reduce(partial(_deviances_and_scores, model))
        score = np.array([g - held[i] @ (g @ held[i]) for i, g in zip(active, scores @ fit.root)])
        history += [(step, last_score - score)] if steps else []
        step, increase = _quasi_newton(score, history), deviances - fit.objective
        decrease = _dots(step, score)[:, 0]
        done = np.abs(decrease) <= _TOLERANCE * (np.abs(increase) + 1e-2 * fit.dispersion)
        increases[active[done]] = (increase - decrease)[done]
        going = ~done & (decrease > 0) & (increase <= last_increase + 1e-13 * fit.objective)
        if not going.any():
            break
        history = [(s[going], y[going]) for s, y in history]
        active, u, step, last_score, last_increase = (part[going] for part in (active, u + step, step, score, increase))
    return increases


def _quasi_newton(score: Array, history: list[tuple[Array, Array]]) -> Array:
    """The two loops of L-BFGS give each refit's step, from its earlier steps and the changes in its score."""
    step, shares = score.copy(), []
    for s, y in reversed(history):
        shares.append(_dots(s, step) / _dots(s, y))
        step -= shares[-1] * y
    if history:
        s, y = history[-1]
        step *= _dots(s, y) / _dots(y, y)
    for (s, y), share in zip(history, reversed(shares)):
        step += (share - _dots(y, step) / _dots(s, y)) * s
    return step


def _by_irls(fit: GlmFit, constraint: Contrasts) -> float:
    problem, root = fit.problem, fit.problem.solution.root
    rows = constraint.rows @ root
    lengths = np.linalg.norm(rows, axis=1)
    nearest = [
        beta - root @ np.linalg.lstsq(rows / lengths[:, None], constraint.at(beta) / lengths)[0]
        for beta in (problem.solution.beta, problem.flat, fit.model.beta)
    ]
    starts = [replace(fit.model, beta=beta) for beta in (*nearest, flat_start(problem, constraint))]
    return increase_from(fit, starts, constraint)


def flat_start(problem: GlmProblem, constraint: Contrasts) -> Array:
    """This start merely sets the constrained coefficients, and serves when all others leave the family's range."""
    return np.asarray(problem.flat - np.linalg.lstsq(constraint.rows, constraint.at(problem.flat))[0])


def increase_from(fit: GlmFit, starts: list[GlmModel], constraint: Contrasts) -> float:
    """IRLS refits from `starts`, which satisfy the constraint, in the directions that keep it."""
    root = fit.problem.solution.root
    rows = constraint.rows @ root
    state = iterate(fit.problem, starts, root @ null_space(rows / np.linalg.norm(rows, axis=1)[:, None]))
    return state.objective - fit.objective if state and state.converged else np.nan
