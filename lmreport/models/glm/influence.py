"""A GLM's measures of influence equal those of R's `influence.measures` (Belsley, Kuh and Welsch, 1980)."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from lmreport.blocks import Array, Table
from lmreport.linalg.sandwich import LEVERAGE_ONE
from lmreport.models.observations import Observations, Observer


@dataclass(frozen=True, eq=False)
class Influence(Observer):
    rank: int
    df_residual: int
    deviance: float
    linear: bool
    per_case: bool  # whether the rows are a frequency table, whose measures are those of one case

    projects: ClassVar[bool] = True

    @property
    def weighted(self) -> bool:
        return not self.linear or self.predictor.design.response.weighted

    def __call__(self, table: Table) -> Observations:
        seen, family = super().__call__(table), self.predictor.family
        if not self.projects:
            return seen
        block, pearson, weight = seen.block, seen.pearson_residual, seen.block.weight
        leverage = self.leverage(block, seen.hat_root, seen.root_weight**2)
        if self.per_case:
            leverage, pearson, weight = leverage / weight, pearson / np.sqrt(weight), np.ones(len(table))
        leverage[leverage > LEVERAGE_ONE] = 1
        deviance = pearson
        if not self.linear:
            deviance = np.copysign(np.sqrt(np.maximum(weight * family.deviance(block.y, seen.fitted), 0)), pearson)
        rest = np.where((leverage < 1) & np.isfinite(self.dispersion), 1 - leverage, np.nan)
        sigma = np.sqrt((self.deviance - deviance**2 / rest) / (self.df_residual - 1 or np.nan))
        # Williams (1987): for a linear model, this is the usual externally studentized residual.
        studentized = np.copysign(np.sqrt(deviance**2 + leverage * pearson**2 / rest), pearson)
        return replace(
            seen,
            leverage=leverage,
            deviance_residual=deviance,
            pearson_residual=pearson,
            deleted_sigma=sigma,
            standardized=deviance / np.sqrt(self.dispersion * rest),
            studentized=studentized / sigma if family.extra_parameters else studentized,
            cooks_distance=(pearson / rest) ** 2 * leverage / (self.dispersion * self.rank),
            dffits=deviance * np.sqrt(leverage) / (sigma * rest),
        )

    def dfbetas(self, seen: Observations) -> Array:
        """An aliased coefficient has NaN."""
        if not self.projects:
            return super().dfbetas(seen)
        root = self.predictor.design.uncentred(self.root)
        scaled = seen.deviance_residual / ((1 - seen.leverage) * seen.deleted_sigma)
        if self.per_case:
            scaled /= np.sqrt(seen.block.weight)
        return np.asarray(seen.hat_root @ (root.T / np.linalg.norm(root, axis=1)) * scaled[:, None])
