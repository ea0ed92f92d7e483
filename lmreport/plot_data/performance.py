"""Calibration curves, ROC curves and the held-out rows show how well a model predicts."""

from __future__ import annotations

import numpy as np

from lmreport.blocks import Array, Table, sum_by_key
from lmreport.models import Fitted
from lmreport.plot_data import summaries
from lmreport.plot_data.types import Curve, Relation, Scale, Scatter


def _predicted(fit: Fitted, table: Table) -> tuple[Array, Array, Array]:
    """This returns the expected response, the observed one and the weight, in rows that have all three."""
    y, weight, _ = fit.design.response(table)
    mu = fit.predictor.mean(table)
    known = np.isfinite(mu + y + weight) & (weight > 0)
    return mu[known], y[known], weight[known]


def calibration_and_roc(fit: Fitted, confidence: float) -> tuple[Curve | None, Curve | None]:
    if fit.family.support != "proportion" or not fit.design.terms or not fit.reliable:
        return None, None
    mu, y, weight = _predicted(fit, fit.frame.sample)
    counts = sum_by_key(-mu.round(12), (np.array([1 - y, y]) * weight).T)[1]
    rates = np.cumsum(np.vstack([[0, 0], counts]), axis=0) / counts.sum(axis=0)
    roc = Curve(*rates[summaries.thinned(len(rates), 300)].T)
    return summaries.proportions(summaries.equal_bins(mu.round(12)), mu, y, weight, confidence), roc


def held_out(fit: Fitted, table: Table, confidence: float) -> Relation | None:
    mu, y, weight = _predicted(fit, table)
    if not len(mu) or not fit.converged:
        return None
    if fit.problem.binary:
        return summaries.relation(Scale(""), mu.round(12), y, weight, confidence)
    return Relation(Scale(""), Scatter(mu, y))
