"""A penalized model has coefficients and residuals, but no standard errors and no likelihood to be ranked by."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from lmreport.blocks import Array
from lmreport.models.anova import AnovaRow
from lmreport.models.estimates import CommonDf, Covariance, Estimates, Estimator
from lmreport.models.observations import Observations
from lmreport.models.predictor import Predictor
from lmreport.models.problem import Problem
from lmreport.models.protocols import Fitted, Observed
from lmreport.models.statistics import FitStatistics


@dataclass(frozen=True, eq=False)
class PenalizedFit(Fitted):
    problem: Problem
    converged: bool
    beta: Array  # R's coefficients
    deviance: float
    null_deviance: float

    kind, method, has_errors = "penalized", "penalized", False

    @property
    def kept(self) -> Array:
        """The penalty gives every column a coefficient, so none is aliased."""
        return np.arange(self.design.width)

    @property
    def k(self) -> int:
        """The lasso's degrees of freedom are its coefficients that are not zero (Zou, Hastie and Tibshirani, 2007)."""
        return int(np.count_nonzero(self.beta)) + self.family.extra_parameters

    @property
    def df_residual(self) -> int:
        return max(self.n - int(np.count_nonzero(self.beta)), 0)

    @cached_property
    def estimator(self) -> Estimator:
        width, beta = self.design.width, self.beta.copy()
        beta[:1] += self.design.shift @ self.beta
        unknown, no_directions = Covariance(np.full((width, 1), np.nan), CommonDf(np.inf)), np.zeros((width, 0))
        return Estimator(beta, unknown, scales=np.ones(width), aliased=no_directions, diverging=no_directions)

    @cached_property
    def coefficients(self) -> Estimates:
        return Estimates(self.beta, np.full(len(self.beta), np.nan), np.inf)

    @cached_property
    def predictor(self) -> Predictor:
        """The predictor gives no intervals, so it needs no dispersion."""
        return Predictor(self.design, self.family, self.link, self.estimator, np.nan)

    def anova(self, anova_type: int) -> tuple[AnovaRow, ...]:
        return ()

    def statistics(self) -> FitStatistics:
        share = max(1 - np.divide(self.deviance, self.null_deviance), 0.0) if self.design.terms else 0.0
        return replace(
            super().statistics(),
            deviance=self.deviance,
            null_deviance=self.null_deviance,
            deviance_explained=share,
            dispersion=self.dispersion if isinstance(self, Observed) else np.nan,
            r_squared=share if self.problem.linear else np.nan,
            sigma=np.sqrt(self.dispersion) if self.problem.linear else np.nan,
        )


class ObservedPenalizedFit(PenalizedFit, Observed):
    """A penalized model with fewer columns than rows leaves residuals that can be checked."""

    @cached_property
    def dispersion(self) -> float:
        if not self.family.estimates_dispersion:
            return 1.0
        if self.problem.linear:
            return self.deviance / self.df_residual
        observer = self.observer_type(self.predictor, np.zeros((self.design.width, 0)), 1.0)
        squares = self.problem.tables.map(observer).each(_pearson_squares)
        return float(sum(squares) / self.df_residual)


def _pearson_squares(seen: Observations) -> float:
    return float(seen.pearson_residual @ seen.pearson_residual)
