"""Householder's QR, which is accurate at any conditioning, solves least squares for many candidates at once."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from lmreport.blocks import Array
from lmreport.selection.scoring.batch import Batch, diagonals, dots, times
from lmreport.selection.scoring.candidate_columns import ABSENT, Candidates
from lmreport.selection.scoring.samples import Samples

_RIDGE = 1e-14  # between rounding error and the rank tolerance


@dataclass(eq=False)
class Decompositions(Batch):
    R: Array  # of the candidate's columns at unit length, with a 1 on the diagonal in place of an aliased one
    columns: Array  # those columns as combinations of the scope's; zero if aliased
    effects: Array
    rss: Array
    origin: Array  # the intercept that the effects are measured from

    @property
    def rank(self) -> Array:
        return np.asarray(self.columns.any(axis=2).sum(axis=1))

    def basis(self) -> Array:
        """The basis has orthonormal combinations of the scope's columns, (models, k, width), with zero rows to pad."""
        return np.asarray(np.linalg.inv(self.R).mT @ self.columns)

    def beta(self) -> Array:
        beta = times(self.columns.mT, np.linalg.solve(self.R, self.effects[..., None])[..., 0])
        beta[:, :1] += self.origin[:, None]
        return beta


def decompose(samples: Samples, candidates: Candidates) -> Decompositions:
    """Each candidate gets its QR decomposition. Later columns are aliased first, by the engine's tolerances."""
    problem = samples.scope.problem
    roots = samples.roots if len(samples.n) == 1 else samples.roots[candidates.sample]
    columns, uncentred = _combinations(candidates.owner, problem.design.shift if problem.design.intercept else None)
    lengths = np.sqrt(np.square(columns) @ np.square(problem.triangle.lengths[:-1]))
    columns /= np.where(lengths > 0, lengths, np.inf)[..., None]
    origin = problem.origin[:1].sum()
    X, y = columns @ roots[:, :-1], roots[:, -1] + (origin * uncentred)[:, None] * roots[:, 0]
    R, kept = regress(
        X, y, np.where(lengths > 0, problem.triangle.rank_floor(1, columns @ problem.design.shift), np.inf)
    )
    return Decompositions(
        R[:, :-1, :-1], columns * kept[..., None], R[:, :-1, -1], R[:, -1, -1] ** 2, origin * ~uncentred
    )


def regress(X: Array, y: Array, floor: Array) -> tuple[Array, Array]:
    """This returns the triangles of [X y], and which columns exceed their `floor`. X is (models, columns, rows)."""
    present = np.isfinite(floor)
    R: Any = np.linalg.qr(padded(X, y, np.where(present, _RIDGE, 1)), "r")
    kept = np.abs(diagonals(R)[:, :-1]) > floor
    if (again := (kept != present).any(axis=1)).any():
        R[again] = np.linalg.qr(padded(X[again] * kept[again, :, None], y[again], 1.0 * ~kept[again]), "r")
    return R, kept


def _combinations(owner: Array, shift: Array | None) -> tuple[Array, Array]:
    """This returns each candidate's columns, (models, k, width), and whether it lacks the centring intercept."""
    own = owner == np.arange(owner.shape[1])
    place = np.cumsum(own, axis=1) - 1
    columns = np.zeros((len(owner), own.sum(axis=1).max(initial=0), owner.shape[1]))
    model, column = np.nonzero(owner != ABSENT)
    columns[model, place[model, owner[model, column]], column] = 1
    if shift is None:
        return columns, np.zeros(len(owner), bool)
    columns[:, :, 0] += ~own[:, :1] * dots(columns, shift)
    return columns, ~own[:, 0]


def padded(X: Array, y: Array, ridge: Array) -> Array:
    """[X y] is stacked over a ridge, which keeps an aliased column from taking a later column's direction."""
    count, k, m = X.shape
    both = np.zeros((count, k + 1, m + k))
    both[:, :k, :m], both[:, k, :m] = X, y
    diagonals(both[:, :k, m:])[:] = ridge
    return both.mT
