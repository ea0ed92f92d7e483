"""The matrix Z of grouping factors is never formed. Its products are taken on one block of rows, under any weights.

A factor has some levels, and each level has `width` effects, such as an intercept and a slope. A vector of all
effects runs factor by factor, and within a factor level by level.
"""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from lmreport.blocks import Array, Rows
from lmreport.blocks.summaries import distinct

# A symmetric matrix over the effects, where Z′Z is not zero: for each of `Layout.pairs`, (cells, width, width).
Cellwise = tuple[Array, ...]


@dataclass(frozen=True, eq=False)
class Layout:
    """A layout has the factors' sizes, and their cells: the pairs of levels of two factors that share a row."""

    levels: tuple[int, ...]
    widths: tuple[int, ...]
    # For each two factors f < g, the cells in order, each as (level of f) × levels[g] + (level of g).
    crossings: tuple[Array, ...]

    @staticmethod
    def learn(levels: Sequence[int], widths: Sequence[int], codes: Rows[tuple[Array, ...]]) -> Layout:
        """`codes` has each row's level of each factor. The first factor, best the largest, is eliminated first."""
        crossings = codes.reduce(partial(_crossings, tuple(levels)), _union) if len(levels) > 1 else ()
        return Layout(tuple(levels), tuple(widths), crossings)

    @cached_property
    def pairs(self) -> tuple[tuple[int, int], ...]:
        """The pairs are each factor with itself, whose cells are its levels, and then each two factors."""
        factors = range(len(self.levels))
        return (*zip(factors, factors), *itertools.combinations(factors, 2))

    @cached_property
    def starts(self) -> tuple[int, ...]:
        return tuple(itertools.accumulate((m * k for m, k in zip(self.levels, self.widths)), initial=0))

    @property
    def size(self) -> int:
        return self.starts[-1]

    @cached_property
    def cell_counts(self) -> tuple[int, ...]:
        return (*self.levels, *map(len, self.crossings))

    def cells(self, pair: int) -> tuple[Array, Array]:
        """This returns the two levels of each cell of one of `pairs`."""
        if pair < len(self.levels):
            return np.arange(self.levels[pair]), np.arange(self.levels[pair])
        return np.divmod(self.crossings[pair - len(self.levels)], self.levels[self.pairs[pair][1]])

    def split(self, effects: Array) -> list[Array]:
        """The effects, (size, ...), are split into a view for each factor, (levels, width, ...)."""
        return [
            effects[start : start + levels * width].reshape(levels, width, *effects.shape[1:])
            for start, levels, width in zip(self.starts, self.levels, self.widths)
        ]

    def incidence(self, codes: Sequence[Array], columns: Sequence[Array]) -> Incidence:
        """One block's Z is made from each factor's levels (rows,) and columns (width, rows)."""
        cells = [np.asarray(code, np.intp) for code in codes]
        for (f, g), keys in zip(self.pairs[len(codes) :], self.crossings):
            nested = len(keys) == self.levels[f] and np.array_equal(keys // self.levels[g], np.arange(len(keys)))
            cells.append(cells[f] if nested else np.searchsorted(keys, cells[f] * self.levels[g] + cells[g]))
        return Incidence(self.pairs, self.cell_counts, tuple(cells), tuple(columns))


def _crossings(levels: tuple[int, ...], codes: tuple[Array, ...]) -> tuple[Array, ...]:
    pairs = itertools.combinations(range(len(levels)), 2)
    return tuple(distinct(codes[f].astype(np.int64) * levels[g] + codes[g]) for f, g in pairs)


def _union(first: tuple[Array, ...], second: tuple[Array, ...]) -> tuple[Array, ...]:
    return tuple(map(distinct, first, second))


@dataclass(frozen=True, eq=False)
class Incidence:
    """An incidence holds the rows of Z in one block. What `gram` and `transposed` return adds up across blocks."""

    pairs: tuple[tuple[int, int], ...]
    cell_counts: tuple[int, ...]
    cells: tuple[Array, ...]  # each row's cell in each pair; the first are its levels of the factors
    columns: tuple[Array, ...]  # for each factor, (width, rows)

    def gram(self, weight: Array | None = None) -> Cellwise:
        """The Gram matrix is Z′ diag(weight) Z. A weight may be negative."""
        weighted = self.columns if weight is None else [columns * weight for columns in self.columns]
        found = []
        for (f, g), count, cells in zip(self.pairs, self.cell_counts, self.cells):
            sums = np.empty((count, len(self.columns[f]), len(self.columns[g])))
            for (a, first), (b, second) in itertools.product(enumerate(weighted[f]), enumerate(self.columns[g])):
                sums[:, a, b] = sums[:, b, a] if f == g and b < a else np.bincount(cells, first * second, count)
            found.append(sums)
        return tuple(found)

    def transposed(self, values: Array) -> Array:
        """This returns Z′ values: (size,) for (rows,), or (size, columns) for (rows, columns)."""
        vectors, found = np.atleast_2d(values.T), []
        for columns, count, cells in zip(self.columns, self.cell_counts, self.cells):
            sums = np.empty((count, len(columns), len(vectors)))
            for (a, column), (b, vector) in itertools.product(enumerate(columns), enumerate(vectors)):
                sums[:, a, b] = np.bincount(cells, column * vector, count)
            found.append(sums.reshape(count * len(columns), *values.shape[1:]))
        return np.concatenate(found)

    def times(self, effects: Array) -> Array:
        """This returns Z effects: (rows,) for (size,), or (rows, columns) for (size, columns)."""
        total, start = np.zeros((*effects.shape[1:], len(self.cells[0]))), 0
        for columns, count, cells in zip(self.columns, self.cell_counts, self.cells):
            stop = start + count * len(columns)
            for a, column in enumerate(columns):
                total += np.ascontiguousarray(effects[start + a : stop : len(columns)].T).take(cells, axis=-1) * column
            start = stop
        return total.T

    def quadratic(self, matrix: Cellwise) -> Array:
        """This returns the diagonal of Z matrix Z′, as (rows,)."""
        total = np.zeros(len(self.cells[0]))
        for (f, g), blocks, cells in zip(self.pairs, matrix, self.cells):
            for (a, first), (b, second) in itertools.product(enumerate(self.columns[f]), enumerate(self.columns[g])):
                if f != g or a <= b:
                    total += (blocks[:, a, b] * (1 if (f, a) == (g, b) else 2)).take(cells) * first * second
        return total
