"""Figures of a model's groups show their effects in order, a check of normality, and some groups' own lines."""

from __future__ import annotations

import math
from functools import partial

import numpy as np

from lmreport.blocks import Array, Column, Table
from lmreport.design import INTERCEPT
from lmreport.design.groupings import Grouping
from lmreport.diagnostics.group_effects import standardized_effects
from lmreport.distributions import t_critical
from lmreport.formula import names_in, quote
from lmreport.models import Fitted
from lmreport.plot_data.summaries import normal_order_quantiles
from lmreport.plot_data.types import Caterpillar, Curve, GroupLine, GroupLines, Scale, Scatter

_MOST_EFFECTS = 6
_MOST_GROUPS = 200  # of a caterpillar plot
_LINES = 9
_MOST_POINTS = 150  # of one group
_MOST_AVERAGED = 50  # rows of one group, for its line
_MOST_LEVELS = 12  # of the factor that the lines run along


def _spaced(values: Array, count: int) -> Array:
    """This returns the positions of at most `count` values, at evenly spaced ranks from the lowest to the highest."""
    ranks = np.linspace(0, len(values) - 1, min(count, len(values))).round().astype(int)
    return np.argsort(values, kind="stable")[ranks]


def caterpillars(fit: Fitted, confidence: float) -> tuple[Caterpillar, ...]:
    found = []
    varying = (effects for effects in fit.group_effects if effects.std_dev > 0)
    for effects in sorted(varying, key=lambda effects: len(effects.groups))[:_MOST_EFFECTS]:
        shown = _spaced(effects.estimate, _MOST_GROUPS)
        estimate, margin = effects.estimate[shown], t_critical(confidence, np.inf) * effects.conditional_sd[shown]
        found.append(
            Caterpillar(
                grouping=effects.groups.name,
                term=effects.term,
                groups=len(effects.groups),
                labels=effects.groups.labels(shown),
                effects=Curve(np.arange(len(shown)), estimate, estimate - margin, estimate + margin),
                normal=_normal_quantiles(standardized_effects(fit, effects), confidence),
            )
        )
    return tuple(found)


def _normal_quantiles(z: Array | None, confidence: float) -> Curve | None:
    """The band holds each order statistic of a normal sample with probability `confidence`."""
    if z is None or len(z := np.sort(z[np.isfinite(z)])) < 3:
        return None
    middle, ends = _spaced(z, _MOST_GROUPS), np.arange(min(20, len(z)))
    at = np.unique(np.r_[ends, middle, len(z) - 1 - ends])
    low, median, high = normal_order_quantiles(at, len(z), [(1 - confidence) / 2, 0.5, (1 + confidence) / 2])
    return Curve(median, z[at], low, high)


def _rows_of(groups: Grouping, chosen: Array, table: Table) -> Table:
    codes = groups.codes(table)
    return table.take(np.sort(np.concatenate([_thinned(np.flatnonzero(codes == level)) for level in chosen])))


def _thinned(rows: Array, most: int = _MOST_POINTS) -> Array:
    return rows[:: max(1, math.ceil(len(rows) / most))]


def _grid(fit: Fitted, name: str, column: Column) -> Column:
    """The grid holds the values of the column that a group's line passes through."""
    profile = fit.frame.profiles[name]
    if column.kind == "factor":
        return Column("factor", np.arange(len(profile.levels)), profile.levels)
    coded = any(variable.is_factor and name in variable.columns for variable in fit.design.variables.values())
    if coded or len(profile.few or ()) == 2:
        return Column(column.kind, np.unique(column.values)[:_MOST_GROUPS])
    return Column(column.kind, np.linspace(column.values.min(), column.values.max(), 25))


def _line(fit: Fitted, name: str, grid: Column, label: str, rows: Table) -> GroupLine:
    """Each point of a line is the mean prediction for the group's rows, with the column set to a value of the grid."""
    some, count = _thinned(np.arange(len(rows)), _MOST_AVERAGED), len(grid)
    table = rows.take(np.tile(some, count)).assign({name: grid.take(np.repeat(np.arange(count), len(some)))})
    own = fit.predictor.mean(table).reshape(count, -1).mean(axis=1)
    typical = fit.predictor.typical_mean(table).reshape(count, -1).mean(axis=1)
    points = Scatter(rows[name].codes(grid.levels) if grid.levels else rows[name].values, fit.design.response(rows)[0])
    return GroupLine(label=label, points=points, own=Curve(grid.values, own), population=Curve(grid.values, typical))


def group_lines(fit: Fitted) -> GroupLines | None:
    """The groups are chosen across the range of one effect, which is a slope if the model has one."""
    varying = [effects for effects in fit.group_effects if effects.std_dev > 0]
    if not varying:
        return None
    effects = min(varying, key=lambda one: (one.term == INTERCEPT, len(one.groups)))
    groups, chosen = effects.groups, _spaced(effects.estimate, _LINES)
    rows = Table.concat(list(fit.frame.rows.each(partial(_rows_of, groups, chosen))))
    codes = groups.codes(rows)
    parts = [rows.take(_thinned(np.flatnonzero(codes == level))) for level in chosen]
    slopes = [term.effects.variables.values() for term in fit.design.formula.random if term.group == groups.name]
    numbers_first = sorted(fit.design.predictors, key=lambda name: rows[name].kind == "factor")
    for name in (*names_in(*(node for nodes in slopes for node in nodes)), *numbers_first):
        grid = _grid(fit, name, rows[name])
        if sum(np.ptp(part[name].values) > 0 for part in parts) > len(parts) / 2 and len(grid.levels) <= _MOST_LEVELS:
            scale = Scale(quote(name), grid.levels, date=grid.kind == "date")
            lines = tuple(map(partial(_line, fit, name, grid), groups.labels(chosen), parts))
            return GroupLines(groups.name, len(groups), scale, lines, held=len(fit.design.needed_columns) > 1)
    return None
