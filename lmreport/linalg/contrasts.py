"""This module has the linear functions of a model's coefficients, and the algebra of testing several at once."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from lmreport.blocks import Array
from lmreport.linalg.triangle import Triangle


@dataclass(frozen=True, eq=False)
class Contrasts:
    """Each contrast is `rows @ beta + constant`, in the coefficients of the centred columns.

    A quantity that is not linear in them is given by its tangent at the estimates, which is the delta method.
    As a hypothesis or a constraint, the contrasts are all zero.
    """

    rows: Array  # (contrasts, coefficients)
    constant: Array | float = 0.0

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, chosen: Any) -> Contrasts:
        return Contrasts(self.rows[chosen], np.broadcast_to(self.constant, len(self))[chosen])

    def __sub__(self, other: Contrasts) -> Contrasts:
        return Contrasts(self.rows - other.rows, self.constant - other.constant)

    def at(self, beta: Array) -> Array:
        return np.asarray(self.rows @ beta + self.constant)


def quadratic_form(values: Array, root: Array) -> float:
    """The form is values' (root root')⁻¹ values, or NaN if that matrix is singular, as with too few clusters."""
    if len(values) > root.shape[1] or not (np.isfinite(values).all() and np.isfinite(root).all()):
        return np.nan
    if len(values) == 1:
        return float(values[0] ** 2 / (root[0] @ root[0] or np.nan))
    R = Triangle.of(root.T).R
    if (np.abs(R.diagonal()) <= 1e-11 * np.linalg.norm(root, axis=1)).any():
        return np.nan
    return float(np.square(np.linalg.solve(R.T, values)).sum())


def independent_rows(rows: Array) -> Array:
    """This returns the position of each row that does not follow from the rows before it."""
    return Triangle.of(np.column_stack([rows.T, np.zeros(rows.shape[1])])).solve().kept
