"""Data are separated if the likelihood never stops rising in some direction (Albert and Anderson, 1984; Konis, 2007).

IRLS drives every separated row to the edge of its range, so the others surely overlap. If those identify every
coefficient there is no separation. Otherwise it is settled among the directions that they leave free.
"""

from __future__ import annotations

from functools import partial

import numpy as np
import scipy

from lmreport.blocks import Array, Column, Smallest, Table
from lmreport.design import Block
from lmreport.linalg.triangle import Piece, factorize, null_space
from lmreport.models.glm.problem import GlmModel, GlmProblem

_NEAR = 1e-6
_BATCH = 500  # rows added to the linear program at a time


def near_boundary(model: GlmModel, block: Block, mu: Array) -> Array:
    low, high = model.link.limits
    if not model.family.discrete:
        return np.zeros(len(mu), bool)
    return (np.abs(block.y - mu) < _NEAR) & ((block.y == low) | (block.y == high))


def _margins(model: GlmModel, free: Array, block: Block) -> Array:
    """The margins, (rows, directions), say how each free direction moves a row toward its own outcome.

    They have unit length for an extreme row, and are zero for any other.
    """
    extreme = near_boundary(model, block, model.at(block).mu)
    margins = block.X @ free
    length = np.linalg.norm(margins, axis=1)
    moved = extreme & (length > 1e-8 * np.linalg.norm(np.abs(block.X) @ np.abs(free), axis=1)) & (length > 1e-9)
    return margins * np.where(moved, np.where(block.y == model.link.limits[0], -1, 1) / length, 0)[:, None]


def _ordinary_rows(model: GlmModel, block: Block) -> Piece:
    return block.X, np.zeros(len(block.y)), 1.0 * ~near_boundary(model, block, model.at(block).mu), None


def _smallest_margins(model: GlmModel, free: Array, direction: Array, block: Block) -> Smallest:
    margins = _margins(model, free, block)
    table = Table({"margins": Column("number", margins)}, block.row).where(np.count_nonzero(margins, axis=1) > 0)
    return Smallest.of(_BATCH, table["margins"].values @ direction, table)


def _widest_separation(margins: Array) -> tuple[Array, Array]:
    """A linear program maximizes Σt with 0 ≤ t ≤ 1 and t ≤ margins @ u, so t is 1 where a row can be separated."""
    m, d = margins.shape
    constraints = scipy.sparse.hstack([scipy.sparse.csr_array(-margins), scipy.sparse.eye_array(m)])
    bounds = [(-1e7, 1e7)] * d + [(0, 1)] * m
    best = scipy.optimize.linprog(np.r_[np.zeros(d), -np.ones(m)], constraints, np.zeros(m), bounds=bounds).x
    return (np.zeros(d), np.zeros(m, bool)) if best is None else (best[:d], best[d:] > 0.5)


def free_directions(problem: GlmProblem, model: GlmModel, basis: Array | None) -> Array:
    """The coefficients diverge in these directions, (coefficients, count). There are none without separation."""
    null = factorize(problem.blocks, partial(_ordinary_rows, model), basis)[0].solve().null
    if not null.shape[1]:
        return np.zeros((problem.design.width, 0))
    # In these coordinates, no predictor's units matter.
    R = problem.triangle.R[:-1, :-1] / np.sqrt(problem.n)
    free = null if basis is None else basis @ null
    free = free @ np.linalg.inv(np.linalg.qr(R @ free, "r"))
    direction = (R @ free).T @ (R @ model.beta)  # where IRLS was heading, which usually proves the case at once
    chosen = np.zeros((0, free.shape[1]))
    while free.shape[1]:
        least = problem.blocks.reduce(partial(_smallest_margins, model, free, direction))
        if (least.score > 1e-7).all():
            break
        chosen = np.vstack([chosen, least.table["margins"].values])
        direction, separated = _widest_separation(chosen)
        if not separated.all():
            narrower = null_space(chosen[~separated])
            free, direction, chosen = free @ narrower, direction @ narrower, chosen[separated] @ narrower
    return free


def separated_rows(model: GlmModel, free: Array, block: Block) -> Array:
    return np.asarray(_margins(model, free, block).any(axis=1))
