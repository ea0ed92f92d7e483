"""One factorization of X gives the triangles of [X y] for many responses y."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from lmreport.blocks import Array, Rows
from lmreport.linalg.triangle import Triangle, as_sparse, invert_triangular, triangle_of_products

_LEAST_RESIDUAL = 1e-4  # a smaller share of the sum of squares would lose digits as a difference of cross-products

# One block's weighted X, (rows, columns), and its weighted responses, (rows, responses).
Columns = Callable[[Any], tuple[Array, Array]]


@dataclass(frozen=True, eq=False)
class SharedQR:
    """This holds R, Q′Y and each response's residual sum of squares, where X = QR."""

    R: Array
    effects: Array
    rss: Array

    @staticmethod
    def of(X: Array, Y: Array) -> SharedQR:
        Q, R = np.linalg.qr(X)
        effects = Q.T @ Y
        return SharedQR(R, effects, np.square(Y - Q @ effects).sum(axis=0))

    def __add__(self, other: SharedQR) -> SharedQR:
        both = SharedQR.of(np.vstack([self.R, other.R]), np.vstack([self.effects, other.effects]))
        return SharedQR(both.R, both.effects, both.rss + self.rss + other.rss)

    def triangles(self) -> Iterator[Triangle]:
        rows, width = self.R.shape
        for effects, rss in zip(self.effects.T, self.rss):
            R = np.zeros((width + 1, width + 1))
            R[:rows, :-1], R[:rows, -1], R[-1, -1] = self.R, effects, np.sqrt(rss)
            yield Triangle(R)


def factorize_many(rows: Rows[Any], columns: Columns) -> Iterator[Triangle]:
    """Each response gets its own triangle. As in `factorize`, cross-products serve if they prove well conditioned."""
    found: tuple[Array, Array, Array] = rows.reduce(partial(_cross_products, columns))
    products, borders, squares = found
    if len(products) and (triangle := triangle_of_products(products)) is not None:
        effects = invert_triangular(triangle.R + np.diag(products.diagonal() == 0)).T @ borders
        rss = squares - np.square(effects).sum(axis=0)
        if (rss > _LEAST_RESIDUAL * squares).all():
            return SharedQR(triangle.R, effects, rss).triangles()
    return rows.reduce(partial(_householder, columns)).triangles()


def _cross_products(columns: Columns, block: Any) -> tuple[Array, Array, Array]:
    X, Y = columns(block)
    products = X.T @ X if (sparse := as_sparse(X)) is None else (sparse.T @ sparse).toarray()
    return products, (X if sparse is None else sparse).T @ Y, np.einsum("ij,ij->j", Y, Y)


def _householder(columns: Columns, block: Any) -> SharedQR:
    return SharedQR.of(*columns(block))
