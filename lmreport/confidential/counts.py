"""Counts from 1 to 4 are hidden, with the counts from which they would follow. A hidden count is NaN."""

from __future__ import annotations

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np

from lmreport.data import ColumnSummary
from lmreport.messages import decimals_of
from lmreport.results import ModelResult, Results
from lmreport.results.types import DataSummary

FEWEST = 5
HIDDEN: Any = math.nan
_FEWEST_FOR_QUARTILES = 20  # with fewer rows, under five lie beyond each outer quartile

Summary = TypeVar("Summary", bound=ColumnSummary)
Cells = Mapping[str | None, float]  # the counts of a column's levels; None is its missing values
_PRESENT = ""  # the one level of a numeric column


def is_small(count: Any) -> Any:
    return (count > 0) & (count < FEWEST)


def rounded(values: Any, spread: float) -> Any:
    """Values keep only the decimals that three digits of the spread have.

    A quantile may be one row's value, and all the digits of a mean of whole numbers tell how many there are.
    """
    return np.round(values, max(decimals_of(spread, 3), 0))


def suppressed(tables: Sequence[Cells]) -> set[str | None]:
    """This returns the levels to hide in all of these tables.

    In each, the hidden counts that are not zero are two or more and add up to at least five, or are all that it has.
    """
    hidden = {level for cells in tables for level, count in cells.items() if is_small(count)}
    while True:
        for cells in tables:
            own = [count for level, count in cells.items() if count and level in hidden]
            others = [level for level, count in cells.items() if count and level not in hidden]
            if own and others and (len(own) < 2 or sum(own) < FEWEST):
                hidden.add(min(others, key=cells.__getitem__))
                break
        else:
            return hidden


def _is_zero_or_one(column: ColumnSummary) -> bool:
    return (column.min, column.max) == (0, 1) and _has_two_values(column)


def _has_two_values(column: ColumnSummary) -> bool:
    """Only rows that all lie at the two ends reach the greatest variance that their mean allows."""
    greatest = (column.mean - column.min) * (column.max - column.mean) * column.n
    return column.max > column.min and math.isclose(column.sd**2 * (column.n - 1), greatest, rel_tol=1e-7)


def _cells(summary: ColumnSummary, overall: ColumnSummary) -> dict[str | None, float]:
    cells: dict[str | None, float] = {level.name: level.n for level in summary.levels}
    if _has_two_values(overall) and summary.n:
        high = round(summary.n * (summary.mean - overall.min) / (overall.max - overall.min))
        cells = {"low": summary.n - high, "high": high}
    return cells | {_PRESENT: summary.n - sum(cells.values()), None: summary.missing}


def _described(summary: Summary, overall: ColumnSummary, hidden: Collection[str | None], totals: bool) -> Summary:
    """A level with few rows in the whole data is not even named, since it may be someone's own. Nor is one that
    only a group lists, as where the levels are too many to list them all."""
    named = {level.name for level in overall.levels if not is_small(level.n)}
    levels = tuple(
        level if totals and level.name not in hidden else replace(level, n=HIDDEN)
        for level in summary.levels
        if level.name in named
    )
    # A level that a group lacks would show as a zero.
    absent = [one for one in overall.levels if one.name in named - {level.name for level in summary.levels}]
    levels += tuple(replace(level, n=HIDDEN) for level in absent if level.name in hidden or not totals)
    gone = [] if totals and None not in hidden else ["n", "missing"]
    if summary.n < FEWEST or (_has_two_values(overall) and ("low" in hidden or "high" in hidden)):
        gone += ["mean", "sd", "q1", "median", "q3", "min", "max"]
    if summary.n < _FEWEST_FOR_QUARTILES:
        gone += ["q1", "q3"]
    if hidden or not (totals and _is_zero_or_one(overall)):
        gone += ["min", "max"]
    inexact = ["q1", "median", "q3", *(("mean", "sd") if "n" in gone else ())]
    numbers: dict[str, Any] = {name: float(rounded(getattr(summary, name), overall.sd)) for name in inexact}
    # A group's own number of levels would say whether it has the rows of a hidden level.
    n_levels = summary.n_levels if totals and not hidden else overall.n_levels
    return replace(summary, levels=levels, n_levels=n_levels, **numbers | dict.fromkeys(gone, HIDDEN))


