"""Influence is how far the coefficients would move without one row or group, with variances held at their estimates.

With X̃ = X − ZΣZ′wX, the columns less what the groups' effects take of them, X̃′w is X′V⁻¹.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from lmreport.blocks import Array, Rows, Table
from lmreport.linalg.sandwich import LEVERAGE_ONE
from lmreport.models.groups import GroupInfluence
from lmreport.models.mixed.effects import RandomEffects
from lmreport.models.observations import Observations, Observer

_FEW_GROUPS = 100  # past which no one group's share of the information needs to be allowed for
_MOST_CELLS = 5_000_000


@dataclass(frozen=True, eq=False)
class RowInfluence(Observer):
    """The measures are those of Christensen, Pearson and Johnson (1992), for a linear mixed model.

    A residual is taken from its groups' fitted effects. The leverage is on the coefficients, and not on those effects.
    """

    effects: RandomEffects
    covariance_root: Array  # of the coefficients, without Kenward and Roger's inflation
    nu: int  # the dispersion's degrees of freedom

    def even_residuals(self, seen: Observations) -> Array:
        """A small group's effect takes more of its rows' errors than a large one's does, which is undone here."""
        return np.nan_to_num(seen.standardized * np.sqrt(self.dispersion * (1 - seen.leverage)))

    def __call__(self, table: Table) -> Observations:
        seen, own = super().__call__(table), self.effects.on(table)
        beyond_groups = 1 - seen.block.weight * own.conditional_variance / self.dispersion
        reduced = seen.block.X - own.sensitivity
        # √w X̃ is taken in coordinates where the coefficients have covariance σ²I, (rank, rows).
        rotated = self.covariance_root.T @ reduced.T * (seen.root_weight / np.sqrt(self.dispersion))
        leverage = np.einsum("ij,ij->j", rotated, rotated) / beyond_groups
        leverage[leverage > LEVERAGE_ONE] = 1
        rest = np.where(leverage < 1, 1 - leverage, np.nan)
        standardized = seen.standardized / np.sqrt(beyond_groups * rest)
        shrinkage = np.sqrt((self.nu - standardized**2) / (self.nu - 1 or np.nan))
        return replace(
            seen,
            leverage=leverage,
            standardized=standardized,
            deleted_sigma=np.sqrt(self.dispersion) * shrinkage,
            studentized=standardized / shrinkage,
            cooks_distance=standardized**2 * leverage / (rest * len(rotated)),
            dffits=standardized / shrinkage * np.sqrt(leverage / rest),
        )


def group_influence(
    tables: Rows[Table], observer: Observer, effects: RandomEffects, root: Array, dispersion: float
) -> tuple[GroupInfluence, ...]:
    """Each group's influence is exact for a linear model's few outermost groups, and else of the first order."""
    if not (rank := root.shape[1]) or not np.isfinite(root).all():
        return ()
    sums, found = tables.reduce(partial(_group_sums, observer, effects, root / np.sqrt(dispersion))), []
    for grouping, (scores, shares) in zip(effects.structure.groupings, sums):
        if shares is not None:  # a direction that rests on the group alone cannot move, since it is lost with it
            values, vectors = np.linalg.eigh(np.eye(rank) - (shares + shares.swapaxes(1, 2)) / 2)
            scores = np.einsum("gij,gi->gj", vectors, scores) / np.where(values > 1e-6, values, np.inf)
        squares = np.square(scores).sum(axis=1) / dispersion
        found.append(GroupInfluence(grouping, squares / rank, np.sqrt(squares)))
    return tuple(found)


def _group_sums(
    observer: Observer, effects: RandomEffects, root: Array, table: Table
) -> tuple[tuple[Array, Array | None], ...]:
    """Each factor gets each group's score and, if the groups are few, its share of the information."""
    (block, working), own = observer.working(table), effects.on(table)
    columns, sensitivities = root.T @ block.X.T, [*own.each(effects.sensitivity)]
    parts = [root[: len(part)].T @ part for part in sensitivities]
    reduced, rank, found = columns - sum(parts), len(columns), []
    weighted, shifts, structure = reduced * working.weight, [*own.each(effects.modes)], effects.structure
    for f, (codes, count) in enumerate(zip(own.codes, structure.layout.levels)):
        # A group that is left out takes with it its own effects, and those of the groups within it.
        leaving = [g for g in range(len(parts)) if g == f or f in structure.outer_factors(g)]
        residual, shares = working.residual + sum(shifts[g] for g in leaving), None
        scores = np.column_stack([np.bincount(codes, column * residual, count) for column in weighted])
        if count <= _FEW_GROUPS and count * rank**2 <= _MOST_CELLS:
            order = np.argsort(codes.astype(np.int8), kind="stable")
            members = np.split(order, np.cumsum(np.bincount(codes, minlength=count))[:-1])
            whole = reduced + sum(parts[g] for g in leaving)
            shares = np.array([weighted[:, rows] @ whole[:, rows].T for rows in members])
        found.append((scores, shares))
    return tuple(found)
