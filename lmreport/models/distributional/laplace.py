"""This module has Laplace's approximation to a likelihood with normal effects of groups, over any log density.

With the effects b = Ga at their modes, the log-likelihood is Σℓ(η + Zb) − ½ a′Ga − ½ log|I + Z′wZ G|, where w = −ℓ″
has the observed weights (Skaug and Fournier, 2006). Its gradient is exact, and needs ℓ to the third order.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from lmreport.blocks import Array, Rows
from lmreport.families.taylor import monomials
from lmreport.linalg.elimination import Elimination
from lmreport.linalg.grouped import Cellwise
from lmreport.models.distributional.likelihood import MEAN, DensityBlock, RowLikelihood
from lmreport.models.distributional.newton import Point
from lmreport.models.mixed.root_coordinates import RootCoordinates
from lmreport.models.mixed.structure import RandomDesign

_MOST_ITERATIONS = 100
_TOLERANCE = 1e-11  # on the change of any mode
_STALLED = 1e-8  # a change below this that no longer shrinks is rounding error


@dataclass(frozen=True, eq=False)
class Modes:
    """The modes are the most likely effects at one point, with what is needed to predict them at another."""

    reduced: Array  # a, which is G⁻¹b
    effects: Array  # b
    elimination: Elimination
    weighted: Array  # Z′wZ b
    slopes: Array | None = None  # of the effects' score in the coordinates of the rows, (effects, coordinates)


def _effect_sums(
    rows: RowLikelihood, at: Array, effects: Array, convex: bool, block: DensityBlock
) -> tuple[float, Array, Cellwise]:
    """This returns a block's kernel, and its score and information in the effects. `convex` drops negative weights."""
    kernel = rows.kernel(block, at, monomials((MEAN, MEAN)), effects)
    weight = -block.weight * kernel.derivative(MEAN, MEAN)
    score = block.groups.transposed(block.weight * kernel.derivative(MEAN))
    return float(block.weight @ kernel.value), score, block.groups.gram(np.maximum(weight, 0) if convex else weight)


def _coordinate_sums(
    rows: RowLikelihood, at: Array, effects: Array, conditional: Cellwise, block: DensityBlock
) -> tuple:
    """This returns a block's `RowLikelihood.sums`, followed by three more arrays.

    They are the partial derivatives of the log-determinant in the coordinates and in the effects, and the derivatives
    of the effects' score in the coordinates.
    """
    third = monomials((MEAN, MEAN, MEAN), *((MEAN, MEAN, variable) for variable in rows.places))
    kernel, groups = rows.kernel(block, at, rows.second_order | third, effects), block.groups
    variance = groups.quadratic(conditional)
    by_coordinate, slopes = np.zeros(rows.size), np.zeros((len(effects), rows.size))
    for variable, place in rows.places.items():
        by_coordinate[place] = -block.sums(variable, kernel.derivative(MEAN, MEAN, variable) * variance)
        slopes[:, place] = groups.transposed(block.row_derivatives(variable, kernel.derivative(MEAN, variable)).T)
    by_effect = -groups.transposed(block.weight * kernel.derivative(MEAN, MEAN, MEAN) * variance)
    return *rows.sums(block, at, kernel), by_coordinate, by_effect, slopes


