"""These findings name the rows that are far from the fit, or that move it."""

from __future__ import annotations

import numpy as np
import scipy

from lmreport.diagnostics.rules.evidence import Evidence, Findings
from lmreport.distributions import t_p_value
from lmreport.findings import note, warning

# A row enlarges a robust error as it moves the estimate. At this ratio of the two, it is half of the variance.
_DOMINANT = 0.7


def _outlyingness(e: Evidence) -> np.ndarray:
    """A model without studentized residuals is judged by the normal quantile of each row's nearer tail."""
    if e.fit.observer.projects:
        return e.extremes.studentized
    # Rows do not follow their family around means that are shrunk on purpose, so many would seem outliers.
    if e.fit.problem.linear or not e.fit.has_errors or (steps := e.fit.observer.cumulative(e.extremes)) is None:
        return e.extremes.standardized * e.fit.problem.linear
    return np.asarray(scipy.special.ndtri(np.clip(np.minimum(1 - steps[0], steps[1]), 1e-16, 0.5)))


def outlier(e: Evidence) -> Findings:
    """An outlier passes Bonferroni's bound. One that could not move any result gets only a note."""
    fit, size = e.fit, np.nan_to_num(np.abs(_outlyingness(e)))
    p_values = (fit.problem.cases or fit.n) * t_p_value(
        size / np.sqrt(e.allowed_dispersion), fit.df_residual - 1 if fit.family.estimates_dispersion else np.inf
    )
    if (found := p_values < e.level).any():
        pearson = e.extremes.pearson_residual[found]
        if e.robust:  # which expect unequal spreads, and so some rows far out
            matters = e.movements[found].max() > _DOMINANT
        else:
            matters = e.movements[found].max() > 0.5 or pearson @ pearson > 0.05 * fit.pearson
        values = {**e.rows(found, size), "studentized": float(size.max()), "p_value": float(p_values.min())}
        yield (warning if matters else note)("outlier", count=int(found.sum()), **values)


def influential(e: Evidence) -> Findings:
    """Cook's distance of 1 moves the coefficients to about the edge of their 50% region (Cook and Weisberg, 1982)."""
    cooks = np.nan_to_num(e.extremes.cooks_distance)
    if (found := cooks > e.allowed_dispersion).any():
        matters = e.movements[found].max() > (_DOMINANT if e.robust else 2)
        finding = warning if matters and e.fit.df_residual >= 10 else note
        yield finding("influential", **e.rows(found, cooks), count=int(found.sum()), cooks_distance=float(cooks.max()))
