"""A predictor gives a fitted model's expected response for any row."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from lmreport.blocks import Array, Table
from lmreport.design import NEW_LEVEL, Design
from lmreport.families import Family, Link
from lmreport.formula import evaluate
from lmreport.linalg.contrasts import Contrasts
from lmreport.models.estimates import Estimates, Estimator


@dataclass(frozen=True, eq=False)
class Predictor:
    """A predictor holds no rows, so it can be saved, or sent to a worker.

    A model whose mean is more than one linear predictor overrides `linearize`. A model with effects of groups
    overrides `at`.
    """

    design: Design
    family: Family
    link: Link
    estimator: Estimator
    dispersion: float

    @property
    def scoring_family(self) -> Family:
        """This family's deviance scores a prediction, and is finite for every response that the model allows."""
        return self.family

    def linearize(self, rows: Array, offset: Array | float = 0.0) -> Contrasts:
        """Each contrast is the link of the population's expected response, at one row of the model matrix."""
        return Contrasts(rows, offset)

    def at(self, table: Table) -> Contrasts:
        """Each contrast is the link of a row's expected response, with its offsets and its groups' effects."""
        return self.linearize(self.design.matrix_of(table), self.design.offset(table))

    def estimates(self, table: Table) -> Estimates:
        """The estimates are those of `at`, with their standard errors."""
        return self.estimates_of(self.at(table), table)

    def estimates_of(self, contrasts: Contrasts, table: Table, slope: Array | float = 1.0) -> Estimates:
        """Each contrast belongs to a row of the table, and moves by `slope` with the effects of that row's groups."""
        return self.estimator(contrasts)

    def mean(self, table: Table) -> Array:
        """Each row's expected response counts an aliased coefficient as zero."""
        return self.link.mean(self.at(table).at(self.estimator.beta))

    def typical_mean(self, table: Table) -> Array:
        """The typical mean has any random effects at zero."""
        return self.mean(table)

    def new_levels(self, table: Table) -> dict[str, dict[str, int]]:
        """A level that the fit never saw has no prediction. Its rows are counted, by factor and level."""
        found = {}
        for label, variable in self.design.variables.items():
            if variable.is_factor and (new := variable.values(table) == NEW_LEVEL).any():
                found[label] = evaluate(variable.node, table).take(new).counts()
        return found

    def new_group_variance(self, table: Table) -> Array | float:
        """The random effects of groups that the fit never saw add this variance to each row's linear predictor."""
        return 0.0

    def new_row_variance(self, table: Table) -> Array | float:
        """A prediction interval adds this variance to that of the mean. It is NaN unless the family is normal."""
        if not self.family.normal:
            return np.nan
        weights = self.design.response.weights
        return self.dispersion / (table[weights].values if weights and weights in table.columns else 1)
