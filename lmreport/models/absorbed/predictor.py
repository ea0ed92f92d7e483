"""A model with absorbed effects predicts rows, and measures their influence, as it would with dummies."""

from __future__ import annotations

import itertools
from dataclasses import dataclass, replace

import numpy as np

from lmreport.blocks import Array, Table
from lmreport.design import Block
from lmreport.formula import evaluate
from lmreport.linalg.absorption import CellInverse
from lmreport.linalg.contrasts import Contrasts
from lmreport.linalg.indicators import Codes
from lmreport.models.absorbed.factors import Factors, GroupedBlock
from lmreport.models.estimates import Estimates
from lmreport.models.glm.influence import Influence
from lmreport.models.observations import Working
from lmreport.models.predictor import Predictor


@dataclass(frozen=True, eq=False)
class EffectVariances:
    """These parts of a generalized inverse of Z′WZ give the variance of any sum of one effect from each factor."""

    diagonal: Array
    last_columns: Array  # (size, the levels after the first factor's)
    level: Array  # as in `Projection`

    def of(self, factors: Factors, codes: Codes) -> Array:
        places = [start + own for start, own in zip(factors.starts, codes)]
        pairs = itertools.combinations(places, 2)
        shared = sum(self.last_columns[first, second - factors.levels[0]] for first, second in pairs)
        return np.asarray(factors.at(self.diagonal, codes) + 2 * shared - factors.at(self.level, codes) ** 2)


@dataclass(frozen=True, eq=False)
class AbsorbedPredictor(Predictor):
    """A row gets the effects of its groups, and has no prediction if one is new. `linearize` is at their average."""

    factors: Factors
    effects: Array
    column_effects: Array  # (size, coefficients): the effects fall by this as the coefficients rise
    redundancies: Array  # as in `Connections`
    variances: EffectVariances | None  # None under robust errors, or if there are too many levels

    def _codes(self, table: Table) -> tuple[Codes, Array]:
        """The rows' codes come with a mask of the rows whose effects have a known sum."""
        codes = self.factors.codes(table)
        known = np.min(codes, axis=0) >= 0
        codes = tuple(np.maximum(own, 0) for own in codes)
        if self.redundancies.shape[1]:
            known &= (np.abs(self.factors.at(self.redundancies, codes)) < 1e-5).all(axis=1)
        return codes, known

    def at(self, table: Table) -> Contrasts:
        (codes, known), average = self._codes(table), super().at(table)
        return Contrasts(average.rows, average.constant + np.where(known, self.factors.at(self.effects, codes), np.nan))

    def estimates_of(self, contrasts: Contrasts, table: Table, slope: Array | float = 1.0) -> Estimates:
        """The error includes that of the groups' effects, which partly offsets that of the coefficients."""
        codes = self._codes(table)[0]
        taken = self.factors.at(self.column_effects, codes) * np.reshape(slope, (-1, 1))
        found = self.estimator(Contrasts(contrasts.rows - taken, contrasts.constant + taken @ self.estimator.beta))
        own = np.maximum(self.variances.of(self.factors, codes), 0) if self.variances else np.nan
        return replace(found, std_error=np.sqrt(found.std_error**2 + slope**2 * self.dispersion * own))

    def new_levels(self, table: Table) -> dict[str, dict[str, int]]:
        found = super().new_levels(table)
        for grouping in self.factors.groupings:
            if (new := grouping.codes(table) < 0).any():
                found[grouping.name] = {}
                for parts in zip(*(evaluate(column.node, table).take(new).text() for column in grouping.columns)):
                    if None not in parts:
                        label = ":".join(map(str, parts))
                        found[grouping.name][label] = found[grouping.name].get(label, 0) + 1
        return found


@dataclass(frozen=True, eq=False)
class AbsorbedInfluence(Influence):
    """The measures equal those of the model with dummies. Without the `inverse`, the rows have only residuals."""

    predictor: AbsorbedPredictor
    inverse: CellInverse | None
    effects: Array  # as in `Projection`
    level: Array  # likewise

    spans_fit = False

    @property
    def projects(self) -> bool:  # type: ignore[override]
        return self.inverse is not None

    def working(self, table: Table) -> tuple[Block, Working]:
        predictor = self.predictor
        block = predictor.factors.block(predictor.design, table)
        block = replace(block, offset=block.offset + predictor.factors.at(predictor.effects, block.codes))
        eta = block.X @ predictor.estimator.beta + block.offset
        return block, Working.at(predictor.family, predictor.link, eta, block.y, block.weight)

    def hat_root(self, block: Block, root_weight: Array | None) -> Array:
        assert isinstance(block, GroupedBlock)
        columns = self.root.T @ block.X.T
        columns -= self.root.T @ self.predictor.factors.at(self.effects, block.codes)[:, :-1].T
        if root_weight is not None:
            columns *= root_weight
        return np.asarray(columns.T)

    def leverage(self, block: Block, hat_root: Array, weight: Array) -> Array:
        assert isinstance(block, GroupedBlock)
        leverage = super().leverage(block, hat_root, weight)
        if self.inverse:
            level = self.predictor.factors.at(self.level, block.codes)
            leverage += weight * (self.inverse.quadratic(block.codes) - level**2)
        # The inverse loses some digits where the factors are poorly connected.
        return np.where(leverage > 1 - 1e-7, 1, leverage)
