"""These coordinates for covariance matrices need no bounds.

A term's matrix is Ψ = O(L + Δ)(L + Δ)′O′, where O is orthogonal, and L and the coordinates Δ are lower triangular.
Every Δ gives a valid matrix, and a variance of zero or a correlation of one is an ordinary optimum in Δ.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

import numpy as np

from lmreport.blocks import Array
from lmreport.models.mixed.structure import RandomStructure

_ZERO = 1e-9  # a relative variance of whitened columns
_lower = cache(np.tril_indices)


def _spectrum(matrix: Array) -> tuple[Array, Array]:
    """The spectrum is the eigenvalues, in falling order and with negligible ones set to zero, and their vectors."""
    values, vectors = np.linalg.eigh(matrix)
    return np.where(values > max(_ZERO, 1e-14 * values[-1]), values, 0)[::-1], vectors[:, ::-1]


def rank_of(matrix: Array) -> int:
    return int(np.count_nonzero(_spectrum(matrix)[0]))


class RootCoordinates:
    """The coordinates Δ are in the order of ψ. `factors` has each term's O and L."""

    def __init__(self, structure: RandomStructure, factors: Sequence[tuple[Array, Array]]) -> None:
        self.structure, self.factors = structure, factors
        self.jacobian = np.zeros((len(structure.parameters),) * 2)  # of ψ in Δ
        for at, (axes, triangle) in zip(structure.term_slices, factors):
            (a, b), root = _lower(len(axes)), axes @ triangle
            self.jacobian[at, at] = axes[a][:, a] * root[b][:, b] + axes[b][:, a] * root[a][:, b]

    @staticmethod
    def around(structure: RandomStructure, covariances: Sequence[Array]) -> RootCoordinates:
        """This returns the coordinates in which O has each matrix's eigenvectors, and L is diagonal."""
        spectra = map(_spectrum, covariances)
        return RootCoordinates(structure, [(vectors, np.diag(np.sqrt(values))) for values, vectors in spectra])

    def hessian(self, gradient: Array, hessian: Array) -> Array:
        """The Hessian in Δ follows from the gradient and the Hessian in ψ."""
        found, structure = self.jacobian.T @ hessian @ self.jacobian, self.structure
        for at, (axes, _), matrix in zip(structure.term_slices, self.factors, structure.matrices(gradient)):
            a, b = _lower(len(matrix))
            rotated = axes.T @ (matrix + np.diag(matrix.diagonal())) @ axes
            found[at, at] += rotated[a[:, None], a] * (b[:, None] == b)
        return (found + found.T) / 2

    def moved(self, step: Array) -> list[Array]:
        """This returns each term's covariance matrix at Δ = `step`."""
        found = []
        for (axes, triangle), change in zip(self.factors, self.structure.matrices(step)):
            root = axes @ (triangle + np.tril(change))
            values, vectors = _spectrum(root @ root.T)
            found.append((vectors * values) @ vectors.T)
        return found

    @property
    def scales(self) -> Array:
        """Each of Δ has about this natural size."""
        return np.concatenate([np.sqrt(L.diagonal() ** 2 + 0.05)[_lower(len(L))[0]] for _, L in self.factors])
