"""The triangle R of [X y] holds all that least squares needs, and merges across blocks."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import scipy

from lmreport.blocks import Array, Rows

RANK_TOLERANCE = 1e-10  # of a centred column's length
_ROUNDING = 4 * np.finfo(float).eps  # of its length before centring
_MOST_INFLATION = 1e4  # cross-products lose about this many rounding errors
_SMALL = 200_000  # multiplications below which Householder's method costs nothing

# One block's X, y, weights (None for all 1), and any sums to carry along.
Piece = tuple[Array, Array, Array | None, Any]


@dataclass(frozen=True, eq=False)
class Solution:
    kept: Array  # the columns that are not aliased
    beta: Array  # zero for the others
    root: Array  # columns × rank, with root @ root.T the inverse of X'X
    null: Array  # columns × aliased, with X @ null = 0
    effects: Array  # of the kept columns: their squares are the sequential sums of squares
    rss: float


@dataclass(frozen=True, eq=False)
class Triangle:
    R: Array  # square, with y in the last column

    @staticmethod
    def of(rows: Array) -> Triangle:
        R = np.linalg.qr(rows, "r") if len(rows) else rows
        return Triangle(np.vstack([R, np.zeros((rows.shape[1] - len(R), rows.shape[1]))]))

    def __add__(self, other: Triangle) -> Triangle:
        return Triangle.of(np.vstack([self.R, other.R]))

    @property
    def lengths(self) -> Array:
        return np.sqrt(np.einsum("ij,ij->j", self.R, self.R))

    def restrict(self, basis: Array) -> Triangle:
        """The restricted triangle is that of [X @ basis, y]."""
        return Triangle.of(np.column_stack([self.R[:, :-1] @ basis, self.R[:, -1]]))

    def select(self, columns: Array) -> Triangle:
        return self if len(columns) == len(self.R) - 1 else Triangle.of(self.R[:, [*columns, -1]])

    def rank_floor(self, lengths: Array | float, shift: Array | float) -> Array:
        """The floor is the least length that a column must add to the earlier ones if it is not to be aliased."""
        return np.asarray(np.maximum(RANK_TOLERANCE * lengths, _ROUNDING * np.abs(shift * self.R[0, 0])))

    def solve(self, shift: Array | float = 0.0, least: Array | float = 0.0) -> Solution:
        """This returns the least-squares solution. Of dependent columns the later ones are dropped, as in R.

        A column that adds a length of `least` or less is dropped too. `shift` is what centring took from each column.
        """
        lengths = self.lengths[:-1]
        R, kept = _reveal_rank(self.R, np.maximum(self.rank_floor(lengths, shift), least))
        rank, p = len(kept), len(lengths)
        root = np.zeros((p, rank))
        root[kept] = invert_triangular(R[:rank, kept])
        aliased = np.setdiff1d(np.arange(p), kept, assume_unique=True) if rank < p else kept[:0]
        null = -root @ R[:rank, aliased]
        null[aliased, np.arange(len(aliased))] = 1
        effects = R[:rank, -1]
        return Solution(kept, root @ effects, root, null, effects, float(R[rank:, -1] @ R[rank:, -1]))


def _reveal_rank(R: Array, floor: Array) -> tuple[Array, Array]:
    """This returns R without the aliased columns' rows, reflected back into a triangle, and the kept columns."""
    adds = np.abs(R.diagonal()[:-1]) > floor
    if adds.all():
        return R, np.arange(len(floor))
    R, kept = R.copy(), list(range(adds.argmin()))
    for j in range(len(kept), len(floor)):
        rest = R[len(kept) : j + 1, j:]
        if (length := np.linalg.norm(rest[:, 0])) > floor[j]:
            reflector = rest[:, 0].copy()
            reflector[0] += np.copysign(length, reflector[0])
            rest -= np.outer(reflector, 2 / (reflector @ reflector) * (reflector @ rest))
            rest[1:, 0] = 0
            kept.append(j)
        else:
            rest[:, 0] = 0
    return R, np.array(kept, int)


