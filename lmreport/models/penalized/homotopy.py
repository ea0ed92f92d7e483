"""The lasso's exact least-squares path is followed for many samples at once (Osborne, Presnell and Turlach, 2000).

Between two knots, the coefficients and the gradient are linear in the penalty. At a knot, one column enters or leaves,
which changes the inverse of the active columns' Hessian by one outer product.
"""

from __future__ import annotations

import numpy as np

from lmreport.blocks import Array
from lmreport.models.penalized.losses import Loss
from lmreport.models.penalized.solver import PenalizedSolution

MOST_ACTIVE = 400  # columns, past which Newton's method at each penalty is the faster
_DEPENDENT = 1e-9  # the share of an entrant's sum of squares that the active columns must leave unexplained


class Homotopy:
    """Arrays have a row for each sample. A column that enters at knot t is held in slot t until it leaves."""

    def __init__(self, loss: Loss, l1: Array, start: PenalizedSolution, most_active: int) -> None:
        """`l1` is (samples, columns), and `start` is the fit of the columns where it is zero."""
        samples, slots = len(l1), 3 * most_active + 10
        self.loss, self.l1, self.start = loss, l1, start
        self.each, self.knots, self.failed = np.arange(samples), 0, ~start.converged
        # The inverse Hessian is the sum over the knots of sign × factor × factor'.
        self.factors, self.signs = np.zeros((samples, slots, slots)), np.zeros((samples, slots))
        self.column, self.occupied = np.zeros((samples, slots), int), np.zeros((samples, slots), bool)
        # An active column's negative gradient is λ × `signed_l1`, and its coefficient is `origin` − λ × `slope`.
        self.signed_l1, self.origin, self.slope = np.zeros((3, samples, slots))
        # Any column's negative gradient is `level` + λ × `rate`. It enters when that reaches ±λ × `bound`.
        self.level, self.rate, self.bound = -start.gradient, np.zeros_like(l1), l1.copy()
        for column in np.flatnonzero(l1[0] == 0):
            self.origin[:, self.knots] = start.beta[:, column]
            self._exchange(~self.failed, np.zeros(samples, bool), np.full(samples, column), 0 * self.each)

    def follow(self, penalties: Array, tolerance: Array) -> tuple[Array, Array, Array]:
        """This gives the coefficients, (steps, samples, columns), their losses, and which samples' paths are right.

        `penalties` is (samples, steps). A path fails where columns are dependent or the solution is not unique.
        """
        each, (samples, steps) = self.each, penalties.shape
        beta, losses = np.zeros((steps, *self.l1.shape)), np.zeros((steps, samples))
        penalty, value, done = np.full(samples, 1e100), self.start.loss.copy(), np.zeros(samples, int)
        while True:
            signed_l1, origin, slope = (part[:, : self.knots + 1] for part in (self.signed_l1, self.origin, self.slope))
            entries = np.copysign(self.bound, self.level)
            entries -= self.rate
            np.divide(self.level, entries, out=entries)
            exits = np.where(origin * signed_l1 < 0, origin / slope, 0)
            column, slot = entries.argmax(axis=1), exits.argmax(axis=1)
            entry, leaving = entries[each, column], exits[each, slot]
            knot, gain = np.minimum(np.maximum(entry, leaving), penalty), np.einsum("st,st->s", signed_l1, slope) / 2
            self.failed |= np.isnan(knot) & (done < steps)

            sample, step = np.nonzero((penalties >= knot[:, None] * (1 - 1e-12)) & (np.arange(steps) >= done[:, None]))
            if len(sample):
                at, (row, held) = penalties[sample, step], np.nonzero(self.occupied[sample, : self.knots])
                own = sample[row], held
                beta[step[row], own[0], self.column[own]] = origin[own] - at[row] * slope[own]
                losses[step, sample] = value[sample] - gain[sample] * (penalty[sample] ** 2 - at**2)
                done += np.bincount(sample, minlength=samples)
            going = (done < steps) & ~self.failed
            if not going.any() or self.knots + 1 >= self.signs.shape[1]:
                return beta, losses, (done == steps) & self._is_optimal(beta[-1], penalties[:, -1], tolerance)

            value -= gain * (penalty**2 - knot**2)
            penalty = np.where(going, knot, penalty)
            change = self._exchange(going & (entry >= leaving), going & (entry < leaving), column, slot)
            self.origin[:, : self.knots] += penalty[:, None] * change
            self.origin[:, : self.knots] *= self.occupied[:, : self.knots]
            rate_change = self.loss.times(self.column[:, : self.knots], change)
            self.rate += rate_change
            rate_change *= penalty[:, None]
            self.level -= rate_change

    def _exchange(self, enters: Array, leaves: Array, column: Array, slot: Array) -> Array:
        """This returns the change in `slope` when `column` enters or `slot` leaves in the marked samples."""
        each, new = self.each, self.knots
        self.knots += 1
        factors, held = self.factors[:, :new, : self.knots], self.occupied[:, : self.knots]
        self.column[:, new] = column
        products = self.loss.products_with_last(self.column[:, : self.knots])
        right = np.where(held & enters[:, None], products, 0)
        right[each, slot] -= leaves
        weights = (factors @ right[:, :, None])[:, :, 0] * self.signs[:, :new]
        factor = np.where(held, -(weights[:, None] @ factors)[:, 0], 0)
        pivot = np.where(leaves, factor[each, slot], products[:, new] + np.einsum("st,st->s", factor, right))
        self.failed |= (enters & ~(pivot > _DEPENDENT * products[:, new])) | (leaves & ~(pivot > 0))
        factor[:, new] = enters
        factor *= np.where((enters | leaves) & ~self.failed, pivot**-0.5, 0)[:, None]
        self.factors[:, new, : self.knots], self.signs[:, new] = factor, np.where(leaves, -1, 1)

        self.signed_l1[:, new] = np.copysign(self.l1[each, column], self.level[each, column]) * enters
        change = factor * (self.signs[:, new] * np.einsum("st,st->s", factor, self.signed_l1[:, : self.knots]))[:, None]
        self.slope[:, : self.knots] += change
        self.occupied[:, new], self.bound[enters, column[enters]] = enters, np.inf
        if leaves.any():
            left = each[leaves], slot[leaves]
            self.occupied[left], self.signed_l1[left], self.slope[left] = False, 0, 0
            self.bound[left[0], self.column[left]] = self.l1[left[0], self.column[left]]
        return np.asarray(change)

    def _is_optimal(self, beta: Array, penalty: Array, tolerance: Array) -> Array:
        """The conditions of optimality are checked at the last penalty, where a path's rounding errors are largest."""
        gradient, bound = self.loss(self.each, beta)[1], penalty[:, None] * self.l1
        active = (beta != 0) | (self.l1 == 0)
        violations = np.where(active, np.abs(gradient + np.sign(beta) * bound), 0).max(axis=1)
        tied = (~active & (np.abs(gradient) > bound * (1 - 1e-7))).any(axis=1)
        return np.asarray((violations <= tolerance) & ~tied & ~self.failed)
