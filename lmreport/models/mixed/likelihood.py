"""Cross-products alone give the profiled deviance of a linear mixed model, and its derivatives.

The rows' covariance is σ²V, with V = w⁻¹ + ZGZ′, and G is linear in ψ with derivatives Eᵢ. With W = Z′V⁻¹Z,
U = Z′V⁻¹X, a = Z′V⁻¹(y − Xβ), and X rotated so that X′V⁻¹X = I, the derivatives need only

    Pᵢ = U′EᵢU    cᵢ = U′Eᵢa    sᵢ = a′Eᵢa    Qᵢⱼ = U′EᵢWEⱼU    Mᵢⱼ = a′EᵢWEⱼa − cᵢ′cⱼ
    tᵢ = tr(WEᵢ) − tr Pᵢ        Tᵢⱼ = tr(WEᵢWEⱼ) − 2 tr Qᵢⱼ + tr(PᵢPⱼ)

Maximum likelihood drops the terms in P and Q from t and T. The penalized sum of squares is ρ, on ν degrees of freedom.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np

from lmreport.blocks import Array, Table
from lmreport.design import Design
from lmreport.linalg.elimination import per_level
from lmreport.linalg.grouped import Cellwise
from lmreport.linalg.triangle import invert_triangular
from lmreport.models.glm.problem import GlmProblem
from lmreport.models.mixed.structure import RandomDesign, RandomStructure


@dataclass(frozen=True, eq=False)
class CrossProducts:
    """These sums are all that the fit needs of the rows. The columns of [X y] are made orthonormal by least squares."""

    grouped: RandomDesign
    gram: Cellwise  # Z′wZ
    border: Array  # Z′w[X y], (effects, rank + 1)
    n: int
    log_weights: float  # their sum
    mean_weight: float  # to which the weights above are relative

    @staticmethod
    def of(least_squares: GlmProblem, grouped: RandomDesign) -> CrossProducts:
        solution, design = least_squares.solution, least_squares.design
        sums = partial(_block_sums, design, grouped.structure, least_squares.origin + solution.beta)
        gram, border, log_weights = least_squares.tables.reduce(sums)
        border = np.column_stack([border[:, :-1] @ solution.root, border[:, -1] / np.sqrt(solution.rss)])
        if gram is None:
            return CrossProducts(grouped, grouped.gram, border, least_squares.n, log_weights, mean_weight=1.0)
        mean = least_squares.total_weight / least_squares.n
        gram = tuple(blocks / mean for blocks in gram)
        return CrossProducts(grouped, gram, border / np.sqrt(mean), least_squares.n, log_weights, mean)

    @property
    def rank(self) -> int:
        return self.border.shape[1] - 1

    @cached_property
    def matrix(self) -> Any:
        return self.grouped.eliminator.matrix(self.gram)

    def forms(self, left: Array, right: Array) -> Array:
        """The forms are left′Eᵢ right for each of ψ, (parameters, left's columns, right's columns)."""
        structure, found = self.grouped.structure, []
        for first, second, changes in zip(*map(structure.layout.split, (left, right)), structure.changes):
            products = first.reshape(len(first), -1).T @ second.reshape(len(second), -1)
            products = products.reshape(*first.shape[1:], *second.shape[1:]).swapaxes(1, 2)
            found.append(changes.reshape(len(changes), -1) @ products.reshape(changes[0].size, -1))
        return np.concatenate(found).reshape(len(structure.parameters), left.shape[1], right.shape[1])


def _block_sums(design: Design, structure: RandomStructure, beta: Array, table: Table) -> tuple[Any, Array, float]:
    block, incidence = design(table), structure(table)
    columns = np.vstack([block.X.T, block.y - block.offset - block.X @ beta])
    if not design.response.weighted:
        return None, incidence.transposed(columns.T), 0.0
    border = incidence.transposed((columns * block.weight).T)
    return incidence.gram(block.weight), border, float(np.log(block.weight).sum())


class ProfiledFit:
    """This is the fit at given relative covariances. `deviance` lacks a constant, and is NaN if rounding swamps it."""

    def __init__(self, sums: CrossProducts, reml: bool, covariances: Sequence[Array]) -> None:
        self.sums, self.reml, self.covariances = sums, reml, covariances
        self.structure, self.nu = sums.grouped.structure, sums.n - sums.rank if reml else sums.n
        self.elimination = sums.grouped.eliminator(sums.gram, self.structure.covariances(covariances))
        self.reduced = self.elimination.reduce(sums.border)
        self.solved = self.elimination.scale(self.reduced)
        try:
            self._R = np.linalg.cholesky(np.eye(sums.rank + 1) - sums.border.T @ self.solved, upper=True)
        except np.linalg.LinAlgError:
            self._R = np.full((sums.rank + 1,) * 2, np.nan)
        squares = np.square(self._R.diagonal())
        self.rho = float(squares[-1])
        self.deviance = self.elimination.log_det + self.nu * float(np.log(self.rho))
        if reml:
            self.deviance += float(np.log(squares[:-1]).sum())
        self.rounding = 1e-14 * (self.nu / self.rho + float((1 / squares).sum()) + abs(self.deviance))

    def at(self, covariances: Sequence[Array]) -> ProfiledFit:
        return ProfiledFit(self.sums, self.reml, covariances)

    @cached_property
    def root(self) -> Array:
        """The root times its transpose is the inverse of X′V⁻¹X."""
        return invert_triangular(self._R[:-1, :-1])

    @cached_property
    def beta(self) -> Array:
        return self.root @ self._R[:-1, -1]

    @cached_property
    def _Ua(self) -> Array:
        rotation = np.eye(self.sums.rank + 1)
        rotation[:-1, :-1], rotation[:-1, -1] = self.root, -self.beta
        return self.reduced @ rotation

    @cached_property
    def _first_forms(self) -> Array:
        return self.sums.forms(self._Ua, self._Ua)

    @property
    def P(self) -> Array:
        return self._first_forms[:, :-1, :-1]

    @property
    def s(self) -> Array:
        return self._first_forms[:, -1, -1]

    @cached_property
    def t(self) -> Array:
        whole = self.structure.psi_gradient(self.elimination.traces)
        return whole - self.P.trace(axis1=1, axis2=2) if self.reml else whole

    @property
    def gradient(self) -> Array:
        return self.t - self.nu * self.s / self.rho

    def _second_forms(self, columns: Array) -> Iterator[Array]:
        """This yields, for each j in turn, columns′EᵢWEⱼ columns for all i."""
        layout, directions, width = self.structure.layout, self.structure.directions, columns.shape[1]
        parts, together = layout.split(columns), max(1, 1_000_000 // columns.size)
        for start in range(0, len(directions), together):
            some = directions[start : start + together]
            changed = np.zeros((layout.size, len(some), width))
            views = layout.split(changed)
            for j, (f, change) in enumerate(some):
                views[f][:, :, j] = per_level(change, parts[f])
            applied = self.elimination.reduce(self.sums.matrix @ changed.reshape(layout.size, -1))
            forms = self.sums.forms(columns, applied).reshape(len(directions), width, len(some), width)
            yield from forms.transpose(2, 0, 1, 3)

    def Q(self) -> Iterator[Array]:
        """This yields, for each j in turn, Qᵢⱼ for all i."""
        return (forms[:, :-1, :-1] for forms in self._second_forms(self._Ua))

    @cached_property
    def _M_and_T(self) -> tuple[Array, Array]:
        T = self.elimination.curvature(self.structure.directions)
        if not self.reml:
            return self._M, T
        diagonals = np.array([forms.diagonal(axis1=1, axis2=2).copy() for forms in self._second_forms(self._Ua)])
        c, flat = self._first_forms[:, :-1, -1], self.P.reshape(len(T), -1)
        return diagonals[..., -1] - c @ c.T, T - 2 * diagonals[..., :-1].sum(axis=2) + flat @ flat.T

    @cached_property
    def _M(self) -> Array:
        c = self._first_forms[:, :-1, -1]
        return np.array([forms[:, 0, 0] for forms in self._second_forms(self._Ua[:, -1:].copy())]) - c @ c.T

    @property
    def T(self) -> Array:
        return self._M_and_T[1]

    def hessian(self, exact: bool = True) -> Array:
        """This returns the Hessian in ψ or, unless `exact`, the average information (Gilmour et al. 1995)."""
        outer = np.outer(self.s, self.s) / self.rho**2
        if not exact:
            return self.nu * (self._M / self.rho - outer)
        return self.nu * (2 * self._M_and_T[0] / self.rho - outer) - self.T

    @property
    def information(self) -> Array:
        """The expected information is on ψ and then on a common factor of V, at a known σ²."""
        return np.block([[self.T, self.t[:, None]], [self.t, self.nu]]) / 2
