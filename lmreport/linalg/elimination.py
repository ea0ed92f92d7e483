"""Grouping factors are eliminated from V = w⁻¹ + ZGZ′, given only A = Z′wZ.

G is block diagonal: all levels of a factor have one covariance matrix Ψ, which may be singular. With Ψ = ΛΛ′, the
matrix that is factorized is M = I + Λ′AΛ, as in Bates et al. (2015). Below, Σ = (G⁻¹ + A)⁻¹ is the effects'
covariance given the data, and W = Z′V⁻¹Z = (I + AG)⁻¹A.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, cached_property
from typing import Any

import numpy as np
import scipy

from lmreport import limits
from lmreport.blocks import Array
from lmreport.errors import DataError
from lmreport.linalg.grouped import Cellwise, Layout
from lmreport.linalg.sparse_cholesky import Cholesky, Pattern, TooDense

# Λ is a rotation times a diagonal, so dividing by it loses nothing. A variance this small therefore stands for zero.
_LEAST_VARIANCE = 1e-40
_FEW_EFFECTS = 150  # up to which all of W is cheaper than differences of its trace

Direction = tuple[int, Array]  # a factor, and a symmetric change of its Ψ


class Eliminator:
    """An eliminator holds the order of elimination for one layout, which serves all weights and variances."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.entries = []  # for each pair of factors, the rows and columns in A, (cells, width, width)
        for pair, (f, g) in enumerate(layout.pairs):
            first, second = (
                layout.starts[h] + levels[:, None] * layout.widths[h] + np.arange(layout.widths[h])
                for h, levels in zip((f, g), layout.cells(pair))
            )
            self.entries.append(np.broadcast_arrays(first[:, :, None], second[:, None, :]))
        rows, columns = (np.concatenate([entry[side].ravel() for entry in self.entries]) for side in (0, 1))
        upper = rows < columns
        try:
            self.pattern = Pattern(
                layout.size, rows[upper], columns[upper], layout.levels[0], layout.widths[0], limits.CROSSED_EFFECTS
            )
        except TooDense as dense:
            message = f"the groupings cross so densely that {dense.args[0]:,} effects would have to be solved together"
            hint = "leave out a grouping or a random slope, or merge levels"
            raise DataError(f"{message}, past the limit of {limits.CROSSED_EFFECTS:,}", hint) from None
        self.places = [self.pattern.locate(rows, columns) for rows, columns in self.entries]

    def __call__(self, gram: Cellwise, covariances: Sequence[Array]) -> Elimination:
        """`gram` is A, and `covariances` has each factor's Ψ, (width, width)."""
        return Elimination(self, gram, covariances)

    def matrix(self, gram: Cellwise) -> Any:
        """A is returned as a matrix: dense if it is small, and else sparse."""
        size = self.layout.size
        if size <= _FEW_EFFECTS:
            dense = np.zeros((size, size))
            for (rows, columns), blocks in zip(self.entries, gram):
                dense[rows, columns] = dense[columns, rows] = blocks
            return dense
        parts = [(blocks, *entry) for entry, blocks in zip(self.entries, gram)]
        parts += [(blocks, columns, rows) for blocks, rows, columns in parts[len(self.layout.levels) :]]
        values, rows, columns = (np.concatenate([array.ravel() for array in arrays]) for arrays in zip(*parts))
        return scipy.sparse.csr_array((values, (rows, columns)), (size, size))


def _transformed(blocks: Array, left: Array, right: Array) -> Array:
    """Each block becomes left′ block right."""
    both = (left[:, None, :, None] * right[None, :, None, :]).reshape(len(left) * len(right), -1)
    flat = blocks.reshape(len(blocks), -1)
    return (flat * both if both.size == 1 else flat @ both).reshape(blocks.shape)


def per_level(matrix: Array, effects: Array) -> Array:
    """This returns `matrix` (width, width) times each level's effects, (levels, width, columns)."""
    if matrix.size == 1:
        return effects * matrix
    levels, width, columns = effects.shape
    if columns > 16:
        return matrix @ effects
    wide = (matrix.T[:, None, :, None] * np.eye(columns)[None, :, None, :]).reshape(width * columns, -1)
    return (effects.reshape(levels, -1) @ wide).reshape(effects.shape)


