"""The normal equations Z′WZ α = b of absorbed factors are solved here. They are singular and may be ill-conditioned.

The first factor, best the largest, is eliminated exactly. Conjugate gradients solve the Schur complement of the rest
in a few steps where the factors are well mixed. Where they are not, the complement is sparse, and is factorized.
"""

from __future__ import annotations

import itertools
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy

from lmreport import limits
from lmreport.blocks import Array
from lmreport.linalg.indicators import Codes, Gram, linked_sets, starts_of
from lmreport.linalg.sparse_cholesky import Cholesky, Pattern, TooDense

_TOLERANCE = 1e-12  # of a residual, relative to the column that is projected
_QUICK_STEPS, _MOST_STEPS = 50, 20_000
_RIDGES = 1e-13, 1e-9  # of the diagonal. Iterative refinement takes them out again.
_FEW_CELLS, _FEW_LEVELS, _SMALL_TAIL = 250_000, 500, 1_500  # up to which the factorization costs next to nothing
_MOST_CELLS = 5_000_000  # that are ever factorized
_MOST_PROBES = 512
_CHUNK_LEVELS = 2**16
_CHUNK_NUMBERS = 4_000_000  # of the right side, that are solved for together


def _dots(a: Array, b: Array) -> Array:
    return np.asarray(np.einsum("ij,ij->j", a, b))


class Connections:
    """The rows make these links between levels. At any weights, they settle which effects are redundant."""

    def __init__(self, counts: Gram) -> None:
        self.counts = counts
        self.factorizes = 0 < counts.rest <= _FEW_LEVELS and counts.cells.nnz <= _FEW_CELLS
        self.references = self._linked_references()
        if len(counts.levels) > 2:
            self._probe_references()

    def _linked_references(self) -> Array:
        """Each connected set of each later factor gets a reference level, which is all that two factors need."""
        counts, found = self.counts, [np.flatnonzero(self.counts.diagonal[: self.counts.first] == 0)]
        for factor, start in enumerate(starts_of(counts.levels)[1:-1], 1):
            labels = max((linked_sets(counts, through, factor) for through in range(factor)), key=np.max)
            found.append(start + np.unique(labels, return_index=True)[1])
        return np.concatenate(found)

    def _probe_references(self) -> None:
        """Probing adds the further references that three or more factors may need.

        The redundant directions are spanned by the differences between random effects and their own fits.
        """
        counts, rng, found = self.counts, np.random.default_rng(0), np.zeros((self.counts.rest, 0))
        solver = Solver(self, counts, referenced=True)
        while found.shape[1] < _MOST_PROBES:
            probes = rng.standard_normal((len(counts.diagonal), min(8, found.shape[1] + 1)))
            left = (probes - solver.solve(solver.times(probes)))[counts.first :]
            axes, sizes, _ = np.linalg.svd(left - found @ (found.T @ left), full_matrices=False)
            if not solver.converged:
                break
            found = np.hstack([found, axes[:, sizes > 1e-3]])
            if np.count_nonzero(sizes > 1e-3) < probes.shape[1]:
                break
        if found.shape[1]:
            pivots = scipy.linalg.qr(found.T, mode="r", pivoting=True)[1][: found.shape[1]]
            self.references = np.r_[self.references, counts.first + pivots]

    @property
    def rank(self) -> int:
        return len(self.counts.diagonal) - len(self.references)

    @cached_property
    def pattern(self) -> Pattern | None:
        """The order of elimination is None if the factorization would be too large."""
        counts = self.counts
        if counts.cells.nnz > _MOST_CELLS:
            return None
        try:
            return Pattern(len(counts.diagonal), *counts.entries, counts.first, 1, limits.CROSSED_EFFECTS)
        except TooDense:
            return None

    @property
    def has_cheap_inverse(self) -> bool:
        counts = self.counts
        if not counts.rest or counts.cells.nnz > _FEW_CELLS:
            return not counts.rest
        return self.pattern is not None and self.pattern.tail <= _SMALL_TAIL

    @cached_property
    def redundancies(self) -> Array:
        """These two random changes of the effects move no fitted row, (size, 2). Any row they move is inestimable."""
        counts = self.counts
        if len(self.references) < len(counts.levels):
            return np.zeros((len(counts.diagonal), 0))
        probes = np.random.default_rng(0).standard_normal((len(counts.diagonal), 2))
        return probes - Solver(self, counts).solve(counts.times(probes))


@dataclass(frozen=True, eq=False)
class CellInverse:
    """This holds a generalized inverse of Z′WZ on its diagonal and its cells, which is all that leverage needs."""

    starts: tuple[int, ...]
    diagonal: Array
    keys: Array  # of the cells in order, as row × size + column
    firsts: Array  # the place among them of each row's first cell
    cells: Array

    def quadratic(self, codes: Codes) -> Array:
        """This returns z′(Z′WZ)⁻z for each of these rows, which must have been fitted."""
        places = [start + own for start, own in zip(self.starts, codes)]
        total = sum(self.diagonal[own] for own in places)
        for first, second in itertools.combinations(places, 2):
            keys, at = first * len(self.diagonal) + second, self.firsts[first]
            moved = self.keys[at] != keys  # most workers stay with one firm, and need no search
            at[moved] = np.searchsorted(self.keys, keys[moved])
            total += 2 * self.cells[at]
        return np.asarray(total)


