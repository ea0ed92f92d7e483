"""This module finds roots and eigenvalues of symmetric matrices that may be singular, indefinite or badly scaled."""

from __future__ import annotations

import numpy as np

from lmreport.blocks import Array


def scaled_eigh(matrix: Array, scales: Array) -> tuple[Array, Array]:
    """This returns values, rising, and axes such that axes′ matrix axes = diag(values).

    Rows and columns are first divided by `scales`, so that a tiny diagonal entry keeps its digits.
    """
    values, vectors = np.linalg.eigh(matrix / np.outer(scales, scales))
    return values, vectors / scales[:, None]


def inverse_root(matrix: Array) -> Array:
    """The root R is such that RR′ inverts the matrix along the directions in which it is positive."""
    scales = np.sqrt(np.abs(matrix.diagonal()))
    values, axes = scaled_eigh(matrix, np.where(scales > 0, scales, 1))
    positive = values > 1e-11
    return np.asarray(axes[:, positive] / np.sqrt(values[positive]))


def positive_root(matrix: Array) -> Array:
    """The root R is such that RR′ is the matrix with its negative eigenvalues set to zero."""
    values, axes = np.linalg.eigh(matrix)
    return np.asarray(axes * np.sqrt(np.where(values < 1e-14 * values.max(initial=0), 0, values)))


def is_indefinite(matrix: Array) -> bool:
    values = np.linalg.eigvalsh(matrix)
    return bool(values.min(initial=0) < -1e-12 * np.abs(values).max(initial=0))
