"""This module computes sums over the levels of factors, and the cross-products Z′WZ of their indicators.

Time and memory follow the rows and the cells, however many levels there are. A vector of all levels runs factor by
factor, and the levels after the first factor's are "the rest".
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
import scipy

from lmreport.blocks import Array, Rows, add

_WAITING_CELLS = 2_000_000

Codes = tuple[Array, ...]  # each row's level of each factor
# A block's values by level, (columns, levels); or, where the levels outnumber its rows, the codes and the values.
LevelSums = tuple[Array | None, Sequence[Array] | Array]
# A block's codes, its weights, the values to sum as (columns, rows), and any sums to carry along.
Weighted = tuple[Codes, Array, Array, Any]


def level_sums(codes: Array, levels: int, values: Sequence[Array] | Array) -> LevelSums:
    if levels > len(codes):
        return codes, values
    return None, [np.bincount(codes, column, levels) for column in values]


def add_level_sums(total: Array, found: LevelSums) -> None:
    """One block's sums are added to `total`, which is (columns, levels)."""
    codes, values = found
    for row, column in zip(total, values):
        if codes is None:
            row += column
        else:
            np.add.at(row, codes, column)


def starts_of(levels: Sequence[int]) -> list[int]:
    return list(itertools.accumulate(levels, initial=0))


def at_levels(values: Array, starts: Sequence[int], codes: Codes) -> Array:
    """This returns Z times `values`, (rows, ...) for (size, ...)."""
    total = values.take(codes[0], axis=0)
    for start, own in zip(starts[1:], codes[1:]):
        total += values[start:].take(own, axis=0)
    return total


@dataclass(frozen=True, eq=False)
class Gram:
    """The matrix Z′WZ is held as its diagonal and its cells."""

    levels: tuple[int, ...]
    diagonal: Array
    cells: Any  # sparse (size, rest): the entries above the diagonal

    @property
    def first(self) -> int:
        return self.levels[0]

    @property
    def rest(self) -> int:
        return len(self.diagonal) - self.first

    @cached_property
    def entries(self) -> tuple[Array, Array]:
        """The cells have these rows and columns in the whole matrix, in the order of `cells.data`."""
        return np.repeat(np.arange(len(self.diagonal)), np.diff(self.cells.indptr)), self.cells.indices + self.first

    def times(self, x: Array) -> Array:
        product = self.diagonal[:, None] * x + self.cells @ x[self.first :]
        product[self.first :] += self.cells.T @ x
        return np.asarray(product)


def _block_sums(levels: tuple[int, ...], crossed: bool, weighted: Callable[[Any], Weighted], block: Any) -> Any:
    codes, weight, values, carried = weighted(block)
    sums = [level_sums(own, count, [weight, *values] if crossed else values) for own, count in zip(codes, levels)]
    starts, pairs = starts_of(levels), itertools.combinations(range(len(levels) if crossed else 0), 2)
    cells = [
        (weight, codes[f].astype(np.int32) + starts[f], codes[g].astype(np.int32) + (starts[g] - levels[0]))
        for f, g in pairs
    ]
    return sums, cells, carried


def _merged(cells: Any, waiting: list[tuple[Array, ...]]) -> Any:
    if not waiting:
        return cells
    weights, rows, columns = map(np.concatenate, zip(*waiting))
    waiting.clear()
    more = scipy.sparse.csr_array((weights, (rows, columns)), cells.shape)
    return cells + more if cells.nnz else more


def cross_products(
    rows: Rows[Any], levels: tuple[int, ...], weighted: Callable[[Any], Weighted], known: Gram | None = None
) -> tuple[Gram, Array, Any]:
    """This gives Z′WZ (or `known`, if given), Z′ times the values, (size, columns), and the sum of what is carried."""
    starts, waiting, total, carried = starts_of(levels), [], None, None
    cells = scipy.sparse.csr_array((starts[-1], starts[-1] - levels[0]))
    for sums, own_cells, own in rows.each(partial(_block_sums, levels, known is None, weighted)):
        carried = own if total is None else add(carried, own)
        total = np.zeros((len(sums[0][1]), starts[-1])) if total is None else total
        for start, stop, found in zip(starts, starts[1:], sums):
            add_level_sums(total[:, start:stop], found)
        waiting += own_cells
        # Merging only once the waiting cells are a fair share of the merged ones keeps the work in step with the rows.
        if sum(len(part[0]) for part in waiting) > max(_WAITING_CELLS, cells.nnz // 4):
            cells = _merged(cells, waiting)
    assert total is not None
    if known:
        return known, total.T, carried
    return Gram(levels, total[0].copy(), _merged(cells, waiting)), total[1:].T, carried


def _unweighted(codes: Codes) -> Weighted:
    return codes, np.ones(len(codes[0])), np.zeros((0, len(codes[0]))), None


def counts_of(codes: Rows[Codes], levels: tuple[int, ...]) -> Gram:
    """This returns Z′Z, which counts the rows of each level and each cell."""
    return cross_products(codes, levels, _unweighted)[0]


def linked_sets(gram: Gram, through: int, factor: int) -> Array:
    """Each level of `factor` gets a label. Levels that the earlier factor `through` connects share one."""
    starts, count = starts_of(gram.levels), gram.levels[factor]
    columns = slice(starts[factor] - gram.first, starts[factor + 1] - gram.first)
    labels, sets, start, height = np.arange(count), count, starts[through], 4096
    # Well-mixed data is connected after the first few thousand levels.
    while sets > 1 and start < starts[through + 1]:
        part = gram.cells[start : min(start + height, starts[through + 1]), columns]
        start, height = start + height, min(4 * height, 2**18)
        sizes, own = np.diff(part.indptr), labels[part.indices]
        leaders = np.repeat(own[part.indptr[:-1][sizes > 0]], sizes[sizes > 0])
        edges = own[own != leaders], leaders[own != leaders]
        graph = scipy.sparse.coo_array((np.ones(len(edges[0]), bool), edges), (sets, sets))
        sets, joined = scipy.sparse.csgraph.connected_components(graph, directed=False)
        labels = joined[labels]
    return labels
