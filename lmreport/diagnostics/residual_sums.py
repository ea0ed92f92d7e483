"""All of a model's diagnostics share one pass over the data."""

from __future__ import annotations

from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from lmreport.blocks import Moments, Smallest, Table, add
from lmreport.diagnostics.durbin_watson import Differences
from lmreport.diagnostics.influence import MEASURES, MOST_NOTABLE, Cutoffs
from lmreport.diagnostics.specification_tests import Curves, SpreadSums, spread_sums
from lmreport.diagnostics.zero_counts import ZeroCounts
from lmreport.inference.binary_scores import Outcomes, grain_for
from lmreport.models import Mixed, Observations, Observed, Observer


@dataclass(frozen=True, eq=False)
class ResidualSums:
    """A sum that does not apply to the model is None."""

    extremes: Smallest  # the rows that are largest by any measure
    beyond: dict[str, int]  # how many pass each cut-off
    leverage_one: int
    residuals: Moments
    curves: Any
    spread: tuple[SpreadSums, SpreadSums] | None  # against the columns, and against the fitted values
    differences: tuple[Differences, Differences] | None  # of the residuals, and of the hat root
    outcomes: Outcomes | None
    pearson_variance: float | None  # of the Pearson statistic, were the family right
    zeros: ZeroCounts | None

    def __add__(self, other: ResidualSums) -> ResidualSums:
        return ResidualSums(*(add(getattr(self, field.name), getattr(other, field.name)) for field in fields(self)))


def _pearson_variance(observer: Observer, seen: Observations) -> float:
    """Each row adds 2 + κ₄/κ₂², where κ₄ follows from the variance function (Morris, 1982)."""
    mu, variance = seen.fitted, observer.predictor.family.variance
    below, at, above = variance(mu - 1), variance(mu), variance(mu + 1)
    return float((2 + ((above - below) ** 2 / (4 * at) + above - 2 * at + below) / seen.block.weight).sum())


@dataclass(frozen=True, eq=False)
class _BlockDiagnostics:
    """A call gives one block's sums. It holds no rows, so that workers can make it."""

    observer: Observer
    curves: Curves
    cutoffs: Cutoffs
    columns: tuple[str, ...]  # to keep of the extreme rows
    grain: float
    linear: bool
    group_variance: float
    counts_zeros: bool

    def __call__(self, table: Table) -> ResidualSums:
        return self.sums(table, self.observer(table))

    def sums(self, table: Table, seen: Observations) -> ResidualSums:
        observer, family, block = self.observer, self.observer.predictor.family, seen.block
        sizes = {name: np.fmax(np.abs(getattr(seen, name)), 0) for name in MEASURES}
        ranked = [sizes[name] for name in MEASURES[:3]] if observer.projects else [np.fmax(abs(seen.standardized), 0)]
        differences = None
        if self.linear and observer.projects and observer.spans_fit:
            differences = Differences.of(seen.pearson_residual[:, None]), Differences.of(seen.hat_root)
        proportion = family.support == "proportion"
        return ResidualSums(
            extremes=Smallest.of(MOST_NOTABLE, -np.array(ranked), table.select(self.columns)),
            beyond={name: int((size > getattr(self.cutoffs, name)).sum()) for name, size in sizes.items()},
            leverage_one=int((seen.leverage == 1).sum()),
            residuals=Moments.of(seen.deviance_residual),
            curves=self.curves.sums(seen),
            spread=None if family.discrete else self._spread(seen),
            differences=differences,
            outcomes=Outcomes.of(seen.eta, self.grain, block.y, block.weight) if proportion else None,
            pearson_variance=None if family.extra_parameters else _pearson_variance(observer, seen),
            zeros=ZeroCounts.of(observer.predictor, seen, table, self.group_variance) if self.counts_zeros else None,
        )

    def _spread(self, seen: Observations) -> tuple[SpreadSums, SpreadSums]:
        predictor, curves = self.observer.predictor, self.curves
        plain = self.linear and not predictor.design.response.weighted
        columns = seen.hat_root if plain else seen.hat_root / seen.root_weight[:, None]
        fitted = seen.eta - curves.fitted_centre
        # Skewed errors pull their group's effect along, so they are not independent of fitted values that have it.
        if self.group_variance > 0 and not predictor.family.normal:
            fitted = curves.centred(seen.block, seen.eta)
        line, residuals = np.array([np.ones(len(fitted)), fitted / curves.spread]).T, self.observer.even_residuals(seen)
        return spread_sums(residuals, columns, plain), spread_sums(residuals, line)


def residual_sums(fit: Observed, curves: Curves, sample: Observations, id_column: str | None) -> ResidualSums:
    """A sample that holds every row spares the pass."""
    over_block = _BlockDiagnostics(
        observer=fit.observer,
        curves=curves,
        cutoffs=Cutoffs.of(fit),
        columns=(*fit.design.fitted_columns, *([id_column] if id_column else [])),
        grain=grain_for(fit.n, sample.eta.std()),
        linear=fit.problem.linear,
        group_variance=fit.group_variance if isinstance(fit, Mixed) else 0.0,
        counts_zeros=fit.family.support == "count" and fit.family.cdf is not None and not fit.parts,
    )
    if len(sample.eta) == fit.n:
        return over_block.sums(fit.frame.sample, sample)
    return fit.problem.tables.reduce(over_block)
