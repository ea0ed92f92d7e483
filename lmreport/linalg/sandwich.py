"""Every sandwich covariance follows these rules (Zeileis, 2006; Zeileis, Köll and Graham, 2020).

Every function broadcasts, so the same rules serve one fit and a batch of candidates.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from lmreport.blocks import Array
from lmreport.linalg.eigen import is_indefinite, positive_root

LEVERAGE_ONE = 1 - 1e-10  # a row with more leverage is fitted exactly
_POWERS = {"hc2": 0.5, "hc3": 1}  # of 1 − leverage


def adjusted_residuals(std_errors: str, residuals: Array, leverage: Array) -> Array:
    """HC2 and HC3 enlarge the residuals of rows with high leverage. A row that is fitted exactly gets zero."""
    return np.where(leverage > LEVERAGE_ONE, 0, residuals / (1 - leverage) ** _POWERS.get(std_errors, 0))


def small_sample_factor(std_errors: str, n: Any, df_residual: Any, clusters: Any, linear: bool) -> Any:
    """The small-sample factor multiplies the meat, as in `vcovHC` and `vcovCL`."""
    if std_errors == "cluster":
        return clusters / (clusters - 1) * ((n - 1) / df_residual if linear else 1)
    return n / np.maximum(df_residual, 1) if std_errors == "hc1" else 1


def negligible(errors: Array, model_errors: Array) -> Array:
    """A robust error is negligible if it is so far below the model's own that it is only rounding error."""
    return errors < 1e-7 * model_errors


def confined_directions(first: Array, second: Array) -> Array:
    """This returns, as columns, the directions of the coefficients that change the fit in one cluster only.

    That cluster's scores sum to zero along such a direction, so the sandwich sees none of its variance. With A an
    orthonormal basis of the weighted columns, and D a mark on each row that is zero or else its cluster's own, the
    arguments are A'DA and A'D²A. A direction is confined where the marks of the rows that it moves do not vary.
    """
    marks, directions = np.linalg.eigh(first)
    variances = np.einsum("ij,ij->j", directions, second @ directions) - marks**2
    return np.asarray(directions[:, (marks > 0.5) & (variances < 1e-11)])


def meat_root(meat: Array, shown: Array | None = None) -> tuple[Array, bool]:
    """This returns a root of the meat, and whether negative eigenvalues were set to zero to get it.

    Two-way clusters can give such eigenvalues. As in fixest, they are those of the covariance of the coefficients,
    which are the rows `shown`. Any other direction keeps its covariance with these, and what variance that leaves it.
    """
    if shown is None or not len(shown) or not is_indefinite(meat):
        return positive_root(meat), False
    lengths = np.linalg.norm(shown, axis=1)[:, None]
    Q, R = np.linalg.qr((shown / lengths).T, "complete")
    own, others = np.split(Q, [len(shown)], axis=1)
    if clipped := is_indefinite(own.T @ meat @ own):
        root = np.linalg.solve(R[: len(shown)].T, positive_root(shown @ meat @ shown.T) / lengths)
    else:
        root = positive_root(own.T @ meat @ own)
    shared = others.T @ meat @ own @ np.linalg.pinv(root).T
    rest = positive_root(others.T @ meat @ others - shared @ shared.T)
    return np.hstack([own @ root + others @ shared, others @ rest]), clipped
