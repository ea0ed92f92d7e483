"""Newton's method on the active groups minimizes loss + Σ l1 ‖β of a group‖ + Σ l2 β²/2 for many samples at once.

The penalty is smooth while no group reaches zero. A group that would pass through zero stops there, and a group at
zero enters when its gradient is longer than its `l1`. Where a step with many entrants fails, fewer enter in the next.
One at a time, this is the feature-sign search of Lee and others (2007), which is exact for least squares.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import scipy

from lmreport.blocks import Array
from lmreport.models.penalized.columns import ColumnGroups
from lmreport.models.penalized.losses import Loss

_ITERATIONS = 500
_SHORTENINGS = 16
_STALLS = 5  # steps without progress, after which a sample has not converged
_DAMPING = 1e-11  # of the Hessian's diagonal, so that dependent columns give a long step and not an error
_BATCHED = 32  # active columns, up to which all samples are solved in one call
_SLOW = 0.2  # the Hessian is renewed after a step that leaves more than this share of the violation


@dataclass(frozen=True, eq=False)
class PenalizedSolution:
    beta: Array  # (samples, columns)
    loss: Array
    gradient: Array  # of the loss
    converged: Array


class PenalizedSolver:
    """The solver works at one penalty. Its arrays have a row for each of `samples`, and `live` numbers those rows."""

    def __init__(
        self, loss: Loss, groups: ColumnGroups, samples: Array, l1: Array, l2: Array, tolerance: Array
    ) -> None:
        """`l1` and `l2` are (samples, groups). `tolerance` is each sample's largest violation at a solution."""
        self.loss, self.groups, self.samples, self.tolerance = loss, groups, samples, tolerance
        self.l1, self.l2 = l1, groups.spread(l2)

    def _penalty(self, live: Array, beta: Array) -> Array:
        lengths = np.einsum("sg,sg->s", self.l1[live], self.groups.norms(beta))
        return np.asarray(lengths + np.einsum("sj,sj,sj->s", self.l2[live], beta, beta) / 2)

    def solve(self, start: Array, fallback: Array | None = None) -> PenalizedSolution:
        """A sample starts from `fallback` if its means at `start` are out of range."""
        self.beta, groups = start.copy(), self.groups
        self.value, self.gradient = self.loss(self.samples, self.beta)
        if fallback is not None and (outside := np.isinf(self.value)).any():
            self.beta[outside] = fallback[outside]
            self.value[outside], self.gradient[outside] = self.loss(self.samples[outside], self.beta[outside])
        converged, most = np.zeros(len(start), bool), np.full(len(start), np.inf)  # entrants in one step
        live, before = np.flatnonzero(np.isfinite(self.value)), np.full(len(start), np.inf)
        stalls = np.zeros(len(start), int)
        for _ in range(_ITERATIONS + start.shape[1]):
            beta, l1 = self.beta[live], self.l1[live]
            gradient = self.gradient[live] + self.l2[live] * beta
            lengths, score_norms = groups.norms(beta), groups.norms(gradient)
            inside = lengths > 0
            # The unit vector along which each group lies, or along which it would enter.
            unit = np.where(groups.spread(inside), beta, -gradient)
            unit /= groups.spread(np.maximum(np.where(inside, lengths, score_norms), 1e-300))
            residual = gradient + groups.spread(l1) * unit
            violations = np.where(inside, groups.norms(residual), score_norms - l1)
            worst = violations.max(axis=1)
            converged[live] = worst <= self.tolerance[live]
            if not (going := np.flatnonzero(worst > self.tolerance[live])).size:
                break
            if len(going) < len(live):
                live, lengths, inside, unit = live[going], lengths[going], inside[going], unit[going]
                residual, violations, worst = residual[going], violations[going], worst[going]

            entering = ~inside & (violations > self.tolerance[live, None])
            if (limited := most[live] < entering.sum(axis=1) + 1).any():
                entering[limited] &= _entrants(violations[limited], inside[limited], most[live[limited]])
            if not self.loss.quadratic:
                slow = np.where(inside, violations, 0).max(axis=1) > _SLOW * before[live]
                self.loss.refresh(self.samples[live[slow]])
                before[live] = worst
            step = self._newton_steps(live, inside | entering, lengths, unit, residual)
            share = self._advance(live, step, lengths, unit)
            unchanged = ((groups.norms(self.beta[live]) > 0) == inside).all(axis=1)
            stalls[live] += (share < 1e-6) & unchanged
            entered = entering.sum(axis=1)
            most[live] = np.where(share == 1, most[live] + entered, np.maximum(entered // 4, 1))
            live = live[stalls[live] < _STALLS]
        return PenalizedSolution(self.beta, self.value, self.gradient, converged)

    def _newton_steps(self, live: Array, active: Array, lengths: Array, unit: Array, residual: Array) -> Array:
        """This returns Newton's step for each sample's `active` groups, (samples, columns)."""
        groups, steps = self.groups, np.zeros_like(residual)
        active = groups.spread(active)
        counts, order = active.sum(axis=1), np.argsort(~active, axis=1, kind="stable")
        numbers, curvatures = groups.spread(np.arange(len(groups.sizes))), np.zeros_like(residual)
        if not groups.single:
            # A group's length curves only across its direction, and without bound as it nears zero.
            curvatures = groups.spread(np.where(groups.sizes > 1, self.l1[live] / np.maximum(lengths, 1e-150), 0))
        each = np.arange(len(live))
        for part in (each[counts <= _BATCHED], *each[counts > _BATCHED, None]):
            if not len(part):
                continue
            at = order[part, : counts[part].max()]  # padded with columns that are not active
            cells = part[:, None], at
            if len(part) == 1 and (root := self.loss.root(self.samples[live[part[0]]], at[0])) is not None:
                own = part[0], at[0]
                penalty = self.l2[live[part[0]], at[0]], curvatures[own], unit[own], numbers[at[0]]
                steps[own] = _solve_by_rows(root, *penalty, -residual[own])
                continue
            hessians, real = self.loss.hessians(self.samples[live[part]], at), active[cells]
            diagonal = np.einsum("sjj->sj", hessians)
            size = diagonal.mean(axis=1, keepdims=True) + 1e-300
            diagonal += _DAMPING * size + self.l2[live[part, None], at]
            if not groups.single:
                along, curvature = unit[cells], np.minimum(curvatures[cells], 1e8 * size)
                together = numbers[at][:, :, None] == numbers[at][:, None]
                hessians -= (curvature * along)[:, :, None] * along[:, None] * together
                diagonal += curvature * (1 + 1e-13)  # the excess outweighs the rounding of the line above
            if not real.all():
                hessians *= real[:, :, None] & real[:, None]
                diagonal += ~real
            steps[cells] = _solve_positive(hessians, np.where(real, -residual[cells], 0))
        return steps

    def _advance(self, live: Array, step: Array, lengths: Array, unit: Array) -> Array:
        """Each sample's step is shortened until it lowers the objective, and taken. The result is the share taken."""
        groups, beta, l1 = self.groups, self.beta[live], self.l1[live]
        radial, objective = groups.sums(step * unit), self.value[live] + self._penalty(live, beta)
        allowed = objective + 1e-13 * np.abs(objective) + 1e-3 * self.tolerance[live] * np.abs(beta).max(axis=1)
        pending, share = np.arange(len(live)), np.ones(len(live))
        for attempt in range(_SHORTENINGS):
            reach, own = share[pending, None], live[pending]
            stays = (lengths[pending] * (1 - 1e-12) + reach * radial[pending] > 0) | (l1[pending] == 0)
            trial = (beta[pending] + reach * step[pending]) * groups.spread(stays)
            value, gradient = self.loss(self.samples[own], trial)
            better = value + self._penalty(own, trial) <= allowed[pending]
            self.beta[own[better]], self.value[own[better]] = trial[better], value[better]
            self.gradient[own[better]] = gradient[better]
            if not (pending := pending[~better]).size:
                return share
            share[pending] /= 2 if attempt < 3 else 8
            if attempt == 0:
                self.loss.refresh(self.samples[live[pending]])
                leaving = (lengths > 0) & (radial < 0) & (l1 > 0)
                first_zero = np.where(leaving, lengths / -radial, np.inf)[pending].min(axis=1)
                share[pending] = np.where(first_zero < 1, first_zero, 0.5)
        share[pending] = 0
        self.loss(self.samples[live[pending]], beta[pending])  # which puts their working weights back
        return share


def _entrants(violations: Array, inside: Array, most: Array) -> Array:
    """This marks the `most` groups at zero with the largest violations. A single one waits for the rest to converge."""
    outside = np.where(inside, -np.inf, violations)
    ready = (most > 1) | (np.where(inside, violations, 0).max(axis=1) < 0.1 * outside.max(axis=1))
    marked, order = np.zeros_like(inside), np.argsort(-outside, axis=1)[:, : int(most.max())]
    np.put_along_axis(marked, order, np.arange(order.shape[1]) < (most * ready)[:, None], axis=1)
    return marked


def _solve_positive(matrices: Array, right: Array) -> Array:
    if len(matrices) == 1:
        _, solution, failed = scipy.linalg.lapack.dposv(matrices[0].T, right[0], lower=True)
        if not failed:
            return np.asarray(solution[None])
    return np.asarray(np.linalg.solve(matrices, right[..., None])[..., 0])


def _solve_by_rows(root: Array, ridge: Array, curvature: Array, unit: Array, numbers: Array, right: Array) -> Array:
    """Woodbury's identity solves (R R' + P) x = right, where P is the penalty's Hessian and `root` is R."""
    groups = ColumnGroups.of(np.unique(numbers, return_counts=True)[1])
    size = np.vdot(root, root) / len(root)
    diagonal, curvature = ridge + 1e-8 * size, np.minimum(curvature, 1e8 * size)

    def over_penalty(values: Array) -> Array:
        if not groups.single:
            values = values + groups.spread(groups.sums(values * unit)) * (unit * curvature / diagonal)
        return np.asarray(values / (diagonal + curvature))

    scaled = over_penalty(root.T)
    inner = np.eye(len(scaled)) + scaled @ root
    return np.asarray(over_penalty(right) - _solve_positive(inner[None], (scaled @ right)[None])[0] @ scaled)