@dataclass(frozen=True, eq=False)
class Laplace:
    """The coordinates are those of the rows, then the lower triangle of each term's Cholesky factor over `unit`."""

    rows: RowLikelihood
    blocks: Rows[DensityBlock]
    grouped: RandomDesign
    unit: float  # a large change of the linear predictor

    def roots(self, at: Array) -> list[Array]:
        return [np.tril(matrix) * self.unit for matrix in self.grouped.structure.matrices(at[self.rows.size :])]

    def covariances(self, at: Array) -> list[Array]:
        """This returns the covariance matrix of each term's whitened effects."""
        return [root @ root.T for root in self.roots(at)]

    def _coordinates(self, at: Array) -> RootCoordinates:
        return RootCoordinates(self.grouped.structure, [(np.eye(len(root)), root) for root in self.roots(at)])

    def jacobian(self, at: Array) -> Array:
        """The Jacobian is that of ψ, the covariances' lower triangles, in the coordinates of their factors."""
        return self._coordinates(at).jacobian * self.unit

    def start(self, at: Array) -> Array:
        """The start is `at`, the rows' coordinates, followed by variances from the moments of the effects' scores."""
        structure = self.grouped.structure
        _, score, gram = self._sums(at, np.zeros(structure.layout.size), convex=True)
        scores, coordinates = structure.layout.split(score), np.zeros(len(structure.parameters))
        for i, (t, a, b) in enumerate(structure.parameters):
            if a == b:
                factor, column = structure.terms[t].factor, structure.terms[t].start + a
                own, weights = scores[factor][:, column], gram[factor][:, column, column]
                variance = max(own @ own - weights.sum(), weights.sum() / 4) / (weights @ weights)
                coordinates[i] = np.fmin(np.sqrt(variance) / self.unit, 1.0)
        return np.r_[at, coordinates]

    def _sums(self, at: Array, effects: Array, convex: bool = False) -> tuple[float, Array, Cellwise]:
        return self.blocks.reduce(partial(_effect_sums, self.rows, at, effects, convex))

    def _modes(self, at: Array, covariances: list[Array], reduced: Array, effects: Array) -> Modes | None:
        """Newton's method finds the modes from these effects. The result is None if it finds no maximum."""
        eliminator, previous = self.grouped.eliminator, np.inf
        value, score, gram = self._sums(at, effects)
        value -= reduced @ effects / 2
        for _ in range(_MOST_ITERATIONS):
            if not np.isfinite(value + score.sum()):
                break
            elimination = eliminator(gram, covariances)
            if not (concave := np.isfinite(elimination.log_det)):
                elimination = eliminator(self._sums(at, effects, convex=True)[2], covariances)
            step = elimination.reduce(score - reduced)
            change = elimination.scale(step)
            size = np.abs(change).max() / self.unit
            if size < _TOLERANCE or previous / 2 <= size < _STALLED:
                weighted = eliminator.matrix(gram) @ effects
                return Modes(reduced + step, effects, elimination, weighted) if concave else None
            decrement, rounding = (score - reduced) @ change, 1e-12 * abs(value) + 1e-9
            for share in min(1, 5 / size) * 0.5 ** np.arange(20):
                tried, moved = reduced + share * step, effects + share * change
                reached, score, gram = self._sums(at, moved)
                if (reached := reached - tried @ moved / 2) >= value + share * decrement / 20 - rounding:
                    break
            else:
                break
            reduced, effects, value, previous = tried, moved, reached, size
        return None

    def _predicted(self, at: Array, covariances: list[Array], near: Point) -> tuple[Array, Array]:
        """This returns a and b at the maximum of the quadratic that approximates the rows' likelihood at `near`."""
        modes, size = near.state, self.rows.size
        elimination = modes.elimination
        if (at[size:] != near.at[size:]).any():
            elimination = self.grouped.eliminator(elimination.gram, covariances)
        reduced = elimination.reduce(modes.reduced + modes.weighted + modes.slopes @ (at - near.at)[:size])
        return reduced, elimination.scale(reduced)

    def __call__(self, at: Array, near: Point | None = None) -> Point:
        """The point has the log-likelihood and its gradient, with an information that treats the weights as fixed."""
        structure, size = self.grouped.structure, self.rows.size
        covariances, zero = structure.covariances(self.covariances(at)), np.zeros(structure.layout.size)
        modes = self._modes(at, covariances, *self._predicted(at, covariances, near)) if near else None
        if (modes := modes or self._modes(at, covariances, zero, zero)) is None:
            return Point.undefined(at)
        elimination, reduced = modes.elimination, modes.reduced
        value, score, information, by_coordinate, by_effect, slopes = self.blocks.reduce(
            partial(_coordinate_sums, self.rows, at, modes.effects, elimination.conditional)
        )
        value -= (reduced @ modes.effects + elimination.log_det) / 2
        mode_slopes = elimination.solve(slopes) if size else slopes
        score -= (by_coordinate + by_effect @ mode_slopes) / 2
        adjusted = reduced - elimination.reduce(by_effect)
        pairs = zip(structure.layout.split(adjusted), structure.layout.split(reduced), elimination.traces)
        by_covariance = [((left.T @ right + right.T @ left) / 2 - traces) / 2 for left, right, traces in pairs]
        coordinates, by_psi = self._coordinates(at), structure.psi_gradient(by_covariance)
        whole = np.zeros((len(at), len(at)))
        whole[:size, :size] = information - slopes.T @ mode_slopes
        if near and not _far(at, near):
            whole[size:, size:] = near.information[size:, size:]
        else:
            curvature = elimination.curvature(structure.directions) / 2
            whole[size:, size:] = coordinates.hessian(-by_psi, curvature) * self.unit**2
        gradient = np.r_[score, by_psi @ (coordinates.jacobian * self.unit)]
        return Point(at, value, gradient, whole, exact=False, state=replace(modes, slopes=slopes))

    def mode_slopes(self, point: Point) -> Array:
        """The slopes are the derivatives of the modes in the coordinates, (effects, coordinates)."""
        modes, structure = point.state, self.grouped.structure
        elimination, reduced = modes.elimination, structure.layout.split(modes.reduced)
        direct = np.zeros((len(modes.effects), len(structure.directions)))
        for i, (factor, change) in enumerate(structure.directions):
            structure.layout.split(direct)[factor][:, :, i] = reduced[factor] @ change
        direct = direct @ self.jacobian(point.at)
        gram = self.grouped.eliminator.matrix(elimination.gram)
        mode_slopes = elimination.solve(np.hstack([modes.slopes, -(gram @ direct)]))
        mode_slopes[:, self.rows.size :] += direct
        return mode_slopes


def _far(at: Array, near: Point) -> bool:
    """A point is far if it is more than a small part of a standard error away, so that its information differs."""
    step = at - near.at
    return bool(np.abs(step).max() > 1e-3 or step**2 @ np.abs(near.information.diagonal()) > 1e-6)
