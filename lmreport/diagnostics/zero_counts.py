"""This check asks whether a model of counts expects as many zeros as there are."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import scipy

from lmreport.blocks import Table
from lmreport.models import Observations, Predictor, Test


@dataclass(frozen=True)
class ZeroCounts:
    """A weight counts as repeated rows."""

    rows: float
    observed: float
    conditional: float  # the zeros that are expected, given the groups' effects
    marginal: float  # and those that are expected of groups drawn anew; 0 without random effects
    squares: float  # the sum of the squared chances of a zero

    @staticmethod
    def of(predictor: Predictor, seen: Observations, table: Table, group_variance: float) -> ZeroCounts:
        family, (y, weight, _) = predictor.family, predictor.design.response(table)
        own, marginal = np.exp(family.log_chance_of_zero(seen.fitted)), np.zeros(len(y))
        if group_variance:
            eta = seen.eta - seen.block.offset + predictor.design.offset(table)
            for node, share in zip(*np.polynomial.hermite_e.hermegauss(7)):
                mu = predictor.link.mean(eta + node * np.sqrt(group_variance))
                marginal += share / np.sqrt(2 * np.pi) * np.where(mu > 0, np.exp(family.log_chance_of_zero(mu)), 1)
        return ZeroCounts(*(float(weight @ values) for values in (y >= 0, y == 0, own, marginal, own * own)))

    @property
    def expected(self) -> float:
        """The shrunken effects of small groups expect too few zeros, so the larger of the two numbers counts."""
        return max(self.conditional, self.marginal)

    def __add__(self, other: ZeroCounts) -> ZeroCounts:
        return ZeroCounts(*(a + b for a, b in zip(vars(self).values(), vars(other).values())))

    @property
    def test(self) -> Test:
        """The statistic is observed over expected. Its one-sided p is that of a binomial with the same two moments.

        Fitted means follow the zeros in part, so the test is conservative.
        """
        chance = max(self.squares / self.expected, 1e-12) if self.expected else 1e-12
        others = max(self.expected / chance - self.observed + 1, 1e-12)
        p_value = scipy.special.betainc(self.observed, others, min(chance, 1))
        return Test("zeros", statistic=float(np.divide(self.observed, self.expected)), p_value=float(p_value))

    @property
    def matters(self) -> bool:
        excess = self.observed - self.expected
        return excess > 0.1 * self.expected and excess > 0.01 * self.rows
