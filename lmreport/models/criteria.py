"""Information criteria are functions of a log-likelihood, k and n, each of which may be an array."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from lmreport.blocks import Array
from lmreport.errors import DataError
from lmreport.families import Family


def aic(log_likelihood: Any, k: Any, n: Any) -> Any:
    return -2 * log_likelihood + 2 * k


def aicc(log_likelihood: Any, k: Any, n: Any) -> Any:
    """Hurvich and Tsai's (1989) criterion is infinite where there are too few rows for it."""
    return aic(log_likelihood, k, n) + np.where(n > k + 1, 2 * k * (k + 1) / np.maximum(n - k - 1, 1), np.inf)


def bic(log_likelihood: Any, k: Any, n: Any) -> Any:
    return -2 * log_likelihood + k * np.log(n)


CRITERIA: dict[str, Callable[[Any, Any, Any], Any]] = {"aic": aic, "aicc": aicc, "bic": bic}
# A quasi criterion divides the log-likelihood by ĉ, and counts ĉ in k (Lebreton et al., 1992).
QUASI_CRITERIA = {"qaic": "aic", "qaicc": "aicc"}


def akaike_weights(values: Array) -> Array:
    support = np.exp(-(values - values.min()) / 2)
    return np.asarray(support / support.sum())


def overdispersion(pearson: Any, df_residual: Any) -> Any:
    """ĉ is Pearson's estimate, and at least 1. It is NaN without a residual degree of freedom."""
    return np.maximum(pearson / np.where(df_residual > 0, df_residual, np.nan), 1)


def objection_to_quasi(criterion: str, family: Family) -> tuple[str, str] | None:
    """The objection, if any, says why this criterion cannot rank the family's models, and hints at one that can."""
    if family.discrete and not family.extra_parameters:
        return None
    message = f"`{criterion}` corrects a Poisson or binomial likelihood for overdispersion"
    if family.log_likelihood is None:
        hint = f"use `family: {family.name.removeprefix('quasi')}`"
        return f"{message}, and the {family.name} family has no likelihood", hint
    hint = f"use `criterion: {QUASI_CRITERIA[criterion]}`"
    return f"{message}, and the {family.name} family estimates its own dispersion", hint


def require_overdispersion(criterion: str, estimate: float, binary: bool) -> None:
    """A quasi criterion is refused where the data give no ĉ."""
    hint = f"use `criterion: {QUASI_CRITERIA[criterion]}`"
    if binary:
        raise DataError(f"`{criterion}` corrects for overdispersion, which a response of 0 and 1 cannot show", hint)
    if not np.isfinite(estimate):
        message = f"`{criterion}` takes the overdispersion from the largest model, which gives no estimate of it"
        raise DataError(f"{message}: it is saturated, or does not converge", f"give it fewer terms, or {hint}")
