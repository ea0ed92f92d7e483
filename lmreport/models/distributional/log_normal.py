"""The errors of an average over groups under a log link, where the groups' means are log-normal."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from lmreport.blocks import Array, Table
from lmreport.linalg.contrasts import Contrasts
from lmreport.models.distributional.two_part import TwoPartPredictor
from lmreport.models.estimates import Estimator
from lmreport.models.mixed.structure import RandomStructure
from lmreport.models.predictor import Predictor


@dataclass(frozen=True, eq=False)
class LogNormalPredictor(Predictor):
    """The predictions are those of `plain`. Their errors include those of the groups' variances.

    A row whose effects have the variance v has the mean exp(η + v/2) over all groups. So the changes of ψ join the
    coefficients, with estimates of zero, and with half the derivatives of v as their columns.
    """

    plain: Predictor
    structure: RandomStructure

    @staticmethod
    def of(plain: Predictor, structure: RandomStructure, variance_root: Array) -> LogNormalPredictor:
        """`variance_root` has the rows of ψ that continue the root of the coefficients' covariance."""
        own, added = plain.estimator, (0, len(variance_root))
        estimator = Estimator(
            beta=np.pad(own.beta, added),
            covariance=replace(own.covariance, root=np.vstack([own.covariance.root, variance_root])),
            scales=np.pad(own.scales, added, constant_values=own.scales.max(initial=1)),
            aliased=np.pad(own.aliased, (added, (0, 0))),
            diverging=np.pad(own.diverging, (added, (0, 0))),
        )
        return LogNormalPredictor(plain.design, plain.family, plain.link, estimator, plain.dispersion, plain, structure)

    def at(self, table: Table) -> Contrasts:
        if isinstance(self.plain, TwoPartPredictor):
            parts = self.plain.parts_at(table)
            at, slope = parts.whole, parts.slope
        else:
            at, slope = self.plain.at(table), np.ones(1)
        z = self.structure.columns(table)
        by_psi = np.array([((change @ z[f]) * z[f]).sum(axis=0) for f, change in self.structure.directions])
        return Contrasts(np.hstack([at.rows, (by_psi * slope**2 / 2).T]), at.constant)
