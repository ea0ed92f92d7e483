"""This module computes what the diagnostic plots of one model draw."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import scipy

from lmreport.blocks import Array, Column, Table
from lmreport.design.frame import SAMPLE_ROWS
from lmreport.diagnostics import row_labels
from lmreport.models import Observations, Observed
from lmreport.plot_data import summaries
from lmreport.plot_data.focal_predictors import FocalPredictor
from lmreport.plot_data.types import Curve, ResidualKind, Residuals

_SIMULATIONS = 199
_SIMULATED_ROWS = 1_000  # with more, residuals are so nearly independent that the exact envelope serves
_WIDEST = 300  # coefficients, for DFBETAS
_MOST_PANELS = 6


def _quantile_residuals(fit: Observed, rows: Observations, random: np.random.Generator) -> Array | None:
    """As in Dunn and Smyth (1996), a discrete response gets a random place within its step of the distribution."""
    if (steps := fit.observer.cumulative(rows)) is None:
        return None
    before, below = steps
    if (before != below).any():
        below = before + (below - before) * random.random(len(below))
    return np.where(rows.leverage == 1, np.nan, scipy.special.ndtri(np.clip(below, 1e-15, 1 - 1e-15)))


def _simulated_envelope(rows: Observations, random: np.random.Generator) -> Array:
    """The envelope, (2, rows), has 95% limits of ordered standardized residuals under normality (Atkinson, 1981)."""
    errors = random.standard_normal((_SIMULATIONS, len(rows.eta)))
    errors -= errors @ rows.hat_root @ rows.hat_root.T
    errors /= np.sqrt(np.square(errors).sum(axis=1, keepdims=True) / (len(rows.eta) - rows.hat_root.shape[1]))
    ordered = np.sort((errors / np.sqrt(1 - rows.leverage))[:, rows.leverage < 1], axis=1)
    tail = (_SIMULATIONS + 1) // 40
    return np.sort(ordered, axis=0)[[tail - 1, -tail]]


def _normal_plot(ordered: Array, shown: Array, envelope: Array | None) -> Curve:
    """The envelope holds each point 95% of the time. Unless it is given, it is that of independent normal values."""
    n = len(ordered)
    if envelope is not None and envelope.shape[1] == n:
        low, high = envelope[:, shown]
    else:
        low, high = summaries.normal_order_quantiles(shown, n, [0.025, 0.975])
    return Curve(scipy.special.ndtri((shown + 0.625) / (n + 0.25)), ordered[shown], low, high)


def _cook_contours(fit: Observed, leverage: Array) -> tuple[Curve, ...]:
    if np.isnan(leverage).all():
        return ()
    h = np.linspace(0.02, 1, 40) * leverage[leverage < 1].max(initial=0)
    return tuple(Curve(h, np.sqrt(distance * fit.mean_rank * (1 - h) / h)) for distance in (0.5, 1.0))


def _dfbetas(fit: Observed, rows: Observations) -> dict[str, Array]:
    """DFBETAS are given for the coefficients that single rows move most."""
    if fit.design.width > _WIDEST or not (fit.rank and fit.observer.projects):
        return {}
    values = fit.observer.dfbetas(rows)
    sizes = np.nan_to_num(np.abs(values)).max(axis=0) * np.isfinite(fit.coefficients.estimate)
    sizes[: fit.design.listed.start] = 0
    chosen = np.sort(np.argsort(-sizes, kind="stable")[:_MOST_PANELS])
    return {fit.design.names[i]: values[:, i] for i in chosen if sizes[i] > 0}


def _cases(fit: Observed, random: np.random.Generator) -> Table:
    """Each case of a frequency table gets a row. If the cases are many, only a random sample of them does."""
    table = fit.frame.sample
    counts = fit.design.response(table)[1].round().astype(int)
    if counts.sum() > SAMPLE_ROWS:
        counts = random.multinomial(SAMPLE_ROWS, counts / counts.sum())
    return table.take(np.repeat(np.arange(len(table)), counts))


def residuals_of(
    fit: Observed,
    extremes: Table,
    predictors: Sequence[FocalPredictor],
    id_column: str | None,
    random: np.random.Generator,
) -> Residuals | None:
    sample = _cases(fit, random) if fit.problem.cases else fit.frame.sample
    table = Table.concat([sample.select(extremes.columns), extremes.where(~np.isin(extremes.row, sample.row))])
    if fit.problem.cases and (weights := fit.design.response.weights):
        table = table.assign({weights: Column("number", np.ones(len(table)))})
    rows, drawn = fit.observer(table), slice(len(sample))
    quantile = None if fit.problem.linear else _quantile_residuals(fit, rows, random)
    kind: ResidualKind = "standardized" if fit.problem.linear else "deviance" if quantile is None else "quantile"
    residual = rows.standardized if quantile is None else quantile
    order = np.argsort(residual[drawn], kind="stable")[: np.isfinite(residual[drawn]).sum()]
    if len(order) < 3 or not np.isfinite(residual[order]).all():
        return None
    distinct, first = np.unique(table.row, return_index=True)
    marked = np.sort(first[np.isin(distinct, extremes.row)])
    labels = dict(zip(marked.tolist(), row_labels(table.take(marked), id_column)))
    simulated = fit.problem.linear and fit.observer.projects and fit.n <= _SIMULATED_ROWS
    shown = summaries.thinned(len(order), 250)
    spread, histogram = np.sqrt(np.abs(residual)), summaries.histogram(residual[order])
    return Residuals(
        kind=kind,
        row=table.row,
        labels=labels,
        fitted=rows.fitted,
        residual=residual,
        standardized=rows.standardized,
        studentized=rows.studentized,
        leverage=rows.leverage,
        cooks_distance=rows.cooks_distance,
        dffits=rows.dffits,
        dfbetas=_dfbetas(fit, rows),
        trend=summaries.trend(rows.fitted[drawn], residual[drawn]),
        spread=spread,
        spread_trend=summaries.trend(rows.fitted[drawn], spread[drawn]),
        cook_contours=_cook_contours(fit, rows.leverage),
        normal=_normal_plot(residual[order], shown, _simulated_envelope(rows, random) if simulated else None),
        normal_labels={place: labels[i] for place, i in enumerate(order[shown].tolist()) if i in labels},
        simulated=simulated,
        histogram=replace(histogram, normal=summaries.normal_counts(histogram.edges, len(order))),
        box=summaries.boxes(np.zeros(len(order), int), residual[order], 1),
        relations=tuple(
            summaries.relation(focal.axis, focal.placed(focal.values_in(sample)), residual[drawn])
            for focal in predictors[:_MOST_PANELS]
        ),
    )
