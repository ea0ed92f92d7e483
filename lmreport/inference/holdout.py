"""A model and the null model are scored here on rows that no fit or search saw."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import scipy

from lmreport.blocks import Array, Rows, Table
from lmreport.design.response import checked_moments
from lmreport.findings import Finding, by_share, warning
from lmreport.inference.binary_scores import Outcomes, grain_for
from lmreport.inference.predictions import caution_findings, cautions, linear_estimates
from lmreport.models import Fitted, Predictor


@dataclass(frozen=True)
class Holdout:
    """`bias` is the mean of observed minus predicted. The null model is fitted to the same training rows."""

    n: int
    rmse: float
    mae: float
    bias: float
    deviance: float
    null_rmse: float
    null_mae: float
    null_deviance: float
    cases: int | None = None  # of a frequency table, which is scored by them
    auc: float = np.nan  # these are for a response that counts successes
    brier: float = np.nan
    null_brier: float = np.nan
    calibration_intercept: float = np.nan  # with the slope at 1
    calibration_slope: float = np.nan


def _sums(
    predictors: Sequence[Predictor], by_cases: bool, grain: float | None, table: Table
) -> tuple[int, Array, Outcomes | None]:
    """A block gives its count of rows, the sums of errors, (7, predictors), and the first predictor's outcomes."""
    response, family = predictors[0].design.response, predictors[0].family
    checked_moments(response, family, table)
    y, weight, _ = response(table)
    means = np.array([predictor.link.mean(linear_estimates(predictor, table).estimate) for predictor in predictors])
    scored = np.isfinite(means[0])
    y, weight, means = y[scored], weight[scored], means[:, scored]
    errors, deviances = y - means, predictors[0].scoring_family.deviance(y, means)
    counted = np.array([errors**0, errors**2, np.abs(errors), errors]) @ (weight if by_cases else np.ones(len(y)))
    # Over single trials, the squared error is that of the row's share plus the variance within the row.
    weighted = np.array([deviances, errors**2 + y * (1 - y), errors**0]) @ weight
    outcomes = None if grain is None else Outcomes.of(scipy.special.logit(means[0]), grain, y, weight)
    return len(y), np.vstack([counted, weighted]), outcomes


def _counts_successes(fitted: Fitted) -> bool:
    """A quasi family's response may be any share, such as of an area, which has no successes to rank."""
    paired = len(fitted.design.response.nodes) == 2
    return fitted.family.binomial or paired or fitted.problem.binary


def score_holdout(fitted: Fitted, held_out: Rows[Table]) -> tuple[Holdout, list[Finding]]:
    """Models that share their rows are scored on the held-out rows that are complete for all of them."""
    rows, total = held_out.map(fitted.frame.completeness), held_out.reduce(len)
    predictors, by_cases = [fitted.predictor, fitted.refit(terms=()).predictor], fitted.problem.cases is not None
    grain = grain_for(total, 0.1) if _counts_successes(fitted) else None
    n, sums, outcomes = rows.reduce(partial(_sums, predictors, by_cases, grain))
    count, squares, sizes, errors, deviance, trial_squares, trials = sums
    rmse, mae, deviance = np.sqrt(squares / count), sizes / count, np.where(n > 0, deviance, np.nan)
    scores = Holdout(
        n=n,
        rmse=rmse[0],
        mae=mae[0],
        bias=errors[0] / count[0],
        deviance=deviance[0],
        null_rmse=rmse[1],
        null_mae=mae[1],
        null_deviance=deviance[1],
        cases=round(count[0]) if by_cases else None,
    )
    if outcomes and grain and n:
        (brier, null_brier), (intercept, slope) = trial_squares / trials, outcomes.calibration(grain)
        scores = replace(scores, auc=outcomes.auc, brier=brier, null_brier=null_brier)
        scores = replace(scores, calibration_intercept=intercept, calibration_slope=slope)
    findings = caution_findings(rows.reduce(partial(cautions, fitted.predictor, {})), "holdout")
    if not total:
        findings.append(warning("holdout_unscored", variant="empty"))
    elif lost := total - scores.n:
        findings.append(by_share(lost, total)("holdout_unscored", rows=lost, total=total))
    return scores, findings
