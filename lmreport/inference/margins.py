"""Margins average a model's predictions over its own rows, with one column changed in all of them.

Each average is linearized in the coefficients, so the model's own covariance and degrees of freedom apply.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from lmreport import limits
from lmreport.blocks import Array, Column, Table
from lmreport.design import Variable
from lmreport.errors import DataError
from lmreport.formula import names_in
from lmreport.inference.means import pair_name
from lmreport.inference.predictions import records
from lmreport.models import Contrasts, Fitted, Predictor

SLOPE = "slope"
_STEP = 1e-5  # of a column's standard deviation, for a central difference


@dataclass(frozen=True)
class MarginalLevel:
    """The estimate is the mean prediction, were every row at this level."""

    name: str
    estimate: float
    std_error: float
    conf_low: float
    conf_high: float


@dataclass(frozen=True)
class MarginalEffect(MarginalLevel):
    """An effect is a level's difference from the reference, or an average slope. Its ratio has no test."""

    p_value: float
    df: float
    ratio: float = np.nan
    ratio_low: float = np.nan
    ratio_high: float = np.nan


@dataclass(frozen=True)
class Margins:
    """The `effects` belong to the `levels` after the first, in order. A number has no levels, and one effect."""

    column: str
    levels: tuple[MarginalLevel, ...]
    effects: tuple[MarginalEffect, ...]


def _weighted_sums(predictor: Predictor, table: Table, weights: Array) -> tuple[Array, Array]:
    """Each row's weighted expected response comes with the gradient of their sum in the coefficients."""
    at = predictor.at(table)
    eta = at.at(predictor.estimator.beta)
    mu = predictor.link.mean(eta)
    return weights * mu, (weights * predictor.link.slope(eta, mu)) @ at.rows


def _level_sums(predictor: Predictor, by_cases: bool, name: str, values: Column, table: Table) -> Array:
    """Each value has the sum of the predictions and its gradient: (levels, 1 + coefficients)."""
    weights, sums = predictor.design.response.cases(table, by_cases), []
    for i in range(len(values)):
        mu, gradient = _weighted_sums(predictor, table.assign({name: values.take(np.full(len(table), i))}), weights)
        sums.append(np.r_[mu.sum(), gradient])
    return np.array(sums)


def _moved(table: Table, name: str, step: Array | float) -> Table:
    return table.assign({name: replace(table[name], values=table[name].values + step)})


def _jumps(variables: Sequence[Variable], name: str, table: Table, step: Array) -> Array:
    """The mask marks the rows where a variable jumps within the step, as `I(x > 0)` does at zero."""
    jumps = np.zeros(len(table), bool)
    for variable in variables:
        start, middle, end = (np.atleast_2d(variable.values(_moved(table, name, step * f))) for f in (0, 0.5, 1))
        first, second = (np.abs(change).sum(axis=0) for change in (middle - start, end - middle))
        jumps |= np.abs(first - second) > 0.9 * (first + second)
    return jumps


def _slope_sums(predictor: Predictor, by_cases: bool, name: str, spread: float, positive: bool, table: Table) -> Array:
    """The rows' slopes give their sum and its gradient, (1, 1 + coefficients). A jump is no slope."""
    x, design = table[name].values, predictor.design
    step = _STEP * (np.clip(x, _STEP * spread, spread) if positive else np.full(len(x), spread))
    functions = [v for v in design.variables.values() if name in v.columns and v.label.strip("`") != name]
    before, after = _jumps(functions, name, table, -step), _jumps(functions, name, table, step)
    low, high = _moved(table, name, -step * (~before | after)), _moved(table, name, step * (~after | before))
    weights = design.response.cases(table, by_cases) / (high[name].values - low[name].values)
    (start, start_gradient), (end, end_gradient) = (_weighted_sums(predictor, at, weights) for at in (low, high))
    return np.r_[(end - start).sum(), end_gradient - start_gradient][None]


def _examples(variable: Variable, table: Table) -> list[Table]:
    """The examples are the first row at each of the factor's levels."""
    first = np.unique(variable.values(table), return_index=True)[1]
    return [Table({name: table[name] for name in variable.columns}, table.row).take(first)]


