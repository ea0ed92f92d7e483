"""The penalty is measured on these standardized columns."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from lmreport import limits
from lmreport.blocks import Array
from lmreport.errors import DataError
from lmreport.models.problem import Problem

_CONSTANT = 1e-11  # a column's standard deviation over its size, below which it holds only rounding error
_DEPENDENT = 1e-12  # an eigenvalue of a term's correlations, below which its direction does not exist


@dataclass(frozen=True, eq=False)
class ColumnGroups:
    """Each group is a run of columns that enters the model whole. Arrays have their columns on the last axis."""

    starts: Array
    sizes: Array

    @staticmethod
    def of(sizes: Array) -> ColumnGroups:
        return ColumnGroups(np.cumsum(sizes) - sizes, sizes)

    @property
    def single(self) -> bool:
        """The groups are single if every one of them is one column."""
        return bool(self.starts[-1] + self.sizes[-1] == len(self.sizes))

    def sums(self, values: Array) -> Array:
        return values if self.single else np.add.reduceat(values, self.starts, axis=-1)

    def norms(self, values: Array) -> Array:
        return np.abs(values) if self.single else np.sqrt(self.sums(values * values))

    def spread(self, values: Array) -> Array:
        """Each group's value is repeated at each of its columns."""
        return values if self.single else np.repeat(values, self.sizes, axis=-1)


@dataclass(frozen=True, eq=False)
class Columns:
    """A problem's rows are held in memory, with each term's columns made orthonormal under the weights.

    The intercept, if there is one, is the first column and the first group. Each term is one more group. A direction
    in which a term does not vary is a column of zeros.
    """

    problem: Problem
    values: Array  # (columns, rows)
    y: Array
    weight: Array
    offset: Array
    groups: ColumnGroups
    ranks: Array  # of each group
    kept: Array  # marks the groups that have no penalty
    centres: Array  # of the design's columns
    scales: Array
    rotations: tuple[tuple[slice, Array], ...]  # for each term of several columns

    @staticmethod
    def of(problem: Problem, keep: Array) -> Columns:
        """The rows are read and standardized. `keep` marks the terms that have no penalty."""
        design, intercept = problem.design, int(problem.design.intercept)
        if problem.n * design.width > limits.LASSO_CELLS:
            size = f"{problem.n:,} rows by {design.width:,} columns"
            message = f"the lasso holds its data in memory, and {size} is past the limit of {limits.LASSO_CELLS:,}"
            raise DataError(message, "use `method: forward`, which reads the rows in blocks, or `filter` the rows")
        values, (y, weight, offset), done = np.empty((design.width, problem.n)), np.empty((3, problem.n)), 0
        for block in problem.tables.each(design):
            rows = slice(done, done := done + len(block.y))
            values[:, rows], y[rows], weight[rows], offset[rows] = block.X.T, block.y, block.weight, block.offset

        share = weight / weight.sum()
        centres = values @ share
        centres[:intercept] = 0
        values -= centres[:, None]
        deviations = np.sqrt(np.einsum("ij,ij,j->i", values, values, share))
        varies = deviations > _CONSTANT * np.abs(centres + design.shift) * (deviations < 1e-3 * np.abs(centres))
        scales = np.where(varies, 1 / deviations, 0)
        values *= scales[:, None]

        groups = ColumnGroups.of(np.array([1] * intercept + [len(span) for span in design.spans.values()]))
        ranks, rotations = groups.sums(varies.astype(int)), []
        for group in np.flatnonzero(groups.sizes > 1):
            at = slice(groups.starts[group], groups.starts[group] + groups.sizes[group])
            if not intercept:  # a factor's indicators are independent only before they are centred
                values[at] += (centres * scales)[at, None]
                centres[at] = 0
            eigenvalues, vectors = np.linalg.eigh((values[at] * share) @ values[at].T)
            exists = eigenvalues > _DEPENDENT * eigenvalues[-1]
            rotation = vectors * np.where(exists, np.abs(eigenvalues) ** -0.5, 0)
            values[at], ranks[group] = rotation.T @ values[at], exists.sum()
            rotations.append((at, rotation))
        if not intercept:
            values += (centres * scales)[:, None]
        return Columns(
            problem=problem,
            values=values,
            y=y,
            weight=weight,
            offset=offset,
            groups=groups,
            ranks=ranks,
            kept=np.r_[np.ones(intercept, bool), keep],
            centres=centres * intercept,
            scales=scales,
            rotations=tuple(rotations),
        )

    @property
    def intercept(self) -> int:
        return int(self.problem.design.intercept)

    @property
    def penalty_factor(self) -> float:
        """As in glmnet, the columns' factors sum to their number, so keeping a term raises the penalty on the rest."""
        sizes = self.groups.sizes
        return float(sizes[self.intercept :].sum() / max(sizes[~self.kept].sum(), 1))

    def chosen(self, beta: Array) -> Array:
        """The chosen terms are those that are kept or have a coefficient, (..., terms)."""
        return np.asarray((self.groups.norms(beta) > 0) | self.kept)[..., self.intercept :]

    def in_own_units(self, beta: Array) -> Array:
        """The coefficients of these columns become R's coefficients of the design's columns, (..., columns)."""
        beta = beta.copy()
        for at, rotation in self.rotations:
            beta[..., at] = beta[..., at] @ rotation.T
        beta *= self.scales
        beta[..., 0] -= beta @ (self.centres + self.problem.design.shift)
        return beta + 0.0  # which turns -0.0 into 0.0
