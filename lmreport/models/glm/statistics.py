"""A GLM's figures of fit are its deviances. A linear model also has sums of squares, R² and an F test."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from lmreport.linalg.contrasts import Contrasts
from lmreport.models.estimates import Test
from lmreport.models.statistics import FitStatistics, cv_percent

if TYPE_CHECKING:
    from lmreport.models.glm.fit import GlmFit


def with_deviances(common: FitStatistics, fitted: GlmFit) -> FitStatistics:
    problem, intercept = fitted.problem, fitted.design.intercept
    deviance, null = np.float64(fitted.deviance), fitted.null_deviance
    slopes = fitted.rank - intercept
    gain = max(null - deviance, 0.0) if slopes else 0.0
    if problem.linear:
        gain = np.square(problem.solution.effects[intercept:]).sum()
    share = min(gain / np.float64(null), 1.0)
    common = replace(
        common, deviance=deviance, null_deviance=null, deviance_explained=share, **fitted.family.parameters
    )
    if not problem.linear:
        return common
    if problem.robust:
        overall = fitted.wald("", Contrasts(np.eye(fitted.design.width)[fitted.kept[intercept:]]))
    else:
        overall = Test.of("", gain / fitted.dispersion, slopes, fitted.df_residual)
    sigma = np.sqrt(fitted.dispersion)
    return replace(
        common,
        sigma=sigma,
        cv_percent=cv_percent(sigma, problem.mean_response),
        r_squared=share,
        adj_r_squared=1 - (1 - share) * (fitted.n - intercept) / fitted.df_residual,
        f_statistic=overall.statistic,
        f_df=slopes,
        f_p_value=overall.p_value,
        ss_model=gain,
        ss_residual=deviance,
        ss_total=null,
    )
