"""Fitted random effects of any family give their variances, each group's effect, and their part in a prediction."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lmreport.blocks import Array, Table
from lmreport.design import NEW_LEVEL
from lmreport.design.groupings import CellKeys
from lmreport.linalg.grouped import Cellwise
from lmreport.models.mixed.structure import RandomStructure


@dataclass(frozen=True, eq=False)
class RandomEffects:
    """The fitted effects are held without rows. All arrays belong to the whitened columns, on the link's scale."""

    structure: RandomStructure
    covariances: tuple[Array, ...]  # of each term's effects
    modes: Array  # (effects,): each group's most likely effects, given the data
    conditional: Cellwise  # their covariance given the data and the coefficients
    sensitivity: Array  # (effects, coefficients): how far the modes fall as each coefficient rises, ΣZ′wX

    @cached_property
    def variances(self) -> Array:
        """Each factor adds this variance to a row, on average over the rows (Johnson 2014)."""
        return np.array([matrix.trace() for matrix in self.structure.covariances(self.covariances)])

    def by_group(self, term: int) -> tuple[Array, Array]:
        """This returns one term's effects as written, and their conditional SDs, each (levels, width)."""
        own = self.structure.terms[term]
        modes = self.structure.layout.split(self.modes)[own.factor][:, own.span]
        blocks = self.conditional[own.factor][:, own.span, own.span]
        variances = np.einsum("ab,lbc,ac->la", own.basis, blocks, own.basis)
        spread = np.where(variances > 1e-30 * np.square(own.basis).sum(axis=1), variances, 0)
        return modes @ own.basis.T, np.sqrt(spread)

    def on(self, table: Table) -> RowEffects:
        codes, columns = list(self.structure.codes(table)), self.structure.columns(table)
        known = [z if c.min(initial=0) > NEW_LEVEL else np.where(c > NEW_LEVEL, z, 0) for c, z in zip(codes, columns)]
        return RowEffects(self, codes, columns, known)

    @cached_property
    def crossings(self) -> list[CellKeys]:
        layout = self.structure.layout
        pairs = layout.pairs[len(layout.levels) :]
        return [CellKeys(keys, layout.levels[g]) for (_, g), keys in zip(pairs, layout.crossings)]


@dataclass(frozen=True, eq=False)
class RowEffects:
    """These are the effects on any table's rows. A new or unnamed group has the population's effect, which is zero."""

    effects: RandomEffects
    codes: list[Array]  # for each factor, (rows,)
    columns: list[Array]  # for each factor, (width, rows)
    known: list[Array]  # the same, but zero where the group is new

    def each(self, values: Array) -> Iterator[Array]:
        """This yields each factor's part of Z times `values`, with the rows last."""
        for codes, columns, part in zip(self.codes, self.known, self.effects.structure.layout.split(values)):
            first, *others = (np.ascontiguousarray(part[:, a].T).take(codes, -1) * z for a, z in enumerate(columns))
            yield sum(others, first)

    @property
    def shift(self) -> Array:
        """The groups add this to each row's linear predictor."""
        return np.asarray(sum(self.each(self.effects.modes)))

    @property
    def sensitivity(self) -> Array:
        """The shift falls by this as each coefficient rises, (rows, coefficients)."""
        return np.asarray(sum(self.each(self.effects.sensitivity))).T

    @property
    def conditional_variance(self) -> Array:
        """The shift has this variance. Two groups that never shared a row count as independent."""
        layout, total = self.effects.structure.layout, np.zeros(len(self.codes[0]))
        crossings = iter(self.effects.crossings)
        for (f, g), blocks in zip(layout.pairs, self.effects.conditional):
            cells = self.codes[f] if f == g else next(crossings).of(self.codes[f], self.codes[g])
            times = 1 if f == g else 2 * (cells > NEW_LEVEL)
            for (a, first), (b, second) in itertools.product(enumerate(self.known[f]), enumerate(self.known[g])):
                total += times * blocks[:, a, b].take(cells) * first * second
        return total

    @property
    def new_group_variance(self) -> Array:
        """The unknown effects of a row's new groups have this variance."""
        total, matrices = np.zeros(len(self.codes[0])), self.effects.structure.covariances(self.effects.covariances)
        for codes, z, matrix in zip(self.codes, self.columns, matrices):
            total += np.where(codes > NEW_LEVEL, 0, ((matrix @ z) * z).sum(axis=0))
        return total