def _levels(fitted: Fitted, name: str) -> tuple[Sequence[str], Column] | None:
    """The levels' names come with the column's value at each. A number that has a slope has no levels."""
    profile, design = fitted.frame.profiles[name], fitted.design
    variable, *others = (variable for variable in design.variables.values() if name in variable.columns)
    elsewhere = name in names_in(*design.offsets, *design.formula.random_nodes)
    distinct = len(profile.counts or profile.few or ())
    alone = variable.is_factor and not others and variable.columns == (name,)
    if alone and (not elsewhere or distinct == len(variable.levels)):
        examples = Table.concat(fitted.frame.rows.reduce(partial(_examples, variable)))
        return variable.levels, _examples(variable, examples)[0][name]
    if profile.kind == "factor":
        return profile.levels, Column("factor", np.arange(distinct, dtype=np.int32), profile.levels)
    if distinct == 2 or (distinct and all(one.is_factor for one in (variable, *others))):
        return [text or "" for text in profile.few_values.text()], profile.few_values
    return None


def _averages(fitted: Fitted, sums: Array) -> tuple[Array, Contrasts]:
    """The averages come with their tangents at the estimated coefficients."""
    averages = sums / (fitted.problem.cases or fitted.n)
    return averages[:, 0], _tangents(fitted, averages[:, 0], averages[:, 1:])


def _tangents(fitted: Fitted, values: Array, gradients: Array) -> Contrasts:
    known = np.isfinite(values) & np.isfinite(gradients).all(axis=1)
    gradients = np.where(known[:, None], gradients, 0)
    return Contrasts(gradients, np.where(known, values, np.nan) - gradients @ fitted.estimator.beta)


def _columns(fitted: Fitted, contrasts: Contrasts, confidence: float, tested: bool = False) -> dict[str, Array]:
    found = fitted.estimate(contrasts)
    low, high = found.interval(confidence)
    columns = {"estimate": found.estimate, "std_error": found.std_error, "conf_low": low, "conf_high": high}
    return columns | {"p_value": found.p_value, "df": found.each_df} if tested else columns


def _ratios(fitted: Fitted, means: Array, tangents: Contrasts, confidence: float) -> dict[str, Array]:
    """Each later mean is divided by the first. There is no ratio unless both are above zero."""
    logs = _tangents(fitted, np.log(means), tangents.rows / means[:, None])
    found = fitted.estimate(logs[1:] - logs[:1])
    return dict(zip(("ratio", "ratio_low", "ratio_high"), np.exp([found.estimate, *found.interval(confidence)])))


def average_margins(fitted: Fitted, name: str, confidence: float) -> Margins:
    """The column `name` is a predictor of the model. A frequency table is averaged over its cases."""
    tables, by_cases, levels = fitted.problem.tables, fitted.problem.cases is not None, _levels(fitted, name)
    if levels is None:
        moments = fitted.frame.profiles[name].moments
        sums = tables.reduce(partial(_slope_sums, fitted.predictor, by_cases, name, moments.sd, moments.low > 0))
        (slope,) = records(_columns(fitted, _averages(fitted, sums)[1], confidence, tested=True))
        return Margins(name, (), (MarginalEffect(SLOPE, **slope),))
    names, values = levels
    if len(names) > limits.MEANS:
        raise DataError(f"`{name}` has {len(names)} levels, and margins take at most {limits.MEANS}")
    means, tangents = _averages(fitted, tables.reduce(partial(_level_sums, fitted.predictor, by_cases, name, values)))
    effects = _columns(fitted, tangents[1:] - tangents[:1], confidence, tested=True)
    effects |= _ratios(fitted, means, tangents, confidence)
    rows = records(_columns(fitted, tangents, confidence))
    return Margins(
        name,
        tuple(MarginalLevel(level, **row) for level, row in zip(names, rows)),
        tuple(MarginalEffect(pair_name(level, names[0]), **row) for level, row in zip(names[1:], records(effects))),
    )
