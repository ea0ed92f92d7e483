"""Descriptive statistics of columns, overall and by the levels of a factor, in one pass."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from lmreport import limits
from lmreport.blocks import Column, Moments, Rows, Table, level_order
from lmreport.errors import DataError

MOST_GROUPS = 20
LISTED_LEVELS = 200


@dataclass(frozen=True)
class LevelCount:
    name: str
    n: int


@dataclass(frozen=True)
class ColumnSummary:
    """A statistic that does not exist is NaN. Those of a date are in days since 1970."""

    name: str
    missing: int
    n: int
    mean: float = np.nan
    sd: float = np.nan
    min: float = np.nan
    q1: float = np.nan
    median: float = np.nan
    q3: float = np.nan
    max: float = np.nan
    levels: tuple[LevelCount, ...] = ()  # in their order; of very many, the commonest
    n_levels: int = 0  # those that occur; counting stops just past `limits.LEVELS`, and then none are listed


@dataclass(frozen=True)
class Description:
    overall: dict[str, ColumnSummary]
    groups: dict[str, dict[str, ColumnSummary]]
    sampled: bool  # whether the quartiles are those of a sample


@dataclass(frozen=True)
class _Tally:
    rows: int = 0
    missing: int = 0
    moments: Moments | None = None
    counts: Counter[str] | None = field(default_factory=Counter)  # None once there are too many levels
    order: tuple[str, ...] = ()

    @staticmethod
    def of(column: Column) -> _Tally:
        if column.kind in ("number", "date"):
            moments = Moments.of(column.values)
            return _Tally(len(column), len(column) - moments.n, moments)
        factor = column.as_factor()
        counts = (
            Counter(factor.counts()) if np.count_nonzero(np.bincount(factor.values + 1)[1:]) <= limits.LEVELS else None
        )
        return _Tally(len(column), int(factor.missing().sum()), None, counts, factor.levels if factor.ordered else ())

    def __add__(self, other: _Tally) -> _Tally:
        moments = self.moments + other.moments if self.moments and other.moments else None
        counts = None if self.counts is None or other.counts is None else self.counts + other.counts
        bounded = counts if len(counts or ()) <= limits.LEVELS else None
        return _Tally(self.rows + other.rows, self.missing + other.missing, moments, bounded, self.order)

    def listed(self, counts: Counter[str]) -> tuple[LevelCount, ...]:
        commonest = set(sorted(counts, key=lambda level: (-counts[level], level))[:LISTED_LEVELS])
        order = self.order or level_order(commonest)
        return tuple(LevelCount(level, counts[level]) for level in order if level in commonest)

    def summary(self, name: str, sample: Column) -> ColumnSummary:
        n, counts, moments = self.rows - self.missing, self.counts, self.moments
        if moments is None:
            if counts is None:
                return ColumnSummary(name, self.missing, n, n_levels=limits.LEVELS + 1)
            return ColumnSummary(name, self.missing, n, levels=self.listed(counts), n_levels=len(counts))
        q1, median, q3 = _quartiles(sample)
        return ColumnSummary(name, self.missing, n, moments.mean, moments.sd, moments.low, q1, median, q3, moments.high)


def _quartiles(column: Column) -> list[float]:
    """R's default quantiles."""
    values = np.sort(column.values[~column.missing()])
    at = (len(values) - 1) * np.array([0.25, 0.5, 0.75])
    return np.interp(at, np.arange(len(values)), values).tolist() if len(values) else [np.nan] * 3


def _check_groups(by: str | None, count: int) -> None:
    if count > MOST_GROUPS:
        hint = "choose a factor with few levels, or derive one with `cut()`"
        raise DataError(f"`{by}` has over {MOST_GROUPS} levels to describe by", hint, key=("data", "describe_by"))


def _groups(table: Table, by: str | None) -> Iterator[tuple[str | None, Table]]:
    yield None, table
    if by is not None:
        factor = table[by].as_factor()
        present = factor.counts()
        _check_groups(by, len(present))
        yield from ((level, table.where(factor.values == factor.levels.index(level))) for level in present)


def _tallies(names: Sequence[str], by: str | None, table: Table) -> dict[str | None, dict[str, _Tally]]:
    return {level: {name: _Tally.of(part[name]) for name in names} for level, part in _groups(table, by)}


def describe(
    rows: Rows[Table],
    names: Sequence[str],
    total: int,
    sample: Table,
    by: str | None,
    known: Mapping[str, Moments] | None = None,
) -> Description:
    """`sample` gives the quartiles, and `known` moments spare their columns the pass. A missing `by` is no group."""
    known = {} if by or known is None else known
    tallies = rows.reduce(partial(_tallies, tuple(name for name in names if name not in known), by))
    tallies[None] |= {name: _Tally(total, total - moments.n, moments) for name, moments in known.items()}
    _check_groups(by, len(tallies) - 1)
    samples, nothing = dict(_groups(sample, by)), sample.take(slice(0))

    def summaries(level: str | None) -> dict[str, ColumnSummary]:
        return {name: tallies[level][name].summary(name, samples.get(level, nothing)[name]) for name in names}

    found = [level for level in tallies if level is not None]
    factor = None if by is None else sample[by].as_factor()
    order = factor.levels if factor is not None and factor.ordered else level_order(found)
    groups = {level: summaries(level) for level in order if level in tallies}
    return Description(summaries(None), groups, len(sample) < total)
