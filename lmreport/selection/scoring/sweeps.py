"""The sweep operator (Goodnight, 1979) scores every single move at once, on a batch of cross-products.

Sweeping a column in or out is cheap, but squares the condition number. So every result comes with whether it can be
trusted, and the rest are left to Householder's method.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from lmreport.blocks import Array
from lmreport.selection.scoring.batch import Batch, diagonals, dots, inverses, times
from lmreport.selection.scoring.candidate_columns import Scope

_MOST_INFLATION = 1e6
_LEAST = 1e-8  # times the inflation: the smallest sum of squares that still has eight digits


def sweep(A: Array, column: Array) -> Array:
    """This sweeps each matrix in place on its own column, into the model or out of it, and returns the pivots.

    With columns S swept in, A[S, S] is −(X'X)⁻¹, A[S, rest] has coefficients, and the rest residual cross-products.
    """
    each = np.arange(len(A))
    row = A[each, column]
    pivot = row[each, column]
    scaled = row / pivot[:, None]
    A -= np.einsum("ij,ik->ijk", row, scaled)
    scaled *= np.sign(pivot)[:, None]
    scaled[each, column] = -1 / pivot
    A[each, column] = A[each, :, column] = scaled
    return np.asarray(pivot)


@dataclass(eq=False)
class RssChanges(Batch):
    """This holds what moving a term does to a least-squares problem."""

    decrease: Array  # in the residual sum of squares; negative for a drop
    trusted: Array
    change: Array  # of the coefficients, if asked for


@dataclass(eq=False)
class Tableaus(Batch):
    A: Array  # of [X y], scaled to a diagonal of about 1
    swept: Array
    inflation: Array  # the largest variance inflation so far, by which rounding errors have grown

    @staticmethod
    def of(products: Array) -> Tableaus:
        return Tableaus(products, np.zeros((len(products), products.shape[1] - 1), bool), np.ones(len(products)))

    @property
    def least(self) -> Array:
        """This is the smallest sum of squares that can be trusted."""
        return np.where(self.inflation < _MOST_INFLATION, _LEAST * self.inflation, np.inf)

    def move_to(self, columns: Array) -> None:
        if 3 * np.count_nonzero(columns) > columns.size and not self.swept.any():
            self._invert(columns)
        while len(rows := np.flatnonzero((differ := self.swept != columns).any(axis=1) & (self.least < np.inf))):
            A, column = self.A if len(rows) == len(self) else self.A[rows], differ[rows].argmax(axis=1)
            pivot = sweep(A, column)
            self.swept[rows, column] ^= True
            sound = np.where(self.swept[rows, column], pivot, -pivot) > 0
            inflation = np.where(sound, -diagonals(A).min(axis=1), np.inf)
            self.inflation[rows] = np.maximum(self.inflation[rows], inflation)
            if A is not self.A:
                self.A[rows] = A

    def _invert(self, columns: Array) -> None:
        """One inversion sweeps all the `columns` in at once."""
        inside = np.column_stack([columns, np.zeros(len(self), bool)])
        both = inside[:, None] & inside[:, :, None]
        inverse = inverses(np.where(both, self.A, np.eye(inside.shape[1]))) * both
        coefficients = inverse @ self.A * ~inside[:, None]
        residual = (self.A - self.A @ coefficients) * ~(inside[:, None] | inside[:, :, None])
        self.A, self.swept = residual + coefficients + coefficients.mT - inverse, columns.copy()
        self.inflation = np.maximum(self.inflation, np.abs(diagonals(inverse)).max(axis=1))

    def rss_changes(self, scope: Scope, rows: Array, terms: Array, changes: bool = False) -> RssChanges:
        """This returns what moving its term in or out does to each tableau named in `rows`."""
        found = RssChanges(np.zeros(len(rows)), np.zeros(len(rows), bool), np.zeros((len(rows), scope.width * changes)))
        for at, columns in scope.by_size(terms):
            found[at] = self._rss_changes(rows[at], columns, changes)
        return found

    def _rss_changes(self, rows: Array, columns: Array, changes: bool) -> RssChanges:
        adding = ~self.swept[rows, columns[:, 0]]
        sign, border = np.where(adding, 1.0, -1.0)[:, None], self.A[rows[:, None], columns, -1]
        block = sign[..., None] * self.A[rows[:, None, None], columns[:, :, None], columns[:, None]]
        step, pivot = _solve(block, sign * border)
        change = np.zeros((len(rows), 0))
        if changes:
            change = -times(self.A[rows[:, None], columns, :-1].mT, step) * self.swept[rows]
            change[np.arange(len(rows))[:, None], columns] += step * adding[:, None]
        return RssChanges(dots(step, border), pivot > self.least[rows], change)


def _solve(block: Array, border: Array) -> tuple[Array, Array]:
    """This returns block⁻¹ border, and the smallest pivot, which is not positive if the block is singular."""
    if block.shape[1] == 1:
        return border / block[:, 0], block[:, 0, 0]
    inverse = inverses(block)
    return times(inverse, border), (1 / diagonals(inverse)).min(axis=1)
