"""Each sample of the rows is given as a count for every row, and one pass serves many samples at once."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial, reduce
from typing import Any

import numpy as np

from lmreport.blocks import Array, Rows, add
from lmreport.design import Block
from lmreport.families import Family, Link
from lmreport.models import Working
from lmreport.selection.scoring.batch import diagonals, dots
from lmreport.selection.scoring.candidate_columns import GlmScope

_TILE_ROWS = 4096
_TILE_CELLS = 24_000  # rows × models that stay in the processor's cache
_PAIR_CELLS = 8_000_000


@dataclass(frozen=True, eq=False)
class Tile:
    """A tile is some rows, with the scope's orthonormal basis in place of its columns. Rows run along the last axis."""

    Q: Array
    y: Array
    weight: Array
    trials: Array
    offset: Array
    cluster: Array | None
    counts: Array | None = None  # samples × rows; None for the data as it is
    pairs: Array | None = None  # the products of each pair of Q's columns

    @staticmethod
    def of(whitening: Array, block: Block) -> Tile:
        return Tile(whitening.T @ block.X.T, block.y, block.weight, block.trials, block.offset, block.cluster)

    @staticmethod
    def joining(tiles: list[Tile]) -> Tile:
        columns = zip(*(vars(tile).values() for tile in tiles))
        whole: Any = (None if parts[0] is None else np.concatenate(parts, axis=-1) for parts in columns)
        return Tile(*whole)

    def pieces(self, size: int = _TILE_ROWS) -> Iterator[Tile]:
        for i in range(0, max(len(self.y), 1), size):
            parts: Any = (None if part is None else part[..., i : i + size] for part in vars(self).values())
            yield Tile(*parts)

    def with_pairs(self) -> Tile:
        """The products of Q's columns, which make `gram` one matrix product, are added unless they are too many."""
        if self.Q.size * len(self.Q) > 2 * _PAIR_CELLS:
            return self
        first, second = np.tril_indices(len(self.Q))
        return replace(self, pairs=self.Q[first] * self.Q[second])

    def copies(self, sample: Array) -> Array:
        return np.ones((len(sample), len(self.y))) if self.counts is None else self.counts[sample]

    def weights(self, sample: Array) -> Array:
        return self.weight[None] if self.counts is None else self.counts[sample] * self.weight

    def gram(self, weights: Array) -> Array:
        """Each row of weights gets its Q'WQ, (models, rank, rank)."""
        if self.pairs is not None:
            return np.asarray((weights @ self.pairs.T).take(_pair_places(len(self.Q)), axis=1))
        weighted = (self.Q * np.sqrt(weight) for weight in weights)
        return np.array([Q @ Q.T for Q in weighted]).reshape(len(weights), len(self.Q), len(self.Q))

    def quadratic_forms(self, matrices: Array) -> Array:
        """The forms are q'Mq for each matrix M and each row q, (models, rows)."""
        if self.pairs is None:
            return np.array([dots((matrix @ self.Q).T, self.Q.T) for matrix in matrices])
        first, second = np.tril_indices(len(self.Q))
        return np.asarray((matrices[:, first, second] * np.where(first == second, 1, 2)) @ self.pairs)