class Solver:
    """A solver solves the equations under one set of weights. `converged` turns false once any solution falls short.

    A right side must be Z′ of something, unless the solver is `referenced`, which holds the reference levels at zero.
    """

    def __init__(self, connections: Connections, gram: Gram, referenced: bool = False) -> None:
        self.connections, self.gram, self.converged = connections, gram, True
        self._diagonal = gram.diagonal if (gram.diagonal > 0).all() else np.where(gram.diagonal > 0, gram.diagonal, 1)
        self._own = self._referenced if referenced else self._diagonal

    @cached_property
    def _referenced(self) -> Array:
        diagonal = self._diagonal.copy()
        diagonal[self.connections.references] *= 2
        return diagonal

    def times(self, x: Array) -> Array:
        return Gram(self.gram.levels, self._own, self.gram.cells).times(x)

    def solve(self, right: Array, sizes: Array | None = None, out: Array | None = None) -> Array:
        """`right` is Z′WV, (size, columns), and `sizes` are the squared lengths of V's columns."""
        x, width = np.empty(right.shape) if out is None else out, max(1, _CHUNK_NUMBERS // len(right))
        for some in (slice(start, start + width) for start in range(0, right.shape[1], width)):
            x[:, some] = self._solved(right[:, some], None if sizes is None else sizes[some])
        return x

    def _solved(self, right: Array, sizes: Array | None) -> Array:
        connections = self.connections
        if not self.gram.rest:
            return np.asarray(right / self._diagonal[:, None])
        sizes = _dots(right, right / self._diagonal[:, None]) if sizes is None else sizes
        if not connections.factorizes:
            if (found := self._iterated(right, sizes, _QUICK_STEPS))[1]:
                return found[0]
            connections.factorizes = connections.pattern is not None
        x, converged = (
            self._refined(right, sizes) if connections.factorizes else self._iterated(right, sizes, _MOST_STEPS)
        )
        self.converged &= converged
        return x

    def _iterated(self, right: Array, sizes: Array, steps: int) -> tuple[Array, bool]:
        """Conjugate gradients on the scaled Schur complement give a solution, and whether it converged."""
        cells, first = self.gram.cells, self.gram.first
        own, transposed = self._own[first:, None], cells.T
        minus_inverse = np.r_[-1 / self._own[:first], np.zeros(len(own))][:, None]
        diagonal = own * (1 + 1e-6)
        for start in range(0, first, _CHUNK_LEVELS):
            diagonal += cells[start : start + _CHUNK_LEVELS].power(2).T @ minus_inverse[start : start + _CHUNK_LEVELS]
        scale = 1 / diagonal

        def complement(x: Array) -> Array:
            products = cells @ x
            later = products[first:] + own * x
            products *= minus_inverse
            products[first:] = x
            return np.asarray(later + transposed @ products)

        residual = right[first:] + transposed @ (right * minus_inverse)
        x, direction, previous = np.zeros_like(residual), np.zeros_like(residual), np.ones(len(sizes))
        for _ in range(steps):
            if not (active := _dots(residual, residual / own) > _TOLERANCE**2 * sizes).any():
                break
            current = _dots(residual, scale * residual)
            direction = np.where(active, scale * residual + direction * (current / previous), 0)
            product = complement(direction)
            length = np.where(active, current / np.where(active, _dots(direction, product), 1), 0)
            x, residual, previous = x + length * direction, residual - length * product, np.where(active, current, 1)
        solution = cells @ x
        solution -= right
        solution *= minus_inverse
        solution[first:] = x
        return solution, not active.any() and bool(np.isfinite(x).all())

    @cached_property
    def _cholesky(self) -> Cholesky:
        pattern, levels = self.connections.pattern, np.arange(len(self._diagonal))
        assert pattern is not None
        for ridge in _RIDGES:
            values = np.zeros(pattern.length)
            values[pattern.locate(*self.gram.entries)] = self.gram.cells.data
            values[pattern.locate(levels, levels)] = self._referenced * (1 + ridge)
            if np.isfinite((cholesky := Cholesky(pattern, values)).log_det):
                break
        return cholesky

    def _refined(self, right: Array, sizes: Array) -> tuple[Array, bool]:
        """The factorization and iterative refinement give a solution, and whether it converged."""
        matrix, diagonal = Gram(self.gram.levels, self._referenced, self.gram.cells), self._diagonal[:, None]
        x, residual = np.zeros_like(right), right
        for step in range(12):
            x += self._cholesky.solve(residual)
            residual = right - matrix.times(x)
            allowed = _TOLERANCE**2 * (sizes + _dots(x, x * diagonal))
            if step and (_dots(residual, residual / diagonal) <= allowed).all():
                return x, True
        return x, False

    def inverse(self) -> CellInverse | None:
        """This returns the inverse on the cells, or None if the factorization would be too large."""
        starts, size = tuple(starts_of(self.gram.levels)), len(self._diagonal)
        if not self.gram.rest:
            return CellInverse(starts, 1 / self._diagonal, np.zeros(0, int), np.zeros(0, int), np.zeros(0))
        if (pattern := self.connections.pattern) is None:
            return None
        inverse, levels, (rows, columns) = self._cholesky.inverse(), np.arange(size), self.connections.counts.entries
        diagonal, cells = inverse[pattern.locate(levels, levels)], inverse[pattern.locate(rows, columns)]
        return CellInverse(starts, diagonal, rows * size + columns, self.connections.counts.cells.indptr, cells)

    def last_columns(self) -> Array:
        """The last columns are those of the inverse for the levels after the first factor's, (size, rest)."""
        gram = self.gram
        right = np.eye(len(gram.diagonal), gram.rest, -gram.first)
        return self._cholesky.solve(right) if gram.rest else right
