"""These records describe the fit of a model as a whole."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True, kw_only=True)
class FitStatistics:
    """A figure that a model lacks is NaN. `cv_percent` is the coefficient of variation."""

    n: int
    cases: int | None = None  # that the rows of a frequency table stand for
    k: int
    df_residual: int
    log_likelihood: float = np.nan
    aic: float = np.nan
    aicc: float = np.nan
    bic: float = np.nan
    deviance: float = np.nan
    null_deviance: float = np.nan
    deviance_explained: float = np.nan
    dispersion: float = np.nan
    theta: float = np.nan
    power: float = np.nan
    precision: float = np.nan
    auc: float = np.nan
    converged: bool
    sigma: float = np.nan
    cv_percent: float = np.nan
    r_squared: float = np.nan
    adj_r_squared: float = np.nan
    f_statistic: float = np.nan
    f_df: float = np.nan
    f_p_value: float = np.nan
    ss_model: float = np.nan
    ss_residual: float = np.nan
    ss_total: float = np.nan
    r_squared_within: float = np.nan
    icc: float = np.nan
    r_squared_marginal: float = np.nan
    r_squared_conditional: float = np.nan


@dataclass(frozen=True, kw_only=True)
class ZeroPart:
    """`probability` is the zero part's, averaged over the rows. `observed` is the share of rows that are zero."""

    kind: str  # hurdle or inflated
    formula: str
    terms: tuple[str, ...]
    probability: float
    observed: float


def cv_percent(sigma: float, mean: float) -> float:
    """The coefficient of variation exists only for a positive mean."""
    return 100 * sigma / mean if mean > 1e-9 * sigma else np.nan