def null_space(rows: Array) -> Array:
    """The null space is returned as orthonormal columns that span it. The rows must be of about unit length."""
    _, singular, vectors = np.linalg.svd(rows, full_matrices=len(rows) < rows.shape[1])
    return vectors[np.count_nonzero(singular > 1e-8) :].T


def invert_triangular(R: Array) -> Array:
    """The triangle is inverted by halves, which leaves the work to matrix products."""
    if len(R) <= 64:
        return np.linalg.inv(R)
    half = len(R) // 2
    first, second = invert_triangular(R[:half, :half]), invert_triangular(R[half:, half:])
    return np.block([[first, -first @ R[:half, half:] @ second], [np.zeros((len(second), half)), second]])


def factorize(rows: Rows[Any], piece: Callable[[Any], Piece], basis: Array | None = None) -> tuple[Triangle, Any]:
    """This returns the triangle of √w [X @ basis, y] over all blocks, and the sum of what `piece` carries along.

    Cross-products are several times faster than Householder's method, and are used if they prove well conditioned.
    """
    if len(rows.parts) == 1:
        only = next(rows.each(piece))
        rows, piece = Rows.of([only]), _itself
    if len(rows.parts) > 1 or only[0].size * only[0].shape[1] > _SMALL:
        products, carried = rows.reduce(partial(_cross_products, piece))
        if (triangle := triangle_of_products(products, basis)) is not None:
            return triangle, carried
    triangle, carried = rows.reduce(partial(_householder, piece))
    return triangle if basis is None or not np.isfinite(triangle.R).all() else triangle.restrict(basis), carried


def _itself(piece: Piece) -> Piece:
    return piece


def _weighted(X: Array, y: Array, weight: Array | None) -> Array:
    columns = np.empty((X.shape[1] + 1, len(y)))
    root = 1.0 if weight is None else np.sqrt(weight)
    np.multiply(X.T, root, out=columns[:-1])
    np.multiply(y, root, out=columns[-1])
    return columns.T


def _householder(piece: Callable[[Any], Piece], block: Any) -> tuple[Triangle, Any]:
    X, y, weight, carried = piece(block)
    return Triangle.of(_weighted(X, y, weight)), carried


def as_sparse(X: Array) -> Any:
    """This returns X in sparse form if it is wide and nearly all zeros, as dummies of many levels are; else None."""
    if X.shape[1] < 300 or np.count_nonzero(first := X[:50]) >= first.size / 50:
        return None
    columns, rows = np.divmod(np.flatnonzero(X.T != 0), len(X))
    return scipy.sparse.csr_array((X[rows, columns], (rows, columns)), X.shape)


def _cross_products(piece: Callable[[Any], Piece], block: Any) -> tuple[Array, Any]:
    X, y, weight, carried = piece(block)
    if (sparse := as_sparse(X)) is not None:
        both = scipy.sparse.hstack([sparse, y[:, None]], "csr")
        return (both.T @ (both if weight is None else both * weight[:, None])).toarray(), carried
    if weight is None:
        border = y @ X
        return np.block([[X.T @ X, border[:, None]], [border, y @ y]]), carried
    both = _weighted(X, y, weight)
    return both.T @ both, carried


def triangle_of_products(products: Array, basis: Array | None = None, lengths: Array | None = None) -> Triangle | None:
    """The triangle is the Cholesky factor of the cross-products, or None if it would lose too many digits.

    If the products were found by a subtraction, `lengths` must be those of the columns before it.
    """
    if basis is not None:
        wider = np.block([[basis, np.zeros((len(basis), 1))], [np.zeros(basis.shape[1]), 1]])
        products = wider.T @ products @ wider
    lengths = np.sqrt(products.diagonal()) if lengths is None else lengths
    empty = lengths == 0  # the column of an empty cell is aliased, but harms no other
    scale = np.where(empty, 1, lengths)
    try:
        R = np.linalg.cholesky(products / np.outer(scale, scale) + np.diag(empty), upper=True)
    except np.linalg.LinAlgError:
        return None
    inflation = np.square(invert_triangular(R)).sum(axis=1) if np.isfinite(R).all() else np.inf
    return Triangle(R * lengths) if np.max(inflation) < _MOST_INFLATION else None