class Elimination:
    """This is one factorization. `log_det` is log|I + AG|, and NaN where negative weights leave M indefinite."""

    def __init__(self, eliminator: Eliminator, gram: Cellwise, covariances: Sequence[Array]) -> None:
        self.eliminator, self.layout, self.gram, self.covariances = eliminator, eliminator.layout, gram, covariances
        self._roots, self._inverse_roots = [], []
        for covariance in covariances:
            variances, axes = np.linalg.eigh(covariance)
            scales = np.sqrt(np.maximum(variances, _LEAST_VARIANCE))
            self._roots.append(axes * scales)
            self._inverse_roots.append((axes / scales).T)
        values = np.zeros(eliminator.pattern.length)
        for (f, g), places, blocks in zip(self.layout.pairs, eliminator.places, gram):
            scaled = _transformed(blocks, self._roots[f], self._roots[g])
            values[places] = scaled + np.eye(len(self._roots[f])) if f == g else scaled
        self._cholesky = Cholesky(eliminator.pattern, values)
        self.log_det = self._cholesky.log_det

    def _each(self, matrices: Sequence[Array], effects: Array) -> Array:
        """This returns each factor's matrix times each of its levels' effects, (size, columns)."""
        parts = zip(matrices, self.layout.split(effects))
        return np.concatenate([per_level(matrix, part).reshape(-1, effects.shape[1]) for matrix, part in parts])

    def _spherical(self, right: Array) -> Array:
        return self._cholesky.solve(self._each([root.T for root in self._roots], right.reshape(len(right), -1)))

    def solve(self, right: Array) -> Array:
        """This returns Σ right, for (size,) or (size, columns). For Z′w r, that is the effects' conditional modes."""
        return self._each(self._roots, self._spherical(right)).reshape(right.shape)

    def reduce(self, right: Array) -> Array:
        """This returns (I + AG)⁻¹ right, which is G⁻¹Σ right even where G is singular. For Z′wX, that is Z′V⁻¹X."""
        return self._each([root.T for root in self._inverse_roots], self._spherical(right)).reshape(right.shape)

    def scale(self, effects: Array) -> Array:
        """This returns G effects, so that `scale(reduce(x))` is `solve(x)`."""
        return self._each(self.covariances, effects.reshape(len(effects), -1)).reshape(effects.shape)

    @cached_property
    def _inverse(self) -> Cellwise:
        inverse = self._cholesky.inverse()
        return tuple(inverse[places] for places in self.eliminator.places)

    @cached_property
    def conditional(self) -> Cellwise:
        """Σ has these entries in the cells. The first arrays are each level's conditional covariance."""
        return tuple(
            _transformed(blocks, self._roots[f].T, self._roots[g].T)
            for (f, g), blocks in zip(self.layout.pairs, self._inverse)
        )

    @cached_property
    def traces(self) -> list[Array]:
        """Each factor has the sum of its diagonal blocks of W, (width, width): the gradient of `log_det` in Ψ."""
        sums = [np.zeros((width, width)) for width in self.layout.widths]  # of WΛ = AΛM⁻¹
        for (f, g), blocks, inverse in zip(self.layout.pairs, self.gram, self._inverse):
            products = blocks.reshape(len(blocks), -1).T @ inverse.reshape(len(blocks), -1)
            products = products.reshape(*blocks.shape[1:], *blocks.shape[1:])
            sums[f] += np.einsum("abcd,bd->ac", products, self._roots[g])
            if f != g:
                sums[g] += np.einsum("abcd,ac->bd", products, self._roots[f])
        halves = [total @ inverse_root / 2 for total, inverse_root in zip(sums, self._inverse_roots)]
        return [half + half.T for half in halves]

    @property
    def has_cheap_curvature(self) -> bool:
        return len(self.layout.levels) == 1 or self.layout.size <= _FEW_EFFECTS

    def curvature(self, directions: Sequence[Direction]) -> Array:
        """The curvature is tr(W Eᵢ W Eⱼ) for each two directions, which is minus the Hessian of `log_det`."""
        if not self.has_cheap_curvature:
            return self._differenced(directions)
        layout = self.layout
        if len(layout.levels) == 1:
            blocks = self.reduce(self.gram[0].reshape(layout.size, -1)).reshape(self.gram[0].shape)
            products = np.array([per_level(change, blocks) for _, change in directions])
        else:
            W = layout.split(self.reduce(self.eliminator.matrix(self.gram)))
            products = np.zeros((len(directions), layout.size, layout.size))
            for product, (f, change) in zip(products, directions):
                layout.split(product)[f][:] = per_level(change, W[f])
        return products.reshape(len(directions), -1) @ products.swapaxes(-1, -2).reshape(len(directions), -1).T

    def _differenced(self, directions: Sequence[Direction]) -> Array:
        """Forward differences that keep Ψ positive semidefinite give the curvature to about six digits."""
        largest = max(np.abs(blocks).max() * psi.trace() for blocks, psi in zip(self.gram, self.covariances))
        step = np.sqrt(4e-15 * (1 + largest))

        @cache
        def along(f: int, a: int, b: int) -> Array:
            """This returns the curvature between every direction and vv′, where v is 1 at a and b."""
            v = np.zeros(self.layout.widths[f])
            v[[a, b]] = 1
            size = step * self.layout.levels[f] / max(abs(v @ self.traces[f] @ v), 1e-300)
            covariances = [psi + size * np.outer(v, v) if g == f else psi for g, psi in enumerate(self.covariances)]
            moved = self.eliminator(self.gram, covariances).traces
            return np.array([np.vdot(self.traces[g] - moved[g], E) for g, E in directions]) / size

        found = np.zeros((len(directions), len(directions)))
        for row, (f, change) in zip(found, directions):
            for a, b in zip(*np.nonzero(np.triu(change))):
                row += change[a, b] * (along(f, a, a) if a == b else along(f, a, b) - along(f, a, a) - along(f, b, b))
        return (found + found.T) / 2
