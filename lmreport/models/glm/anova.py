"""A linear model gets an analysis of variance, and a GLM an analysis of deviance."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from lmreport.blocks import Array
from lmreport.formula import term_label
from lmreport.linalg.contrasts import Contrasts
from lmreport.models.anova import RESIDUALS, AnovaRow, Omissions
from lmreport.models.estimates import Test

if TYPE_CHECKING:
    from lmreport.models.glm.fit import GlmFit


def anova_table(fitted: GlmFit, anova_type: int) -> tuple[AnovaRow, ...]:
    problem, omissions = fitted.problem, Omissions(fitted.design, fitted.estimator, anova_type)
    if problem.linear and anova_type == 1 and not problem.robust:
        dfs, sums = _sequential(fitted)
    else:
        dfs = omissions.dfs
        sums = np.maximum(omissions.by_term(_increases(fitted, list(omissions.constraints.values()))), 0)
    if problem.robust:
        tests = omissions.wald_tests()
    else:
        scaled = sums / (fitted.dispersion if fitted.converged else np.nan)
        terms = zip(fitted.design.terms, scaled, dfs)
        tests = [Test.of(term_label(term), value, df, fitted.test_df) for term, value, df in terms]
    rows = tuple(_row(fitted, test, increase) for test, increase in zip(tests, sums))
    residuals = AnovaRow(RESIDUALS, fitted.df_residual, sum_sq=fitted.deviance, mean_sq=fitted.dispersion)
    return (*rows, residuals) if problem.linear else rows


def _row(fitted: GlmFit, test: Test, increase: float) -> AnovaRow:
    size = increase / (increase + fitted.deviance) if test.df and fitted.reliable else np.nan
    if fitted.problem.linear:
        return AnovaRow.of(test, sum_sq=increase, mean_sq=increase / (test.df or np.nan), effect_size=size)
    return AnovaRow.of(test, deviance=increase, effect_size=size)


def _sequential(fitted: GlmFit) -> tuple[list[int], Array]:
    places, squares = fitted.design.kept_spans(fitted.kept).values(), fitted.problem.solution.effects**2
    return [at.stop - at.start for at in places], np.array([squares[at].sum() for at in places])


def _increases(fitted: GlmFit, constraints: list[Contrasts]) -> Array:
    """Under robust errors no test needs a GLM's refits, so they are skipped."""
    increases = np.array([np.nan if len(constraint) else 0.0 for constraint in constraints])
    if fitted.problem.linear or (fitted.converged and not fitted.problem.robust):
        increases[np.isnan(increases)] = fitted.deviance_increases(list(filter(len, constraints)))
    return increases