def _description(data: DataSummary, by: str | None, totals: bool, unsplit: Collection[str]) -> DataSummary:
    """The rows outside the groups that are shown count as one more group. `unsplit` columns show no counts."""
    sizes: dict[str | None, float] = {name: own[0].n + own[0].missing for name, own in data.described_by.items() if own}
    left_out = suppressed([sizes | {None: _size(data) - sum(sizes.values())}])
    groups = {name: own for name, own in data.described_by.items() if name not in left_out}
    columns, split = [], {name: list[ColumnSummary]() for name in groups}
    for i, column in enumerate(data.columns):
        whole, parts = _cells(column, column), [_cells(own[i], column) for own in groups.values()]
        rest = {level: count - sum(part.get(level, 0) for part in parts) for level, count in whole.items()}
        hidden = suppressed([whole] if column.name == by else [whole, *parts, rest])
        counted = totals and column.name not in unsplit
        columns.append(_described(column, column, hidden, counted))
        for name, own in groups.items():
            split[name].append(_described(own[i], column, hidden, counted))
    means = {column.name for column in columns if not math.isnan(column.mean)}
    exact = {column.name for column in columns if not _hides(column)}
    return replace(
        data,
        columns=tuple(columns),
        described_by={name: tuple(own) for name, own in split.items()},
        correlations=tuple(pair for pair in data.correlations if {pair.first, pair.second} <= means),
        standardized_differences={
            name: value for name, value in data.standardized_differences.items() if name in exact and not left_out
        },
    )


def _size(data: DataSummary) -> float:
    """The size is the number of rows that are described, or of their cases."""
    return max((column.n + column.missing for column in data.columns), default=data.rows)


def _hides(column: ColumnSummary) -> bool:
    counts = [column.n, *(level.n for level in column.levels)] if column.n_levels else [column.n, column.mean]
    return any(map(math.isnan, counts)) or len(column.levels) < column.n_levels


def _flow(data: DataSummary, totals: bool, unscored: Sequence[int]) -> DataSummary:
    """The rows that were read are the sum of the files' rows, and of those filtered, held out and described."""
    steps = [*(step.removed for step in data.filters), data.rows_filtered, data.rows_held_out, *unscored]
    if totals and not any(map(is_small, steps)):
        if not any(is_small(file.rows) for file in data.files):
            return data
        return replace(data, files=tuple(replace(file, rows=HIDDEN) for file in data.files))

    def shown(count: int) -> int:
        return HIDDEN if count else 0

    return replace(
        data,
        rows_read=HIDDEN,
        rows=data.rows if totals else HIDDEN,
        rows_filtered=shown(data.rows_filtered),
        rows_held_out=shown(data.rows_held_out),
        files=tuple(replace(file, rows=HIDDEN) for file in data.files),
        filters=tuple(replace(step, removed=shown(step.removed)) for step in data.filters),
    )


def _model(model: ModelResult, data: DataSummary, totals: bool, only_size: bool) -> ModelResult:
    """A level's rows are shown only if no table of slightly different rows counts them too."""
    described = {column.name: column for column in data.columns}
    comparable = only_size and not (totals and model.rows_dropped)
    factors = {}
    for label, levels in model.factors.items():
        hidden = suppressed([{level.name: level.n for level in levels}])
        sources = [column for name, column in described.items() if name in label]
        counted = comparable and not (totals and any(map(_hides, sources)))
        events = [
            round(level.n * share) for level in levels for share in (level.mean, 1 - level.mean) if model.zero_one
        ]
        factors[label] = tuple(
            replace(
                level,
                n=level.n if counted and level.name not in hidden else HIDDEN,
                mean=HIDDEN if hidden or not counted or any(map(is_small, events)) else level.mean,
            )
            for level in levels
        )
    holdout = model.holdout
    return replace(
        model,
        factors=factors,
        holdout=None if holdout and is_small(holdout.n) else holdout,
        rows_dropped=HIDDEN if model.rows_dropped and not totals else model.rows_dropped,
    )


def _shows_totals(results: Results) -> bool:
    """This returns whether the count of the described rows can be shown.

    A model's own count always is, so the other must go where the two differ by a few.
    """
    rows, models = results.data.rows, results.models.values()
    lost = [finding.values.get("rows", 0) for finding in results.findings if finding.code == "rows_dropped"]
    gaps = [rows, *lost, *(gap for m in models for gap in (rows - m.fit.n, rows - m.fit.n - m.rows_dropped))]
    return not (any(map(is_small, gaps)) or any(math.isnan(own.data.rows) for own in results.groups.values()))


def without_small_counts(results: Results, describe_by: str | None) -> Results:
    """The results of a run or of one group lose their small counts. Its groups' results must have lost theirs first."""
    totals = _shows_totals(results)
    unsplit = {column.name for own in results.groups.values() for column in own.data.columns if _hides(column)}
    if any(not own.models for own in results.groups.values()):  # the whole less the others would describe it
        unsplit = {column.name for column in results.data.columns}
    data = _description(results.data, describe_by, totals, unsplit)
    unscored = [data.rows_held_out - model.holdout.n for model in results.models.values() if model.holdout]
    only_size = len({model.fit.n for model in results.models.values()}) == 1
    models = {name: _model(model, data, totals, only_size) for name, model in results.models.items()}
    return replace(results, data=_flow(data, totals, unscored), models=models)
