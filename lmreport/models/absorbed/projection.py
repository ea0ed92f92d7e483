"""Weighted least squares takes absorbed effects out first, by the theorem of Frisch, Waugh and Lovell.

The effects are held to a mean of zero, so the design keeps its intercept, which is the level of the average group.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from lmreport.blocks import Array, Rows
from lmreport.linalg.absorption import Connections, Solver
from lmreport.linalg.indicators import Gram, Weighted, cross_products
from lmreport.linalg.triangle import Piece, Solution, factorize, triangle_of_products
from lmreport.models.absorbed.factors import Factors, GroupedBlock
from lmreport.models.glm.problem import Regression

_ABSORBED = 1e-8  # a column that keeps no more than this of its length within the groups is aliased
_UNKNOWN_LEVEL = 1e10  # the variance of the effects' mean, over that of the weighted mean


@dataclass(frozen=True, eq=False)
class Projection(Regression):
    """The triangle is that of the columns and the response, each less its own effects."""

    effects: Array  # (size, columns + 1), which fit each column and the response
    explained: float  # the response's sum of squares that its effects take
    lengths: Array  # of the columns and the response, before their effects are taken
    shares: Array  # of the levels in the mean that is held at zero
    level: Array  # holding it takes level × level′ from the inverse of Z′WZ
    solved: bool

    def solution(self, shift: Array) -> Solution:
        return self.triangle.solve(shift, _ABSORBED * self.lengths[:-1])

    def completed(self, step: Array) -> tuple[Array, float]:
        return np.r_[step, self.effects @ np.r_[-step, 1]], self.explained


def _weighted(piece: Callable[[GroupedBlock], Piece], block: GroupedBlock) -> Weighted:
    X, y, weight, carried = piece(block)
    columns = np.vstack([X.T, y])
    weighted = columns if weight is None else columns * weight
    # The first column is the intercept, whose sums are those of the weights.
    return block.codes, weighted[0].copy(), weighted[1:], (weighted @ columns.T, carried)


def _within(factors: Factors, effects: Array, piece: Callable[[GroupedBlock], Piece], block: GroupedBlock) -> Piece:
    (X, y, weight, _), own = piece(block), factors.at(effects, block.codes)
    return X - own[:, :-1], y - own[:, -1], weight, None


def project(
    blocks: Rows[GroupedBlock],
    factors: Factors,
    connections: Connections,
    piece: Callable[[GroupedBlock], Piece],
    shares: Array | None = None,
    known: Gram | None = None,
) -> tuple[Projection, Solver]:
    """By default the `shares` follow the weights. `known` is Z′WZ, where the weights are known beforehand."""
    gram, sums, (products, carried) = cross_products(blocks, factors.levels, partial(_weighted, piece), known)
    solver, total = Solver(connections, gram), products[0, 0]
    effects = np.zeros((len(sums), len(products)))
    effects[: gram.first, 0] = 1
    if np.isfinite(products).all():
        solver.solve(sums, products.diagonal()[1:], out=effects[:, 1:])
    direction = effects[:, 0] / total if shares is None else solver.solve(shares[:, None])[:, 0]
    # A group whose effect runs off to infinity takes the plain mean with it, and only the weighted one is left.
    if shares is None or not shares @ direction * total < _UNKNOWN_LEVEL:
        shares, direction = gram.diagonal / total, effects[:, 0] / total
    level = direction / np.sqrt(shares @ direction)
    for column, mean in zip(effects.T, shares @ effects):
        column -= direction * (mean / (shares @ direction))
    explained = np.vstack([gram.diagonal @ effects, sums.T @ effects])
    del sums
    lengths = np.sqrt(products.diagonal())
    # Subtracting cross-products saves a pass, unless the groups explain so much that it would lose digits.
    triangle = triangle_of_products(products - (explained + explained.T) / 2, lengths=lengths)
    triangle = triangle or factorize(blocks, partial(_within, factors, effects, piece))[0]
    projection = Projection(
        triangle=triangle,
        carried=carried,
        effects=effects,
        explained=max(float(explained[-1, -1]), 0.0),
        lengths=lengths,
        shares=shares,
        level=level,
        solved=solver.converged,
    )
    return projection, solver