@cache
def _pair_places(size: int) -> Array:
    i = np.arange(size)
    larger = np.maximum.outer(i, i)
    return np.asarray(larger * (larger + 1) // 2 + np.minimum.outer(i, i))


def summed(rows: Rows[Tile], f: Callable[..., tuple[Array, ...]], *models: Array) -> tuple[Array, ...]:
    """One pass sums `f(tile, *models)` over the rows. Each of `models` has an entry for every model."""
    return rows.reduce(partial(_sum_block, f, models))


def _sum_block(f: Callable[..., tuple[Array, ...]], models: tuple[Array, ...], block: Tile) -> tuple[Array, ...]:
    return reduce(add, (_sum_tile(f, models, tile) for tile in block.pieces()))


def _sum_tile(f: Callable[..., tuple[Array, ...]], models: tuple[Array, ...], tile: Tile) -> tuple[Array, ...]:
    size = _TILE_CELLS // max(len(tile.y), 1)
    parts = [f(tile, *(part[i : i + size] for part in models)) for i in range(0, len(models[0]), size)]
    return parts[0] if len(parts) == 1 else tuple(map(np.concatenate, zip(*parts)))


@dataclass(frozen=True, eq=False)
class Samples:
    scope: GlmScope
    counted: Rows[Tile] | None  # None for the data as it is
    roots: Array  # (samples, width + 1, rank + 1): roots @ roots.T is each sample's cross-products of [X y]
    n: Array
    distinct: Array  # rows, counting the copies of one as one
    weight: Array
    constant: Array  # the part of the log-likelihood that no fit changes

    @staticmethod
    def whole(scope: GlmScope) -> Samples:
        """The data itself is the only sample."""
        problem = scope.problem
        totals = np.array([[problem.n], [problem.n], [problem.total_weight], [problem.likelihood_constant]])
        return Samples(scope, None, scope.coordinates[None], *totals)

    @staticmethod
    def of(scope: GlmScope, rows: Rows[Tile], size: int) -> Samples:
        problem, coordinates = scope.problem, scope.coordinates
        regression: Callable[[Tile], tuple[Array, Array]]
        if problem.linear:
            regression = partial(_linear_regression, coordinates[-1], problem.origin[:1].sum())
        else:
            regression = partial(_first_regression, problem.family, problem.link, problem.mean_response)
        gram, border, *totals = summed(rows, partial(_moments, problem.family, regression), np.arange(size))
        products = np.concatenate([np.concatenate([gram, border[:, None, :-1]], axis=1), border[:, :, None]], axis=2)
        return Samples(scope, rows, coordinates @ _square_roots(products), *totals)

    @cached_property
    def rows(self) -> Rows[Tile]:
        return self.counted or whitened(self.scope).cache()


def whitened(scope: GlmScope) -> Rows[Tile]:
    return scope.problem.blocks.map(partial(Tile.of, scope.whitening))


def _linear_regression(response: Array, origin: float, tile: Tile) -> tuple[Array, Array]:
    """This returns the weights and the scaled residual of the largest model, which keeps a close fit's digits."""
    return tile.weight, (tile.y - tile.offset - origin - response[:-1] @ tile.Q) / (response[-1] or np.inf)


def _first_regression(family: Family, link: Link, mean: float, tile: Tile) -> tuple[Array, Array]:
    """This returns IRLS's first weights, and no response: a GLM's triangle gives only ranks and starts."""
    return Working.first(family, link, mean, tile.y, tile.weight).weight, np.zeros(len(tile.y))


def _moments(
    family: Family, regression: Callable[[Tile], tuple[Array, Array]], tile: Tile, sample: Array
) -> tuple[Array, ...]:
    copies, (weight, residual) = tile.copies(sample).astype(float), regression(tile)
    weights = copies * weight
    border = (weights * residual) @ np.vstack([tile.Q, residual]).T
    constant = family.constant(tile.y, tile.weight, tile.trials) if family.log_likelihood else np.zeros(len(tile.y))
    sizes = copies.sum(axis=1), np.count_nonzero(copies, axis=1)
    return tile.gram(weights), border, *sizes, copies @ tile.weight, copies @ constant


def _square_roots(products: Array) -> Array:
    """The root L has LL' = products. A direction that a sample lacks, such as a level's, gets length zero."""
    unused = (diagonals(products) == 0)[:, None] * np.eye(products.shape[1])
    largest = diagonals(products).max(axis=1)[:, None]
    try:
        roots = np.linalg.cholesky(products + unused * largest[:, None])
        if (diagonals(roots) ** 2 > 1e-6 * largest).all():
            return np.asarray(roots * (1 - unused))
    except np.linalg.LinAlgError:
        pass
    values, vectors = np.linalg.eigh(products)
    return np.asarray(vectors * np.sqrt(values * (values > 1e-13 * values[:, -1:]))[:, None])


def largest_row_norm(tile: Tile) -> float:
    return float(np.sqrt(dots(tile.Q.T, tile.Q.T).max(initial=0)))


def hashed(keys: Array) -> Array:
    """Each key gets a number in [0, 1), by two rounds of Fibonacci hashing. Distinct keys almost never tie."""
    bits = keys.view(np.uint64)
    for _ in range(2):
        bits = (bits ^ bits >> np.uint64(32)) * np.uint64(0x9E3779B97F4A7C15)
    return (bits >> np.uint64(12)) / 2**52
