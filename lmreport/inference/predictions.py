"""This module predicts new rows."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from lmreport.blocks import Array, Table
from lmreport.design import Design
from lmreport.distributions import t_critical
from lmreport.families import Link
from lmreport.findings import Finding, warning
from lmreport.inference.averaging import average, error_inflation
from lmreport.inference.original_units import Transformation, median_transformation
from lmreport.models import Estimates, Fitted, Predictor


@dataclass(frozen=True)
class Prediction:
    """A prediction is on the response's scale, but for the medians and `mean`, which are in the original units."""

    estimate: float
    std_error: float
    conf_low: float
    conf_high: float
    pred_low: float = np.nan
    pred_high: float = np.nan
    median: float = np.nan
    median_low: float = np.nan
    median_high: float = np.nan
    mean: float = np.nan
    extrapolates: bool = False
    at: Mapping[str, str | None] = field(default_factory=dict)


def on_response_scale(link: Link, eta: Array, error: Array, low: Array, high: Array) -> dict[str, Array]:
    """An interval's ends are transformed, and the standard error follows by the delta method."""
    mu, ends = link.mean(eta), np.array([link.mean(low), link.mean(high)])
    slope = link.slope(eta, mu)
    lower, upper = np.where(slope < 0, ends[::-1], ends)
    # An end on the far side of a pole, as the inverse link has at zero, bounds nothing.
    lower, upper = np.where(lower <= mu, lower, np.nan), np.where(upper >= mu, upper, np.nan)
    return {"estimate": mu, "std_error": error * np.abs(slope), "conf_low": lower, "conf_high": upper}


def _smearing_sum(predictor: Predictor, base: float, table: Table) -> float:
    return float((base ** (predictor.design.response(table)[0] - predictor.mean(table))).sum())


def _between_groups(predictor: Predictor, original: Transformation, table: Table) -> Array | float:
    """A row of an unknown group has a normal effect, which adds this to the logarithm of its mean."""
    assert original.logarithm is not None
    return predictor.new_group_variance(table) * np.log(original.logarithm.base) / 2


def linear_estimates(predictor: Predictor, table: Table) -> Estimates:
    """The estimates are on the link's scale, and are NaN where the family has no such mean."""
    found = predictor.estimates(table)
    possible = predictor.family.admits(predictor.link.mean(found.estimate))
    return Estimates(np.where(possible, found.estimate, np.nan), np.where(possible, found.std_error, np.nan), found.df)


Ranges = Mapping[str, tuple[float, float]]  # of each numeric predictor, in the rows that were fitted


@dataclass(frozen=True, eq=False)
class Predicted:
    """A call gives the columns of a table's predictions. It pickles, so that workers can make it."""

    predictor: Predictor
    confidence: float  # NaN if the fit supports no intervals
    transformation: Transformation | None
    smearing: float  # the logarithm of Duan's (1983) factor, for a logged response
    ranges: Ranges

    @staticmethod
    def by(fitted: Fitted, confidence: float) -> Predicted:
        design, transformation, smearing = fitted.design, median_transformation(fitted), np.nan
        if transformation and transformation.logarithm and transformation.smears:
            base = transformation.logarithm.base
            total = fitted.problem.tables.reduce(partial(_smearing_sum, fitted.predictor, base))
            smearing = np.log(total / fitted.n) / np.log(base)
        ranges = {name: (m.low, m.high) for name in design.predictors if (m := fitted.frame.profiles[name].moments).n}
        usable = fitted.reliable or not fitted.df_residual
        return Predicted(fitted.predictor, confidence if usable else np.nan, transformation, smearing, ranges)

    def __call__(self, table: Table) -> dict[str, Array]:
        predictor = self.predictor
        found = linear_estimates(predictor, table)
        eta, error, critical = found.estimate, found.std_error, t_critical(self.confidence, found.df)
        columns = on_response_scale(predictor.link, eta, error, eta - critical * error, eta + critical * error)
        mu = columns["estimate"]
        margin = critical * np.sqrt(columns["std_error"] ** 2 + predictor.new_row_variance(table))
        columns |= {"pred_low": mu - margin, "pred_high": mu + margin}
        if original := self.transformation:
            columns |= original.medians(mu, columns["conf_low"], columns["conf_high"])
            if original.smears:
                columns["mean"] = original(mu + self.smearing + _between_groups(predictor, original, table))
        return columns | {"extrapolates": _outside(self.ranges, table)[0]}

    def cautions(self, table: Table) -> Cautions:
        return cautions(self.predictor, self.ranges, table)


def _outside(ranges: Ranges, table: Table) -> tuple[Array, dict[str, Array]]:
    """One mask marks the rows that are outside any range, and one for each column those outside its own."""
    each = {name: (table[name].values < low) | (table[name].values > high) for name, (low, high) in ranges.items()}
    return np.asarray(np.any([np.zeros(len(table)), *each.values()], axis=0)), each


# The rows that extrapolate, how many do so in each column, and the rows of each level that the fit never saw.
Cautions = tuple[int, dict[str, int], dict[str, dict[str, int]]]


def cautions(predictor: Predictor, ranges: Ranges, table: Table) -> Cautions:
    (rows, outside), unseen = _outside(ranges, table), predictor.new_levels(table)
    return int(rows.sum()), {name: int(mask.sum()) for name, mask in outside.items()}, unseen


def caution_findings(cautions: Cautions, where: str) -> list[Finding]:
    rows, outside, unseen = cautions
    variables = [name for name, count in outside.items() if count]
    findings = [warning("extrapolation", rows=rows, variables=variables)] if rows and where == "predict" else []
    for label, counts in unseen.items():
        if counts:
            levels = {"levels": sorted(counts)[:10], "count": len(counts)}
            findings.append(warning("new_level", variant=where, variable=label, rows=sum(counts.values()), **levels))
    return findings


@dataclass(frozen=True, eq=False)
class AveragedPredictor:
    """Predictions are averaged on the link's scale, so that they agree with the averaged coefficients."""

    predictors: tuple[Predictor, ...]
    weights: tuple[float, ...]
    error_inflation: float

    @staticmethod
    def of(fits: Sequence[Fitted], weights: Array, overdispersion: float) -> AveragedPredictor:
        predictors = tuple(fit.predictor for fit in fits)
        return AveragedPredictor(predictors, tuple(weights.tolist()), error_inflation(fits, overdispersion))

    @property
    def designs(self) -> list[Design]:
        return [predictor.design for predictor in self.predictors]

    def __call__(self, table: Table, confidence: float) -> dict[str, Array]:
        found = [linear_estimates(predictor, table) for predictor in self.predictors]
        etas, errors = np.array([one.estimate for one in found]), np.array([one.std_error for one in found])
        averages = average(etas, errors * self.error_inflation, np.array(self.weights), confidence)
        return on_response_scale(self.predictors[0].link, *averages)


def records(columns: Mapping[str, Array]) -> list[dict[str, Any]]:
    """Each row of the columns becomes one mapping of plain numbers."""
    return [dict(zip(columns, row)) for row in zip(*(column.tolist() for column in columns.values()))]


def prediction_rows(columns: Mapping[str, Array], given: Sequence[Mapping[str, str | None]]) -> tuple[Prediction, ...]:
    return tuple(Prediction(**numbers, at=at) for numbers, at in zip(records(columns), given))
